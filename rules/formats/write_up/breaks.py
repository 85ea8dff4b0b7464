"""Decides whether a line carries on the entry above it, as lines from a book or a PDF do."""

import re
from collections.abc import Iterator

from rules.formats.write_up.abilities import Setting
from rules.formats.write_up.details import opens_with_choice, wholly_of
from rules.formats.write_up.entries import END, Parsed, parse
from rules.formats.write_up.maneuvers import is_effect
from rules.formats.write_up.modifiers import is_known, pieces_of
from rules.formats.write_up.vocabulary import known_words, phrases_of
from rules.formats.write_up.words import masked, tokens, unquoted

_OPEN_END = re.compile(
    r"(?:[/&+(]|\s(?:plus|and|or|of|to|with|for|per|in|the|an?|from|into|when|total|real|vs\.?|versus)|[^\W\d_]-)$",
    re.I,
)
_RUNS_ON = re.compile(
    r"[,;)]|\((?!Total:)|(?:plus|and)\s|(?:Reserve|REC): ?(?:\(|$)|all slots\b"
    r"|(?:total|real|active) (?:cost|points):? ?\d+(?: points?(?:\.?$| \(final)|\.$)"
    r"|(?:real|active) (?:cost|points):? ?\d+$|\d\d?-(?:$|[,;])|\[?\d{1,3}\]?$",
    re.I,
)
_NUMBERED = re.compile(r"(?:\d{1,6}[fvum]?\s)?[\d.]{1,20}\)\s[^\W\d]")
_ACTIVE_POINTS = re.compile(r" ?\(\d+ Active Points?\)", re.I)
_NAKED_FOR = re.compile(r"(?:for|on) (?:up\b|\d)", re.I)
_CLOSED = re.compile(r"(?:[).\]]|\d-|d6|\dm)$")


def mended(before: str, after: str) -> str:
    broken = re.search(r"([^\W\d_]{1,30})-$", before[-40:])
    rest = re.match(r"[^\W\d_]{1,30}", after)
    if not broken or not rest:
        tight = (
            before.endswith(("/", "("))
            or (_is_open(before) and before.endswith(("+", " -", "(-")))
            or after[0] in ",;)"
        )
        return before + ("" if tight else " ") + after
    whole, halves = (broken[1] + rest[0]).lower(), {broken[1].lower(), rest[0].lower()}
    hyphenated = whole not in known_words() and (rest[0].istitle() or halves <= known_words())
    return (before if hyphenated else before[:-1]) + after


def _is_open(text: str) -> bool:
    bare = unquoted(text)
    return bare.count("(") > bare.count(")") - bool(_NUMBERED.match(text))


def closed_by(before: str, ahead: list[str]) -> int:
    """How many of the next lines it takes to close a bracket that is open; 0 if none is, or none does."""
    for count, text in enumerate(ahead if _is_open(before) else (), 1):
        if text.count(")") > text.count("(") or (")" in text.partition("(")[0] and not _NUMBERED.match(text)):
            return count * (not _NUMBERED.match(text))
    return 0


def must_run_on(before: str, after: str) -> bool:
    """Whether the punctuation alone shows that the two are one."""
    return bool(_OPEN_END.search(before[-9:]) or _RUNS_ON.match(after))


def breaks_phrase(before: str, parsed: Parsed, after: str) -> bool:
    """Whether the break falls inside the name of one of the ability's own choices: `Organization` / `Contact`."""
    if not parsed.parts or not before[-1].isalpha() or not after[0].isalpha():
        return False
    last, first = tokens(before[-80:]), tokens(after[:80])
    phrases, words = phrases_of(parsed.parts[-1].draft.entry), [*last, *first]
    starts = (at for at in range(len(last)) if not any(word.opens for word in last[at + 1 :]))
    return any(hit.end > len(last) for at in starts for hit in phrases.at(words, at))


def _starts_entry(parsed: Parsed, below: tuple[str, Parsed], ahead: list[str], setting: Setting) -> bool:
    """Whether the line, with those under it, is plainly an ability of its own."""
    after, alone = below
    entry = parsed.parts[-1].draft.entry
    for more in [*ahead[:3], ""]:
        if alone.parts and not _is_open(after):
            draft, first = alone.parts[0].draft, pieces_of(after)[0]
            if draft.entry.pricing == "naked-advantage":
                return True
            if draft.readings[0].name:
                return ":" in masked(below[0]) and not is_known(entry, first)
            if not alone.doubts:
                own = opens_with_choice(entry, after) and wholly_of(entry, _ACTIVE_POINTS.sub("", first.source))
                return first.value is None and not own
        if not more or (_CLOSED.search(after[-3:]) and not _NAKED_FOR.match(more)) or re.search("[,;]$", after):
            return False
        after = mended(after, more)
        alone = parse(after, setting)
    return False


