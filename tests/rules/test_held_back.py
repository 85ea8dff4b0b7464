"""What a pick keeps of its own: the entries that it holds back, and its receipts."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

from rules.build import Build, edits, walk
from rules.build.sizes import build_size
from rules.campaign.presets import NAROSIA
from rules.catalogue import nesting
from rules.core.fields import RefusedError
from rules.effects.equipment import silver_in, with_quantity
from rules.formats import hdc, native
from rules.formats.file import CharacterFile
from rules.library import Item, library_of, read_contents, starter_library, updated, updates
from rules.library.quick_start import begin, choose, give_up, stages, tick
from rules.sheet import make_sheet
from tests.rules import making
from tests.rules.making import STANDARD

RULES = NAROSIA.rules
STARTER = library_of(starter_library())
SWORD, TORCH = (STARTER[name].abilities[0] for name in ("longsword", "torch"))


def chosen(*items, build=None):
    build = build or begin(Build(), RULES)
    for item in items:
        build = choose(build, STARTER.get(item) if isinstance(item, str) else item, RULES)
    return build


def without(build, item):
    return give_up(build, next(pick.id for pick in build.profile.picks if pick.item == item), RULES)


def held(build, key):
    return [each for each in walk(build.abilities) if each.key == key]


def edited(build, ability, **changes):
    return replace(build, abilities=edits.swapped(build.abilities, ability.id, replace(ability, **changes)))


def silver(build):
    return silver_in(build.profile.purse)


def file_with_held_back_stealth(**fields):
    document = json.loads(native.write(CharacterFile(build=chosen("loriya", "rogue"))))
    [overlap] = document["build"]["profile"]["picks"][-1]["overlaps"]
    overlap["ability"] |= fields
    return json.dumps(document).encode()


def test_a_held_back_entry_travels_in_the_native_file():
    build = without(native.read(file_with_held_back_stealth()).build, "loriya")
    assert [(each.origin.name, each.training) for each in held(build, "stealth")] == [("Rogue", "full")]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"granted": True}, "marked as the GM's"),
        ({"members": [{"id": "1", "section": "skills", "key": "charm", "from_gm": True}]}, "marked as the GM's"),
        ({"section": "equipment"}, "cannot hold Equipment"),
        ({"key": "nope"}, "no ability “nope”"),
        ({"modifiers": [{"key": "nope"}]}, "no modifier “nope”"),
    ],
)
def test_a_held_back_entry_in_a_file_is_checked_like_any_ability(fields, cause):
    with pytest.raises(RefusedError, match=cause):
        native.read(file_with_held_back_stealth(**fields))


def test_a_held_back_entry_counts_toward_the_size_of_a_character():
    small, large = (native.read(file_with_held_back_stealth(notes="a" * size)).build for size in (1, 50_001))
    assert build_size(large) - build_size(small) == 50_000


def test_a_hero_designer_file_keeps_the_points_and_the_picks():
    build = hdc.read(hdc.write(CharacterFile(build=chosen("loriya", "rogue"), rules=RULES))).file.build
    assert (make_sheet(build, RULES).points.spent, len(held(build, "stealth"))) == (12 + 25 - 3, 1)
    assert [pick.item for pick in build.profile.picks][1:] == ["loriya", "rogue"]


def test_a_twin_that_is_switched_off_holds_an_entry_back_until_it_is_given_up():
    build = chosen("loriya")
    build = chosen("rogue", build=edited(build, *held(build, "stealth"), off=True))
    assert [each.origin.name for each in held(build, "stealth")] == ["Loriya"]
    assert [each.origin.name for each in held(without(build, "loriya"), "stealth")] == ["Rogue"]


def test_a_held_back_suggestion_gives_no_points_back_once_its_template_has_left_the_library():
    orog = Item(id="orog", kind="race", name="Orog", abilities=read_contents("+5 STR\nSuggested\nStealth", RULES)[0])
    build = chosen("rogue", orog)
    build = tick(build, build.profile.picks[-1].id, "stealth", {"orog": orog}, RULES, on=True)
    further = next(each for each in stages(build, make_sheet(build, RULES), {}, RULES) if each.key == "further")
    assert further.tally == f"0 of {150 - 25 - 5} points"


def test_swapping_a_template_refunds_what_its_equipment_cost_when_it_was_taken():
    knight = Item(id="knight", kind="archetype", name="Knight", abilities=(SWORD,))
    build = chosen(knight)
    assert silver(build) == 250 - 45
    build = with_quantity(build, held(build, SWORD.key)[0].id, 4)
    assert silver(chosen("ranger", build=build)) == 250


def test_equipment_that_an_update_added_for_nothing_is_not_refunded():
    knight = Item(id="knight", kind="archetype", name="Knight", abilities=(TORCH,))
    build = chosen(knight)
    build = updated(build, build.profile.picks[-1].id, {"knight": replace(knight, abilities=(TORCH, SWORD))}, RULES)
    assert silver(without(build, "knight")) == 250


def test_a_bundle_goes_back_whole_and_less_what_was_used():
    arrows = making.buy("custom-power", "equipment", name="Arrow", quantity=20, price=Fraction(1, 2))
    build = chosen(*[Item(id="arrows", kind="equipment", name="Arrows", abilities=(arrows,))] * 2)
    build = without(with_quantity(build, build.abilities[-1].id, 34), "arrows")
    assert (build.abilities[-1].quantity, silver(build)) == (14, 240)
    assert silver(without(build, "arrows")) == 247


def test_giving_back_a_kit_leaves_what_the_player_put_in_it():
    pack = making.buy("list", "equipment", name="Pack", price=Fraction(5), members=(SWORD,))
    build = chosen(Item(id="kit", kind="equipment", name="Kit", abilities=(pack,)), "torch")
    pack, torch = build.abilities[-2:]
    build = without(replace(build, abilities=nesting.moved(build.abilities, torch.id, pack.id, STANDARD)), "kit")
    assert [each for each in build.abilities if each.section == "equipment"] == [torch]
    assert silver(without(build, "torch")) == 250


def test_a_renamed_weapon_keeps_its_number_and_its_receipts_through_the_update():
    build = chosen("longsword", "longsword")
    library = {"longsword": replace(STARTER["longsword"], abilities=(replace(SWORD, name="Arming Sword"),))}
    [update] = updates(build, library, RULES)
    assert (update.added, update.changed, update.removed) == ((), ("Arming Sword",), ())
    build = updated(build, update.pick.id, library, RULES)
    assert [(each.name, each.quantity) for each in held(build, SWORD.key)] == [("Arming Sword", 2)]
    assert silver(without(without(build, "longsword"), "longsword")) == 250
