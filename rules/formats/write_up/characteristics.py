"""Characteristics stated as whole values: `STR 20 13-`, or a row of a book's table, `20 STR 10 13- Lift 400 kg`."""

import re
from dataclasses import dataclass

from rules.build import Build
from rules.campaign import CampaignRules
from rules.catalogue import Catalogue, Entry
from rules.core.memo import remembered
from rules.costs.own_values import own_values
from rules.costs.pricing import price_build
from rules.effects.characteristics import values_of
from rules.effects.rolls import characteristic_roll
from rules.effects.sources import on_the_sheet
from rules.wording.templates import spellings
from rules.wording.words import masked

_ROW = re.compile(
    r"(?:Movement:?\s)?(?:(?P<lead>-?\d{1,5}(?:\+\d{1,5})?)m?(?P<second>/\d{1,5}m?)?\s)?"
    r"(?P<name>[A-Z]{2,12}(?: [A-Z]{2,9}){0,3}?):?"
    r"(?:\s(?P<next>-?\d{1,5}(?:\+\d{1,5})?)(?P<unit>m)?(?P<more>/\d{1,5}m?)?(?=[\s,;.]|$)(?P<rest>.*))?",
    re.I,
)
_PER = re.compile(r"\bPER(?: Roll)?:? (\d{1,3})-", re.I)
_BOUGHT = re.compile(r"\((?:PER Roll \d+-; )?(-?\d{1,5})m? without Powers\)", re.I)
_DERIVED = re.compile(
    r"(?:\s(?:-?\d{1,5}(?![\d/-])|\d{1,4}-(?:\s?/\s?\d{1,4}-)?|-{1,3})){0,3}"
    r"(?:\s\((?:PER Roll \d+-|(?:PER Roll \d+-; )?-?\d+m? without Powers)\))?",
    re.I,
)
_NOTES = re.compile(r"[\s(]*(?:Lift|HTH Damage|PER|PRE Attack|Phases|Total|\d+(?:/\d+)? [PE]D|END \[|\.?$)", re.I)
_BETWEEN = re.compile(r"[,;]\s?|(?<=[\dm)-])\s(?=[A-Z]{2,9}:?\s\d)", re.I)
_MODIFIED = re.compile(r"\([^()]*[+-](?:\d )?\d(?:/\d)?\)")


@dataclass(frozen=True)
class Stated:
    entry: Entry
    own: int
    rolled_on: int  # with the Powers that are always on
    cost: int | None
    rest: str  # its adders and modifiers
    perception: int | None  # the PER Roll
    second: str  # the 15 of `PD 7/15`

    @property
    def text(self) -> str:
        """As what is bought."""
        cost = "" if self.cost is None else f"{self.cost} "
        unit = "m" * ("movement" in self.entry.types)
        size = f"{self.own - self.entry.start:+}"
        return cost + (f"{self.entry.name} {size}m" if unit else f"{size} {self.entry.name}") + self.rest

    def values(self) -> dict[str, int]:
        values = {self.entry.key: self.rolled_on}
        if self.perception and self.entry.key == "int":
            values["per"] = self.perception - characteristic_roll(self.rolled_on).target
        return values


def roll_values(build: Build, rules: CampaignRules) -> dict[str, int]:
    """What the character's rolls are worked out from, as `read_write_ups` takes it."""
    values = values_of(own_values(build, rules.ruleset), on_the_sheet(price_build(build, rules)))
    return values.had(values.first) | {"per": values.perception}


@remembered
def _by_name(catalogue: Catalogue) -> dict[str, Entry]:
    return {name.lower(): entry for entry in catalogue.characteristics.values() for name in spellings(entry)}


def _stated(text: str, catalogue: Catalogue) -> Stated | None:
    row = _ROW.fullmatch(text)
    entry = row and _by_name(catalogue).get(row["name"].lower())
    if not row or not entry or not (row["lead"] or row["next"]):
        return None
    value, cost = row["next"] or row["lead"], row["lead"] if row["next"] else None
    in_table = bool(cost) and not (row["unit"] or row["more"]) and _is_value_first(entry, row)
    if in_table:
        value, cost = row["lead"], row["next"]
    rest = row["rest"] or ""
    derived = _DERIVED.match(rest)
    after = rest[derived.end() if derived else 0 :]
    if not _MODIFIED.search(after) and (in_table or _NOTES.match(after)):
        after = ""
    figures = [int(figure) for figure in value.split("+")]
    if cost and "+" in cost:
        return None
    if cost and not (in_table or after or "Powers)" in rest) and not _misfit(entry, figures[0] + entry.start, cost):
        return None  # `10 Leaping 20m` is 20m more
    bought, perception = _BOUGHT.search(rest), _PER.search(rest)
    return Stated(
        entry,
        own=int(bought[1]) if bought else figures[0],
        rolled_on=sum(figures),
        cost=int(cost) if cost else None,
        rest=after,
        perception=int(perception[1]) if perception else None,
        second=(row["second"] or row["more"] or "").lstrip("/"),
    )


def stated_on(text: str, catalogue: Catalogue, *, headed: bool) -> tuple[list[tuple[str, Stated]], str]:
    """The Characteristics that open a line, each with its text; and the rest of the line.

    `headed` is whether it stands under Characteristics, where one with modifiers is the character's own too.
    """
    found: list[tuple[str, Stated]] = []
    start = 0
    for gap in [*_BETWEEN.finditer(masked(text) if text[0].isalpha() else ""), None]:
        source = text[start : gap.start() if gap else None]
        if not (stated := _stated(source, catalogue)) or stated.rest or len(found) > len(catalogue.characteristics):
            break
        found.append((source, stated))
        start = gap.end() if gap else len(text)
    # `PRE -2` takes 2 away, unless it stands among whole values.
    if len(found) > 1 and (any if headed else all)(each.rolled_on >= 0 for _, each in found):
        return found, text[start:]
    stated = _stated(text, catalogue)
    return ([(text, stated)], "") if stated and stated.rolled_on >= 0 and (headed or not stated.rest) else ([], text)


def _misfit(entry: Entry, value: int, cost: str) -> float:
    return abs(float((value - entry.start) * entry.per_level / entry.level_size) - int(cost.partition("+")[0]))


def _is_value_first(entry: Entry, row: re.Match[str]) -> bool:
    """The books put the value before the name and the cost after it; a list of abilities has the cost first."""
    lead, following = row["lead"], row["next"]
    if row["second"] or "+" in lead:
        return True
    return _misfit(entry, int(lead), following) <= _misfit(entry, int(following.partition("+")[0]), lead)
