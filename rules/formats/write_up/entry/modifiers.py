"""Reads the Advantages and Limitations that follow an ability."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from rules.build import Ability, Modifier
from rules.catalogue import Catalogue, Entry
from rules.core.fields import MAX_LEVELS, MAX_MODIFIERS
from rules.core.memo import remembered
from rules.costs.clips import clips_of, with_clip_count
from rules.costs.modifiers import ModifierSetting, setting_of, value_of
from rules.formats.write_up.entry.details import only_details, read_details, runs, wholly_of
from rules.formats.write_up.entry.drafts import Readings, Unsettled, open_choices, quoted, suspect_near_miss
from rules.formats.write_up.entry.idioms import reworded
from rules.formats.write_up.entry.maneuvers import is_effect
from rules.formats.write_up.entry.vocabulary import Name, modifier_names, own_modifier_names
from rules.wording.templates import lead_in, spellings, template
from rules.wording.words import GAP, INCHES, NUMBER, number_of, split, tidy, tokens

_SEPARATOR = re.compile(r";|,(?!\d{3}(?!\d))")
_NO_COMMA = re.compile(r"(?<=[\d/]\))(?:\.| and)? (?=\w)(?!(?:with|for|on|plus)\b)", re.I)
_LAST = re.compile(rf"(?:(?<=\()|[;,] ?| (?=[+-] ?(?:\d )?\d/))(?:([+-]) ?({NUMBER})|0)(?: each|\*)? ?(?=\)$)", re.I)
_FIRST = re.compile(rf"(?<=\()([+-]) ?({NUMBER}) ?[;,](?=[^()]*\)$)")
_BARE = re.compile(r" ([+-])((?:\d )?[13]/[24]|[0-2])$")
_SCOPE = re.compile(r"(all (?:slots|parts|powers)\b:?|all (?=[OI][AI]F\b)|not on slots:|reserve:|REC:) ?", re.I)
_GRANTING = re.compile(r"grantor|recipient|all targets", re.I)
_SIZED = ("area", "charges")
_MOST_STEPS = 20


@dataclass(frozen=True)
class Piece:
    """What stands between two commas or semicolons."""

    separator: str
    source: str
    text: str  # without its value
    value: Fraction | None
    scope: str  # `all slots` and the like, which lasts until the next semicolon


@lru_cache(maxsize=64)  # each way to read or join a line parts it again
def pieces_of(text: str) -> list[Piece]:
    found: list[Piece] = []
    scope = ""
    for separator, whole in split(text, _SEPARATOR):
        for source in _unrun(whole.strip()):
            scope = scope if separator != ";" or scope == "rec:" else ""
            if marked := _SCOPE.match(source):
                scope, source = marked[1].lower().split()[0], source[marked.end() :]
            if source or not found:
                found.append(Piece(separator, source, *_valued(source), scope))
            separator = ","
    return found


def joined_pieces(pieces: list[Piece]) -> str:
    return "".join(f"{piece.separator} {piece.source}" for piece in pieces).strip(",; ")


def _unrun(text: str) -> Iterator[str]:
    """Part modifiers that were printed with no comma between them."""
    start = 0
    for match in _NO_COMMA.finditer(text):
        before = text[start : match.start()]
        if _LAST.search(before[-24:]) and before.count("(") == before.count(")"):
            yield before
            start = match.end()
    yield text[start:]


@lru_cache(maxsize=512)
def _valued(source: str) -> tuple[str, Fraction | None]:
    if source[-1:].isalpha():
        return source, None
    match = _LAST.search(source, max(0, len(source) - 24)) or _FIRST.search(source) or _BARE.search(source)
    if not match or (value := number_of(match[2] or "0")) > MAX_LEVELS:
        return source, None
    rest = source[: match.start()] + source[match.end() :]
    return rest.removesuffix("()").strip(), -value if match[1] == "-" else value


def _named(owner: Entry, text: str, catalogue: Catalogue) -> Iterator[tuple[Name, str]]:
    """Each modifier that the text names, with the rest of the text."""
    words = tokens(text)
    own, general = own_modifier_names(owner), modifier_names(catalogue)
    for start, word in enumerate(words[:9]):
        hits = [*own.at(words, start), *general.at(words, start)] if not word.depth else []
        before = text[: word.start]
        for hit in sorted(hits, key=lambda hit: -hit.end):
            for name in hit.meanings:
                in_force = catalogue.modifier_entry(owner, name.entry.key) is name.entry
                if in_force and (not start or only_details(name.entry, before, catalogue)):
                    yield name, f"{before}{GAP}{text[words[hit.end - 1].end :]}{GAP}{name.implied}"


def _draft(name: Name, text: str, catalogue: Catalogue) -> Unsettled[Modifier]:
    entry = name.entry
    details = read_details(entry, text, catalogue)
    loose = list(runs(details))
    beside = [run for run in loose if not run.bracketed and run.after not in (":", ")", ",", "-")]
    fields = details.choice()
    if loose and (entry.subject or (entry.describe_option and beside)):
        first = beside[0] if beside else loose[0]
        loose.remove(first)
        fields["subject" if entry.subject else "option_text"] = lead_in(entry).sub("", first.text)
    fields["comment"] = tidy("; ".join(run.text for run in loose))
    takes_words = re.search(r"\{name\}<? \{(subject|option)\}", template(entry)) or entry.key == "limited-power"
    draft = Unsettled(entry, Readings(Modifier, [[fields]]), understood=-len(loose))
    draft.odd = bool(beside) and not takes_words
    open_choices(draft, details)
    if details.option:
        twins = [each for each in entry.options if set(spellings(each)) & set(spellings(details.option))]
        draft.vary({"option": each.key} for each in sorted(twins, key=lambda each: each is not details.option))
        if details.option.name in (each.name for each in twins if each is not details.option):
            draft.unsure.append(f"the value of {entry.name} depends on the Power, and is not given")
    if entry.takes_levels and details.levels is None:
        sized = entry.pricing in _SIZED or entry.banded
        sizes = [option.up_to for option in entry.options] if entry.banded else [2**step for step in range(8)]
        draft.vary({"levels": levels} for levels in (sizes if sized else range(entry.start_levels, _MOST_STEPS)))
        if sized:
            draft.unsure.append(f"it gives no size for {entry.name}")
    if entry.pricing == "charges" and (clips := clips_of(draft.readings[0])):
        # The text's count has been read as doublings.
        counted = (with_clip_count(entry, each, 1 << clips.levels) for each in draft.readings)
        ways = [{"levels": each.levels, "option": each.option, "adders": each.adders} for each in counted]
        draft.readings = Readings(Modifier, [[fields], ways])
    if any(character.isdigit() for run in loose for character in run.text):
        draft.unsure.append(f"{quoted(loose[0].text)} on {entry.name} was not understood")
    for run in loose:
        suspect_near_miss(draft, details, run)
    if INCHES.search(text) or (entry.least or 0) < 0 < (entry.most or 0):
        draft.unsure.append(f"the value of {entry.name} does not follow from these words: give it in brackets")
    return draft


@remembered
def _reader(catalogue: Catalogue) -> Callable[[str, str], list[Unsettled[Modifier]]]:
    """The same few modifiers come up again and again, so their drafts are shared, and never changed."""

    @lru_cache(maxsize=512)
    def read(owner_key: str, text: str) -> list[Unsettled[Modifier]]:
        named = _named(catalogue.abilities[owner_key], reworded("modifier", text), catalogue)
        return [_draft(name, rest, catalogue) for name, rest in named]

    return read


def _drafts(owner: Entry, text: str, catalogue: Catalogue) -> list[Unsettled[Modifier]]:
    return _reader(catalogue)(owner.key, text)


def modifier_in(owner: Entry, text: str, catalogue: Catalogue) -> Unsettled[Modifier] | None:
    return next((draft for draft in _drafts(owner, text, catalogue) if not draft.odd), None)


def is_known(owner: Entry, piece: Piece, catalogue: Catalogue) -> bool:
    return modifier_in(owner, piece.text, catalogue) is not None


def is_only_modifier(owner: Entry, text: str, catalogue: Catalogue) -> bool:
    """Whether every word of the text is a modifier's."""
    return any(not draft.understood and not draft.entry.custom for draft in _drafts(owner, text, catalogue))


