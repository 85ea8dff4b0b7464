"""HERO Designer files as they are really found."""

import pytest

from rules.build import walk
from rules.core.fields import MAX_UPLOAD, RefusedError
from rules.formats import hdc
from tests.rules.choosing import buy, character, hdc_text, imported, rows_of
from tests.rules.exporting import from_the_elements


def power(inside="", xmlid="ENERGYBLAST", tag="POWER", **attributes):
    attributes = {"ID": 1, "BASECOST": "0.0", "LEVELS": 8, **attributes}
    return f"""<{tag} XMLID="{xmlid}" {" ".join(f'{k}="{v}"' for k, v in attributes.items())}>{inside}</{tag}>"""


def part(tag, xmlid, inside="", **attributes):
    return power(inside, xmlid, tag, **{"LEVELS": 0, **attributes})


def modifier(xmlid, inside="", **attributes):
    return part("MODIFIER", xmlid, inside, **attributes)


def holder(tag, **attributes):
    return part(tag, "GENERIC_OBJECT", **attributes)


SAMPLE = hdc_text('<CHARACTER_INFO CHARACTER_NAME="Zoë" />', POWERS=power(modifier("GESTURES", BASECOST="-0.25")))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-16-le", "utf-8", "utf-8-sig"])
@pytest.mark.parametrize(
    "text", [SAMPLE, f"\r\n  {SAMPLE}\r\n\x1a", SAMPLE.replace("><", ">\r\n<"), SAMPLE.replace("-0.25", " -0,25")]
)
def test_a_resaved_file_reads_the_same(text, encoding):
    file = hdc.read(text.encode(encoding)).file
    assert (file.build.profile.name, rows_of(file)["1"].cost) == ("Zoë", 32)


def lists(depth):
    return "".join(holder("LIST", ID=number + 1, PARENTID=number) for number in range(depth))


