"""Tells a vehicle, a base, a computer or an automaton from a person, by the Characteristics that it has and lacks."""

from dataclasses import replace

from rules.build import SheetKindKey
from rules.catalogue.effects.figures import AutomatonEffect
from rules.catalogue.sheet_kinds import reserved_keys, sheet_kinds
from rules.formats.write_up.entry.abilities import Setting
from rules.formats.write_up.page.headings import OWN_TITLE
from rules.formats.write_up.page.lines import Line

_FEWEST_ROWS = 5  # of a table that is whole, so that what it lacks means something


def titled_kind(lines: list[Line]) -> SheetKindKey | None:
    """Where our own title gives it."""
    kinds = {each.a_noun.lower(): each.key for each in sheet_kinds().values()}
    titles = (OWN_TITLE.fullmatch(line.text) for line in lines if line.role == "figures")
    return next((kinds.get((title["kind"] or "").lower(), "character") for title in titles if title), None)


def sheet_kind_of(lines: list[Line]) -> SheetKindKey:
    rows = {line.stated.entry.key: line.stated for line in lines if line.stated and line.buys}
    is_whole = len(rows) >= _FEWEST_ROWS
    kinds = [kind for kind in sheet_kinds().values() if rows.keys() <= set(kind.characteristics)]
    if kinds and (rows.keys() & reserved_keys() or (is_whole and {"int", "omcv"} <= rows.keys())):
        return min(kinds, key=lambda kind: len(kind.characteristics)).key
    if ego := rows.get("ego"):
        # A person who sells all EGO is paid for it.
        return "automaton" if ego.own == 0 and not ego.cost else "character"
    struck_out = any(line.role == "figures" and line.text.upper().startswith("EGO") for line in lines)
    return "automaton" if is_whole and (struck_out or _has_automaton_power(lines)) else "character"


def _has_automaton_power(lines: list[Line]) -> bool:
    text = " ".join(line.text for line in lines if line.buys).casefold()
    options = (option for entry in lines[0].catalogue.abilities.values() for option in entry.options)
    return any(option.effect(AutomatonEffect) and option.name.casefold() in text for option in options)


def for_sheet(line: Line, setting: Setting) -> Line:
    """The line as it reads for the kind of sheet, and the Characteristics, that the setting has."""
    line = replace(line, setting=replace(setting, section=line.setting.section))
    if not line.stated:
        return line
    entry = setting.catalogue.characteristics.get(line.stated.entry.key)
    if entry is None:
        lack = f"{setting.catalogue.kind.a_noun} has no {line.stated.entry.name}"
        text = f"“{line.stated.entry.name} {line.stated.own}”"
        return replace(line, role="entry", stated=None, text=text, doubt=lack, remarks=[])
    stated = replace(line.stated, entry=entry)
    return replace(line, stated=stated, text=stated.text)
