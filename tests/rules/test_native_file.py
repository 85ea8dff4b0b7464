import json
import re
from dataclasses import fields, replace
from fractions import Fraction
from pathlib import Path

import pytest

from rules.build import Ability, Adder, Build, Modifier, Original, Profile
from rules.campaign import CampaignRules
from rules.core.fields import RefusedError
from rules.formats import native
from rules.formats.file import CharacterFile
from rules.sheet import make_sheet
from tests.rules.choosing import buy, character, mod, rows_of

MANUAL = (Path(__file__).parents[2] / "docs" / "file-formats.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```json\n(.*?)```", MANUAL, re.DOTALL)[1]
BLAST = {"id": "1", "section": "powers", "key": "blast", "levels": 8}


def document(*abilities, **top):
    return json.dumps({"format": "narosia-character", "version": 1, "build": {"abilities": abilities}, **top}).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_example_in_the_manual(encoding):
    file = native.read(f"\r\n{EXAMPLE}".encode(encoding))
    assert {key: row.cost for key, row in rows_of(file).items()} == {"dex": 10, "sneak": 5, "bolt": 22, "vow": 15}
    assert make_sheet(file.build, file.rules).points.available == 115


@pytest.mark.parametrize("shape", [CharacterFile, Build, Profile, Ability, Adder, Modifier, Original, CampaignRules])
def test_the_manual_names_every_field(shape):
    assert [field.name for field in fields(shape) if f"`{field.name}`" not in MANUAL] == []


def test_everything_comes_back_unchanged():
    pasted = mod("gestures", value=Fraction(-1, 3), comment="Ünïcode 🐉")
    gear = buy("blast", pasted, section="equipment", price=Fraction("99999999.123"), carried=False, quantity=3)
    file = character(gear, buy("flight", off=True, granted=True, spell=True), maxima={"str": 18}, spell_divisor=3)
    file = replace(file, portrait=bytes(range(256)))
    assert native.read(native.write(file)) == file


def test_an_ordinary_file_is_laid_out_to_be_read():
    assert b'\n        "key": "blast",\n' in native.write(character(buy("blast")))


def test_a_character_with_the_most_abilities_and_modifiers_comes_back():
    modifiers = (Modifier(key="limited-power", base=Fraction(-1, 4), comment="Only in the rain"),) * 50
    file = character(*(buy("blast", modifiers=modifiers) for _ in range(2000)))
    assert native.read(native.write(file)) == file


def nested(depth):
    return {"id": str(depth), "section": "powers", "key": "list", "members": [nested(depth - 1)] if depth > 1 else []}


REFUSED = {
    "empty": b"",
    "a PDF": b"%PDF-1.7",
    "cut short": document(BLAST)[:-9],
    "not a Narosia character": b"[]",
    "format version 99": document(version=99),
    "too deep": b"[" * 100_000,
    "8 deep": document(nested(9)),
    "level: there is no such field": document(BLAST | {"level": 3}),
    "levels: .* 100000": document(BLAST | {"levels": 10**30}),
    "no ability “zap”": document(BLAST | {"key": "zap"}),
    "no modifier “gesture”": document(BLAST | {"modifiers": [{"key": "gesture"}]}),
    "no adder “half”": document(BLAST | {"adders": [{"key": "half"}]}),
    "no amount “PD”": document(BLAST | {"key": "resistant-protection", "amounts": {"PD": 5}}),
    "does not belong in Complications": document(BLAST | {"section": "complications"}),
    "at most 100,000": document(BLAST | {"modifiers": [{"key": "custom", "value": 10**8}]}),
    "at most 64 levels": document(BLAST | {"modifiers": [{"key": "megascale", "levels": 65}]}),
    "not a number": document(BLAST | {"base": float("inf")}),
    "262,144 items": document(*[0] * 262_145),
    "at most 8 MB": document(*[BLAST | {"notes": "é" * 100_000}] * 42).decode("unicode-escape").encode(),
    "8 MB of abilities": document(*[BLAST | {"adders": [{"key": "half-die"}] * 250}] * 840),
    "holds at most 8 MB": document(hdc={"CHARACTER": {"elements": [f"<A>{'a' * 2**23}</A>"]}}),
    "rules are longer than 512 KB": document(rules={"banned": ["blast"] * 14_000}),
    "hand down at most": document(
        nested(1) | {"modifiers": [{"key": "custom", "adders": [{"key": "custom"}] * 4}] * 50, "members": [BLAST] * 401}
    ),
    "2,000 abilities": document(*[BLAST] * 2021),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(cause):
    with pytest.raises(RefusedError, match=cause):
        native.read(REFUSED[cause])


@pytest.mark.parametrize(
    ("modifier", "cost", "doubt"),
    [
        ({"key": "focus", "option": "OAF"}, 40, "Focus has no option “OAF”"),
        ({"key": "focus"}, 40, "Focus needs an option, such as “oaf”"),
        ({"key": "focus", "option": "relic", "base": -1}, 20, ""),
        ({"key": "moonlit", "value": "-1/4"}, 32, ""),
    ],
)
def test_what_the_catalogue_lacks_is_flagged_unless_its_cost_is_given(modifier, cost, doubt):
    priced = rows_of(native.read(document(BLAST | {"modifiers": [modifier]})))["1"]
    assert (priced.cost, priced.unpriced) == (cost, doubt)


def test_ids_are_made_safe_and_distinct():
    file = native.read(document(*(BLAST | {"id": given} for given in ("17#2", "17", "17", '"><é', "../x"))))
    assert list(rows_of(file)) == ["17#2", "17", "17#3", "0", "x"]
