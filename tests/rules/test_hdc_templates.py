"""HERO Designer's custom templates: read as a file's own rules, written again, and taken up by a campaign."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules.build import Build, Pick, Profile
from rules.campaign import CampaignRules, ChangedCost, ExtraCharacteristic, standard_ruleset
from rules.campaign.house_entries import HouseModifier, HouseOption, HouseSkill, HouseTalent
from rules.campaign.talent_effects import TalentEffect
from rules.campaign.template_maxima import TemplateMaxima
from rules.core import safe_xml
from rules.core.fields import RefusedError
from rules.core.uploads import text_of
from rules.costs.changeable import changeable, changed_figures, with_figures
from rules.formats import hdc, native
from rules.formats.carrying.adopting import adopted
from rules.formats.file import CharacterFile
from rules.formats.hdc.reading import read_template
from rules.sheet import make_sheet
from tests.rules.choosing import add, buy, character, figures_of, imported, mod, rows_of
from tests.rules.exporting import as_others_read, back, from_the_elements
from tests.rules.house import SEAFARERS, template


def bought(tag, number, xmlid="", inside="", **attributes):
    stated = " ".join(f'{name}="{value}"' for name, value in ({"BASECOST": 0} | attributes).items())
    return f'<{tag} XMLID="{xmlid or tag}" ID="{number}" {stated}>{inside}</{tag}>'


LUCKIER = '<TALENT XMLID="X" DISPLAY="Luckier"><DEFINITION>Narosia: %s</DEFINITION></TALENT>'


def values(file):
    return {row.name: row.value.most for row in make_sheet(file.build, file.rules).characteristics}


def costs(file):
    return {key: row.cost for key, row in rows_of(file).items() if row.cost}


def copies(file):
    return file, from_the_elements(file), back(file), back(back(file)), native.read(native.write(file))


def test_a_template_gives_starting_values_costs_and_characteristics():
    file = imported(
        SEAFARERS,
        "",
        CHARACTERISTICS=bought("STR", 1, LEVELS=4) + bought("END", 2, LEVELS=5) + bought("CUSTOM2", 3, LEVELS=3),
        POWERS=bought("POWER", 4, "FLIGHT", LEVELS=10) + bought("CUSTOM2", 5, LEVELS=4),
    ).file
    for each in copies(file):
        assert costs(each) == {"1": 4 * 2, "2": 3, "3": 2, "4": 20, "5": 2}  # a started step of 2 is paid in full
        assert [values(each)[name] for name in ("STR", "END", "Grit")] == [8 + 4, 20 + 5, 6 + 3 + 4]
        assert each.rules == file.rules
    assert hdc.write(back(file)) == hdc.write(back(back(file)))


def test_its_skills_modifiers_and_talents_become_house_entries():
    moon = bought("MODIFIER", 9, "MOONBOUND", BASECOST=-1, OPTIONID="FULL", OPTION_ALIAS="Full moon")
    reading = imported(
        SEAFARERS,
        "",
        CHARACTERISTICS=bought("INT", 1, LEVELS=8),
        SKILLS=bought("SKILL", 2, "KNOTS", BASECOST=2, LEVELS=2, CHARACTERISTIC="INT"),
        TALENTS=bought("TALENT", 3, "SEALEGS", BASECOST=1, LEVELS=3),
        POWERS=bought("POWER", 4, "ENERGYBLAST", moon, LEVELS=4),
    )
    for each in copies(reading.file):
        assert costs(each) == {"1": 8, "2": 2 + 2, "3": 1 + 3 * 2, "4": 10}
        assert rows_of(each)["2"].roll == 13 + 2  # on INT, the second that the template offers
        assert [entry.name for entry in each.rules.house_entries] == ["Knots", "Moon-Bound", "Sea Legs"]
        assert not make_sheet(each.build, each.rules).review
    assert any("Soulfire: a new Power cannot be a house rule" in note for note in reading.notes)


def test_each_layer_changes_only_what_it_states():
    inner = template(
        CHARACTERISTICS='<STR BASE="15" LVLCOST="9"/><CUSTOM1 DISPLAY="A"/><CUSTOM2 DISPLAY="B" BASE="2"/>'
    )
    middle = template(inner, "Inner.hdt", CHARACTERISTICS='<STR LVLCOST="3"/><REMOVE>CUSTOM1</REMOVE>')
    outer = template(middle, "Middle.hdt", CHARACTERISTICS='<CUSTOM2 LVLCOST="4"/>')
    file = imported(outer, "", CHARACTERISTICS=bought("STR", 1, LEVELS=2) + bought("CUSTOM2", 2, LEVELS=1)).file
    for each in copies(file):
        assert costs(each) == {"1": 6, "2": 4}
        assert (values(each)["STR"], values(each)["B"], "A" in values(each)) == (17, 3, False)


@pytest.mark.parametrize(
    ("sections", "ability", "cost"),
    [
        (
            {
                "SKILLS": '<SKILL XMLID="STEALTH"><CHARACTERISTIC_CHOICE><ITEM CHARACTERISTIC="DEX" BASECOST="4" '
                'LVLCOST="3"/></CHARACTERISTIC_CHOICE></SKILL>'
            },
            buy("stealth", levels=2),
            4 + 6,
        ),
        (
            {"POWERS": '<HEALING><ADDER XMLID="RESURRECTION" BASECOST="40"/></HEALING>'},
            buy("healing", add("resurrection"), levels=1),
            50,
        ),
        ({"MARTIAL_ARTS": '<MANEUVER DISPLAY="Martial Strike" BASECOST="6"/>'}, buy("martial-strike"), 6),
        ({"PERKS": '<PERK XMLID="FOLLOWER" LVLCOST="2" LVLVAL="5"/>'}, buy("follower", amounts={"points": 50}), 20),
        (
            {"MODIFIERS": '<MODIFIER XMLID="FOCUS"><OPTION XMLID="OAF" BASECOST="-2"/></MODIFIER>'},
            buy("blast", mod("focus", "oaf"), levels=6),
            10,
        ),
        ({"POWERS": '<flight LVLCOST=" 1,5 " LVLVAL="0.5"/>'}, buy("flight", levels=4), 12),
        ({"POWERS": '<FLIGHT LVLCOST="-1" LVLVAL="-1"/>'}, buy("flight", levels=4), 4),
    ],
)
def test_a_changed_cost_holds_for_what_is_bought_later(sections, ability, cost):
    rules = imported(template(**sections), "").file.rules
    assert costs(CharacterFile(build=Build(abilities=(ability,)), rules=rules)) == {ability.id: cost}


@pytest.mark.parametrize(
    ("sections", "said"),
    [
        ({"CHARACTERISTICS": '<STR BASE="ten"/>'}, "not a number"),
        ({"CHARACTERISTICS": '<STR BASE="-1"/>'}, "starts below 0"),
        ({"CHARACTERISTICS": '<STR PDINCREASE="1" PDINCREASELEVELS="5"/>'}, "what it adds to other Characteristics"),
        ({"CHARACTERISTICS": "<REMOVE>OMCV</REMOVE>"}, "cannot be removed"),
        ({"CHARACTERISTICS": '<CUSTOM1 DISPLAY="dex"/>'}, "something else has that name"),
        ({"POWERS": '<FLIGHT LVLCOST="1e7"/>'}, "past the limit"),
        ({"POWERS": '<FLIGHT><ADDER XMLID="GLIDE" DISPLAY="Glide"/></FLIGHT>'}, "the new adder Glide"),
        ({"MODIFIERS": '<MODIFIER XMLID="X" DISPLAY="Tiring" LVLCOST="-0.25" LVLVAL="1"/>'}, "has no levels"),
        ({"TALENTS": '<TALENT XMLID="X" DISPLAY="Stealth"/>'}, "a name of the standard Stealth"),
        ({"TALENTS": LUCKIER % '{"key": "flight"}'}, "has its key"),
        ({"TALENTS": LUCKIER % '{"effect": 3}'}, "damaged"),
    ],
)
def test_what_cannot_be_taken_is_named_and_stops_nothing(sections, said):
    reading = imported(template(**sections), "")
    assert reading.file.rules == CampaignRules()
    assert said in " ".join(reading.notes)


def test_a_template_that_repeats_the_standard_figures_changes_nothing():
    sections = {
        "CHARACTERISTICS": '<END BASE="20" LVLCOST="1" LVLVAL="5"/>',
        "POWERS": '<TELEKINESIS LVLCOST="3" LVLVAL="2"/>',
    }
    assert read_template(template(**sections).encode()) == (CampaignRules(), [])


HOUSE = {
    "house_skills": (HouseSkill(key="omens", name="Omens", roll=9, base=Fraction(2), group="knowledge"),),
    "house_modifiers": (
        HouseModifier(
            key="tide",
            name="Tide-Bound",
            options=(
                HouseOption(key="a", name="Neap", value=Fraction(-1, 4)),
                HouseOption(key="b", name="Spring", value=Fraction(-1)),
            ),
        ),
    ),
    "house_talents": (
        HouseTalent(
            key="master", name="Melee Master", per_level=Fraction(4), effect=TalentEffect(kind="dc", attacks="hth")
        ),
    ),
    "changed_costs": (ChangedCost("flight", per_level=Fraction(2)), ChangedCost("str", start=8)),
    "extra_characteristics": (
        ExtraCharacteristic(name="Sanity", start=10, cost=Fraction(2), has_roll=True, maximum=12),
    ),
}


def test_an_export_defines_the_house_rules_for_hero_designer():
    flight = buy("flight", levels=10)
    flight = replace(flight, modifiers=(replace(buy("flight", mod("custom")).modifiers[0], key="tide", option="b"),))
    plain = buy("stealth")
    file = character(
        flight,
        replace(plain, key="omens", levels=1),
        replace(buy("custom-talent"), key="master", levels=2, amounts={}),
        buy("custom-characteristic", label="Sanity", levels=3),
        **HOUSE,
    )
    assert sorted(costs(file).values()) == [2 + 2, 2 * 4, 3 * 2 + 2, 10]
    root = safe_xml.parse(text_of(hdc.write(file)))
    assert (root.get("TEMPLATE"), root.find("TEMPLATE").get("extends")) == (None, "builtIn.Heroic6E.hdt")
    assert root.find("TEMPLATE/POWERS/FLIGHT").get("LVLCOST") == "2.0"
    assert root.find("TEMPLATE/CHARACTERISTICS/STR").get("BASE") == "8"
    assert (back(file).rules, figures_of(back(file))) == (file.rules, figures_of(file))
    assert (costs(as_others_read(file)), values(as_others_read(file))) == (costs(file), values(file))


def test_an_export_follows_todays_rules_and_not_the_template_that_it_came_with():
    file = imported(
        SEAFARERS, "", CHARACTERISTICS=bought("STR", 1, LEVELS=4), POWERS=bought("POWER", 2, "FLIGHT", LEVELS=5)
    ).file
    moved = replace(file, rules=replace(file.rules, changed_costs=(ChangedCost("flight", per_level=Fraction(3)),)))
    assert (costs(back(moved)), values(back(moved))["STR"]) == ({"1": 4, "2": 15}, 14)
    assert "SOULFIRE" in text_of(hdc.write(moved))


@pytest.mark.parametrize(
    ("ability", "cost", "points"),
    [
        (buy("area-knowledge", levels=2), ChangedCost("area-knowledge", per_level=Fraction(3)), 2 + 6),
        (
            buy("barrier", amounts={"length": 4}),
            ChangedCost("barrier", per_level=Fraction(2), part=(("amount", "length"),)),
            3 + 8,
        ),
        (
            buy("blast", mod("area-of-effect", "radius", levels=4), levels=4),
            ChangedCost("area-of-effect", per_level=Fraction(1), is_modifier=True),
            40,
        ),
    ],
)
def test_a_cost_that_no_template_can_state_is_made_up_by_an_adder(ability, cost, points):
    file = character(ability, changed_costs=(cost,))
    assert costs(file) == costs(as_others_read(file)) == costs(back(file)) == {ability.id: points}
    assert (back(file).rules, rows_of(back(file))[ability.id].text) == (file.rules, rows_of(file)[ability.id].text)


def test_every_figure_that_a_gm_can_change_comes_back():
    standard = standard_ruleset()
    entries = [each for each in (*standard.named.values(), *standard.modifiers.values()) if changeable(each)]
    for some in (entries[start::3] for start in range(3)):
        rules = CampaignRules()
        for entry in some:
            rules = with_figures(rules, entry, {each: each.standard * 2 + 3 for each in changeable(entry)})
        again = back(CharacterFile(build=Build(), rules=rules)).rules
        for entry in some:
            assert changed_figures(entry, again.changed_costs) == changed_figures(entry, rules.changed_costs), entry.key


def test_a_races_maxima_are_the_files():
    dwarf = Profile(picks=(Pick(id="1", item="dwarf", kind="race", name="Dwarf"),))
    rules = CampaignRules(
        maxima={"str": 20}, template_maxima=(TemplateMaxima(item="dwarf", name="Dwarf", changes={"str": 3}),)
    )
    file = CharacterFile(build=Build(profile=dwarf, abilities=(buy("str", levels=14),)), rules=rules)
    assert list(costs(as_others_read(file)).values()) == [14 + 1]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('<TEMPLATE extends="builtIn.Heroic.hdt"/>', "5th Edition template"),
        ("<TEMPLATE><CHARACTERISTICS><COM/></CHARACTERISTICS></TEMPLATE>", "5th Edition template"),
        ('<TEMPLATE extends="builtIn.Vehicle6E.hdt"/>', "a vehicle"),
        ('<CHARACTER TEMPLATE="builtIn.Heroic6E.hdt"/>', "character with no custom template"),
        ("<html/>", "not a HERO Designer template"),
        ("<TEMPLATE><POWERS>", "cut short"),
    ],
)
def test_a_file_that_is_no_template_for_characters_is_refused(text, said):
    with pytest.raises(RefusedError, match=said):
        read_template(text.encode())


def test_a_missing_layer_is_named():
    _, left = read_template(template("", "House.hdt", CHARACTERISTICS='<COM DISPLAY="COM"/>').encode())
    assert left == ["It extends House.hdt, which is not in this file. Import that one first."]


def test_a_campaign_takes_up_a_template_once_and_keeps_what_it_does_not_state():
    own = CampaignRules(
        changed_costs=(ChangedCost("dex", per_level=Fraction(3)), ChangedCost("flight", per_level=Fraction(5))),
        house_skills=(HouseSkill(key="mine", name="knots", summary="Mine.", characteristic="dex"),),
    )
    stated, _ = read_template(SEAFARERS.encode())
    first = adopted(own, stated)
    catalogue = first.rules.ruleset.abilities
    assert [catalogue[key].per_level for key in ("dex", "flight", "str")] == [3, 2, 2]
    assert [(each.key, each.summary, each.base) for each in first.rules.house_skills] == [("mine", "Mine.", 2)]
    assert first.rules.banned == ("teleportation",)
    assert "It replaces yours: Cost for each metre is 5, not 1." in " ".join(first.taken)
    second = adopted(first.rules, stated)
    assert (second.rules, second.taken, second.already) == (first.rules, [], len(first.taken))
