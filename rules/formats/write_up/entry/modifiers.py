"""Reads the Advantages and Limitations that follow an ability."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial

from rules.build import Ability, Modifier
from rules.catalogue import Catalogue, Entry
from rules.core.fields import MAX_LEVELS, MAX_MODIFIERS
from rules.core.memo import remembered
from rules.costs.clips import clips_of, with_clip_count
from rules.costs.modifiers import Setting, setting_of, value_of
from rules.formats.write_up.entry.details import opens_with_phrase, read_details, runs, wholly_of
from rules.formats.write_up.entry.drafts import Unsettled, open_choices, quoted, suspect_near_miss
from rules.formats.write_up.entry.idioms import modifier_idioms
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


def _valued(source: str) -> tuple[str, Fraction | None]:
    match = _LAST.search(source, max(0, len(source) - 24)) or _FIRST.search(source) or _BARE.search(source)
    value = number_of(match[2]) if match and match[2] else Fraction(0)
    if not match or value > MAX_LEVELS:
        return source, None
    rest = source[: match.start()] + source[match.end() :]
    return rest.removesuffix("()").strip(), -value if match[1] == "-" else value


def _named(owner: Entry, text: str, catalogue: Catalogue) -> Iterator[tuple[Name, str]]:
    """Each modifier that the text names, with the rest of the text."""
    words = tokens(text)
    for start in range(min(len(words), 9)):
        hits = [*own_modifier_names(owner).at(words, start), *modifier_names(catalogue).at(words, start)]
        for hit in sorted(hits, key=lambda hit: -hit.end) if not words[start].depth else ():
            before = text[: words[start].start]
            for name in hit.meanings:
                if catalogue.modifier_entry(owner, name.entry.key) is not name.entry:
                    continue
                if not start or (
                    opens_with_phrase(name.entry, text, catalogue)
                    and not read_details(name.entry, before, catalogue).loose
                ):
                    yield name, f"{before}{GAP}{text[words[hit.end - 1].end :]}{GAP}{name.implied}"


def _draft(name: Name, text: str, catalogue: Catalogue) -> tuple[Unsettled[Modifier], bool]:
    """The modifier, and whether unknown words stand next to its name, so that it may be another altogether."""
    entry = name.entry
    details = read_details(entry, text, catalogue)
    loose = list(runs(details))
    beside = [run for run in loose if not run.bracketed and run.after not in (":", ")", ",", "-")]
    fields = details.choice()
    if loose and (entry.subject or (entry.describe_option and beside)):
        first = beside[0] if beside else loose[0]
        loose.remove(first)
        fields["subject" if entry.subject else "option_text"] = lead_in(entry).sub("", first.text)
    draft = Unsettled(entry, [Modifier(comment=tidy("; ".join(run.text for run in loose)), **fields)])
    draft.understood = -len(loose)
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
        draft.readings = [with_clip_count(entry, each, 1 << clips.levels) for each in draft.readings]
    if any(character.isdigit() for run in loose for character in run.text):
        draft.unsure.append(f"{quoted(loose[0].text)} on {entry.name} was not understood")
    for run in loose:
        suspect_near_miss(draft, details, run)
    if INCHES.search(text) or (entry.least or 0) < 0 < (entry.most or 0):
        draft.unsure.append(f"the value of {entry.name} does not follow from these words: give it in brackets")
    takes_words = re.search(r"\{name\}<? \{(subject|option)\}", template(entry)) or entry.key == "limited-power"
    return draft, bool(beside) and not takes_words


@remembered
def _reader_of_modifiers(catalogue: Catalogue) -> Callable[[str, str], list[tuple[Unsettled[Modifier], bool]]]:
    """The same few modifiers come up again and again. The cache goes when its catalogue does."""

    @lru_cache(maxsize=512)
    def read(owner_key: str, text: str) -> list[tuple[Unsettled[Modifier], bool]]:
        named = _named(catalogue.abilities[owner_key], modifier_idioms(text), catalogue)
        return [_draft(name, rest, catalogue) for name, rest in named]

    return read


def _drafts(owner: Entry, text: str, catalogue: Catalogue) -> list[tuple[Unsettled[Modifier], bool]]:
    return [(draft.copy(), strange) for draft, strange in _reader_of_modifiers(catalogue)(owner.key, text)]


def modifier_in(owner: Entry, piece: Piece, catalogue: Catalogue) -> Entry | None:
    return next((draft.entry for draft, strange in _drafts(owner, piece.text, catalogue) if not strange), None)


def is_known(owner: Entry, piece: Piece, catalogue: Catalogue) -> bool:
    return modifier_in(owner, piece, catalogue) is not None


def is_only_modifier(owner: Entry, text: str, catalogue: Catalogue) -> bool:
    """Whether every word of the text is a modifier's."""
    return any(not draft.understood and not draft.entry.custom for draft, _ in _drafts(owner, text, catalogue))


