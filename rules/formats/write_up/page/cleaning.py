"""The first stage: pasted text as clean lines, without the marks that a page, a list or a table put around them."""

import re
from itertools import pairwise

from rules.core.fields import RefusedError
from rules.formats.write_up.entry.abilities import Setting
from rules.formats.write_up.entry.vocabulary import known_words
from rules.formats.write_up.page.layouts import LAYOUTS, shape
from rules.formats.write_up.page.lines import MAX_ENTRY, Line
from rules.formats.write_up.page.mending import NUMBERED, is_open, open_brackets
from rules.wording.words import normal

MAX_LINES = 10_000

_PAGE_HEADING = shape("page_heading")
# A PDF often puts a space after a ligature: `Area Of Eff ect`.
_AFTER_LIGATURE = re.compile(r"\b([a-z]{0,20}f[fil]|Th) ([a-z]{1,20})\b", re.I)
_NEAR = 8  # lines, that are taken to have the same margin
_NARROWEST = 16  # characters to a line


def lines_of(text: str, setting: Setting) -> tuple[list[Line], list[Line]]:
    """The lines that say something, and those that only head or number a page."""
    sources = re.split(r"\r\n|[\r\n\u2028\u2029\x85]", text)
    numbered = [(number, source) for number, source in enumerate(sources, 1) if any(map(str.isalnum, source))]
    if len(numbered) > MAX_LINES:
        raise RefusedError(f"it has more than {MAX_LINES:,} lines")
    # In double-spaced text, one blank line parts nothing.
    steps = [below[0] - above[0] for above, below in pairwise(numbered)]
    spacing = min(steps) if len(steps) > 3 else 1
    lines: list[Line] = []
    page_headings: list[Line] = []
    for number, source in numbered:
        line, above = _line(number, source, setting), lines[-1].number if lines else -spacing
        if _PAGE_HEADING.fullmatch(line.text):
            page_headings.append(line)
        elif line.text:
            on_new_page = page_headings and page_headings[-1].number > above
            line.after_gap = number - above > spacing and not on_new_page
            lines.append(line)
    _mark_full(lines)
    return _with_brackets_closed(lines), page_headings


def _line(number: int, source: str, setting: Setting) -> Line:
    plain = normal(source + "\n").strip("\n ")
    if len(plain) > MAX_ENTRY:
        raise RefusedError(f"line {number} is longer than {MAX_ENTRY:,} characters")
    plain = _without("markup", plain)
    cells = tuple(" ".join(cell.split()) for cell in plain.split("\t")) if "\t" in plain.strip() else ()
    text = re.sub(r"\s+", lambda gap: "\t" if "\t" in gap[0] else " ", _without("margin", plain.strip()))

    def rejoined(halves: re.Match[str]) -> str:
        whole, known = halves[1] + halves[2], known_words(setting.catalogue)
        return whole if whole.lower() in known and halves[1].lower() not in known else halves[0]

    spaced = source.expandtabs(4)
    indent = len(spaced) - len(spaced.lstrip())
    return Line(number, number, source.strip(), _AFTER_LIGATURE.sub(rejoined, text), setting, indent, cells=cells)


def _without(marks: str, text: str) -> str:
    for mark in LAYOUTS[marks]:
        text = re.sub(mark["pattern"], mark.get("becomes", ""), text, flags=re.I)
    return text


def _mark_full(lines: list[Line]) -> None:
    """Letters differ in width, so a line counts as full a little short of its widest neighbour."""
    widths = [len(line.text) for line in lines]
    for at, (line, below) in enumerate(pairwise(lines)):
        needed = widths[at] + 1 + len(below.text.split()[0])
        margin = max(widths[max(0, at - _NEAR) : at + _NEAR])
        line.full = not below.after_gap and needed > max(_NARROWEST, 0.75 * margin)


def _with_brackets_closed(lines: list[Line]) -> list[Line]:
    found: list[Line] = []
    for at, line in enumerate(lines):
        if found and len(found[-1].text) < MAX_ENTRY and is_open(found[-1].text) and _closes(lines[at : at + _NEAR]):
            found[-1] = found[-1].run_on(line)
        else:
            found.append(line)
    return found


def _closes(lines: list[Line]) -> bool:
    """Whether one of them closes a bracket that it did not open, before a numbered entry starts."""
    for line in lines:
        if NUMBERED.match(line.text):
            break
        if open_brackets(line.text) < 0 or re.match(r"[^(\[“]*[)\]”]", line.text):
            return True
    return False
