"""Real HERO Designer files, against figures that others computed."""

import json
from collections import Counter
from functools import cache

import pytest

from rules.catalogue.fresh import with_every_characteristic
from rules.core import safe_xml
from rules.core.fields import RefusedError
from rules.core.uploads import text_of
from rules.formats import hdc, native
from rules.sheet import make_sheet
from tests import needs
from tests.rules.choosing import figures_of, rows_of
from tests.rules.exporting import without_record

NAMES = [name for name in needs.corpus_names("*/*.hdc") if not name.startswith("refused")]

# Their sources state no figures. Any other file fails without its expected figures.
WITHOUT_FIGURES = {
    "characters/all-maneuvers.hdc",
    "characters/automaton-power-pc.hdc",
    "characters/combat-skill-levels.hdc",
    "characters/durations.hdc",
    "characters/sectional-defenses.hdc",
    "characters/unnamed.hdc",
    "characters/weapon-master-deadly-blow.hdc",
}


@cache
def read(name):
    return hdc.read(needs.corpus(name).read_bytes()).file


@pytest.mark.parametrize("name", NAMES)
def test_every_ability_is_priced(name):
    assert [row.title for row in rows_of(read(name)).values() if row.unpriced] == []


@pytest.mark.parametrize("name", [name for name in NAMES if name not in WITHOUT_FIGURES])
def test_every_figure_is_as_its_source_states(name):
    file, rows = read(name), rows_of(read(name))
    expected = json.loads(needs.corpus(name).with_suffix(".expected.json").read_text(encoding="utf-8"))
    assert expected.get("points") or expected.get("items")
    points = make_sheet(file.build, file.rules).points
    spent = {**points.by_section, "total": points.spent, "complications": points.complications}
    assert {part: spent[part] for part in expected.get("points", {})} == expected.get("points", {})
    for key, figures in expected.get("items", {}).items():
        label = figures.pop("label", key)
        assert {figure: getattr(rows[key], figure) for figure in figures} == figures, label


def _elements(data):
    """Each element, and each name by itself, since an export may give one to what has none."""
    root, found = safe_xml.parse(text_of(data)), Counter()
    kept = ("XMLID", "OPTIONID", "PARENTID", "LEVELS", "ALIAS", "OPTION_ALIAS", "INPUT", "LINKED_ID")
    for parent in root.iter():
        for each in parent:
            stated = (
                parent.tag,
                each.tag,
                "".join((each.text or "").split()),
                *(each.get(name, "").strip() for name in kept),
            )
            found[stated] += 1
            found[stated, each.get("NAME", "").strip()] += bool(each.get("NAME", "").strip())
    return found


@pytest.mark.parametrize("name", NAMES)
def test_hdc_to_native_to_hdc_keeps_every_element_and_cost(name):
    file = read(name)
    stored = native.read(native.write(file))
    assert stored == file
    exported = hdc.write(stored)
    assert not _elements(needs.corpus(name).read_bytes()) - _elements(without_record(exported))
    assert Counter(figures_of(file).values()) <= Counter(figures_of(hdc.read(without_record(exported)).file).values())
    assert hdc.read(exported).file.build == with_every_characteristic(file.build, file.rules.ruleset)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("5e-heroic-real-weapons", "5th Edition"), ("5e-old-format-smash", "5th Edition"), ("cut-short", "cut short")],
)
def test_a_refusal_names_the_cause(name, cause):
    with pytest.raises(RefusedError, match=cause):
        read(f"refused/{name}.hdc")