def _gathered(owner: Entry, pieces: list[Piece], catalogue: Catalogue) -> Iterator[Piece]:
    """One piece for each modifier. HERO Designer puts commas inside one, and some of its adders after it."""
    held: Piece | None = None
    for piece in pieces:
        if held and _belongs(owner, held, piece, catalogue):
            values = [each.value for each in (held, piece) if each.value is not None]
            value = sum(values, Fraction(0)) if values else None
            held = replace(
                held, source=f"{held.source}, {piece.source}", text=f"{held.text}, {piece.text}", value=value
            )
            continue
        if held:
            yield held
        held = piece
    if held:
        yield held


def _belongs(owner: Entry, held: Piece, piece: Piece, catalogue: Catalogue) -> bool:
    if piece.separator == ";" or len(held.text) > 600:
        return False
    draft = next((draft for draft, strange in _drafts(owner, held.text, catalogue) if not strange), None)
    if held.value is not None and piece.value is not None:  # `Area Of Effect (32m Cone; +¾), Thin Cone (-¼)`
        return bool(draft and wholly_of(draft.entry, piece.text, catalogue) and not is_known(owner, piece, catalogue))
    if draft is None:
        joined = _drafts(owner, f"{held.text}, {piece.text}", catalogue) if held.value is None else []
        whole = any(not strange for _, strange in joined)
        return whole or (held.value is None and held.separator != "" and not is_known(owner, piece, catalogue))
    if draft.entry.key == "usable-on-others" and _GRANTING.match(piece.text):
        return True
    unfinished = held.value is None and piece.value is not None and bool(draft.unsure)
    own = unfinished or wholly_of(draft.entry, piece.text.partition(" (")[0] or piece.text, catalogue)
    return own and not is_known(owner, piece, catalogue)


def _custom(piece: Piece, catalogue: Catalogue) -> Unsettled[Modifier]:
    label, comment = piece.text, ""
    if (bracket := re.fullmatch(r"([^()]+|“[^“”]*” )\(([^()]*)\)", label)) and piece.value is not None:
        label, comment = bracket.groups()
    modifier = Modifier(key="custom", label=tidy(label), comment=tidy(comment), base=piece.value or Fraction(0))
    doubts = [f"{quoted(piece.source)} is not in the catalogue: give its value in brackets, such as (-½)"] * (
        piece.value is None
    )
    return Unsettled(catalogue.modifiers["custom"], [modifier], doubts)


def _chosen(piece: Piece, drafts: list[tuple[Unsettled[Modifier], bool]], setting: Setting) -> Unsettled[Modifier]:
    """The catalogue's modifier that gives the printed value, else the nearest with that value set on it."""
    printed = piece.value
    drafts = sorted(drafts, key=lambda pair: (pair[1], -pair[0].understood))
    for draft, strange in drafts if printed is not None else ():
        if draft.settle(partial(_is_worth, printed, draft.entry, setting)):
            if strange and not draft.entry.subject and template(draft.entry) == "{name}" and not draft.entry.banded:
                label = tidy(piece.text.partition(" (")[0])
                draft.change(label=label, comment=draft.readings[0].comment.partition("; ")[2])
            return draft
    draft = drafts[0][0] if drafts and not drafts[0][1] else _custom(piece, setting.catalogue)
    if printed is not None:
        draft.unsure, draft.assumed = [], []
        if draft.entry.adjustable and not draft.readings[0].adders:
            draft.change(base=printed)
    return draft


def _is_worth(value: Fraction | None, entry: Entry, setting: Setting, modifier: Modifier) -> bool:
    return value_of(entry, modifier, setting).value == value


def read_modifiers(
    owner: Entry, pieces: list[Piece], draft: Unsettled[Ability], catalogue: Catalogue
) -> dict[str, list[Modifier]]:
    """The modifiers by scope, each with its printed value. What is wrong with them goes on the ability's draft."""
    gathered = list(_gathered(owner, pieces[: 2 * MAX_MODIFIERS], catalogue))
    if len(gathered) >= MAX_MODIFIERS or len(pieces) > 2 * MAX_MODIFIERS:
        draft.doubts.append(f"it has {MAX_MODIFIERS} modifiers or more")
    named = [(piece, _drafts(owner, piece.text, catalogue)) for piece in gathered[: MAX_MODIFIERS - 2]]
    setting = setting_of(
        [drafts[0][0].readings[0] for _, drafts in named if drafts], catalogue, uses_end=owner.uses_end
    )
    found: dict[str, list[Modifier]] = {}
    for piece, drafts in named:
        chosen = _chosen(piece, drafts, setting)
        draft.doubts += chosen.doubts + chosen.unsure
        draft.remarks += chosen.assumed
        found.setdefault(piece.scope, []).append(replace(chosen.readings[0], value=piece.value))
    return found
