"""Reads one entry of a stat block: the cost and number before it, its parts, and the figures stated in it."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from rules import catalogue
from rules.build import Ability
from rules.fields import MAX_LEVELS
from rules.formats.write_up.abilities import Setting, read_ability
from rules.formats.write_up.drafts import Draft, quoted
from rules.formats.write_up.effort import spend
from rules.formats.write_up.words import NUMBER, masked, number_of, split, tidy

MAX_PARTS = 30

_COST = re.compile(r"(-?\d{1,6}(?:\.5)?)([fvum]?)(?: (?:pts?|points?)\b\.?:?)?\s+(?=\S)(?!1/2 ?d6)", re.I)
_NUMBER = re.compile(r"(\d{1,4}(?:\.\d{1,4}){0,6})(?:\)\s*|\.\s+)")
END = re.compile(
    r"\s+(?:\[END [^\[\]]{1,20}\](?: \[\d{1,6}\])?|(?:\d{1,5}\s+)?\[\d[^\[\]]{0,20}\]"
    r"|(?:END:? )?\d{1,5}|var(?:ies)?\.?)$",
    re.I,
)
_ACTIVE = re.compile(
    r",? ?\((\d{1,9}) (?:Active (?:Points?|Cost)|APs?)\)|\bActive (?:Points|Cost): ?(\d{1,9})\.?", re.I
)
_REAL = re.compile(
    r"[.;,]?\s?\((?:total|real) cost:? (-?\d{1,9})(?: points?)?\)|[.;,]?\s?\b(?:total|real) cost:? "
    r"(-?\d{1,9})(?: points?)?(?: \(final cost[^()]{0,40}\))?\.?"
    r"|(?:(?<=\))[:.]?|:) (\d{1,4}) (?:Character )?(?:points?|pts)\.?$",
    re.I,
)
_TOTALS = re.compile(r"\(Total: (\d{1,9}) Active Cost, (\d{1,9}) Real Cost\)", re.I)
_PLUS = re.compile(r"\s+plus\s+", re.I)
_SEPARATE = re.compile(r"(?:\d\)|d6) plus ", re.I)
_ALL_PARTS = re.compile(r"; (?=all parts |not on slots: )")
_MARK = re.compile(
    rf" ?\((?:x(?P<quantity>[1-9]\d{{0,4}}) (?:number of )?items|cost x(?P<multiplier>{NUMBER})|"
    r"(?P<granted>granted by the GM)|(?P<spell>a spell)|(?P<empty>an empty list))\)",
    re.I,
)
_BARE_LEVELS = re.compile(r"(\d{1,3}\s\+\d{1,2}) (?!with )([^\d:;(]{1,60})", re.I)
_GEAR = re.compile(r"(.+) \(gear(?:: ([^()]*))?\)", re.I)
_PAIRS = (
    (
        re.compile(r"(\+\d{1,4}) (PD|OCV|OMCV)(?:/|,? and |, )(\+\d{1,4}) (ED|DCV|DMCV)(?=$|[,;])", re.I),
        r"\1 \2",
        r"\3 \4",
    ),
    (re.compile(r"(\+\d{1,4}) (PD|OCV|OMCV)(?:/| and )(ED|DCV|DMCV)(?=$|[,;])", re.I), r"\1 \2", r"\1 \3"),
    (re.compile(r"Physical(?: and |/)Energy (Damage Reduction)", re.I), r"Physical \1", r"Energy \1"),
)


@dataclass
class Part:
    """An ability as read, with the figures that the text states for it."""

    draft: Draft[Ability]
    active: int | None = None
    real: int | None = None


@dataclass
class Parsed:
    text: str  # without the cost, number and END around it
    parts: list[Part] = field(default_factory=list)  # none if it was not understood at all
    name: str = ""  # of a compound Power
    shared: Draft[Ability] | None = None  # the modifiers of a compound Power as a whole
    cost: Fraction | None = None
    active: int | None = None
    real: int | None = None
    slot: str = ""
    number: tuple[int, ...] = ()
    marks: dict[str, Any] = field(default_factory=dict)
    empty_list: bool = False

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


def parse(line: str, setting: Setting) -> Parsed:
    """A number at either end may be a column or belong to the ability, so the reading with fewer doubts holds."""
    cost, end = _COST.match(line), END.search(line)
    # After a size or a bracket, or set apart, a last number is END. After a bare word it is more likely a size.
    apart = bool(end and (not line[: end.start()][-1:].isalpha() or "\t" in end[0] or not end[0].strip().isdigit()))
    ends = [line[: end.start()], line][:: 1 if apart else -1] if end else [line]
    tried: list[Parsed] = []
    for lead in [cost, None] if cost else [None]:
        for text in ends:
            tried.append(_parse(text[lead.end() :] if lead else text, setting))
            if lead:
                tried[-1].cost, tried[-1].slot = Fraction(lead[1]), lead[2].lower()
            if not tried[-1].doubts:
                return tried[-1]
    # HERO Designer prints levels with whatever their owner typed, and only the cost tells which they are.
    if setting.section == "skills" and (levels := _BARE_LEVELS.fullmatch(line)):
        tried.append(parse(f"{levels[1]} with {levels[2]}", setting))
    return min(tried, key=lambda parsed: parsed.doubts)


def _parse(text: str, setting: Setting) -> Parsed:
    spend(30 + len(text) // 4 + 4 * text.count("("))
    number = _NUMBER.match(text)
    parsed = Parsed(text[number.end() :] if number else text)
    parsed.number = tuple(map(int, number[1].split("."))) if number else ()
    text = _without_marks(parsed)
    if gear := _GEAR.fullmatch(text):
        parsed.parts = [_custom_part(name=tidy(gear[1]), notes=gear[2] or "", base=Fraction(0))]
        return parsed
    if totals := _TOTALS.search(text):
        parsed.active, parsed.real = int(totals[1]), int(totals[2])
        text = text[: totals.start()] + text[totals.end() :].lstrip()
    texts = [text] if parsed.empty_list else [part for _, part in split(text, _PLUS)]
    if len(texts) == 1:
        texts = _paired(text)
    if len(texts) > 1 and len(texts) <= MAX_PARTS:
        _compound(parsed, texts, setting)
    if not parsed.empty_list and (len(texts) == 1 or parsed.doubts):
        whole = _compound_of_one(parsed, text, setting)
        if whole.doubts < parsed.doubts and not (parsed.parts and _SEPARATE.search(text)):
            return whole
    return parsed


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


def _paired(text: str) -> list[str]:
    """`+5 PD/+5 ED` is two purchases with the same modifiers."""
    start = masked(text).rfind(": ") + 2 if ": " in masked(text) else 0
    for pattern, first, second in _PAIRS:
        if match := pattern.match(text, start):
            rest = _REAL.sub("", _ACTIVE.sub("", text[match.end() :]))
            return [text[:start] + match.expand(first) + rest, match.expand(second) + rest]
    return [text]


def _compound_of_one(parsed: Parsed, text: str, setting: Setting) -> Parsed:
    whole = replace(parsed, parts=[], name="", shared=None)
    if _ALL_PARTS.search(text) and "all parts" in text:
        _compound(whole, [text], setting)
    elif part := _part(text, setting):
        whole.parts = [part]
    return whole


def _compound(parsed: Parsed, texts: list[str], setting: Setting) -> None:
    texts[-1], *shared = _ALL_PARTS.split(texts[-1], maxsplit=1)
    parts = [_part(text, setting) for text in texts]
    if not any(parts):
        return
    parsed.parts = [part or _unknown_part(text) for part, text in zip(parts, texts, strict=True)]
    first, last = parsed.parts[0].draft, parsed.parts[-1]
    parsed.name, _, own_name = first.readings[0].name.partition(": ")
    first.change(name=own_name)
    parsed.shared = read_ability("; ".join(["Compound Power", *shared]), setting)
    if last.real is not None and all(part.real is None for part in parsed.parts[:-1]):
        parsed.real, last.real = last.real, None
    elif len(stated := list(_REAL.finditer(texts[-1]))) > 1:
        parsed.real = _figure(stated[-1])


def _custom_part(**fields: Any) -> Part:
    entry = catalogue.abilities()["custom-power"]
    return Part(Draft(entry, [Ability(id="", section="powers", key=entry.key, **fields)]))


def _unknown_part(text: str) -> Part:
    """It is kept beside the parts that are known, at any cost that it states."""
    label, cost = tidy(_REAL.sub("", text)), _figure(_REAL.search(text)) or 0
    part = _custom_part(label=label, base=Fraction(max(0, min(cost, MAX_LEVELS))))
    part.draft.doubts.append(f"{quoted(label)} names nothing in the catalogue")
    return part


def _figure(match: re.Match[str] | None) -> int | None:
    return int(next(group for group in match.groups() if group)) if match else None


def _part(text: str, setting: Setting) -> Part | None:
    # `Equipment Points: 5` and `Mental Defense: 5 points` end in a size, not a cost.
    real = _REAL.search(text)
    plain = _ACTIVE.sub("", text)
    mark = _MARK.search(plain)
    plain = _MARK.sub("", plain)
    draft = read_ability(_trimmed(_REAL.sub("", plain)), setting)
    if real and real[3] and (not draft or draft.doubts):
        real, draft = None, read_ability(_trimmed(plain), setting)
    if draft and mark and mark["quantity"]:
        draft.change(quantity=int(mark["quantity"]))
    # An Endurance Reserve from HERO Designer states Active Points twice, and neither is its whole.
    active = list(_ACTIVE.finditer(text))
    return Part(draft, _figure(active[0]) if len(active) == 1 else None, _figure(real)) if draft else None


def _trimmed(text: str) -> str:
    return re.sub(r"(?<=[)\d-])\.$", "", text.strip(" \t,;"))
