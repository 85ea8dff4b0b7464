"""Decides whether a line carries on the entry above it, as lines from a book or a PDF do."""

import re
from collections.abc import Iterator

from rules.catalogue import Catalogue, Entry
from rules.formats.write_up.details import opens_with_choice, wholly_of
from rules.formats.write_up.entries import Parsed, parse
from rules.formats.write_up.figures import COST, END, cut_figures
from rules.formats.write_up.lines import NUMBERED, Line, is_open, mended
from rules.formats.write_up.modifiers import Piece, is_known, pieces_of
from rules.formats.write_up.vocabulary import phrases_of
from rules.wording.maneuvers import is_effect
from rules.wording.words import DICE, masked, tokens

_OPEN_END = re.compile(
    r"(?:[/&+(]|OCV,|Phase,|(?<!Fill)\s(?:plus|and|or|of|to|with|for|per|in|the|an?|from|into|except|when|total|real|vs\.?|versus)|[^\W\d_]-)$",
    re.I,
)
_RUNS_ON = re.compile(
    r"[,;)]|\((?!Total:)|(?:plus|and)\s|(?:Reserve|REC): ?(?:\(|$)|all slots\b"
    r"|(?:total|real|active) (?:cost|points):? ?\d+(?: points?(?:\.?$| \(final)|\.$)"
    r"|(?:real|active) (?:cost|points):? ?\d+$|\d\d?-(?:$|[,;])|\[?\d{1,3}\]?$",
    re.I,
)
_VALUE = re.compile(r"[+-](?:\d |\d/)?\d(?:/\d)?\)")
_NAKED_FOR = re.compile(r"(?:for|on) (?:up\b|\d)", re.I)
_CLOSED = re.compile(r"(?:[).\]]|\d-|d6|\dm)$")


def must_run_on(before: str, after: str) -> bool:
    """Whether the punctuation alone shows that the two are one."""
    return bool(_OPEN_END.search(before[-9:]) or _RUNS_ON.match(after))


def breaks_phrase(above: Line, after: str) -> bool:
    """Whether the break falls inside the name of one of the ability's own choices: `Organization` / `Contact`."""
    if not above.text[-1].isalpha() or not after[0].isalpha() or not above.parsed.parts:
        return False
    last, first = tokens(above.text[-80:]), tokens(after[:80])
    phrases, words = phrases_of(above.parsed.parts[-1].draft.entry, above.setting.rules.ruleset), [*last, *first]
    starts = (at for at in range(len(last)) if not any(word.opens for word in last[at + 1 :]))
    return any(hit.end > len(last) for at in starts for hit in phrases.at(words, at))


def joined(above: Line, below: Line, ahead: list[str]) -> str | None:
    """The two lines as one, if they are. `ahead` is the few lines that follow without a gap."""
    before, after = above.text, below.text
    if must_run_on(before, after) and (is_open(before) or not _is_counted(below)):
        return mended(
            _uncolumned(before) if _RUNS_ON.match(after) and not is_open(before) else before,
            after,
            above.setting.rules.ruleset,
        )
    if is_open(before):
        return None if below.parsed.whole and above.parsed.whole else mended(before, after, above.setting.rules.ruleset)
    if amid_modifiers(before, after, ahead, above.setting.rules.ruleset):
        return mended(before, after, above.setting.rules.ruleset)
    return _joined_by_sense(above, below, ahead)


def _uncolumned(text: str) -> str:
    """A PDF gives the END column after an entry's first line."""
    end = END.search(text) if COST.match(text) else None
    return text[: end.start()] if end else text


def _is_unfinished(text: str) -> bool:
    return not _CLOSED.search(text[-3:]) and not END.search(text)


def _is_counted(line: Line) -> bool:
    """Whether it is a whole ability with a cost or a number before it."""
    if not (line.text.lstrip("-")[:1].isdigit() or NUMBERED.match(line.text)):
        return False
    return line.parsed.whole and (line.parsed.cost is not None or bool(line.parsed.number))


