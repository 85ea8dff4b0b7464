"""An NPC is priced by its campaign's entries, and held to none of a hero's limits."""

from dataclasses import replace
from random import Random

import pytest

from rules.build import Ability, Profile
from rules.build.tags import read_tags
from rules.campaign import ExtraCharacteristic
from rules.campaign.npcs import for_npc
from rules.campaign.presets import NAROSIA, PRESETS
from rules.core.fields import RefusedError
from rules.formats import hdc, native
from rules.formats.file import CharacterFile
from rules.formats.stat_block import plain_block
from rules.library import library_of, starter_library
from rules.library.quick_start.npcs import Heroes, roles, surprise_npc
from rules.library.quick_start.people import unused_name
from rules.sheet import make_sheet
from tests.rules.making import build_of, buy, mod, stat

HEROIC = PRESETS["standard-heroic"].rules
LIBRARY = library_of(starter_library())
# STR 40 is 30 points, SPD 6 is 40 and Blast 24d6 is 120.
GIANT = build_of(stat("str", 30), stat("spd", 4), buy("blast", levels=24), profile=Profile(name="Giant"))


def test_a_hero_of_this_build_pays_double_and_breaks_the_rules():
    sheet = make_sheet(GIANT, HEROIC)
    assert sheet.points.spent == 190 + 20 + 20
    assert {"budget", "cap:spd"} <= {each.key for each in sheet.findings}


def test_an_npc_pays_no_doubled_maxima_breaks_nothing_and_shows_its_total():
    sheet = make_sheet(GIANT, for_npc(HEROIC))
    assert (sheet.points.spent, sheet.points.left, sheet.points.shortfall, sheet.findings) == (190, 0, 0, ())
    assert sheet.points.working == "70 in Characteristics + 120 in Powers = 190 in all"
    assert plain_block(sheet).startswith("Giant (190 points)")


def test_it_does_not_pay_double_for_a_skill_or_an_extra_characteristic():
    rules = replace(HEROIC, skill_maximum=13, extra_characteristics=(ExtraCharacteristic(name="Mana", maximum=5),))
    mana = Ability(id="m", section="characteristics", key="custom-characteristic", label="Mana", levels=9)
    assert make_sheet(build_of(mana, buy("stealth", levels=5)), for_npc(rules)).points.spent == 9 + 3 + 2 * 5


def test_a_choice_that_does_not_fit_is_still_found_but_nobody_is_sent_to_the_gm():
    build = build_of(buy("nightvision", modifiers=(mod("armor-piercing", levels=1),)))
    [hero], [npc] = (make_sheet(build, rules).findings for rules in (HEROIC, for_npc(HEROIC)))
    assert (npc.what, "GM" in hero.mend, "GM" in npc.mend) == (hero.what, True, False)


@pytest.mark.parametrize(
    ("write", "read"), [(native.write, native.read), (hdc.write, lambda data: hdc.read(data).file)]
)
def test_its_file_opens_as_an_npc_at_the_same_cost(write, read):
    file = read(write(CharacterFile(build=GIANT, rules=for_npc(HEROIC))))
    sheet = make_sheet(file.build, file.rules)
    assert (sheet.points.spent, sheet.points.budgeted, sheet.findings, file.build.profile.notes) == (190, False, (), ())


def test_its_files_state_no_budget_or_one_that_it_just_fills():
    file = CharacterFile(build=replace(GIANT, experience=10), rules=for_npc(HEROIC))
    assert b"total_points" not in native.write(file)
    written = hdc.write(file)
    text = written.decode("utf-16" if written[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8")
    assert 'BASE_POINTS="180" DISAD_POINTS="0" EXPERIENCE="10"' in text


def test_tags_are_read_as_people_type_them():
    assert read_tags(" Undead,, sea  cave; #Boss , undead") == ("undead", "sea cave", "boss")
    with pytest.raises(RefusedError, match="up to 20 tags"):
        read_tags(",".join(map(str, range(21))))


def made(role, strength, heroes, seed=1):
    build = surprise_npc(seed, LIBRARY, NAROSIA.rules, LIBRARY[role], strength, heroes)
    return make_sheet(build, for_npc(NAROSIA.rules))


@pytest.mark.parametrize("role", [each.id for each in roles(LIBRARY)])
def test_rabble_have_their_role_a_weapon_and_two_fifths_of_a_heros_points(role):
    sheet = made(role, "rabble", Heroes(4, 30))
    assert 50 <= sheet.points.spent <= 60
    assert LIBRARY[role].name in [trait.value for trait in sheet.traits]
    assert any(attack.id in {row.id for row in sheet.rows()} for attack in sheet.attacks)
    assert sheet.profile.tags == (LIBRARY[role].name.lower(), "rabble")


def test_a_match_for_one_hero_has_the_points_of_the_average_hero():
    assert 150 < made("fighter", "hero", Heroes(3, 20)).points.spent <= 170


def test_a_match_for_the_party_grows_with_the_party():
    one, three, six = (
        {row.key: row.own for row in made("fighter", strength, Heroes(count)).characteristics}
        for strength, count in [("hero", 3), ("party", 3), ("party", 6)]
    )
    for key in ("spd", "stun", "body", "ocv"):
        assert one[key] < three[key] < six[key]


def test_no_name_is_repeated_even_when_the_list_runs_out():
    taken, random = [], Random(0)
    for _ in range(90):  # a Drothmal has one of 10 given names and one of 8 family names
        taken.append(unused_name("drothmal", taken, random).casefold())
    assert len(set(taken)) == 90
    assert len({name.split()[0] for name in taken[:10]}) == 10
    assert not any(name[-1].isdigit() for name in taken[:80])
