"""A spell as a grimoire lays it out: a name, some lines of description, its Game Information, and then Options."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.catalogue import Catalogue, Entry
from rules.formats.write_up.entry.drafts import quoted
from rules.formats.write_up.entry.figures import cut_figures
from rules.formats.write_up.entry.heads import named_in
from rules.formats.write_up.entry.modifiers import Piece, joined_pieces, modifier_in, pieces_of
from rules.formats.write_up.page.lines import MAX_ENTRY, MAX_NOTES, NUMBERED, Line
from rules.wording.words import DICE, key, split

_FIELD = re.compile(
    r"(?:Effect|Target(?:/Area Affected)?|Casting \w+|Duration|Range|END Cost|[\w ]{0,20}Penalty|Description):", re.I
)
_GAME_INFORMATION = re.compile(r"Game Information:\s*", re.I)
_OPTIONS = re.compile(r"Options(?::\s*|$)", re.I)
_VERB = r"(?:add|remove|replace|increase|decrease|change(?! Environment))\b"
_OPTION = re.compile(rf"[^:;]{{1,80}}:\s{_VERB}", re.I)
_ENDED = re.compile(r"(?:[.)]|d6|cost:? \d+(?: points?)?)$", re.I)
_GOES_ON = re.compile(rf"[(,;]|(?:{_VERB}|and|total|points)(?![^:]*(?<!cost):)|\d+ (?:Active|points)", re.I)
_BETWEEN_CHANGES = re.compile(rf"\.\s|(?:[,;]|,? and)\s(?={_VERB})", re.I)
_CHANGE = re.compile(rf"(?:(add)|(remove)|{_VERB}(?: (.+?))?? (?:to|with)) (.+)", re.I)


def with_spells_gathered(lines: Iterable[Line]) -> Iterator[Line]:
    """Each spell as one line, with its description as notes; and each of its Options as one."""
    held: list[Line] = []
    fields: dict[str, int] = {}  # where each of the spell's is in `held`
    for line in _with_options_gathered(list(lines)):
        if information := _GAME_INFORMATION.match(line.text):
            yield from _spell([*held, line], min(fields.values(), default=len(held)), line.text[information.end() :])
            held, fields = [], {}
            continue
        if field := _FIELD.match(line.text):
            if field[0].lower() in fields:  # the next spell has begun
                end = max(fields.values()) + 1
                yield from _uninformed(held[:end], fields)
                held, fields = held[end:], {}
            fields[field[0].lower()] = len(held)
        held.append(line)
    yield from _uninformed(held, fields)


def _spell(lines: list[Line], start: int, text: str, doubt: str = "") -> Iterator[Line]:
    """The lines above a spell whose description is at `start`, and then the spell."""
    named = bool(start and not re.search(r"[\d(]", lines[start - 1].text) and not lines[start - 1].option)
    block = lines[start - named :]
    yield from lines[: start - named]
    if text or named:
        yield replace(
            block[0],
            source="\n".join(each.source for each in block),
            text=f"{block[0].text.rstrip(':')}: {text}".strip() if named else text,
            notes="\n".join(each.source for each in block[named:] if not _GAME_INFORMATION.match(each.text))[
                :MAX_NOTES
            ],
            doubt=doubt,
        )


def _uninformed(lines: list[Line], fields: dict[str, int]) -> list[Line]:
    """A spell with no Game Information has only its Effect to go by."""
    if "effect:" not in fields or len(fields) == 1:
        return lines
    effect, end = lines[fields["effect:"]].text, max(fields.values()) + 1
    doubt = "it has no “Game Information:” line, and its Effect leaves out modifiers"
    return [*_spell(lines[:end], min(fields.values()), effect.partition(":")[2].strip() or effect, doubt), *lines[end:]]


def _with_options_gathered(lines: list[Line]) -> list[Line]:
    found: list[Line] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        last = found[-1] if found and found[-1].option else None
        heading = _OPTIONS.match(line.text) if found else None
        rest = line.text[heading.end() :] if heading else ""
        if heading and _OPTION.match(rest):
            found.append(replace(line, text=rest, option=True))
        elif heading and not rest and following and _OPTION.match(following.text):
            following.option = True
        elif line.option or (last and (_OPTION.match(line.text) or NUMBERED.match(line.text))):
            found.append(replace(line, option=True))
        elif last and _goes_on(last.text, line):
            found[-1] = last.run_on(line)
        else:
            found.append(line)
    return found


def _goes_on(option: str, line: Line) -> bool:
    if line.after_gap or _FIELD.match(line.text) or len(option) + len(line.text) > MAX_ENTRY:
        return False
    return not _ENDED.search(option[-30:]) or bool(_GOES_ON.match(line.text))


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
        if old and _what(entry, piece, catalogue) != what and not modifier_in(entry, piece, catalogue):
            piece = replace(piece, source=f"{pieces_of(old)[0].text.partition(' (')[0]} {_bracketed(piece)}")
        pieces[places[0] : places[0] + 1] = [] if removing else [piece]
    return pieces


def _bracketed(piece: Piece) -> str:
    """What `Increase Area Of Effect to 16m Radius (+¾)` puts after the modifier's name."""
    return f"({piece.source.replace(' (', '; ').removesuffix(')')})"


def _what(entry: Entry, piece: Piece, catalogue: Catalogue) -> tuple[str, ...]:
    """What a piece of a write-up is about, whatever its figures."""
    if modifier := modifier_in(entry, piece, catalogue):
        return ("modifier", modifier.key)
    if piece.value is None and any(
        name.entry is entry or DICE.search(piece.source) for name, _, _ in named_in(piece.source, catalogue)
    ):
        return ("ability",)
    return tuple(word for word in key(piece.text.partition(" (")[0]) if word.isalpha())