def amid_modifiers(before: str, after: str, ahead: list[str], catalogue: Catalogue) -> bool:
    """Most breaks fall in a list of modifiers, which shows without reading the whole entry again at each."""
    if not before.endswith((",", ";")) and not (_is_unfinished(before) and _VALUE.search(before)):
        return False
    first = pieces_of(mended(after, ahead[0], catalogue) if ahead and ahead[0][0] == "(" else after)[0]
    said = masked(first.source)
    return first.value is not None and ":" not in said and not DICE.search(said) and not NUMBERED.match(after)


def _joined_by_sense(above: Line, below: Line, ahead: list[str]) -> str | None:
    before, parsed, after, alone = above.text, above.parsed, below.text, below.parsed
    if alone.number or (_is_counted(below) and parsed.whole and not before.endswith((",", ";"))):
        return None
    if breaks_phrase(above, after):
        return mended(before, after, above.setting.rules.ruleset)
    if _would_be_subject(parsed, below):
        return None
    closed = _CLOSED.search(_uncolumned(before)[-3:])
    settled = parsed.parts and (not parsed.doubts or closed) and before[-1] not in ",;:"
    if settled and after[0].islower() <= before.islower() and _starts_entry(_entry(parsed), below, ahead):
        return None
    if _lacks_words(above, below, ahead):
        return mended(before, after, above.setting.rules.ruleset)
    if parsed.parts:
        entry, first = _entry(parsed), pieces_of(after)[0]
        belongs = is_known(entry, first, above.setting.rules.ruleset) or _is_choice(
            entry, first, above.setting.rules.ruleset
        )
        if before.endswith((",", ";")):
            return (
                mended(before, after, above.setting.rules.ruleset)
                if belongs or not alone.whole or opens_with_choice(entry, after, above.setting.rules.ruleset)
                else None
            )
        if not alone.whole and ((entry.maneuver and is_effect(after)) or (belongs and not parsed.whole)):
            return mended(before, after, above.setting.rules.ruleset)
        if parsed.whole and closed and (not alone.whole or first.value is not None):
            modifier = belongs or is_known(
                entry,
                pieces_of(mended(after, ahead[0], above.setting.rules.ruleset) if ahead else after)[0],
                above.setting.rules.ruleset,
            )
            if modifier and not (alone.whole and ":" in masked(first.source)):
                return f"{_uncolumned(before)}, {after}"
    return next((text for text in _seams(above, below) if _reads(text, above, below, ahead)), None)


def _would_be_subject(above: Parsed, below: Line) -> bool:
    """`Blast 8d6` under `Drain STR` is a Power of its own, and no more of what is Drained."""
    if not (above.parts and above.parts[-1].draft.readings[0].subject and below.parsed.whole):
        return False
    adjusts, dice = "adjustment" in _entry(above).types, DICE.search(masked(below.text))
    return adjusts and not DICE.search(above.text) and above.text[-1].isalpha() and bool(dice and dice.start())


def _entry(parsed: Parsed) -> Entry:
    return parsed.parts[-1].draft.entry


def _is_choice(entry: Entry, piece: Piece, catalogue: Catalogue) -> bool:
    return wholly_of(entry, cut_figures(piece.source)[0], catalogue)


def _starts_entry(entry_above: Entry, below: Line, ahead: list[str]) -> bool:
    """Whether the line, with those under it, is plainly an ability of its own."""
    after, alone = below.text, below.parsed
    for more in [*ahead[:3], ""]:
        if alone.parts and not is_open(after):
            draft, first = alone.parts[0].draft, pieces_of(after)[0]
            if draft.entry.pricing == "naked-advantage":
                return True
            if draft.readings[0].name:
                return ":" in masked(below.text) and (
                    alone.cost is not None or not is_known(entry_above, first, below.setting.rules.ruleset)
                )
            if not alone.doubts:
                own = opens_with_choice(entry_above, after, below.setting.rules.ruleset) and _is_choice(
                    entry_above, first, below.setting.rules.ruleset
                )
                return first.value is None and not own
        if not more or (_CLOSED.search(after[-3:]) and not _NAKED_FOR.match(more)) or after.endswith((",", ";")):
            return False
        after = mended(after, more, below.setting.rules.ruleset)
        alone = parse(after, below.setting)
    return False


