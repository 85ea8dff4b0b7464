"""Whatever a player's two windows and a GM do: only what History names changes, Undo is exact, and coins add up."""

import re
from dataclasses import dataclass, fields, replace
from fractions import Fraction

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from tests.desk import save_rules
from tests.guided import Librarian, begin
from tests.rules.making import STANDARD
from tests.web.sequences import ANY, WINDOWS, Session, one_of, search

# Most of the templates give Stealth, so that they overlap.
TEMPLATES = ["loriya", "tsverg", "rogue", "ranger", "street-urchin", "minor-noble"]
PRICES = {"longsword": Fraction(45), "candle": Fraction(1, 50)}
COINS = {"gold": 10, "silver": 1, "copper": Fraction(1, 10), "bits": Fraction(1, 100)}
MOST_STARTING_SILVER = 300 + 175  # the most that the GM sets, and what a Minor Noble adds
PROFILE_WORDS = {"height_cm": " cm", "weight_kg": " kg", "quote": "quote", "purse": "silver|copper|bit"}


def parts_of(build):
    """Every stored choice but their order. `from_gm` follows from the library, so it is no choice."""
    profile = {("profile", each.name): getattr(build.profile, each.name) for each in fields(build.profile)}
    picks = {("pick", pick.id): pick for pick in profile.pop(("profile", "picks"))}
    return profile | picks | {("ability", each.id): replace(each, from_gm=False) for each in build.abilities}


def changes(before, after):
    old, new = parts_of(before), parts_of(after)
    return {key: (old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)}


def order_of(build, among):
    ids = {each.id for each in among.abilities}
    return [each.id for each in sorted(build.abilities, key=lambda each: each.section) if each.id in ids]


def silver(build):
    return sum(getattr(build.profile.purse, coin) * worth for coin, worth in COINS.items())


def sum_named(line, pattern):
    found = re.search(pattern + r" ((?:\d+ (?:silver|copper|bits?)(?:, )?)+)", line)
    counts = re.findall(r"(\d+) (silver|copper|bit)", found[1]) if found else []
    return sum(int(count) * COINS.get(coin, COINS["bits"]) for count, coin in counts)


def check_the_line_names_the_coins(line, before, after):
    gained = sum_named(line, "(?:took|got|Earned)") - sum_named(line, "(?:paid|returned|Spent)")
    assert silver(after) - silver(before) == gained, line


def check_the_line_names_the_picks(line, before, after):
    """A pick's own abilities may change with it, and so may another's twin of one, if the line says so."""
    subjects = re.findall(r"(?:^Chose|^Added|^Bought|^Gave up|^Gave back|^Updated|; gave up) ([^;]+)", line)
    picks = [pick for build in (before, after) for pick in build.profile.picks if pick.name in subjects]
    entries = [key for pick in picks for key in pick.entries]
    for (kind, name), (old, new) in changes(before, after).items():
        thing = old or new
        if kind == "profile":
            assert re.search(PROFILE_WORDS[name], line), (line, name)
        elif kind == "pick":
            only_overlaps = old and new and replace(old, overlaps=()) == replace(new, overlaps=())
            # The record of a purchase goes once its ability has. That ability is checked below.
            used_up = new is None and not old.template and not old.overlaps
            assert thing.name in subjects or only_overlaps or used_up, (line, old, new)
        elif thing.section == "characteristics":
            assert thing.key in entries, (line, old, new)
        else:
            assert thing.origin, (line, old, new)
            if thing.origin.name not in subjects:
                assert any(key.startswith(thing.key) for key in entries), (line, old, new)
                assert thing.origin.name == "Everyman Skills" or f"{thing.origin.name} now " in line, (line, old, new)


