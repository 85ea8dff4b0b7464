"""Reads one entry of a stat block: the cost and number before it, its parts, and the figures stated in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from rules.build import Ability, Choice
from rules.catalogue import Catalogue
from rules.core.fields import MAX_LEVELS
from rules.formats.write_up.entry.abilities import Setting, read_ability
from rules.formats.write_up.entry.drafts import Unsettled, new_draft, quoted
from rules.formats.write_up.entry.figures import COST, END, LAST_COST, Figures, cut_figures, is_apart, real_costs
from rules.formats.write_up.entry.gear import cut_gear
from rules.formats.write_up.entry.heads import named_in
from rules.formats.write_up.entry.several import one_by_one
from rules.wording.words import NUMBER, masked, number_of, split, tidy

MAX_PARTS = 30

_NUMBER = re.compile(r"(\d{1,4}(?:\.\d{1,4}){0,6})(?:\)\s*|\.\s+)|([a-l])\)\s+")
_PLUS = re.compile(r"\s+plus\s+|(?<=d6) (?:\+|and) (?=[a-z][^,;]*\dd6)", re.I)
_SEPARATE = re.compile(r"(?:\d\)|d6) plus ", re.I)
_ALL_PARTS = re.compile(r"; (?=all parts |not on slots: )")
_TOTALS = re.compile(r"\(Total: (\d{1,9}) Active Cost, (\d{1,9}) Real Cost\)\s*", re.I)  # of a compound Power
_MARK = re.compile(
    rf" ?\((?:x(?P<quantity>[1-9]\d{{0,4}}) (?:number of )?items|cost x(?P<multiplier>{NUMBER})|"
    r"(?P<granted>granted by the GM)|(?P<spell>a spell)|(?P<empty>an empty list))\)",
    re.I,
)
# HERO Designer prints levels with whatever their owner typed.
_BARE_LEVELS = re.compile(r"(\+\d{1,2}) (?!with )([^\d:;(]{1,60})", re.I)
_NAME_WITHOUT_COLON = re.compile(r"(?:[^\W\d][\w'-]* ){1,4}(?=[^:,;(]{1,50}(?:$|[,;(][^:]*$))")
_A_CHOICE = re.compile(r"\b(?:from|of) the following\b[^:]{0,30}:", re.I)
_BARE_ROLL = re.compile(r": (8|1[0-8])$")
_WRITTEN_UP = re.compile(r"\dd6|[+-]\d|\d [PE]D\b|:", re.I)


@dataclass
class Part:
    """An ability as read, with the figures that the text states for it."""

    draft: Unsettled[Ability]
    figures: Figures = field(default_factory=Figures)


@dataclass
class Parsed:
    text: str  # without the cost, number and END around it
    parts: list[Part] = field(default_factory=list)  # none if it was not understood at all
    name: str = ""  # of a compound Power
    shared: Unsettled[Ability] | None = None  # the modifiers of a compound Power as a whole
    figures: Figures = field(default_factory=Figures)  # of the whole
    slot: str = ""
    number: tuple[int, ...] = ()
    marks: dict[str, Any] = field(default_factory=dict)
    empty_list: bool = False
    is_gear: bool = False  # it has a price, or says that it is gear
    remark: str = ""  # on a figure that could be END or wording

    @property
    def kind(self) -> str:
        """The catalogue's kind for it; empty unless it is one ability."""
        return self.parts[0].draft.entry.kind if len(self.parts) == 1 else ""

    @property
    def cost(self) -> Fraction | None:
        return self.figures.cost

    @property
    def doubts(self) -> int:
        return sum(len(part.draft.doubts) for part in self.parts) if self.parts else 100

    @property
    def whole(self) -> bool:
        """Whether it reads as a complete ability, with nothing left to guess."""
        return not self.doubts and (self.cost is not None or not any(part.draft.unsure for part in self.parts))

    @property
    def understood(self) -> int:
        return sum(part.draft.understood for part in self.parts)

    @property
    def own_text(self) -> str:
        """What the catalogue does not vouch for: names, subjects and notes."""
        return " ".join([self.name, *(text for part in self.parts for text in _own_texts(part.draft.readings[0]))])


def _own_texts(choice: Choice) -> Iterator[str]:
    yield from (choice.label, choice.option_text, choice.subject, choice.notes)
    yield from (getattr(choice, "name", ""), getattr(choice, "comment", ""))
    for inner in (*choice.adders, *choice.modifiers):
        yield from _own_texts(inner)


