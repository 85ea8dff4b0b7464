"""Finds the entries among the lines, and tells them from headings."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from rules.build import Section
from rules.catalogue import Catalogue
from rules.catalogue.validation import check_count
from rules.formats.write_up.abilities import Setting
from rules.formats.write_up.breaks import amid_modifiers, breaks_phrase, joined, must_run_on
from rules.formats.write_up.characteristics import stated_on
from rules.formats.write_up.effort import allow
from rules.formats.write_up.grimoire import as_version_of, with_spells_gathered
from rules.formats.write_up.lines import MAX_ENTRY, MAX_NOTES, Line, clean_lines, with_brackets_closed
from rules.formats.write_up.modifiers import pieces_of
from rules.wording.words import key, masked

_MOST_BREAKS = 100

_SECTIONS: dict[str, Section] = {
    "characteristic": "characteristics",
    "char": "characteristics",
    "skill": "skills",
    "perk": "perks",
    "perquisite": "perks",
    "talent": "talents",
    "martial": "martial_arts",
    "maneuver": "martial_arts",
    "power": "powers",
    "spell": "powers",
    "complication": "complications",
    "disadvantage": "complications",
    "equipment": "equipment",
    "gear": "equipment",
}
_HEADING_WORDS = {
    *_SECTIONS,
    *key("Abilities Arts Cost Damage DCV Effect END Experience Matching Movement Name Notes OCV Phase Points"),
    *key("Roll Total Val Value"),
}
_SOLD_BACK = re.compile(r"^(Characteristics|Powers) \(-", re.I)
_COVERS = re.compile(r"\s(?:for|on|up to)$", re.I)  # a naked Advantage, broken before its `30 STR`
_SIGNED = re.compile(r"[+-]\d")
_NOTES = re.compile(r"\s\[Notes?: ([^\[\]]+)\]|^\[?Notes?: (.+?)\]?$", re.I)


def _section_heading(text: str) -> tuple[bool, Section | None]:
    """Whether the line only heads a section or its columns, or totals one; and which section."""
    words = key(text := _SOLD_BACK.sub(r"\1 (", text))
    names = [word for word in words if word.isalpha()]
    counted = len(names) < len(words)
    if not names or not _HEADING_WORDS.issuperset(names) or text.lower() in ("power", "end"):
        return False, None
    if counted and not (
        re.fullmatch(r"[\w &]+ \(\d+(?: points)?\):?", text)
        or {"total", "cost", "experience", "matching"} & set(names[:3])
    ):
        return False, None
    if re.search(r"\(cost|\([+-]|\bcosts end", text, re.I):
        return False, None
    return True, None if "total" in names else next((_SECTIONS[name] for name in names if name in _SECTIONS), None)


def _with_values_read(lines: Iterable[Line], catalogue: Catalogue) -> Iterator[Line]:
    """Each whole Characteristic as a line of its own, that says what is bought."""
    section: Section | None = None
    before = ""
    for line in lines:
        section = _section_heading(line.text)[1] or section
        headed = section == "characteristics"
        own = section != "equipment" and not _COVERS.search(before[-12:])
        found, rest = stated_on(line.text, catalogue, headed=headed) if own else ([], line.text)
        before = line.text
        for place, (source, stated) in enumerate(found, 1):
            second = f"Its second figure, {stated.second}, is left to the Powers that give it"
            remarks = [second] * bool(stated.second and not headed)
            if len(found) == 1 and stated.cost is None and (not headed or source[0].isdigit()):
                remarks.append(f"{stated.own} was taken as the whole of {stated.entry.name}")
            yield replace(line, source=source, text=stated.text, stated=stated, place=place, remarks=remarks)
        if rest:
            yield replace(line, source=rest, text=rest, place=len(found) + 1) if found else line


def lines_of(text: str, setting: Setting) -> list[Line]:
    return list(
        _with_values_read(
            with_brackets_closed(list(with_spells_gathered(clean_lines(text, setting)))), setting.rules.ruleset
        )
    )


def _is_heading(line: Line, following: Line | None, shouting: bool) -> bool:
    """A few words that name no ability, standing over some that do."""
    text = line.text
    if not line.parsed.doubts or not following or re.search(r"[\d(;]", text) or len(text.split()) > 8:
        return False
    words = key(text)
    titled = text.endswith(":") or (text.isupper() and not shouting) or bool(words and words[-1] in _SECTIONS)
    titled = titled or (":" in text and _section_heading(text.partition(":")[0])[0] and not line.parsed.parts)
    return titled or (line.after_gap and not line.parsed.parts and ":" not in text)


def entries_of(lines: list[Line], setting: Setting) -> list[Line]:
    found: list[Line] = []
    above: Line | None = None
    spell: Line | None = None
    for place, line in enumerate(lines):
        allow(450 + 8 * len(line.text))
        line.setting = setting
        if line.option and found:
            spell = spell if found[-1].option else found[-1]
            found.append(as_version_of(spell, line) if spell else line)
            above = None
            continue
        if line.stated or (above and above.stated and not above.stated.rest and not pieces_of(line.text)[0].value):
            above = None
        runs_on = above and must_run_on(above.text, line.text)
        heading, section = _section_heading(line.text)
        if heading and not runs_on and not (above and _mid_sentence(above, line)):
            setting, above = replace(setting, section=section or setting.section), None
            continue
        ahead = [each.text for each in takewhile(lambda each: not each.after_gap, lines[place + 1 : place + 6])]
        room = above and above.breaks < _MOST_BREAKS and len(above.text) + len(line.text) < MAX_ENTRY
        near = above and (runs_on or not line.after_gap or above.text.endswith((",", ";")))
        if above and room and near and (whole := joined(above, line, ahead)):
            found[-1] = above = above.run_on(line, whole)
        else:
            found.append(above := line)
            check_count(len(found))
    shouting = "".join(line.source for line in lines).isupper()
    return [each for line in _without_headings(_with_notes(found), shouting) for each in _listed(line)]


def _mid_sentence(above: Line, line: Line) -> bool:
    if line.after_gap:
        return False
    before, text = above.text, line.text
    return (
        text.islower() > before.islower()
        or amid_modifiers(before, text, [], above.setting.rules.ruleset)
        or breaks_phrase(above, text)
    )


def _with_notes(lines: list[Line]) -> list[Line]:
    """HERO Designer prints an ability's notes after it, in square brackets or on the next line."""
    found: list[Line] = []
    for line in lines:
        notes = _NOTES.search(line.text) if line.parsed.doubts else None
        if notes and notes[1]:
            found.append(replace(line, text=_NOTES.sub("", line.text), notes=f"{line.notes}\n{notes[1]}"))
        elif notes and found:
            found[-1].source += f"\n{line.source}"
            found[-1].notes = f"{found[-1].notes}\n{notes[2]}"[:MAX_NOTES]
        else:
            found.append(line)
    return found


