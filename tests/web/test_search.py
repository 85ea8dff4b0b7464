"""Enter takes the first offer, so the first offer is what was meant and keeps what was typed."""

import html
import re

import pytest
from django.urls import reverse

from tests.cast import text_of


def search(editor, query, route="search", **where):
    return editor.client.get(reverse(route, args=[editor.character.pk]), {"q": query, **where})


def enter(editor, query, route="search", **where):
    """Sends what the first offer's button sends."""
    button = re.search(r"<button[^>]*>", search(editor, query, route, **where).content.decode())[0]
    values = {name: html.unescape(value) for name, value in re.findall(r'data-(\w+)="([^"]*)"', button)}
    editor.do(values.pop("save"), ability=where.get("ability", ""), **values)


def offers_in(response):
    return dict(re.findall(r'data-key="([^"]+)"(.*?)</button>', response.content.decode(), re.DOTALL))


def bought(editor):
    return [row for part in editor.sheet.parts[1:] for row in part.rows]


@pytest.mark.parametrize(
    ("query", "section", "key", "words"),
    [
        ("scholar", "skills", "scholar", ""),
        ("heal", "powers", "healing", ""),
        ("luck", "powers", "luck", ""),
        ("KS: Kung Fu", "skills", "knowledge-skill", "Kung Fu"),
        ("Survival (Desert)", "skills", "survival", "Desert"),
        ("Language: Elvish", "skills", "language", "Elvish"),
        ("Hunted: The Guild", "", "hunted", "The Guild"),
        ("psych: Code vs killing", "", "psychological-complication", "Code vs killing"),
        ("+2 with Martial Arts", "skills", "combat-skill-levels", "+2"),
        ("Gull whispering", "talents", "custom-talent", "Gull whispering"),
    ],
)
def test_the_first_offer_is_what_was_meant(editor, query, section, key, words):
    enter(editor, query, section=section)
    (row,) = bought(editor)
    assert row.key == key
    assert words in f"{row.name} {row.text}"


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("rka", "killing-attack-ranged"),
        ("stelth", "stealth"),
        ("KS", "knowledge-skill"),
        ("telekenisis", "telekinesis"),
    ],
)
def test_the_search_knows_short_names_and_forgives_typos(editor, query, first):
    assert next(iter(offers_in(search(editor, query, section="skills")))) == first


def buttons(editor, query, section):
    """Each offer's name, and whether Enter passes it over."""
    page = search(editor, query, section=section).content.decode()
    found = re.findall(r"<button([^>]*)>\s*<span><strong>(.*?)</strong>", page, re.DOTALL)
    return [(html.unescape(name), "data-elsewhere" in attributes) for attributes, name in found]


@pytest.mark.parametrize("query", ["stealth", ""])
def test_a_skill_that_the_library_repeats_is_offered_once(editor, query):
    assert [name for name, _ in buttons(editor, query, "skills")].count("Stealth") == 1
    names = [name for name, _ in buttons(editor, "", "skills")]
    assert len(names) == len(set(names))


def test_a_skill_is_offered_once_among_equipment_too(editor):
    assert [name for name, _ in buttons(editor, "stealth", "equipment")].count("Stealth") == 1


def test_a_plain_skill_is_not_called_unofficial(editor):
    enter(editor, "stealth", section="skills")
    editor.do("take", item="riding")
    editor.do("take", item="woodcraft")
    assert [(row.key, row.unofficial) for row in bought(editor)] == [
        ("stealth", False),
        ("riding", False),
        ("survival", True),
    ]


def test_a_skill_takes_the_place_of_its_everyman_roll(editor):
    editor.do("choose", item=editor.page(section="skills").context["everyman"])
    assert [name for name, _ in buttons(editor, "stealth", "skills")].count("Stealth") == 1
    enter(editor, "stealth", section="skills")
    assert [(row.key, row.cost) for row in bought(editor) if row.key == "stealth"] == [("stealth", 3)]


@pytest.mark.parametrize(
    ("query", "section", "first", "passed_over"),
    [
        ("Chain", "equipment", "Mail Shirt", False),
        ("chainmail", "equipment", "Mail Shirt", False),
        ("Chain Mail Hauberk", "equipment", "Mail Hauberk", False),
        ("leather armor", "equipment", "Leather Armour", False),
        ("Rope, 15 m", "equipment", "Rope, 15 m", False),
        ("Chain", "powers", "Chains of Oath", False),
        ("Chains of Oath", "equipment", "Chains of Oath", True),
        ("sword", "skills", "Swordplay", False),
        ("longsword", "skills", "Longsword", True),
        ("longsword", "characteristics", "Longsword", True),
        ("drothmal", "characteristics", "Drothmal", True),
        ("telek", "skills", "Telekinesis", True),
        ("telekinesis", "skills", "Telekinesis", True),
        ("telek", "characteristics", "Telekinesis", True),
        ("telekinesis", "characteristics", "Telekinesis", False),
        ("Chain", "characteristics", "Chains of Oath", True),
        ("my lucky hat", "characteristics", "Custom Power: my lucky hat", True),
        ("my lucky hat", "powers", "Custom Power: my lucky hat", False),
        ("Hunted: the Guild", "characteristics", "Hunted: the Guild", False),
        ("Blast 8d6", "skills", "Blast 8d6", True),
        ("Blast 8d6", "powers", "Blast 8d6", False),
        ("Blast 8d6", "equipment", "Blast 8d6", False),
        ("Blast 8d6", "characteristics", "Blast 8d6", False),
    ],
)
def test_the_section_in_view_comes_first_and_enter_passes_over_the_rest(editor, query, section, first, passed_over):
    assert buttons(editor, query, section)[0] == (first, passed_over)


