import json
import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from rules.build import Adder, Build, edits, walk
from rules.campaign.presets import NAROSIA
from rules.core.fields import RefusedError
from rules.effects.equipment import with_coins, with_keeping
from rules.formats import hdc, native
from rules.formats.file import CharacterFile
from rules.library import (
    Item,
    buy,
    drop,
    item_from,
    library_of,
    read_contents,
    read_library,
    starter_library,
    take,
    updated,
    updates,
    with_gm_equipment,
    write_library,
)
from rules.library.items import unmarked
from rules.sheet import make_sheet
from tests.rules import making
from tests.rules.making import STANDARD

RULES = NAROSIA.rules
STARTER = library_of(starter_library())
OROG = """Orog
+5 STR
Stealth
Nightvision
Choose 3 points:
Climbing
Lightsleep
+3 CON
Suggested
Psychological Complication: Hates elves (Common; Strong)
Total cost: 16
"""


def pasted(text, name="Orog", kind="race"):
    return Item(id=name.lower(), kind=kind, name=name, abilities=read_contents(text, RULES, name=name, kind=kind)[0])


def named(build, key):
    return [each for each in walk(build.abilities) if each.key == key]


def spent(build):
    return make_sheet(build, RULES).points.spent


@pytest.mark.parametrize(
    "text",
    [
        OROG,
        OROG.replace("\n", "\r\n\r\n"),
        OROG.replace("Choose 3 points:", "**PICK 3 pts of these**").replace("Suggested", "Suggested Complications:"),
        "Choose 3 points\n  Climbing\n  Lightsleep\n  +3 CON\n+5 STR\nStealth\nNightvision\n"
        + OROG[OROG.index("Sugg") :],
    ],
)
def test_a_pasted_template_has_required_chosen_and_suggested_entries(text):
    item = pasted(text)
    assert {(each.ability.key, each.ability.section, each.group.heading) for each in item.entries(STANDARD)} == {
        ("str", "characteristics", "Required"),
        ("stealth", "skills", "Required"),
        ("nightvision", "powers", "Required"),
        ("climbing", "skills", "Choose 3 points"),
        ("lightsleep", "talents", "Choose 3 points"),
        ("con", "characteristics", "Choose 3 points"),
        ("psychological-complication", "complications", "Suggested"),
    }
    assert item.points(RULES) == 5 + 3 + 5 + 3
    assert item.version(STANDARD) == pasted(OROG).version(STANDARD)


def test_a_name_that_starts_like_a_heading_is_an_ability():
    [entry] = pasted("Required Reading: Eidetic Memory").entries(STANDARD)
    assert entry.ability.name == "Required Reading"


def test_an_empty_paste_is_refused():
    with pytest.raises(RefusedError, match="no write-ups"):
        read_contents("Orog\n\nSuggested\n", RULES, name="Orog")


def test_a_copy_remembers_its_template_and_survives_a_file():
    orog = pasted(OROG)
    build = take(Build(), orog, RULES, {"con"})
    sheet = make_sheet(build, RULES)
    assert sheet.points.spent == 16
    assert [(each.name, each.value) for each in sheet.traits] == [("Race", "Orog")]
    assert sheet.part("skills").rows[0].origin == "Orog"
    again = native.read(native.write(CharacterFile(build=build))).build
    assert again == build
    assert spent(drop(again, build.profile.picks[0].id, RULES)) == 0


def test_an_update_is_offered_and_touches_only_what_the_gm_changed():
    build = take(Build(), pasted(OROG), RULES, {"climbing"})
    [stealth] = named(build, "stealth")
    build = replace(build, abilities=edits.swapped(build.abilities, stealth.id, replace(stealth, levels=1)))
    assert not list(updates(build, library_of([replace(pasted(OROG), summary="New words")]), RULES))

    library = library_of([pasted(OROG.replace("+5 STR", "+3 STR").replace("Nightvision", "Breakfall"))])
    [update] = updates(build, library, RULES)
    assert (update.added, update.changed, update.removed) == (("Breakfall",), ("STR",), ("Nightvision",))
    build = updated(build, update.pick.id, library, RULES)
    # STR 3, Stealth with the player's +1, Breakfall and the Climbing chosen.
    assert spent(build) == 3 + 5 + 3 + 3
    assert not list(updates(build, library, RULES))


def test_an_update_says_which_edits_it_would_overwrite():
    build = take(Build(), pasted("Bolt: Blast 4d6", "Bolt", "spell"), RULES)
    [bolt] = named(build, "blast")
    build = replace(build, abilities=edits.swapped(build.abilities, bolt.id, replace(bolt, levels=5)))
    [update] = updates(build, library_of([pasted("Bolt: Blast 3d6", "Bolt", "spell")]), RULES)
    assert update.overwritten == ("Bolt",)


def test_buying_stacks_and_an_update_keeps_play_state():
    sword = STARTER["longsword"]
    build = buy(buy(with_coins(Build(), gold=14), sword, RULES, 2), sword, RULES)
    [held] = named(build, "killing-attack-hth")
    assert (held.quantity, str(build.profile.purse)) == (3, "5 silver")
    with pytest.raises(RefusedError, match="costs 45 silver"):
        buy(build, sword, RULES)

    library = library_of([replace(sword, abilities=(replace(sword.abilities[0], levels=2),))])
    build = updated(with_keeping(build, held.id, "stowed", STANDARD), build.profile.picks[0].id, library, RULES)
    [new] = named(build, "killing-attack-hth")
    assert (new.id, new.levels, new.quantity, new.carried) == (held.id, 2, 3, False)


