"""A creature's lines as its entries, each with its notes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.catalogue.validation import check_count
from rules.formats.write_up.page.grimoire import as_version_of
from rules.formats.write_up.page.headings import sections_in
from rules.formats.write_up.page.joining import joined
from rules.formats.write_up.page.lines import MAX_NOTES, Line
from rules.formats.write_up.page.nesting import heads_list
from rules.formats.write_up.page.runs import entries_on

_NOTES_AFTER = re.compile(r"\s\[Notes?: ([^\[\]]+)\]", re.I)
_NOTES = re.compile(r"\[?(?:Notes?|Description): (.+?)\]?", re.I)


def entries_of(lines: list[Line]) -> list[Line]:
    shouting = "".join(line.source for line in lines).isupper()
    whole = _with_versions(_with_notes(joined(_without_bracketed_notes(lines))))
    entries = [each for line in _without_headings(whole, shouting) for each in entries_on(line)]
    check_count(len(entries))
    return entries


def _without_bracketed_notes(lines: list[Line]) -> list[Line]:
    """HERO Designer prints an ability's notes after it, in square brackets or on the next line."""
    found = []
    for line in lines:
        notes = _NOTES_AFTER.search(line.text)
        found.append(replace(line, text=_NOTES_AFTER.sub("", line.text), notes=notes[1]) if notes else line)
    return found


def _with_notes(lines: list[Line]) -> list[Line]:
    found: list[Line] = []
    for line in lines:
        if found and line.parsed.doubts and (notes := _NOTES.fullmatch(line.text)):
            found[-1].source += f"\n{line.source}"
            found[-1].notes = f"{found[-1].notes}\n{notes[1]}"[:MAX_NOTES]
        else:
            found.append(line)
    return found


def _with_versions(lines: list[Line]) -> list[Line]:
    found, spell = [], None
    for line in lines:
        spell = spell if line.option else line
        found.append(as_version_of(spell, line) if spell and line.option else line)
    return found


def _is_heading(line: Line, shouting: bool) -> bool:
    """A few words that name no ability, standing over some that do."""
    text = line.text
    if not line.parsed.doubts or line.role != "entry" or re.search(r"[\d(;]", text) or len(text.split()) > 8:
        return False
    if text.endswith(":") or (text.isupper() and not shouting) or sections_in(text.split()[-1]):
        return True
    return line.after_gap and not line.parsed.parts and ":" not in text and line.setting.section != "equipment"


def _without_headings(lines: list[Line], shouting: bool) -> Iterator[Line]:
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if following and _is_heading(line, shouting) and not heads_list(line, following):
            remark = f"Line {line.number}, “{line.text.rstrip(':')}”, was taken for a heading"
            following.remarks = [*following.remarks, *line.remarks, remark]
        else:
            yield line