@pytest.mark.parametrize(
    ("query", "words", "cost"),
    [
        ("Multipower 60", "60-point reserve", 60),
        ("mp (60)", "60-point reserve", 60),
        ("60-point Multipower", "60-point reserve", 60),
        ("Magic: Multipower 60, OAF", "60-point reserve", 30),
        ("VPP 40", "40 Pool + 40 Control Cost", 60),
        ("Blast 8", "Blast 8d6", 40),
        ("Luck 2", "Luck 2d6", 10),
        ("Follower 50", "50 points", 10),
        ("Resistant Protection 4", "4 PD/4 ED", 12),
    ],
)
def test_an_amount_needs_no_unit(editor, query, words, cost):
    assert "no slots" not in search(editor, query, section="powers").content.decode()
    enter(editor, query, section="powers")
    (row,) = bought(editor)
    assert (words in row.text, row.cost, row.unpriced) == (True, cost, "")


def test_modifiers_that_suit_come_first_and_show_what_the_power_would_cost(editor):
    blast = editor.add("blast")
    editor.set(blast, "levels", 8)
    offers = offers_in(search(editor, "", "search-modifiers", ability=blast))
    assert ("</small> 50<" in offers["armor-piercing"], "</small> 32<" in offers["gestures"]) == (True, True)
    assert list(offers).index("gestures") < list(offers).index("hardened")
    editor.modify(blast, "hardened")
    assert any("Hardened is meant for Defense" in finding.what for finding in editor.sheet.findings)


def test_a_write_up_in_the_search_says_where_its_figures_differ(editor):
    assert "says 45 Active Points" in text_of(search(editor, "Blast 8d6 (45 Active Points); OAF (-1)"))


@pytest.mark.parametrize(("text", "cost"), [("Fire Bolt: Blast 6d6", 3), ("+20 STR", 2)])
def test_a_write_up_goes_into_a_framework(editor, text, cost):
    enter(editor, text, into=editor.add("multipower"))
    slot = bought(editor)[1]
    assert (slot.depth, slot.cost, editor.characteristic("STR").cost) == (1, cost, 0)


@pytest.mark.parametrize(
    ("query", "cost", "words"),
    [
        ("6 Charges", 23, "6 Charges"),
        ("8m Radius", 60, "8m Radius"),
        ("aoe 16m cone", 60, "16m Cone"),
        ("Only at sea (-1/2)", 27, "Only at sea"),
        ("OAF, Gestures", 18, "Gestures"),
    ],
)
def test_modifiers_can_be_typed_as_a_book_writes_them(editor, query, cost, words):
    blast = editor.write("Blast 8d6")
    assert f"would cost {cost}" in text_of(search(editor, query, "search-modifiers", ability=blast))
    enter(editor, query, "search-modifiers", ability=blast)
    assert (editor.row(blast).cost, words in editor.row(blast).text) == (cost, True)


def test_a_custom_modifier_keeps_the_words_typed(editor):
    blast = editor.write("Blast 8d6")
    enter(editor, "Wanes with the moon", "search-modifiers", ability=blast)
    assert "Wanes with the moon" in editor.row(blast).text


def test_text_that_is_no_modifier_is_refused(editor):
    assert editor.post("add-modifier", ability=editor.add("blast"), text="frobnicate").status_code == 422


def test_a_modifier_that_does_not_suit_comes_first_only_when_named_in_full(editor):
    blast = editor.add("blast")
    assert not text_of(search(editor, "rang", "search-modifiers", ability=blast)).startswith("Ranged")
    assert text_of(search(editor, "ranged", "search-modifiers", ability=blast)).startswith("Ranged")


@pytest.mark.parametrize(
    "query",
    [
        ":",
        ": x",
        "(",
        ",",
        "1",
        "\x00 1",
        "a:\nb: 2",
        "999999999 Charges",
        "OAF (-1), " * 60,
        "x (+99999999)",
        "9" * 3000,
    ],
    ids=range(11),
)
def test_no_search_breaks_the_queue_of_changes(editor, query):
    pool, blast, hunted = editor.add("multipower"), editor.add("blast"), editor.add("hunted", "complications")
    answers = [search(editor, query), search(editor, query, into=pool)]
    answers += [search(editor, query, "search-modifiers", ability=each) for each in (pool, blast, hunted)]
    assert {answer.status_code for answer in answers} == {200}
