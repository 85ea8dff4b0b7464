"""Whatever a reader is given, it refuses with a cause, or the character prices and exports again."""

import json
from dataclasses import fields
from fractions import Fraction
from xml.etree.ElementTree import SubElement, tostring

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from builder.storage import formats
from rules.build import SECTIONS, Ability, Modifier
from rules.build.switching import switched_on
from rules.catalogue.fresh import with_every_characteristic
from rules.core import safe_xml
from rules.core.fields import RefusedError
from rules.core.uploads import text_of
from rules.formats import hdc, native
from rules.sheet import make_sheet
from rules.sheet.frozen import frozen_figures
from tests.rules.choosing import add, buy, character, mod
from tests.rules.making import STANDARD

fuzzing = settings(deadline=None, suppress_health_check=list(HealthCheck))
ENTRIES = [*STANDARD.abilities.values(), *STANDARD.modifiers.values()]
PARTS = [part for entry in ENTRIES for part in (*entry.options[:2], *entry.adders[:2], *entry.modifiers[:2])]
AREA = mod("area-of-effect", "line", add("width-m"))
SEED = character(
    buy("multipower", mod("charges", None, add("clips")), buy("blast", add("half-die"), AREA), buy("barrier")),
    buy("compound-power", buy("endurance-reserve"), buy("drain", mod("extra-time", None, mod("only-to-activate")))),
    buy("variable-power-pool"),
    buy("scholar", buy("knowledge-skill")),
    buy("killing-attack-hth", mod("str-minimum"), section="equipment"),
    *map(buy, ("martial-strike", "custom-maneuver", "follower", "vulnerability", "survival", "detect")),
    buy("flight", mod("linked", subject="Blast"), granted=True, spell=True),
    buy("custom-characteristic", label="Sanity", levels=2, per_level=Fraction(2)),
    buy("stealth", off=True),
    maxima={"str": 20},
    spell_divisor=3,
)
HDC, NATIVE = hdc.write(SEED), native.write(SEED)
NUMBERS = [0, 1, -1, 2, 7, 64, -64, 100_000, -100_000, 10**9, 0.1, -0.25, 1e300, "1/3", "1.0E-4", "NaN"]


def survives(read, data):
    try:
        file = read(data)
    except RefusedError as refusal:
        str(refusal).encode()
        return
    sheet = make_sheet(with_every_characteristic(switched_on(file.build), STANDARD), file.rules)
    formats.FIGURES.load(formats.FIGURES.dump(frozen_figures(sheet)))
    assert native.read(native.write(file)).build.profile == file.build.profile
    safe_xml.parse(text_of(hdc.write(file)))


def read_hdc(data):
    return hdc.read(data).file


@fuzzing
@given(st.sampled_from([(read_hdc, HDC), (native.read, NATIVE)]), st.floats(0, 1), st.integers(0, 99), st.binary())
def test_damaged_bytes(target, where, length, junk):
    read, data = target
    at = int(where * len(data))
    survives(read, data[:at] + junk + data[at + length :])
    survives(read, junk)


_ELEMENTS = list(safe_xml.parse(text_of(HDC)).iter())
TAGS = st.sampled_from(sorted({element.tag for element in _ELEMENTS} | {"LIST", "TEMPLATE", "IMAGE"}))
NAMES = st.sampled_from(sorted({name for element in _ELEMENTS for name in element.attrib}))
XMLIDS = st.sampled_from([entry.hdc for entry in ENTRIES]) | st.sampled_from([part.hdc for part in PARTS])
TEXTS = st.sampled_from([*map(str, NUMBERS), "Yes", "No", "--", *(each.id for each in SEED.build.abilities[20:])])
ATTRIBUTES = st.one_of(
    st.tuples(NAMES, TEXTS | st.text(max_size=8)),
    st.tuples(st.sampled_from(["XMLID", "OPTIONID"]), XMLIDS),
    st.tuples(st.sampled_from(["LEVELS", "BASECOST", "LVLCOST", "LVLVAL", "PARENTID"]), TEXTS),
)


@fuzzing
@given(st.lists(st.tuples(st.integers(0, 999), st.none() | TAGS, st.lists(ATTRIBUTES, max_size=4)), max_size=6))
def test_a_hero_designer_file_with_odd_contents(changes):
    root = safe_xml.parse(text_of(HDC))
    for index, new_tag, attributes in changes:
        elements = [element for element in root.iter() if element.tag != "NOTES"]
        element = elements[index % len(elements)]
        (SubElement(element, new_tag) if new_tag else element).attrib.update(attributes)
    survives(read_hdc, tostring(root, encoding="unicode").encode("utf-16", "surrogatepass"))


WORDS = st.sampled_from(
    [
        *("From the Narosia character builder\n", "\n\nSwitched off\n\n", "\n", "Patron: ", "Purse: ", " template: "),
        *("Starting silver received: ", "Spell costs are divided by ", "3", "-", "½", ",", " gold", "Blast 2d6"),
        *("Narosia: ", "granted by the GM", "a spell", "cost in doubt: ", "+0 to a Characteristic", ", as a Power"),
    ]
)


@fuzzing
@given(st.lists(st.tuples(st.integers(0, 999), st.lists(WORDS, max_size=8)), max_size=6), st.lists(WORDS, max_size=12))
def test_notes_that_were_edited_in_hero_designer(changes, addendum):
    root = safe_xml.parse(text_of(HDC))
    root.find("CHARACTER_INFO/NOTES1").text += "".join(addendum)
    root.find("CHARACTER_INFO/NOTES2").text = "".join(addendum)
    notes = list(root.iter("NOTES"))
    for index, words in changes:
        notes[index % len(notes)].text = "".join(words)
    survives(read_hdc, tostring(root))


KEYS = st.sampled_from([entry.key for entry in ENTRIES]) | st.sampled_from([part.key for part in PARTS])
FIGURES = st.sampled_from(NUMBERS)
DETAIL = st.fixed_dictionaries({"key": KEYS}, optional={"levels": FIGURES, "base": FIGURES, "option": KEYS})
FIELDS = st.one_of(
    st.tuples(
        st.sampled_from([field.name for field in (*fields(Ability), *fields(Modifier))]),
        FIGURES | st.booleans() | st.none() | st.text(max_size=8) | st.sampled_from(SECTIONS),
    ),
    st.tuples(st.sampled_from(["key", "option"]), KEYS),
    st.tuples(st.sampled_from(["levels", "base", "per_level", "quantity", "multiplier"]), FIGURES),
    st.tuples(st.sampled_from(["adders", "modifiers"]), st.lists(DETAIL, max_size=3)),
)


def _objects(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _objects(inner)


@fuzzing
@given(st.lists(st.tuples(st.integers(0, 999), FIELDS), max_size=4))
def test_a_native_file_with_odd_contents(changes):
    document = json.loads(NATIVE)
    objects = list(_objects(document))
    for index, (name, value) in changes:
        objects[index % len(objects)][name] = value
    survives(native.read, json.dumps(document).encode())
