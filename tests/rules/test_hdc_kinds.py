"""HERO Designer's vehicles, bases, computers and automata, in and out."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

from rules.campaign import ChangedCost
from rules.formats import hdc, native
from rules.formats.file import CharacterFile
from rules.sheet import make_sheet
from tests.rules.choosing import imported
from tests.rules.exporting import back, without_record
from tests.rules.making import CAMPAIGN, buy
from tests.rules.test_sheet_kinds import build_of, values


def stats(**levels):
    return "".join(
        f'<{tag} XMLID="{tag}" ID="{at}" BASECOST="0.0" LEVELS="{bought}" />'
        for at, (tag, bought) in enumerate(levels.items(), 1)
    )


def sheet_in(file):
    return make_sheet(file.build, file.rules)


SAMPLES = {
    "Vehicle6E": build_of("vehicle", buy("flight", levels=10), buy("running", "powers", levels=4), size=4, pd=2),
    "Base6E": build_of("base", buy("grounds", levels=3), buy("location", option="distant"), size=6),
    "Computer6E": build_of("computer", buy("program", subject="Plot a course"), int=5),
    "AI6E": build_of("ai", ego=3),
    "Automaton6E": build_of("automaton", buy("automaton", option="takes-no-stun"), ego=1),
}


@pytest.mark.parametrize("template", SAMPLES)
@pytest.mark.parametrize("costs", [(), (ChangedCost("flight", per_level=Fraction(2)), ChangedCost("pd", start=5))])
def test_each_kind_comes_back_as_it_left(template, costs):
    file = CharacterFile(build=SAMPLES[template], rules=replace(CAMPAIGN, changed_costs=costs))
    assert f'="builtIn.{template}.hdt"' in hdc.write(file).decode("utf-16")
    reading = hdc.read(without_record(hdc.write(file)))
    assert (reading.file.build, reading.notes) == (file.build, ())
    assert sheet_in(reading.file).points == sheet_in(file).points
    assert back(reading.file).build == file.build
    assert native.read(native.write(file)) == file


def test_an_export_has_only_the_kinds_characteristics_under_hero_designers_names():
    base, cart = (hdc.write(CharacterFile(build=SAMPLES[each])).decode("utf-16") for each in ("Base6E", "Vehicle6E"))
    assert '<BASESIZE XMLID="BASESIZE"' in base
    assert "<STR " not in base
    assert 'ALIAS="Ground Movement"' in cart
    assert "<STUN " not in cart


@pytest.mark.parametrize(
    ("inside", "template", "listed", "kind"),
    [
        ("", 'TEMPLATE="BUILTIN.vehicle6e.HDT"', "", "vehicle"),
        ('<TEMPLATE extends="Ship.hdt"><TEMPLATE extends="builtIn.Vehicle6E.hdt"/></TEMPLATE>', "", "", "vehicle"),
        ('<BASIC_CONFIGURATION TEMPLATE="builtIn.AI6E.hdt"/>', "", "", "ai"),
        ("", r'TEMPLATE="C:\Hero\Ship.hdt"', stats(SIZE=1, STR=0, OCV=0), "vehicle"),
        ("", 'TEMPLATE="Keep.hdt"', stats(BASESIZE=1, BODY=0), "base"),
        ("", 'TEMPLATE="Mind.hdt"', stats(DEX=0, INT=0, OCV=0, DCV=0, OMCV=0, DMCV=0, SPD=0), "computer"),
        ("", 'TEMPLATE="Mine.hdt"', stats(DEX=0, INT=0), "character"),
    ],
)
def test_the_kind_is_found_behind_a_custom_template(inside, template, listed, kind):
    file = imported(inside, template, CHARACTERISTICS=listed).file
    assert file.build.profile.sheet_kind == back(file).build.profile.sheet_kind == kind


def test_a_character_may_have_a_size_of_its_templates_own():
    added = '<CHARACTERISTICS><SIZE DISPLAY="Size" BASE="3" LVLCOST="2" LVLVAL="1"/></CHARACTERISTICS>'
    template = f'<TEMPLATE extends="builtIn.Heroic6E.hdt">{added}</TEMPLATE>'
    sheet = sheet_in(imported(template, "", CHARACTERISTICS=stats(CON=0, SIZE=2)).file)
    assert (sheet.kind.key, sheet.points.spent, sheet.findings) == ("character", 4, ())


def test_a_vehicles_template_sets_its_costs():
    changed = '<SIZE LVLCOST="3" LVLVAL="1"/><PD LVLCOST="1" LVLVAL="1"/><ED LVLCOST="3" LVLVAL="2"/><BODY BASE="15"/>'
    template = f'<TEMPLATE extends="builtIn.Vehicle6E.hdt"><CHARACTERISTICS>{changed}</CHARACTERISTICS></TEMPLATE>'
    reading = imported(template, "", CHARACTERISTICS=stats(SIZE=4, PD=5, ED=4))
    assert reading.notes == ("Not taken from its template. BODY, in part: its starting value.",)
    assert sheet_in(reading.file).points.spent == sheet_in(back(reading.file)).points.spent == 12 + 5 + 6


@pytest.mark.parametrize(("stated", "budget"), [((20, 50), (40, 0)), ((60, 50), (60, 0)), ((100, 25), (100, 25))])
def test_a_stale_budget_gives_way_to_the_contents(stated, budget):
    inside = '<BASIC_CONFIGURATION BASE_POINTS="{}" DISAD_POINTS="{}"/>'.format(*stated)
    reading = imported(inside, 'TEMPLATE="builtIn.Vehicle6E.hdt"', CHARACTERISTICS=stats(SIZE=8))
    assert (reading.file.rules.total_points, reading.file.rules.matching_complications) == budget
    assert (len(reading.notes), sheet_in(reading.file).findings) == (int(stated != budget), ())


def test_a_location_that_is_not_listed_keeps_its_stored_cost():
    adder = '<ADDER XMLID="INVOLCANO" BASECOST="7.0" LEVELS="0" ALIAS="In a volcano" SELECTED="YES"/>'
    perk = f'<PERK XMLID="LOCATION" ID="9" BASECOST="12.0" LEVELS="0" OPTIONID="FARAWAY">{adder}</PERK>'
    sheet = sheet_in(imported("", 'TEMPLATE="builtIn.Base6E.hdt"', PERKS=perk).file)
    assert (sheet.points.spent, sheet.findings) == (19, ())


def test_a_computer_in_a_version_1_file_becomes_one():
    rows = [
        {"id": key, "section": "characteristics", "key": key, "levels": 5 * (key == "int")} for key in ("str", "int")
    ]
    document = {
        "format": "narosia-character",
        "version": 1,
        "build": {"abilities": rows},
        "hdc": {"CHARACTER": {"attributes": {"TEMPLATE": "builtIn.Computer6E.hdt"}}},
    }
    sheet = sheet_in(native.read(json.dumps(document).encode()))
    assert (sheet.kind.key, values(sheet)["int"], "str" in values(sheet)) == ("computer", 15, False)
