"""A spell as a grimoire lays it out: a name, some lines of description, its Game Information, and then Options."""

import re
from dataclasses import replace

from rules.catalogue import Catalogue, Entry
from rules.formats.write_up.entry.drafts import quoted
from rules.formats.write_up.entry.figures import cut_figures
from rules.formats.write_up.entry.heads import named_in
from rules.formats.write_up.entry.modifiers import Piece, joined_pieces, modifier_in, pieces_of
from rules.formats.write_up.page.layouts import shape
from rules.formats.write_up.page.lines import MAX_ENTRY, MAX_NOTES, Line
from rules.formats.write_up.page.mending import NUMBERED
from rules.formats.write_up.page.sorting import Page
from rules.wording.words import DICE, key, split

_FIELD = shape("spell_field")
_MOST_LINES, _MOST_FIELDS = 300, 20  # of one spell
_OPTIONS = re.compile(r"^Options(?::\s*|$)", re.I)
_VERB = r"(?:add|remove|replace|increase|decrease|change(?! Environment))\b"
_OPTION = re.compile(rf"[^:;]{{1,80}}:\s{_VERB}", re.I)
_ENDED = re.compile(r"(?:[.)]|d6|cost:? \d+(?: points?)?)$", re.I)
_GOES_ON = re.compile(rf"[(,;]|(?:{_VERB}|and|total|points)(?![^:]*(?<!cost):)|\d+ (?:Active|points)", re.I)
_BETWEEN_CHANGES = re.compile(rf"\.\s|(?:[,;]|,? and)\s(?={_VERB})", re.I)
_CHANGE = re.compile(rf"(?:(add)|(remove)|{_VERB}(?: (.+?))?? (?:to|with)) (.+)", re.I)


def take_spell(page: Page, line: Line) -> list[Line]:
    """A spell as one entry, with its description as notes."""
    named = not _FIELD.match(line.text)
    if named and (not page.below or not _FIELD.match(page.below.text) or re.search(r"[\d(]", line.text)):
        return []
    lines = [line, *page.ahead(_MOST_LINES)]
    fields: dict[str, Line] = {}
    for each in lines:
        if field := _FIELD.match(each.text):
            if field[0].lower() in fields or "game information:" in fields or len(fields) > _MOST_FIELDS:
                break  # the next spell has begun
            fields[field[0].lower()] = each
    information = fields.get("game information:")
    if not (said := information or (fields.get("effect:") if len(fields) > 1 else None)):
        return []
    last, write_up = max(each.last for each in fields.values()), said.text.partition(":")[2].strip()
    lines = [each for each in lines if each.last <= last]
    spell = replace(
        line,
        last=last,
        source="\n".join(each.source for each in lines),
        text=f"{line.text.rstrip(':')}: {write_up}".strip() if named else write_up or said.text,
        notes="\n".join(each.source for each in lines[named:] if each is not information)[:MAX_NOTES],
        doubt="" if information else "it has no “Game Information:” line, and its Effect leaves out modifiers",
    )
    return [spell] if named or write_up or spell.notes else [replace(line, role="figures")]


def take_option(page: Page, line: Line) -> list[Line]:
    """Each line under `Options:` that changes something."""
    above, text = page.above, _OPTIONS.sub("", line.text)
    if above and not text and page.below and _OPTION.match(page.below.text):
        return [replace(line, role="figures")]
    is_under = above and (above.option or text != line.text or _OPTIONS.fullmatch(above.text))
    if (is_under and _OPTION.match(text)) or (above and above.option and NUMBERED.match(text)):
        return [page.gathered(replace(line, text=text, role="option"), _goes_on)]
    return []


def _goes_on(option: Line, below: Line) -> bool:
    if below.after_gap or any(start.match(below.text) for start in (_FIELD, _OPTION, NUMBERED)):
        return False
    return not _ENDED.search(option.text[-30:]) or bool(_GOES_ON.match(below.text))


def as_version_of(spell: Line, option: Line) -> Line:
    """`Strong Spell: Increase to Blast 10d6` as the whole write-up that it stands for."""
    if not spell.parsed.parts:
        return option
    first = spell.parsed.parts[0].draft
    name = spell.parsed.name or first.readings[0].name
    body = cut_figures(spell.parsed.text.partition(name)[2].lstrip("”:-\t ") if name else spell.parsed.text)[0]
    version, _, said = re.sub(r"^\w{1,2}\)\s", "", option.text).partition(":")
    said, figures = cut_figures(said)

    # In a framework or a compound Power there is no telling which part is meant.
    alone = len(spell.parsed.parts) == 1 and not spell.parsed.number
    pieces, left = pieces_of(body), []
    for change in filter(None, (text.strip(" .,;") for _, text in split(said, _BETWEEN_CHANGES))):
        changed = _changed(first.entry, pieces, change, spell.setting.catalogue) if alone else None
        pieces = changed or pieces
        left += [change] * (changed is None)
    name = name or first.entry.name
    line = replace(option, text=f"“{name} ({version})”: {joined_pieces(pieces)}"[:MAX_ENTRY])
    line.remarks.append(f"It is another version of {name}: take one or the other")
    line.parsed.figures = figures
    for part in line.parsed.parts[:1]:
        part.draft.doubts += [f"{quoted(change)} could not be applied: make that change by hand" for change in left]
    return line


def _changed(entry: Entry, pieces: list[Piece], change: str, catalogue: Catalogue) -> list[Piece] | None:
    """None unless all of the change is understood."""
    said = _CHANGE.fullmatch(change)
    if not said:
        return None
    adding, removing, old, rest = said.groups()
    new = [replace(piece, separator=",") for piece in pieces_of(rest)]
    if adding:
        return [*pieces, *new]
    if DICE.fullmatch(rest) and DICE.search(pieces[0].source):
        return [replace(pieces[0], source=DICE.sub(rest, pieces[0].source, count=1)), *pieces[1:]]
    if old and len(new) > 1:
        return None
    pieces = pieces[:]
    for piece in new:
        what = _what(entry, pieces_of(old)[0] if old else piece, catalogue)
        places = [at for at, each in enumerate(pieces) if _what(entry, each, catalogue) == what]
        if len(places) != 1 or (removing and not places[0]):
            return None
        if old and _what(entry, piece, catalogue) != what and not modifier_in(entry, piece.text, catalogue):
            piece = replace(piece, source=f"{pieces_of(old)[0].text.partition(' (')[0]} {_bracketed(piece)}")
        pieces[places[0] : places[0] + 1] = [] if removing else [piece]
    return pieces


def _bracketed(piece: Piece) -> str:
    """What `Increase Area Of Effect to 16m Radius (+¾)` puts after the modifier's name."""
    return f"({piece.source.replace(' (', '; ').removesuffix(')')})"


def _what(entry: Entry, piece: Piece, catalogue: Catalogue) -> tuple[str, ...]:
    """What a piece of a write-up is about, whatever its figures."""
    if modifier := modifier_in(entry, piece.text, catalogue):
        return ("modifier", modifier.entry.key)
    if piece.value is None and any(
        name.entry is entry or DICE.search(piece.source) for name, _, _ in named_in(piece.source, catalogue)
    ):
        return ("ability",)
    return tuple(word for word in key(piece.text.partition(" (")[0]) if word.isalpha())