@dataclass(frozen=True)
class Accounts:
    """What the purse should hold beyond the starting silver, and each price paid and not refunded, by ability."""

    balance: Fraction = Fraction(0)
    paid: tuple = ()

    def bought(self, piece, price):
        return Accounts(self.balance - price, (*self.paid, (piece, price)))

    def gave_back(self, piece):
        places = [place for place, (each, _) in enumerate(self.paid) if each == piece]
        if not places:
            return self
        last = places[-1]
        return Accounts(self.balance + self.paid[last][1], self.paid[:last] + self.paid[last + 1 :])

    def keeping(self, build):
        held = {each.id for each in build.abilities}
        return replace(self, paid=tuple((piece, price) for piece, price in self.paid if piece in held))


@dataclass(eq=False)
class Step:
    """One of the player's edits. Each pair is before and after."""

    builds: tuple
    accounts: tuple


class Editing(Session):
    def __init__(self, editor, gm_client):
        super().__init__(editor, gm_client)
        self.librarian = Librarian(gm_client, self.campaign)
        self.prices, self.accounts, self.experience = dict(PRICES), Accounts(), 0
        self.steps = {"undo": [], "redo": []}
        self.steps_shown = [{}, {}]
        self.gifts, self.taken_back = {}, set()

    def history(self):
        return [str(entry) for entry in self.editor.character.journal.all()]

    def note_buttons(self, window):
        self.steps_shown[window] = {action: steps[-1] for action, steps in self.steps.items() if steps}

    def act(self, window, action, **values):
        """Returns the History line, or None if nothing changed, and the builds before and after."""
        before, history = self.build, self.history()
        accepted = self.windows[window].send(action, **values)
        after, lines = self.windows[window].build, self.history()
        changed = bool(changes(before, after)) or order_of(before, after) != order_of(after, before)
        assert accepted or not changed
        assert lines[int(changed) :] == history
        if changed:
            check_the_line_names_the_coins(lines[0], before, after)
            assert action == "arrange" or order_of(before, after) == order_of(after, before) or "pick" in values
            self.steps = {"undo": [*self.steps["undo"], Step((before, after), (self.accounts,) * 2)], "redo": []}
            self.count(self.accounts.keeping(after))
        self.note_buttons(window)
        return lines[0] if changed else None, before, after

    def count(self, accounts):
        """What the latest step did to the coins."""
        step = self.steps["undo"][-1]
        self.accounts, step.accounts = accounts, (step.accounts[0], accounts)

    def act_on_a_pick(self, window, action, name, **values):
        accounts = self.accounts
        line, before, after = self.act(window, action, **values)
        if line is None:
            return
        assert name in line.split(";")[0]
        check_the_line_names_the_picks(line, before, after)
        for (kind, piece), (old, new) in changes(before, after).items():
            if kind == "ability" and (old or new).section == "equipment":
                more = (new.quantity if new else 0) - (old.quantity if old else 0)
                assert more == {"choose": 1, "take": 1, "give-up": -1, "update": 0}[action], line
                if more > 0:
                    accounts = accounts.bought(piece, self.prices[values["item"]])
                elif more < 0:
                    accounts = accounts.gave_back(piece)
        self.count(accounts.keeping(after))

    def act_on_an_ability(self, window, action, ability, **values):
        title = next((row.title for row in self.editor.sheet.rows() if row.id == ability.id), ability.name)
        line, before, after = self.act(window, action, ability=ability.id, **values)
        if line:
            assert title in line
            copies = [key for key, (old, _) in changes(before, after).items() if old is None]
            assert len(copies) == (values.get("how") == "duplicate")
            assert changes(before, after).keys() <= {("ability", ability.id), *copies}, line

    def leaves_the_choices_alone(self, action):
        before, history = self.build, self.history()
        action()
        assert changes(before, self.build) == {}
        assert (order_of(self.build, before), self.history()) == (order_of(before, before), history)

    def shown(self, window, which, *sections):
        return one_of((each for each in self.windows[window].build.abilities if each.section in sections), which)

    def picks_shown(self, window):
        return [pick for pick in self.windows[window].build.profile.picks if pick.name != "Everyman Skills"]

    @initialize(items=st.permutations(["loriya", "rogue", "longsword"]))
    def start(self, items):
        for item in items:
            self.take_swap_or_buy(0, item, "choose")
        self.reload(1)

    @rule(window=WINDOWS)
    def reload(self, window):
        self.windows[window].reload()
        self.note_buttons(window)

    @rule(window=WINDOWS, item=st.sampled_from([*TEMPLATES, "oratory"]), action=st.sampled_from(["choose", "take"]))
    def take_swap_or_buy(self, window, item, action):
        self.act_on_a_pick(window, action, item.replace("-", " ").title(), item=item)

    @rule(window=WINDOWS, item=st.sampled_from(list(PRICES)), action=st.sampled_from(["choose", "take"]))
    def buy(self, window, item, action):
        self.take_swap_or_buy(window, item, action)

    @rule(window=WINDOWS, which=ANY, equipment=st.booleans())
    def give_up_or_give_back(self, window, which, equipment):
        if pick := one_of((each for each in self.picks_shown(window) if (each.item in PRICES) == equipment), which):
            self.act_on_a_pick(window, "give-up", pick.name, pick=pick.id)

    @rule(window=WINDOWS, which=ANY)
    def take_an_update(self, window, which):
        versions = {ref: item.version(STANDARD) for ref, item in self.librarian.items.items()}
        outdated = (each for each in self.picks_shown(window) if versions.get(each.item) != each.version)
        if pick := one_of(outdated, which):
            self.act_on_a_pick(window, "update", pick.name, pick=pick.id, version=versions.get(pick.item, ""))

    @rule(window=WINDOWS, key=st.sampled_from(["stealth", "tracking"]))
    def add_a_skill(self, window, key):
        line, before, after = self.act(window, "add", key=key, section="skills")
        assert line == f"Added {key.title()}"
        assert [(old, new.key) for old, new in changes(before, after).values()] == [(None, key)]

    @rule(
        window=WINDOWS,
        which=ANY,
        section=st.sampled_from(["skills", "powers", "perks", "equipment"]),
        how=st.sampled_from(["remove", "off", "on", "up", "duplicate"]),
    )
    def arrange(self, window, which, section, how):
        if ability := self.shown(window, which, section):
            self.act_on_an_ability(window, "arrange", ability, how=how)

    @rule(window=WINDOWS, which=ANY, notes=st.sampled_from(["Old", "Prized"]))
    def write_a_note(self, window, which, notes):
        if ability := self.shown(window, which, "skills", "powers", "equipment"):
            self.act_on_an_ability(window, "change", ability, field="notes", value=notes, was=ability.notes)

    @rule(window=WINDOWS, which=ANY, by=st.sampled_from([1, -1]))
    def find_or_lose_equipment(self, window, which, by):
        if piece := self.shown(window, which, "equipment"):
            self.act_on_an_ability(window, "count", piece, by=by)

    @rule(window=WINDOWS, quote=st.sampled_from(["Salt", "Iron", "Ash"]))
    def write_a_quote(self, window, quote):
        seen = self.windows[window].build.profile.quote
        line, before, after = self.act(window, "change", field="quote", value=quote, was=seen)
        assert after.profile.quote == (quote if seen == before.profile.quote else before.profile.quote)
        assert changes(before, after).keys() <= {("profile", "quote")}
        assert line is None or line.endswith(quote)

    @rule(window=WINDOWS, amount=st.sampled_from([7, -3, -150]))
    def earn_or_spend(self, window, amount):
        line, before, after = self.act(window, "pay", field="earn" if amount > 0 else "spend", value=abs(amount))
        assert changes(before, after).keys() <= {("profile", "purse")}
        if line:
            self.count(replace(self.accounts, balance=self.accounts.balance + amount))

    @rule(window=WINDOWS, actions=st.lists(st.sampled_from(["undo", "redo"]), min_size=1, max_size=3))
    def undo_and_redo(self, window, actions):
        for action in ["undo", *actions]:
            self.step(window, action)

    def step(self, window, action):
        before, steps = self.build, self.steps[action]
        accepted = self.windows[window].send(action)
        after = self.windows[window].build
        if not steps or self.steps_shown[window].get(action) is not steps[-1]:
            assert after == before, "the button named another step"
        elif not accepted:
            assert after == before
            assert any(each.id in self.taken_back for build in steps.pop().builds for each in build.abilities)
        else:
            step, back = steps.pop(), action == "undo"
            start, end = reversed(step.builds) if back else step.builds
            assert changes(before, after) == changes(start, end)
            assert order_of(after, end) == order_of(end, after) or self.gifts or self.taken_back
            self.accounts = step.accounts[0 if back else 1]
            self.steps["redo" if back else "undo"].append(step)
        self.note_buttons(window)

    @rule(text=st.sampled_from(["Nightvision", "Stealth", "+5 PRE"]))
    def grant(self, text):
        before = self.build
        gift = self.desk.grant(text)
        self.gifts[gift] = self.editor.character.ledger.latest("pk").pk
        assert list(changes(before, self.build)) == [("ability", gift)]
        assert self.history()[0] == "Granted by the GM: A boon"

    @precondition(lambda self: self.gifts)
    @rule(which=ANY)
    def take_back(self, which):
        before, gift = self.build, one_of(self.gifts, which)
        self.desk.post("take-back", self.gifts.pop(gift))
        self.taken_back.add(gift)
        assert changes(before, self.build).keys() <= {("ability", gift)}

    @rule(points=st.sampled_from([5, -2]))
    def award(self, points):
        self.leaves_the_choices_alone(lambda: self.desk.award(points))
        self.experience += points

    @rule(
        item=st.sampled_from(["rogue", "loriya", "ranger"]),
        text=st.sampled_from(["Stealth 14-\nLockpicking", "+1 DEX\nTracking\nClimbing"]),
    )
    def change_a_template(self, item, text):
        if item in self.librarian.items:
            self.leaves_the_choices_alone(lambda: self.librarian.change(item, text=text))

    @rule(item=st.sampled_from(list(PRICES)), price=st.sampled_from([10, 90]))
    def change_a_price(self, item, price):
        if item in self.librarian.items:
            self.leaves_the_choices_alone(lambda: self.librarian.change(item, price=price))
            self.prices[item] = price

    @rule(item=st.sampled_from(["rogue", "loriya", "ranger", "longsword"]))
    def remove_or_bring_back_an_item(self, item):
        action = "remove-library-item" if item in self.librarian.items else "bring-back-library-item"
        self.leaves_the_choices_alone(lambda: self.librarian.post(action, item))

    @rule(field=st.sampled_from(["total_points", "starting_silver"]), value=st.sampled_from([250, 300]))
    def change_the_rules(self, field, value):
        self.leaves_the_choices_alone(lambda: save_rules(self.desk.client, self.campaign, **{field: value}))

    @rule(window=WINDOWS)
    def submit_and_approve(self, window):
        self.leaves_the_choices_alone(lambda: self.act(window, "submit"))
        if waiting := self.editor.status.waiting:
            self.leaves_the_choices_alone(lambda: self.desk.approve(waiting.number, reason="As it is"))

    @invariant()
    def coins_experience_and_gifts_add_up(self):
        build = self.build
        advanced = build.profile.purse.advanced
        assert silver(build) == advanced + self.accounts.balance
        assert advanced <= MOST_STARTING_SILVER
        assert build.experience == self.experience
        assert not self.taken_back & {each.id for each in build.abilities}


def test_only_what_history_names_changes_undo_is_exact_and_coins_add_up(signed_in, player, gm, campaign):
    editor, gm_client = begin(signed_in(player), campaign), signed_in(gm)
    search(lambda: Editing(editor, gm_client), sequences=8, steps=30)