def test_equipment_is_the_gms_own_only_while_it_is_as_the_gm_made_it():
    known = STARTER["rapier"].equipment_digests(STANDARD)
    rapier = unmarked(take(Build(), STARTER["rapier"], RULES).abilities[-1])
    sharper = replace(rapier, members=(replace(rapier.members[0], levels=2), *rapier.members[1:]))
    pack = making.buy("list", "equipment", members=(rapier,))
    keen = replace(pack, modifiers=(making.mod("armor-piercing", levels=1),))

    def is_gms(ability):
        return any(each.from_gm for each in walk(with_gm_equipment((ability,), known, STANDARD)))

    assert all(map(is_gms, (rapier, replace(rapier, quantity=3, carried=False), pack)))
    assert not any(map(is_gms, (sharper, replace(rapier, name="Longsword"), keen)))


def test_what_is_had_already_is_refused():
    with pytest.raises(RefusedError, match="already"):
        take(making.build_of(making.buy("stealth")), STARTER["stealth"], RULES)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_library_file_round_trips(encoding):
    data = write_library(starter_library()).decode().encode(encoding)
    assert read_library("library.json", data)[0] == list(starter_library())


def test_a_library_that_is_nearly_full_still_fits_its_file():
    adders = (Adder(key="half-die", notes="a" * 75),) * 50
    items = [
        Item(id=str(n), kind="spell", name="Bolt", abilities=(making.buy("blast", adders=adders),)) for n in range(1950)
    ]
    assert len(read_library("library.json", write_library(items))[0]) == 1950


def test_an_item_from_the_editor_keeps_its_version_through_a_file():
    orog = pasted(OROG)
    [again] = read_library("library.json", write_library([orog])).items
    assert (again.version(STANDARD), again.kind) == (orog.version(STANDARD), "race")


def test_the_documented_example_is_a_library():
    manual = (Path(__file__).parents[2] / "docs" / "file-formats.md").read_text(encoding="utf-8")
    [example] = [each for each in re.findall(r"```json\n(.*?)```", manual, re.DOTALL) if "narosia-library" in each]
    race, rope = read_library("example.json", example.encode())[0]
    assert (race.points(RULES), rope.price(STANDARD)) == (4 + 5 + 3, Fraction(3, 2))


def library_file(*items, **more):
    return json.dumps({"format": "narosia-library", "version": 1, "items": items} | more).encode()


def test_a_file_cannot_grant_or_vouch():
    part = {"key": "blast", "granted": True, "from_gm": True}
    item = {"name": "Wand", "kind": "Equipment", "abilities": [{"key": "list", "granted": True, "members": [part]}]}
    first, second = read_library("x.json", library_file(item, item))[0]
    assert not any(each.granted or each.from_gm for each in walk(first.abilities))
    assert (first.kind, first.id != second.id) == ("equipment", True)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (library_file(), "no items"),
        (library_file(version=3), "version 3"),
        (library_file({"name": "A", "kind": "race"})[:-9], "cut short"),
        (library_file({"name": " ", "kind": "race"}), "item 1: it needs a name"),
        (library_file({"name": "A", "kind": "race", "abilities": [{"key": "nope"}]}), "no ability “nope”"),
        (library_file({"name": "A", "kind": "race", "abilities": [{"key": []}, 3]}), "item 1: abilities"),
        (library_file(7), "item 1"),
        (library_file(*[{"name": "A", "kind": "race"}] * 2001), "at most 2,000 items"),
        (native.write(CharacterFile(build=Build())), "not a Narosia library"),
        (hdc.write(CharacterFile(build=Build())), "character, not a prefab"),
        (b'<PREFAB TEMPLATE="builtIn.Heroic.hdt"/>', "5th Edition prefab"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><PREFAB/>', "DTD"),
        (b"<PREFAB><POWERS>", "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(RefusedError, match=cause):
        read_library("upload", data)


def under(root, *abilities):
    text = hdc.write(CharacterFile(build=making.build_of(*abilities))).decode("utf-16")
    return re.sub(r"(</?)CHARACTER\b(?!_)", rf"\1{root}", text).encode("utf-16")


def test_a_prefab_gives_an_item_for_each_ability():
    bolt = making.buy("blast", name="Bolt", levels=6, modifiers=(making.mod("spell"),))
    swords = making.buy("list", "equipment", name="Swords", members=(making.weapon("Sabre", 1, price=Fraction(30)),))
    file = read_library("pack.hdp", under("PREFAB", making.buy("stealth"), bolt, swords))
    assert [(each.name, each.kind, each.points(RULES), each.price(STANDARD)) for each in file.items] == [
        ("Stealth", "skill", 3, 0),
        ("Bolt", "spell", 20, 0),
        ("Sabre", "equipment", 0, 30),
    ]
    assert "silver" in file.notes[-1]


def test_a_package_deal_is_one_template():
    data = under("PACKAGE", making.stat("dex", 2), making.buy("stealth"))
    [item] = read_library("Scythaa.hdpkg", data, "race").items
    assert (item.name, item.kind, item.points(RULES)) == ("Scythaa", "race", 7)


def test_any_ability_can_be_saved_as_an_item():
    item = item_from(making.buy("flight", name="Wings", levels=10, granted=True, off=True), RULES)
    assert (item.name, item.kind, item.points(RULES)) == ("Wings", "power", 10)