def _listed(line: Line) -> list[Line]:
    """A short stat block runs its Skills together: `Skills: Climbing 11-, KS: Herbs 11-, WF: Blades, Bows`."""
    # A subject takes in any words, so `PS: Cook, AK: Aarn` reads as one Skill without a doubt.
    if not line.parsed.doubts and not re.search(r"[,;] \w{2,3}: ", masked(line.text)):
        return [line]
    label, _, rest = line.text.partition(": ")
    pieces = pieces_of(rest if rest and _section_heading(label)[0] else line.text)
    if not 1 < len(pieces) <= 60 or any(piece.value is not None for piece in pieces):
        return [line]
    items: list[Line] = []
    for piece in pieces:
        item = replace(line, source=piece.source, text=piece.source, place=line.place + len(items), remarks=[])
        if items and not _is_purchase(item):
            text = f"{items[-1].text}, {item.text}"
            if (longer := replace(items[-1], source=text, text=text)).parsed.whole:
                items[-1] = longer
                continue
        items.append(item)
    items[0].remarks = line.remarks
    whole = sum(map(_is_purchase, items))
    return items if whole > 1 and 2 * whole > len(items) else [line]


def _is_purchase(item: Line) -> bool:
    """In a list, `6 PD` is more likely a figure of the Power before it than the character's own."""
    return item.parsed.whole and (
        item.parsed.parts[0].draft.entry.kind != "characteristic" or _SIGNED.search(item.text) is not None
    )


def _without_headings(lines: list[Line], shouting: bool) -> Iterator[Line]:
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if following and _is_heading(line, following, shouting) and not heads_list(line, following):
            following.remarks += [
                *line.remarks,
                f"Line {line.number}, “{line.text.rstrip(':')}”, was taken for a heading",
            ]
            following.after_gap = True
        else:
            yield line


def heads_list(line: Line, following: Line | None) -> bool:
    """Whether the line is only the name of the numbered entries under it."""
    parsed = line.parsed
    if parsed.empty_list:
        return True
    if not following or following.parsed.number != (*parsed.number, 1) or parsed.cost:
        return False
    if parsed.parts and not parsed.doubts:
        return not parsed.parts[0].draft.entry.holds and not re.search(r"[\d(]", parsed.text)
    return not (parsed.parts and parsed.parts[0].draft.entry.holds)
