"""Any run of takings, purchases and edits: each changes only what it names, and no coin is made or lost."""

from collections import Counter
from dataclasses import replace

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from rules.build import Build, edits, walk
from rules.campaign.presets import NAROSIA
from rules.catalogue.fresh import new_ability, with_every_characteristic
from rules.catalogue.validation import check_build
from rules.core.fields import RefusedError
from rules.effects.equipment import silver_in, with_quantity
from rules.library import Item, library_of, picks_of, read_contents, starter_library, updated
from rules.library.picks import copy_id
from rules.library.quick_start import begin, choose, give_up, tick
from tests.rules.making import STANDARD

RULES = replace(NAROSIA.rules, starting_silver=1000, everyman_skills=("stealth", "climbing"))
STARTER = library_of(starter_library())
SWORD, CANDLE = (STARTER[name].abilities[0] for name in ("longsword", "candle"))


def item(name, kind, text, *gear):
    return Item(id=name, kind=kind, name=name, abilities=(*read_contents(text, RULES)[0], *gear))


# Few Skills among many templates, so that nearly every step meets an overlap.
LIBRARY = library_of(
    [
        item("elf", "race", "+2 DEX\nStealth\nWF: Blades, Bows"),
        item("dwarf", "race", "+2 CON\nTracking\nSuggested\nClimbing", CANDLE),
        item("thief", "archetype", "Stealth\nWF: Blades, Crossbows\nChoose 3 points\nClimbing\nTracking", SWORD),
        item("scout", "archetype", "Tracking\nClimbing\nSuggested\nStealth"),
        item("guard", "background", "WF: Common Melee Weapons\nStealth\nTracking", replace(CANDLE, quantity=3)),
        item("tracking", "skill", "Tracking"),
        item("oratory", "skill", "Oratory"),
        STARTER["longsword"],
        Item(id="candles", kind="equipment", name="Candles", abilities=(replace(CANDLE, quantity=5),)),
    ]
)
PATRON = item("patron", "patron", "Stealth\nTracking\nClimbing")
ANY = st.integers(0, 59)


def one_of(things, number):
    things = list(things)
    return things[number % len(things)] if things else None


def skills(build):
    return {each.id: each for each in build.abilities if each.section == "skills"}


def gear(build):
    return {each.id: each for each in build.abilities if each.section == "equipment"}


def ids_of(build, pick_ids):
    return {copy_id(pick.id, key) for pick in build.profile.picks if pick.id in pick_ids for key in pick.entries}


