"""What a player is told of a change to the Characteristics that a template raises."""

from dataclasses import replace

from rules.build import Ability
from rules.campaign import ExtraCharacteristic
from rules.library import Item, take, updates
from rules.library.picks import with_pick
from tests.rules.making import CAMPAIGN, build_of, buy

RULES = replace(CAMPAIGN, extra_characteristics=(ExtraCharacteristic(name="Mana"),))


def raising(key, levels, label=""):
    return Ability(id=f"{key} {levels}", section="characteristics", key=key, label=label, levels=levels)


def mana(levels):
    return raising("custom-characteristic", levels, "Mana")


def update_from(old, new):
    item = Item(id="adept", kind="archetype", name="Adept", abilities=(buy("stealth"), *old))
    changed = replace(item, abilities=(item.abilities[0], *new))
    (update,) = updates(take(build_of(), item, RULES), {item.id: changed}, RULES)
    return update


def test_a_change_to_an_extra_characteristic_starts_from_what_was_given():
    [(title, old, new)] = update_from([mana(4)], [mana(6)]).figures
    assert title == "Mana"
    assert (old[-10:], new[-10:]) == ("(4 points)", "(6 points)")


def test_each_characteristic_that_is_no_longer_raised_is_named():
    assert update_from([mana(4), raising("running", 2), raising("str", 1)], []).removed == ("Mana", "Running", "STR")


def test_two_entries_that_raise_one_characteristic_are_told_as_their_sum():
    both = [raising("str", 2), raising("str", 3)]
    for after, cost in (([both[0]], "(2 points)"), ([both[0], raising("str", 4)], "(6 points)")):
        update = update_from(both, after)
        [(title, old, new)] = update.figures
        assert (title, old[-10:], new[-10:]) == ("STR", "(5 points)", cost)
        assert (update.added, update.removed) == ((), ())


def test_a_pick_from_a_file_may_have_raised_what_is_no_characteristic():
    item = Item(id="adept", kind="archetype", name="Adept", abilities=(raising("str", 1),))
    build = take(build_of(), item, RULES)
    build = with_pick(build, replace(build.profile.picks[0], raised={"str": 1, "might": 3}))
    (update,) = updates(build, {item.id: replace(item, abilities=(raising("str", 2),))}, RULES)
    assert (update.changed, update.removed) == (("STR",), ())
