"""The fourth stage: a creature's lines as its entries, each with its notes."""

import re
from dataclasses import replace

from rules.formats.write_up.page.counting import check_entries
from rules.formats.write_up.page.grimoire import as_version_of
from rules.formats.write_up.page.headings import sections_in
from rules.formats.write_up.page.joining import joined
from rules.formats.write_up.page.lines import MAX_NOTES, NOTES, Line, merged
from rules.formats.write_up.page.nesting import heads_list
from rules.formats.write_up.page.runs import entries_on

_NOTES_AFTER = re.compile(r"\s\[Notes?: ([^\[\]]+)\]", re.I)


def entries_of(lines: list[Line], *, alone: bool) -> list[Line]:
    """`alone` is whether the text has no other creature."""
    shouting = "".join(line.source for line in lines).isupper()
    whole = _with_versions(merged(joined(list(map(_with_notes_apart, lines)), alone=alone), _with_notes))
    headed = merged(whole, lambda above, below: _under_heading(above, below, shouting=shouting))
    entries = [each for line in headed for each in entries_on(line)]
    check_entries(entries, alone=alone)
    return entries


def _with_notes_apart(line: Line) -> Line:
    """HERO Designer prints an ability's notes after it in square brackets."""
    notes = _NOTES_AFTER.search(line.text)
    return replace(line, text=_NOTES_AFTER.sub("", line.text), notes=notes[1]) if notes else line


def _with_notes(above: Line, below: Line) -> Line | None:
    """Notes on a line of their own are those of the ability above."""
    if not (notes := NOTES.fullmatch(below.text)) or not below.parsed.doubts:
        return None
    return replace(above.run_on(below, above.text), notes=f"{above.notes}\n{notes[1]}"[:MAX_NOTES])


def _with_versions(lines: list[Line]) -> list[Line]:
    found, spell = [], None
    for line in lines:
        spell = spell if line.option else line
        found.append(as_version_of(spell, line) if spell and line.option else line)
    return found


def _under_heading(above: Line, below: Line, *, shouting: bool) -> Line | None:
    """A few words that name no ability and look like a heading are left out, with a remark on the line below."""
    text, parsed = above.text, above.parsed
    if not parsed.doubts or above.role != "entry" or re.search(r"[\d(;]", text) or len(text.split()) > 8:
        return None
    stands_out = text.endswith(":") or (text.isupper() and not shouting) or sections_in(text.split()[-1])
    stands_apart = above.after_gap and not parsed.parts and ":" not in text and above.setting.section != "equipment"
    if not (stands_out or stands_apart) or heads_list(above, below):
        return None
    remark = f"Line {above.number}, “{text.rstrip(':')}”, was taken for a heading"
    return replace(below, remarks=[*below.remarks, *above.remarks, remark])