def parse(line: str, setting: Setting) -> Parsed:
    text, gear, is_plain = cut_gear(line, is_equipment=setting.section == "equipment")
    parsed = _with_columns(text, setting)
    if text == line:
        return parsed
    if parsed.kind in ("perk", "complication"):  # `Money: 500 gold`
        return _with_columns(line, setting)
    if is_plain or (parsed.doubts and not is_written_up(parsed.text)):
        parsed.parts = [_custom_part(setting.catalogue, name=tidy(parsed.text), base=Fraction(0))]
        parsed.shared = None
    parsed.marks |= gear
    parsed.is_gear = is_plain or "price" in gear
    return parsed


def is_written_up(text: str) -> bool:
    """Whether it has more than a name: dice, defenses, a bonus or a colon."""
    return _WRITTEN_UP.search(text) is not None


def is_a_choice(text: str) -> bool:
    """A template's `6 points' worth of Skills from the following list: …`, which buys none of them yet."""
    return _A_CHOICE.search(masked(text)) is not None


def _with_columns(line: str, setting: Setting) -> Parsed:
    """A number at either end may be a column or belong to the ability, so the reading with fewer doubts holds."""
    tried: list[Parsed] = []
    for parsed in _readings(line, setting):
        if not parsed.doubts:
            return parsed
        tried.append(parsed)
    return min(tried, key=lambda parsed: parsed.doubts)


def _readings(line: str, setting: Setting) -> Iterator[Parsed]:
    """The likeliest first."""
    cost = COST.match(line)
    if cost:
        yield from _costed(line[cost.end() :], cost, setting)
    yield from _with_and_without_end(line, setting, costed=False)
    if not cost:
        return
    # These are looser, so they are tried only where a cost will check them.
    text = line[cost.end() :]
    if setting.section == "skills" and (levels := _BARE_LEVELS.fullmatch(text)):
        yield from _costed(f"{levels[1]} with {levels[2]}", cost, setting)
    if name := _NAME_WITHOUT_COLON.match(text):
        for space in re.finditer(" ", name[0]):
            if not any(named_in(text[space.end() :][:60], setting.catalogue)):
                continue
            for parsed in _costed(f"{text[: space.start()]}:{text[space.start() :]}", cost, setting):
                if not parsed.doubts:
                    parsed.parts[0].draft.remarks.append(f"{quoted(text[: space.start()])} was taken for its name")
                    yield parsed


def _costed(text: str, cost: re.Match[str], setting: Setting) -> Iterator[Parsed]:
    for parsed in _with_and_without_end(text, setting, costed=True):
        parsed.figures, parsed.slot = replace(parsed.figures, cost=Fraction(cost[1])), cost[2].lower()
        yield parsed


def _with_and_without_end(text: str, setting: Setting, *, costed: bool) -> Iterator[Parsed]:
    end = END.search(text)
    if not end:
        yield _parse(text, setting)
        return
    without, column = _parse(text[: end.start()], setting), end[0].strip()
    if not costed and without.kind == "skill" and without.parts[0].draft.entry.roll and _BARE_ROLL.search(text):
        yield _parse(text, setting)
    if not costed and _is_cost(column, without):
        without.figures |= Figures(real=int(column))
    if is_apart(text, end[0]):
        yield without
        yield _parse(text, setting)
        return
    # After a bare word it may be a size, a roll or part of a subject.
    whole = _parse(text, setting)
    is_end = costed and without.kind == "power" and whole.understood <= without.understood
    yield from (without, whole) if is_end else (whole, without)


def _is_cost(last_column: str, parsed: Parsed) -> bool:
    """What never costs END has its cost there, if it has none in front."""
    return bool(re.fullmatch(r"[1-9]\d?", last_column)) and parsed.kind in ("skill", "perk", "talent", "complication")