def parted(entry: Entry, pieces: list[Piece], named: int, catalogue: Catalogue) -> tuple[str, list[Piece]]:
    """The text that says what the ability is, and the pieces that are modifiers. The first `named` hold its name."""
    head, modifiers = pieces[:named], list[Piece]()
    for at, piece in enumerate(pieces[named:], named):
        # A name can have a comma in it, as `Resistant, 50%` has.
        own = wholly_of(entry, piece.source, catalogue) or (
            not modifiers and wholly_of(entry, joined_pieces(pieces[at : at + 2]), catalogue)
        )
        if (entry.maneuver and not modifiers and is_effect(piece.source)) or (
            own and not (piece.value is not None and is_known(entry, piece, catalogue))
        ):
            head.append(piece)
        elif modifiers or piece.value is not None or _opens_modifiers(entry, pieces[at:], catalogue):
            modifiers.append(piece)
        else:
            head.append(piece)
    return joined_pieces(head), modifiers


def _opens_modifiers(entry: Entry, pieces: list[Piece], catalogue: Catalogue) -> bool:
    if entry.kind == "complication":
        return False
    first, valued = pieces[0], len(pieces) > 1 and pieces[1].value is not None
    longer = valued and modifier_in(entry, f"{first.text}, {pieces[1].text}", catalogue) is not None
    return longer or is_known(entry, first, catalogue) or (first.separator == ";" and pieces[-1].value is not None)