def joined(above: tuple[str, Parsed], below: tuple[str, Parsed], ahead: list[str], setting: Setting) -> str | None:
    """The two lines as one, if they are. `ahead` is the few lines that follow without a gap."""
    (before, parsed), (after, alone) = above, below
    end = END.search(before)
    # A PDF gives the END column after an entry's first line.
    uncolumned = before[: end.start()] if end and parsed.cost is not None else before
    starts = alone.whole and (alone.cost is not None or bool(alone.number))
    if must_run_on(before, after) and not (starts and not _is_open(before)):
        return mended(uncolumned if _RUNS_ON.match(after) and not _is_open(before) else before, after)
    if _is_open(before):
        return None if alone.whole and parsed.whole else mended(before, after)
    if alone.number or (starts and parsed.whole and not before.endswith((",", ";"))):
        return None
    if breaks_phrase(before, parsed, after):
        return mended(before, after)
    settled = parsed.parts and (parsed.whole or _CLOSED.search(uncolumned[-3:])) and before[-1] not in ",;:"
    if settled and after[0].islower() <= before.islower() and _starts_entry(parsed, below, ahead, setting):
        return None
    if (
        _awaits_choices(parsed)
        and not alone.whole
        and ":" not in after
        and any("(" in each for each in (after, *ahead))
    ):
        return mended(before, after)
    unfinished = not _CLOSED.search(before[-3:]) and not END.search(before)
    if (
        unfinished
        and not alone.whole
        and (after[0].islower() > before.islower() or (parsed.parts and before[-1] == ":"))
    ):
        return mended(before, after)
    if parsed.parts and unfinished and _is_modified(parsed) and not (alone.whole and ":" in masked(after)):
        last = pieces_of(before)[-1]
        mends = not alone.whole or (parsed.doubts and parse(mended(before, after), setting).doubts < parsed.doubts)
        if last.value is None and mends and any(each.value for each in pieces_of(before)):
            return mended(before, after)
    if parsed.parts:
        entry, first = parsed.parts[-1].draft.entry, pieces_of(after)[0]
        belongs = is_known(entry, first) or wholly_of(entry, _ACTIVE_POINTS.sub("", first.source))
        if before.endswith((",", ";")):
            return mended(before, after) if belongs or not alone.whole or opens_with_choice(entry, after) else None
        if (entry.maneuver and not alone.whole and is_effect(after)) or (
            belongs and not parsed.whole and not alone.whole
        ):
            return mended(before, after)
        if parsed.whole and _CLOSED.search(uncolumned[-3:]) and (not alone.whole or first.value is not None):
            modifier = belongs or _first_is_known(parsed, after, ahead)
            if modifier and not (alone.whole and ":" in masked(first.source)):
                return f"{uncolumned}, {after}"
    return next(
        (text for text in _seams(above, below, uncolumned) if _reads(text, parsed, alone, ahead, setting)), None
    )


def _awaits_choices(parsed: Parsed) -> bool:
    """A Complication's own words can run over several lines before its brackets come."""
    draft = parsed.parts[-1].draft if parsed.parts else None
    return bool(draft and draft.entry.kind == "complication" and draft.unsure and "(" not in parsed.text)


def _first_is_known(parsed: Parsed, after: str, ahead: list[str]) -> bool:
    longer = mended(after, ahead[0]) if ahead else after
    return is_known(parsed.parts[-1].draft.entry, pieces_of(longer)[0])


def _seams(above: tuple[str, Parsed], below: tuple[str, Parsed], uncolumned: str) -> Iterator[str]:
    (before, parsed), (after, alone) = above, below
    named = bool(alone.parts and alone.parts[0].draft.readings[0].name)
    only_a_name = parsed.doubts and not re.search(r"[:;]|\dd6", before[:-1])
    heading = only_a_name and not parsed.parts and parsed.cost is None and (named or after.endswith(":"))
    if (
        not heading
        and not (parsed.whole and before.endswith((")", ").", ":")))
        and not (only_a_name and before[-1] == ":")
    ):
        yield mended(before, after)
    if only_a_name and not named and alone.cost is None and (before.endswith(":") or parsed.cost is not None):
        yield f"{uncolumned.rstrip(':')}: {after}"


def _reads(text: str, parsed: Parsed, alone: Parsed, ahead: list[str], setting: Setting) -> bool:
    """Whether the words on both sides of the break read better together, as far as the next comma."""
    seam = len(text) - len(alone.text)
    figured = bool(re.search(r"[(;]|\dd6|\d,", parsed.text))
    for more in [*ahead, ""]:
        comma = re.compile(r"[,;]").search(masked(text), seam)
        together = parse(text[: comma.start()] if comma else text, setting)
        name = together.parts[0].draft.readings[0].name or together.name if together.parts else ""
        if figured and len(name) >= len(parsed.text):
            return False  # what stands above would be lost in the name of what follows
        if not together.doubts and not _is_open(text[: comma.start()] if comma else text):
            gained = together.understood > parsed.understood or _is_modified(together)
            return bool(parsed.doubts) or (gained and not (parsed.whole and alone.whole and alone.understood > 1))
        if comma or not more or text.endswith(")"):
            return False
        text = mended(text, more)
    return False


def _is_modified(parsed: Parsed) -> bool:
    return bool(parsed.parts[-1].draft.readings[0].modifiers)
