"""Whatever is done to a hero and its companions, in any order: Undo is exact, and the rows are the Build's."""

from dataclasses import replace

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from builder.models import Companion
from rules.build import walk
from rules.build.companions import every_companion, throughout
from tests.cast import Editor
from tests.companions import try_sheet
from tests.desk import Desk
from tests.web.sequences import ANY, Session, one_of, search

PAYING = {"follower": "perks", "summon": "powers", "multiform": "powers"}


def chosen(build):
    """Without the experience, which is the GM's, or the order of the sections."""

    def own(each):
        return replace(each, experience=0, abilities=tuple(sorted(each.abilities, key=lambda one: one.section)))

    return throughout(build, own)


class Keeping(Session):
    def __init__(self, editor, gm_client):
        super().__init__(editor, gm_client)
        self.done, self.undone, self.revisions = [], [], {}

    @property
    def rows(self):
        return Companion.objects.filter(keeper=self.editor.character, deleted_at=None).order_by("pk")

    def editor_of(self, which):
        return Editor(self.editor.client, one_of([self.editor.character, *self.rows], which))

    def step(self, action):
        before = chosen(self.build)
        result = action()
        if chosen(self.build) != before:
            self.done, self.undone = [*self.done, before], []
        return result

    @initialize()
    def start(self):
        self.add_one(0, "follower")
        self.add_one(1, "summon")

    @rule(which=ANY, key=st.sampled_from(list(PAYING)))
    def add_one(self, which, key):
        editor = self.editor_of(which)
        ability = self.step(lambda: editor.add(key, PAYING[key]))
        self.step(lambda: try_sheet(editor, ability, "owner" if key == "multiform" else "character", name=key))

    @rule(which=ANY, value=st.sampled_from([8, 15, 20]))
    def change_a_value(self, which, value):
        self.step(lambda: self.editor_of(which).set_values(DEX=value))

    @rule(which=ANY)
    def buy_a_torch(self, which):
        self.step(lambda: self.editor_of(which).post("take", item="torch"))

    @rule(which=ANY, ability=ANY, how=st.sampled_from(["remove", "off", "on", "duplicate"]))
    def arrange(self, which, ability, how):
        editor = self.editor_of(which)
        if found := one_of((each for each in walk(editor.status.draft.build.abilities) if each.key in PAYING), ability):
            self.step(lambda: editor.arrange(found.id, how))

    @rule(which=ANY)
    def award(self, which):
        if row := one_of(self.rows, which):
            before = chosen(self.build)
            Desk(self.desk.client, row).award(3)
            assert chosen(self.build) == before

    @rule()
    def submit(self):
        self.editor.post("submit")
        if waiting := self.editor.status.waiting:
            self.revisions[waiting.number] = {each.id for each in every_companion(waiting.build)}

    @precondition(lambda self: self.revisions)
    @rule(which=ANY)
    def restore(self, which):
        number = one_of(self.revisions, which)
        self.step(lambda: Desk(self.editor.client, self.editor.character).post("restore", number))
        assert {each.id for each in every_companion(self.build)} == self.revisions[number]

    @rule(which=ANY, actions=st.lists(st.sampled_from(["undo", "redo"]), max_size=2))
    def undo_and_redo(self, which, actions):
        for action in ["undo", *actions]:
            source, target = (self.done, self.undone) if action == "undo" else (self.undone, self.done)
            if source:
                target.append(chosen(self.build))
                self.editor_of(which).post(action)
                assert chosen(self.build) == source.pop()

    @invariant()
    def each_companion_has_one_row(self):
        assert sorted(row.ref for row in self.rows) == sorted(each.id for each in every_companion(self.build))


def test_undo_is_exact_and_each_companion_has_one_row(editor, desk):
    search(lambda: Keeping(editor, desk.client), sequences=4, steps=20)