def _gathered(owner: Entry, pieces: list[Piece], catalogue: Catalogue) -> list[Piece]:
    """One piece for each modifier. HERO Designer puts commas inside one, and some of its adders after it."""
    found: list[Piece] = []
    for piece in pieces:
        if found and _belongs(owner, held := found[-1], piece, catalogue):
            value = held.value if piece.value is None else piece.value + (held.value or 0)
            source, text = f"{held.source}, {piece.source}", f"{held.text}, {piece.text}"
            found[-1] = replace(held, source=source, text=text, value=value)
        else:
            found.append(piece)
    return found


def _belongs(owner: Entry, held: Piece, piece: Piece, catalogue: Catalogue) -> bool:
    if piece.separator == ";" or len(held.text) > 600:
        return False
    draft = modifier_in(owner, held.text, catalogue)
    if held.value is not None and piece.value is not None:  # `Area Of Effect (32m Cone; +¾), Thin Cone (-¼)`
        return bool(draft and wholly_of(draft.entry, piece.text, catalogue) and not is_known(owner, piece, catalogue))
    if draft is None:
        unknown = held.separator != "" and not is_known(owner, piece, catalogue)
        return held.value is None and (unknown or bool(modifier_in(owner, f"{held.text}, {piece.text}", catalogue)))
    if draft.entry.key == "usable-on-others" and _GRANTING.match(piece.text):
        return True
    unfinished = held.value is None and piece.value is not None and bool(draft.unsure)
    own = unfinished or wholly_of(draft.entry, piece.text.partition(" (")[0] or piece.text, catalogue)
    return own and not is_known(owner, piece, catalogue)


def _custom(piece: Piece, ability: Unsettled[Ability]) -> Modifier:
    label, comment = piece.text, ""
    if piece.value is None:
        reason = f"{quoted(piece.source)} is not in the catalogue: give its value in brackets, such as (-½)"
        ability.doubts.append(reason)
    elif bracket := re.fullmatch(r"([^()]+|“[^“”]*” )\(([^()]*)\)", label):
        label, comment = bracket.groups()
    return Modifier(key="custom", label=tidy(label), comment=tidy(comment), base=piece.value or Fraction(0))


@remembered
def _at_value(draft: Unsettled[Modifier], value: Fraction | None, setting: ModifierSetting) -> Modifier | None:
    return next((each for each in draft.readings if value_of(draft.entry, each, setting).value == value), None)


def _chosen(
    piece: Piece, drafts: list[Unsettled[Modifier]], setting: ModifierSetting, ability: Unsettled[Ability]
) -> Modifier:
    """The catalogue's modifier that gives the printed value, else the nearest with that value set on it."""
    drafts = sorted(drafts, key=lambda draft: (draft.odd, -draft.understood))
    for draft in drafts if piece.value is not None else ():
        entry = draft.entry
        if fits := _at_value(draft, piece.value, setting):
            ability.doubts += draft.doubts
            if draft.odd and not entry.subject and template(entry) == "{name}" and not entry.banded:
                return replace(fits, label=tidy(piece.text.partition(" (")[0]), comment=fits.comment.partition("; ")[2])
            return fits
    if not drafts or drafts[0].odd:
        return _custom(piece, ability)
    draft, nearest = drafts[0], drafts[0].readings[0]
    ability.doubts += draft.doubts
    if piece.value is None:
        ability.doubts += draft.unsure
        ability.remarks += draft.assumed
    elif draft.entry.adjustable and not nearest.adders:
        return replace(nearest, base=piece.value)
    return nearest


def read_modifiers(
    owner: Entry, pieces: list[Piece], ability: Unsettled[Ability], catalogue: Catalogue
) -> tuple[Modifier, ...]:
    """Each with its printed value. What is wrong with them goes on the ability's draft."""
    gathered = _gathered(owner, pieces[: 2 * MAX_MODIFIERS], catalogue)
    if len(gathered) >= MAX_MODIFIERS or len(pieces) > 2 * MAX_MODIFIERS:
        ability.doubts.append(f"it has {MAX_MODIFIERS} modifiers or more")
    named = [(piece, _drafts(owner, piece.text, catalogue)) for piece in gathered[: MAX_MODIFIERS - 2]]
    likeliest = [(drafts[0].entry, drafts[0].readings[0]) for _, drafts in named if drafts]
    setting = setting_of(likeliest, catalogue, uses_end=owner.uses_end)
    # Where some modifiers are marked for all slots, the unmarked ones are the container's alone.
    some_shared = owner.holds == "members" and any(piece.scope == "all" for piece in gathered)
    found = []
    for piece, drafts in named:
        modifier = _chosen(piece, drafts, setting, ability)
        private = piece.scope == "not" or (some_shared and not piece.scope)
        found.append(replace(modifier, value=piece.value, private=private and not of_pool(modifier, catalogue)))
    return tuple(found)


def of_pool(modifier: Modifier, catalogue: Catalogue) -> bool:
    return "vpp" in catalogue.modifiers.get(modifier.key, catalogue.modifiers["custom"]).types
