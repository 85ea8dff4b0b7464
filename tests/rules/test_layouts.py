"""Each example and each word in the reader's `layouts.toml` does what the file says."""

import re

import pytest

from rules.campaign import CampaignRules
from rules.formats.write_up import read_stat_blocks
from rules.formats.write_up.entry.abilities import Setting
from rules.formats.write_up.page.cleaning import lines_of
from rules.formats.write_up.page.headings import Columns
from rules.formats.write_up.page.layouts import LAYOUTS
from tests.rules.test_whole_stat_blocks import VALUES, block

MARKS = [(stage, mark) for stage in ("markup", "margin") for mark in LAYOUTS[stage]]


@pytest.mark.parametrize(("stage", "mark"), MARKS, ids=[mark["example"][0] for _, mark in MARKS])
def test_a_mark_is_taken_off_by_its_own_pattern(stage, mark, monkeypatch):
    def cleaned(text):
        (line,), _ = lines_of(text, Setting(CampaignRules()))
        return line.text, line.cells if stage == "markup" else ()

    marked, clean = mark["example"]
    assert cleaned(marked) == cleaned(clean)
    assert cleaned(clean)[0] == clean
    monkeypatch.setitem(LAYOUTS, stage, [each for each in LAYOUTS[stage] if each is not mark])
    assert cleaned(marked) != cleaned(clean)


@pytest.mark.parametrize("section", LAYOUTS["sections"])
def test_each_word_of_a_section_heads_it(section):
    for word in LAYOUTS["sections"][section].split():
        assert [each.under for each in block(f"Cost {word}\n5 Fizzbang").entries] == [section]


@pytest.mark.parametrize("kind", LAYOUTS["columns"])
def test_no_word_heads_two_kinds_of_column(kind):
    assert set(Columns(tuple(LAYOUTS["columns"][kind].split())).kinds) == {kind}


@pytest.mark.parametrize(("field", "row"), LAYOUTS["story"].items())
def test_each_label_fills_its_field(field, row):
    for label in row["labels"] + row.get("kept", []):
        told = getattr(read_stat_blocks(f"{label}: Odd\n{VALUES}")[0].profile, field)
        assert "".join(told) == ("Odd" if label in row["labels"] else f"{label}: Odd")


@pytest.mark.parametrize("name", ["column_heading", "heading", "total", "worked_out"])
def test_a_line_of_known_words_buys_nothing(name):
    read = block(f"{VALUES}{LAYOUTS['words'][name]['example']}")
    assert [(each.paid, each.remarks) for each in read.entries] == [(5, ()), (8, ())]


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        (LAYOUTS["words"]["hyphenated"]["example"], "non-living"),
        ("half-\nelves", "half-elves"),
        ("self-\nimportant folk", "self-important folk"),
        ("super-\nstitions", "superstitions"),
        ("light-\nning", "lightning"),
    ],
)
def test_a_real_hyphen_is_kept_and_a_printers_is_not(broken, whole):
    assert block(f"KS: {broken} 11-").entries[0].ability.subject == whole


WRAPPED = "Blast 8d6; OAF (-1),\nGestures (-¼)\n" * 20


@pytest.mark.parametrize(
    ("broken", "elsewhere", "whole"),
    [
        ("man-\nmade", "PS: Man-Made Caves 11-", "man-made"),
        ("man-\r\nmade", WRAPPED, "man-made"),
        ("fire-\nballs", "PS: Fireballs 11-", "fireballs"),
        ("fire\xad\nballs", WRAPPED, "fireballs"),
        ("super-\nstitions", f"{WRAPPED}Blast 8d6, Armor Pierc-\ning (+¼)", "superstitions"),
        ("super-\nstitions", f"{WRAPPED}PS: Cob-\nbler 11-", "superstitions"),
    ],
    ids=["unbroken", "breaks no word", "unhyphenated", "soft hyphen", "breaks a known word", "breaks often"],
)
def test_the_rest_of_the_text_shows_whose_a_hyphen_is(broken, elsewhere, whole):
    assert block(f"KS: {broken} 11-\n{elsewhere}").entries[0].ability.subject == whole


@pytest.mark.parametrize(("name", "sign"), LAYOUTS["edition"].items())
def test_a_text_that_looks_like_5th_edition_says_so(name, sign):
    assert f"5th Edition, as it has {name}. It is priced as 6th" in block(VALUES + sign["example"]).notes[0]


@pytest.mark.parametrize(("name", "rows"), LAYOUTS["shapes"].items())
def test_each_shape_has_an_example_that_only_it_knows(name, rows):
    find = re.search if name in ("broken", "unfinished") else re.match
    for example, own in rows.items():
        assert [pattern for pattern in rows.values() if find(pattern, example, re.I)] == [own]