REFUSED = {
    "is empty": b"",
    "empty": " \n".encode("utf-16"),
    "a PDF": b"%PDF-1.7\n%\xe2\xe3",
    "ZIP": b"PK\x03\x04",
    "10 MB": b" " * (MAX_UPLOAD + 1),
    "not text in UTF-8": b"\x81\x8d\x8f",
    "truncated": SAMPLE.encode("utf-16")[:401],
    "cut short": SAMPLE[:-20],
    "damaged": SAMPLE.replace("</POWERS>", "</POWER>"),
    "does not start as XML": "Fire Bolt: Blast 8d6",
    "starts with <html>": "<html></html>",
    "prefab": "<PREFAB />",
    "package deal": "<PACKAGE />",
    "5th Edition": hdc_text(template='TEMPLATE="builtIn.Heroic.hdt"'),
    "5th Edition character": hdc_text('<BASIC_CONFIGURATION TEMPLATE="builtIn.Superheroic.hdt" />', ""),
    "a 5th Edition": hdc_text(template='TEMPLATE="Mine.hdt"', CHARACTERISTICS="<COM />"),
    "5th Edition vehicle": hdc_text(template='TEMPLATE="builtIn.Vehicle.hdt"'),
    "5th Edition base": hdc_text(template='TEMPLATE="Keep.hdt"', CHARACTERISTICS="<BASESIZE /><BODY /><DEF />"),
    "entities": '<!DOCTYPE a [<!ENTITY b "b"><!ENTITY c "&b;&b;">]><CHARACTER>&c;</CHARACTER>',
    "XML nests": hdc_text("<a>" * 5000),
    "8 deep": hdc_text(POWERS=lists(9)),
    "cycle": hdc_text(POWERS=holder("LIST", ID=1, PARENTID=2) + holder("LIST", ID=2, PARENTID=1)),
    "2,000 abilities": hdc_text(POWERS=holder("LIST") * 2021),
    "50 modifiers": hdc_text(POWERS=power(modifier("BEAM") * 51)),
    "limit of 100,000": hdc_text(POWERS=power(LEVELS=100_001)),
    "limit is 64": hdc_text(POWERS=power(modifier("MEGASCALE", LEVELS=65))),
    "LEVELS of Bolt is “many”": hdc_text(POWERS=power(NAME="Bolt", LEVELS="many")),
    "not a number": hdc_text(POWERS=power(BASECOST="1E999")),
    "not a whole number": hdc_text(POWERS=power(LEVELS="1.5")),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(cause):
    data = REFUSED[cause]
    with pytest.raises(RefusedError, match=cause):
        hdc.read(data if isinstance(data, bytes) else data.encode("utf-16"))


def skill(xmlid, inside="", **attributes):
    return part("SKILL", xmlid, inside, **attributes)


def adder(xmlid, inside="", **attributes):
    return part("ADDER", xmlid, inside, **{"SELECTED": "YES", **attributes})


ANIMALS = "".join(adder(name, BASECOST=1) for name in ("CAMELS", "DOGS", "EQUINES"))
STORED = {
    "a hand-edited value": (power(modifier("GESTURES", BASECOST=-1)), 20),
    "a stray multiplier on a modifier": (power(modifier("GESTURES", BASECOST=-1, MULTIPLIER=6)), 20),
    "empty attributes": (power(BASECOST="", QUANTITY="", MULTIPLIER="", OPTIONID="", PARENTID=""), 40),
    "an unknown modifier": (power(modifier("MOONLIT", BASECOST="-1.0")), 20),
    "an unknown adder with a rate": (power(adder("SPARKS", LEVELS=3, LVLCOST=2, LVLVAL=2)), 44),
    "an adder with no rate": (power(adder("PLUSONEPIP", BASECOST=2, LEVELS=1, LVLCOST=-1)), 42),
    "a rate by halves": (power(adder("SPARKS", LEVELS=3, LVLCOST=1, LVLVAL=0.5)), 46),
    "an adder within an adder": (power(adder("SPARKS", adder("BLUE", BASECOST=2), BASECOST=3)), 45),
    "an adder not selected": (power(adder("PLUSONEPIP", BASECOST=2, SELECTED="no")), 40),
    "an unknown power": (power(xmlid="SOULFIRE", BASECOST=12, LEVELS=0), 12),
    "an unknown option": (power(modifier("FOCUS", BASECOST=-1, OPTIONID="RELIC")), 20),
    "an area with no size": (power(modifier("AOE", BASECOST=1, OPTIONID="RADIUS")), 80),
    "an Activation Roll": (power(modifier("ACTIVATIONROLL", BASECOST=-1, OPTIONID="11")), 20),
    "shifts of Charges": (power(modifier("CHARGES", adder("CLIPS", BASECOST=1), BASECOST=-2, OPTIONID="ONE")), 20),
    "an option by its wording": (skill("COMBAT_LEVELS", LEVELS=2, OPTION_ALIAS="with HTH Combat"), 16),
    "categories at 2 each": (skill("NAVIGATION", adder("LAND", BASECOST=2) + adder("AIR", BASECOST=2)), 3),
    "a folder": (skill("TRANSPORT_FAMILIARITY", adder("RIDINGANIMALS", ANIMALS, SELECTED="NO", BASECOST=2)), 2),
    "Everyman": (skill("STEALTH", EVERYMAN="YES", FAMILIARITY="yes"), 0),
    "Everyman alone": (skill("STEALTH", EVERYMAN="Yes", BASECOST=3), 0),
    "Everyman bought up": (skill("STEALTH", EVERYMAN="Yes", FAMILIARITY="No", BASECOST=3, LEVELS=1), 5),
    "a Power's own modifier on a naked Advantage": (
        power(modifier("INCREASEDSTUNMULTIPLIER", LEVELS=2), "NAKEDMODIFIER", LEVELS=40),
        20,
    ),
    "a Custom Power": (power(xmlid="CUSTOMPOWER", BASECOST=7, LEVELS=7), 7),
    "a maneuver": (part("MANEUVER", "MANEUVER", DISPLAY="Tail Sweep", BASECOST=4, ACTIVECOST=20, OCV="--"), 4),
}


@pytest.mark.parametrize("case", STORED)
def test_stored_figures_are_priced(case):
    element, cost = STORED[case]
    priced = rows_of(imported(POWERS=element).file)["1"]
    assert (priced.cost, priced.unpriced) == (cost, "")


@pytest.mark.parametrize(
    "element",
    [
        power(xmlid="ARMOR"),
        power(modifier("MOONLIT", LEVELS=2)),
        power(modifier("AOE", LEVELS=8, OPTIONID="SPIRAL")),
        skill("COMBAT_LEVELS", LEVELS=2, OPTIONID="DCV"),
        skill("COMBAT_LEVELS", LEVELS=2),
        holder("VPP", LEVELS=30),
        holder("LIST", inside=adder("GENERIC_OBJECT", BASECOST=-1)) + power(ID=2, PARENTID=1),
        part("CUSTOM1", "CUSTOM1", LEVELS=5),
        holder("ELEMENTAL_CONTROL", BASECOST=10) + power(ID=2, PARENTID=1),
    ],
)
def test_what_cannot_be_priced_is_kept_and_flagged(element):
    assert rows_of(imported(POWERS=element).file)["1"].unpriced


def test_an_id_means_what_its_section_says():
    reading = imported(DISADVANTAGES=part("DISAD", "MONEY", BASECOST=5, ALIAS="Poor") + part("DISAD", "REPUTATION"))
    assert [ability.key for ability in reading.file.build.abilities] == ["custom-complication", "negative-reputation"]
    assert "Poor is not in the catalogue" in reading.notes[0]


def test_a_nested_template_gives_rates_and_no_abilities():
    kinds = '<POWERS><SOULFIRE XMLID="SOULFIRE" LVLCOST="7" LVLVAL="1" /></POWERS>'
    template = f'<TEMPLATE extends="Mine.hdt">{kinds}<TEMPLATE extends="builtIn.Heroic6E.hdt" /></TEMPLATE>'
    file = imported(template, "", POWERS=power(xmlid="SOULFIRE", LEVELS=3)).file
    assert [(row.cost, row.unpriced) for row in rows_of(file).values()] == [(21, "")]
    assert rows_of(from_the_elements(file))["1"].cost == 21


@pytest.mark.parametrize(
    ("element", "cost"),
    [
        (part("STR", "STR", LEVELS=5), 10),
        (part("END", "END", LEVELS=10), 4),
        (part("CUSTOM1", "CUSTOM1", LEVELS=5), 15),
        (power(xmlid="SOULFIRE", LEVELS=3, OPTIONID="GREAT"), 27),
    ],
)
def test_a_template_sets_rates_over_those_of_the_one_that_it_extends(element, cost):
    own = """<CHARACTERISTICS><STR LVLCOST="2" LVLVAL="1" /><END LVLCOST="2" /><CUSTOM1 LVLCOST="3" /></CHARACTERISTICS>
        <POWERS><SOULFIRE LVLCOST="7"><OPTION XMLID="GREAT" LVLCOST="9" /></SOULFIRE></POWERS>"""
    older = '<TEMPLATE extends="builtIn.Heroic6E.hdt"><CHARACTERISTICS><STR LVLCOST="9" /></CHARACTERISTICS></TEMPLATE>'
    file = imported(f"<TEMPLATE>{own}{older}</TEMPLATE>", "", POWERS=element).file
    for each in (file, from_the_elements(file)):
        assert (rows_of(each)["1"].cost, rows_of(each)["1"].unpriced) == (cost, "")


def test_a_linked_power_names_its_partner():
    linked = power(modifier("LINKED", BASECOST=-0.5, LINKED_ID=2)) + power(ID=2, NAME="Thunder")
    assert "Linked (Thunder; -½)" in rows_of(imported(POWERS=linked).file)["1"].text


def test_a_story_too_long_for_its_field_runs_on_in_the_notes():
    profile = imported(CHARACTER_INFO=f"<BACKGROUND>{'a' * 100_000}The end.</BACKGROUND>").file.build.profile
    assert (len(profile.background), profile.notes) == (100_000, ("The end.",))


@pytest.mark.parametrize(
    ("alias", "number"), [("10", 10), ("9-12", 12), ("10 arrows in 2 quivers", 10), ("A dozen", 12)]
)
def test_the_number_of_charges_is_read_from_its_wording(alias, number):
    charges = modifier("CHARGES", BASECOST=-0.25, OPTIONID="TWELVE", OPTION_ALIAS=alias)
    assert imported(POWERS=power(charges)).file.build.abilities[0].modifiers[0].levels == number


def test_ids_are_made_safe_and_distinct():
    file = imported(POWERS="".join(power(ID=stored) for stored in (17, 17, "a/b c", "..", "", 17))).file
    assert list(rows_of(file)) == ["17", "17#2", "a-b-c", "0", "0#2", "17#3"]


def test_members_find_their_container_although_ids_repeat():
    compound = part("POWER", "COMPOUNDPOWER", power(ID=3) + power(ID=3, LEVELS=2), ID=2, PARENTID=1)
    file = imported(POWERS=holder("LIST") + compound + holder("MULTIPOWER", BASECOST=40) + power(PARENTID=1)).file
    for each in (file, from_the_elements(file)):
        powers = [ability.id for ability in walk(each.build.abilities) if ability.section == "powers"]
        assert [rows_of(each)[key].cost for key in powers] == [0, 50, 40, 10, 40, 4]


def test_a_container_exported_within_its_namesake_takes_none_of_its_members():
    after = buy("blast", levels=8)
    file = character(buy("list", buy("multipower", id="5#2"), after, id="5"))
    assert rows_of(from_the_elements(file))[after.id].cost == 40


def test_wording_too_long_for_its_line_is_kept_in_the_notes():
    story = "Once upon a time. " * 200 + "The end."
    assert (
        imported(POWERS=power("<NOTES>Mine</NOTES>", ALIAS=story)).file.build.abilities[0].notes == f"{story}\n\nMine"
    )


def test_the_budget_the_measures_and_the_switches():
    file = imported(
        '<BASIC_CONFIGURATION BASE_POINTS="175" DISAD_POINTS="50" EXPERIENCE="7" />'
        '<CHARACTER_INFO HEIGHT="78.74015748031496" WEIGHT="220.4622476037958" />'
        '<RULES NCMSELECTED="Yes" STR_MAX="15" STRAPPEREND="10" MULTIPLIERALLOWED="YES" NATIVELITERACYFREE="No" />'
    ).file
    rules, profile = file.rules, file.build.profile
    assert (rules.total_points, rules.matching_complications, file.build.experience) == (175, 50, 7)
    assert (profile.height_cm, profile.weight_kg) == (200, 100)
    assert (rules.maxima["str"], rules.maxima["dex"], rules.str_per_end) == (15, 20, 10)
    assert (rules.multipliers_allowed, rules.native_literacy_free) == (True, False)


def test_the_report_says_what_does_not_count():
    switches = '<RULES USESKILLMULTIPLIERS="Yes" SKILLROLLBASE="8" EQUIPMENTCOSTUNITS="gp" />'
    reading = imported(switches, POWERS=power(MULTIPLIER=0.5), EQUIPMENT=power(ID=2, PRICE=3))
    assert rows_of(reading.file)["1"].cost == 40
    for cause, note in zip(
        ("Skill multipliers", "formula for rolls", "multiplier", "silver"), reading.notes, strict=True
    ):
        assert cause in note


def test_a_movement_power_among_the_characteristics_is_priced_as_a_power():
    assert rows_of(imported(CHARACTERISTICS=power(xmlid="FLIGHT", LEVELS=10)).file)["1"].cost == 10