def _lacks_words(above: Line, below: Line, ahead: list[str]) -> bool:
    """Whether the entry above stops short, and the line is no ability of its own."""
    before, parsed, after, alone = above.text, above.parsed, below.text, below.parsed
    if _awaits_choices(parsed) and not alone.whole and ":" not in after and "(" in "".join([after, *ahead]):
        return True
    if not _is_unfinished(before):
        return False
    if not alone.whole and (after[0].islower() > before.islower() or (parsed.parts and before[-1] == ":")):
        return True
    if not parsed.parts or (alone.whole and ":" in masked(after)):
        return False
    pieces = pieces_of(before)
    mending = pieces_of(mended(pieces[-1].source or before, after, above.setting.rules.ruleset))[0]
    if (
        parsed.doubts
        and is_known(_entry(parsed), mending, above.setting.rules.ruleset)
        and not is_known(_entry(parsed), pieces[-1], above.setting.rules.ruleset)
    ):
        return True
    if pieces[-1].value is not None or not _is_modified(parsed) or not any(piece.value for piece in pieces):
        return False
    return not alone.whole or (
        parsed.doubts > 0
        and parse(mended(before, after, above.setting.rules.ruleset), above.setting).doubts < parsed.doubts
    )


def _awaits_choices(parsed: Parsed) -> bool:
    """A Complication's own words can run over several lines before its brackets come."""
    draft = parsed.parts[-1].draft if parsed.parts else None
    return bool(draft and draft.entry.kind == "complication" and draft.unsure and "(" not in parsed.text)


def _seams(above: Line, below: Line) -> Iterator[str]:
    """The ways that the two could be one: run together, or as a name over its write-up."""
    before, parsed, after, alone = above.text, above.parsed, below.text, below.parsed
    named = bool(alone.parts and alone.parts[0].draft.readings[0].name)
    only_a_name = parsed.doubts and not re.search(r"[:;]|\dd6", before[:-1])
    heading = only_a_name and not parsed.parts and parsed.cost is None and (named or after.endswith(":"))
    ended = (parsed.whole and before.endswith((")", ").", ":"))) or (only_a_name and before[-1] == ":")
    if not heading and not ended:
        yield mended(before, after, above.setting.rules.ruleset)
    if only_a_name and not named and alone.cost is None and (before.endswith(":") or parsed.cost is not None):
        yield f"{_uncolumned(before).rstrip(':')}: {after}"


def _reads(text: str, above: Line, below: Line, ahead: list[str]) -> bool:
    """Whether the words on both sides of the break read better together, as far as the next comma."""
    parsed, alone = above.parsed, below.parsed
    seam = len(text) - len(alone.text)
    no_name = (alone.whole and parsed.cost is None) or re.search(r"[(;]|\dd6|\d,", parsed.text)
    for more in [*ahead, ""]:
        comma = re.compile(r"[,;]").search(masked(text), seam)
        clause = text[: comma.start()] if comma else text
        together = parse(clause, above.setting)
        name = together.parts[0].draft.readings[0].name or together.name if together.parts else ""
        if no_name and len(name) >= len(parsed.text):
            return False  # what stands above would be lost in the name of what follows
        if not together.doubts and not is_open(clause):
            gained = together.understood > parsed.understood or _is_modified(together)
            return bool(parsed.doubts) or (gained and not (parsed.whole and alone.whole and alone.understood > 1))
        if comma or not more or text.endswith(")"):
            return False
        text = mended(text, more, above.setting.rules.ruleset)
    return False


def _is_modified(parsed: Parsed) -> bool:
    return bool(parsed.parts[-1].draft.readings[0].modifiers)