class Picking(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.library, self.build = dict(LIBRARY), begin(with_every_characteristic(Build(), STANDARD), RULES)
        self.silver = 1000
        self.paid = {}  # by ability: the price of each one that was paid for and not refunded
        self.by_hand = set()  # the Skills that the player added or edited
        self.removed = {}  # by Skill: the picks that the character had when the player removed it
        self.untouched = True  # by the player and by the GM

    def act(self, change, pick=None, *, pays=True):
        before = self.build
        try:
            self.build = after = change()
        except RefusedError:
            return
        old, new = ({each.id for each in picks_of(build)} for build in (before, after))
        named = (old ^ new) | ({pick.id} if pick else set())
        own = ids_of(before, named) | ids_of(after, named)
        self.check_skills(before, after, own)
        assert {key: each for key, each in gear(before).items() if key not in own} == {
            key: each for key, each in gear(after).items() if key not in own
        }
        unnamed = [
            {each.id: replace(each, overlaps=()) for each in picks_of(build) if each.id not in named}
            for build in (before, after)
        ]
        assert unnamed[0] == unnamed[1]
        assert replace(after.profile, picks=(), purse=before.profile.purse) == replace(before.profile, picks=())
        self.removed = {key: picks & new - named for key, picks in self.removed.items()}
        if pays:
            self.count_coins(before, after)
        self.paid = {key: prices for key, prices in self.paid.items() if key in gear(after)}

    def check_skills(self, before, after, own):
        old, new = skills(before), skills(after)
        changed = {key: old.get(key) or new[key] for key in old.keys() | new.keys() if old.get(key) != new.get(key)}
        named = {each.key for key, each in changed.items() if key in own}
        for key in changed.keys() - own:
            assert changed[key].key in named, "only the twin of something named may change"
            assert key not in self.by_hand
            if key not in old:
                assert key not in ids_of(after, self.removed.get(changed[key].key, ())), "it was removed"
        self.by_hand &= new.keys()

    def count_coins(self, before, after):
        old, new = gear(before), gear(after)
        for key in old.keys() | new.keys():
            more = (new[key].quantity if key in new else 0) - (old[key].quantity if key in old else 0)
            prices = self.paid.setdefault(key, [])
            if more > 0:
                prices += [new[key].price] * more
                self.silver -= new[key].price * more
            elif more < 0:
                self.silver += sum(prices[more:])
                del prices[more:]

    def by_the_player(self, abilities):
        self.build, self.untouched = replace(self.build, abilities=abilities), False

    @initialize(names=st.permutations(["elf", "thief", "guard", "longsword", "candles"]))
    def start(self, names):
        for name in names:
            self.take_swap_or_buy(name)

    @rule(name=st.sampled_from(list(LIBRARY)))
    def take_swap_or_buy(self, name):
        if wanted := self.library.get(name):
            stacked = [each for each in picks_of(self.build) if each.item == name and each.kind == "equipment"]
            after = self.tried(lambda: choose(self.build, wanted, RULES))
            pick = next((each for each in stacked if each not in after.profile.picks), None)
            self.act(lambda: after, pick)

    def tried(self, change):
        try:
            return change()
        except RefusedError:
            return self.build

    @rule(which=ANY, option=ANY, on=st.booleans())
    def tick_an_option(self, which, option, on):
        pick = one_of((each for each in picks_of(self.build) if each.template), which)
        if pick and (entry := one_of(LIBRARY[pick.item].entries(STANDARD), option)):
            self.act(lambda: tick(self.build, pick.id, entry.key, self.library, RULES, on=on), pick)

    @rule(which=ANY)
    def give_up_or_give_back(self, which):
        if pick := one_of(picks_of(self.build)[1:], which):
            self.act(lambda: give_up(self.build, pick.id, RULES), pick)

    @rule(which=ANY)
    def take_an_update(self, which):
        if pick := one_of(picks_of(self.build), which):
            self.by_hand -= ids_of(self.build, {pick.id})
            self.act(lambda: updated(self.build, pick.id, self.library, RULES), pick, pays=False)

    @rule(which=ANY)
    def remove_by_hand(self, which):
        if ability := one_of((skills(self.build) | gear(self.build)).values(), which):
            self.by_the_player(edits.swapped(self.build.abilities, ability.id))
            self.paid.pop(ability.id, None)
            if all(each.key != ability.key for each in self.build.abilities):
                self.removed[ability.key] = {pick.id for pick in picks_of(self.build)}

    @rule(key=st.sampled_from(["stealth", "tracking"]))
    def add_by_hand(self, key):
        ability = new_ability(key, STANDARD)
        self.by_the_player((*self.build.abilities, ability))
        self.by_hand.add(ability.id)
        self.removed.pop(key, None)

    @rule(which=ANY)
    def raise_a_skill_by_hand(self, which):
        if skill := one_of((each for each in skills(self.build).values() if not each.adders), which):
            self.by_the_player(edits.swapped(self.build.abilities, skill.id, replace(skill, levels=skill.levels + 5)))
            self.by_hand.add(skill.id)

    @rule(which=ANY, how=st.sampled_from(["more", "fewer", "dearer", "duplicate"]))
    def edit_equipment(self, which, how):
        if (piece := one_of(gear(self.build).values(), which)) is None:
            return
        if how == "duplicate":
            self.by_the_player(edits.duplicated(self.build.abilities, piece, edits.copied(piece).id))
        elif how == "dearer":
            self.by_the_player(edits.swapped(self.build.abilities, piece.id, replace(piece, price=piece.price + 7)))
        else:
            self.build = with_quantity(self.build, piece.id, piece.quantity + (1 if how == "more" else -1))
            if piece.id not in gear(self.build):
                self.paid.pop(piece.id, None)

    @rule(name=st.sampled_from(list(LIBRARY)), which=ANY, how=st.sampled_from(["change", "cut", "remove"]))
    def change_the_library(self, name, which, how):
        old = self.library.pop(name, LIBRARY[name])
        self.untouched = False
        if how != "remove":
            one = one_of((entry.ability for entry in old.entries(STANDARD)), which)
            dearer = replace(one, price=one.price + 1) if one.price else replace(one, notes=f"{one.notes}!")
            new = () if how == "cut" and len(old.entries(STANDARD)) > 1 else (dearer,)
            self.library[name] = replace(old, abilities=edits.swapped(old.abilities, one.id, *new))

    @invariant()
    def coins_are_conserved(self):
        assert silver_in(self.build.profile.purse) == self.silver <= 1000

    @invariant()
    def taking_something_and_giving_it_up_leaves_the_same_skills_and_coins(self):
        with_it = choose(self.build, PATRON, RULES)
        after = give_up(with_it, with_it.profile.picks[-1].id, RULES)
        assert after.profile.purse == self.build.profile.purse
        assert {each.key for each in skills(after).values()} == {each.key for each in skills(self.build).values()}

    @invariant()
    def it_can_be_stored(self):
        check_build(self.build, STANDARD)

    @invariant()
    def each_skill_that_was_taken_is_held_once(self):
        taken = {key for pick in picks_of(self.build) for key in pick.entries} & {"stealth", "tracking", "climbing"}
        held = Counter(each.key for each in walk(self.build.abilities))
        assert not self.untouched or all(held[key] == 1 for key in taken)


Picking.TestCase.settings = settings(
    max_examples=40, stateful_step_count=30, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
TestAnActionChangesOnlyWhatItNames = Picking.TestCase