def _parse(text: str, setting: Setting) -> Parsed:
    number = _NUMBER.match(text)
    parsed = Parsed(text[number.end() :] if number else text)
    if number:
        parsed.number = tuple(map(int, number[1].split("."))) if number[1] else (int(number[2], 36) - 9,)
    if is_a_choice(parsed.text):
        return parsed
    text = _without_marks(parsed)
    if totals := _TOTALS.search(text):
        text, parsed.figures = _TOTALS.sub("", text, count=1), Figures(int(totals[1]), int(totals[2]))
    if parsed.empty_list:
        return parsed
    texts = [part for _, part in split(text, _PLUS)]
    if len(texts) == 1 and len(several := one_by_one(text, setting.catalogue)) > 1:
        texts = [cut_figures(each)[0] for each in several]
        parsed.figures |= cut_figures(text)[1]
    apart = _compound(parsed, texts, setting) if 1 < len(texts) <= MAX_PARTS else parsed
    if not apart.doubts or (apart.parts and (len(texts) > 3 or _SEPARATE.search(text))):
        return apart
    # It has one part, or a `plus` or two are in its name or its subject.
    if "; all parts " in text:
        whole = _compound(parsed, [text], setting)
    else:
        whole = replace(parsed, parts=[part]) if (part := _part(text, setting)) else parsed
    return whole if whole.doubts < apart.doubts else apart


def _without_marks(parsed: Parsed) -> str:
    text = parsed.text
    last_part = max((match.end() for match in _PLUS.finditer(masked(text))), default=0)
    for mark in _MARK.finditer(text, last_part):
        said = mark[mark.lastgroup or 0]
        if mark["empty"]:
            parsed.empty_list = True
        elif mark["multiplier"]:
            parsed.marks["multiplier"] = min(number_of(said), Fraction(1000))
        else:
            parsed.marks[str(mark.lastgroup)] = int(said) if mark["quantity"] else True
    parsed.text = text[:last_part] + _MARK.sub("", text[last_part:])
    return parsed.text


def _compound(parsed: Parsed, texts: list[str], setting: Setting) -> Parsed:
    texts[-1], *shared = _ALL_PARTS.split(texts[-1], maxsplit=1)
    read = (_part(text, setting) for text in texts)
    known = [part if part and part.draft.entry.kind != "complication" else None for part in read]
    if not any(known):
        return parsed
    parts = [part or _unknown_part(text, setting.catalogue) for part, text in zip(known, texts, strict=True)]
    name, _, own_name = parts[0].draft.readings[0].name.partition(": ")
    parts[0].draft.change(name=tidy(own_name))
    # A Real Cost at the end is that of the whole, if it is the only one or follows the last part's own.
    *others, last = parts
    real = None
    if last.figures.real is not None and all(part.figures.real is None for part in others):
        real, last.figures = last.figures.real, replace(last.figures, real=None)
    elif len(stated := real_costs(texts[-1])) > 1:
        real = stated[-1]
    holder = read_ability("; ".join(["Compound Power", *shared]), setting)
    return replace(parsed, parts=parts, name=name, shared=holder, figures=parsed.figures | Figures(real=real))


def _custom_part(catalogue: Catalogue, **fields: Any) -> Part:
    return Part(new_draft(catalogue.abilities["custom-power"], **fields))


def _unknown_part(text: str, catalogue: Catalogue) -> Part:
    """It is kept beside the parts that are known, at any cost that it states."""
    text, figures = cut_figures(text)
    part = _custom_part(catalogue, label=tidy(text), base=Fraction(max(0, min(figures.real or 0, MAX_LEVELS))))
    part.draft.doubts.append(f"{quoted(tidy(text))} names nothing in the catalogue")
    return part


def _part(text: str, setting: Setting) -> Part | None:
    mark = _MARK.search(text)
    text, figures = cut_figures(_MARK.sub("", text))
    ways = [(text, figures)]
    if last := LAST_COST.search(text):
        # In brackets, a last figure is more likely a size.
        ways.insert(bool(last[2]), (text[: last.start()], figures | Figures(real=int(last[1] or last[2]))))
    parts = [Part(draft, stated) for said, stated in ways if (draft := read_ability(said, setting))]
    part = min(parts, key=_rank) if len(parts) > 1 else next(iter(parts), None)
    if part and mark and mark["quantity"]:
        part.draft.change(quantity=int(mark["quantity"]))
    return part


def _rank(part: Part) -> tuple[int, bool, bool]:
    is_open = bool(part.draft.unsure) and part.figures.real is None
    # A subject can take in the cost, as that of `KS: Herbs (3)` does.
    return len(part.draft.doubts), is_open, bool(LAST_COST.search(part.draft.readings[0].subject))
