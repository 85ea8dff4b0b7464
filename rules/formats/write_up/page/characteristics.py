"""Characteristics stated as whole values: `STR 20 13-`, or a row of a book's table, `20 STR 10 13- Lift 400 kg`."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from rules.catalogue import Catalogue, Entry
from rules.catalogue.sheet_kinds import sheet_kinds
from rules.core.memo import remembered
from rules.effects.rolls import characteristic_roll
from rules.formats.write_up.page.headings import Columns
from rules.formats.write_up.page.layouts import shape, word_list
from rules.wording.templates import spellings
from rules.wording.words import key, masked

_SHORT = {"run": "running", "swim": "swimming", "leap": "leaping"}
_FIGURE = r"-?\d{1,5}(?:\.0)?(?:\+\d{1,5})?m?(?:/-?\d{1,5}m?)?"
_ROLL = r"\(?\d{1,4}-(?:/\d{1,4}-)?\)?"
_CELL = rf"(?:{_ROLL}|{_FIGURE}|-{{1,3}})"
_BOUGHT = re.compile(r"\((?:PER Roll \d+-; )?(-?\d{1,5})m? without Powers\)|\(PER Roll \d+-\)", re.I)
_PER = re.compile(r"\bPER(?: Roll)?:? (\d{1,3})-", re.I)
_MODIFIED = re.compile(r"\([^()]*[+-](?:\d )?\d(?:/\d)?\)")
_RESISTANT = re.compile(r"\s\(\d{1,3} ?r(?:[PE]D|esistant)?\)", re.I)  # of a short block's `PD 4 (1r)`
_NOTES = shape("beside_value")
_WORKED_OUT = word_list("worked_out")


@dataclass(frozen=True)
class Stated:
    entry: Entry
    own: int
    rolled_on: int  # with the Powers that are always on
    cost: int | None = None
    rest: str = ""  # its adders and modifiers
    notes: str = ""  # what else its row says
    perception: int | None = None  # the PER Roll
    second: str = ""  # the 15 of `PD 7/15`
    without_powers: bool = False  # the text makes plain that Powers are not counted in it

    @property
    def text(self) -> str:
        """As what is bought."""
        cost = "" if self.cost is None else f"{self.cost} "
        size = f"{self.own - self.entry.start:+}"
        bought = f"{self.entry.name} {size}m" if "movement" in self.entry.types else f"{size} {self.entry.name}"
        return cost + bought + self.rest

    def values(self) -> dict[str, int]:
        values = {self.entry.key: self.rolled_on}
        if self.perception and self.entry.key == "int":
            values["per"] = self.perception - characteristic_roll(self.rolled_on).target
        return values


class Names(NamedTuple):
    entries: dict[str, Entry]
    pattern: str
    words: set[str]  # to pass over most lines quickly
    row: re.Pattern[str]
    before_name: re.Pattern[str]
    before_value: re.Pattern[str]
    before_row: re.Pattern[str]  # where two tables stand side by side


@remembered
def names_in(catalogue: Catalogue) -> Names:
    """Of every kind of sheet, since which kind a text is about follows from them."""
    own, every = catalogue.characteristics, [*map(catalogue.of_kind, sheet_kinds()), catalogue]
    entries = {
        name.lower(): entry for each in every for entry in each.characteristics.values() for name in spellings(entry)
    }
    entries |= {short: own[long] for short, long in _SHORT.items() if long in own}
    name = f"(?:{'|'.join(map(re.escape, sorted(entries, key=len, reverse=True)))})"
    parted = r"\s?[,;•·]\s?|\s/\s"
    next_value = rf"(?<=[\w)\]-])\s(?={_FIGURE}\s{name}\b)"
    return Names(
        entries,
        name,
        set(re.findall(r"\w+", " ".join(entries))),
        re.compile(rf"((?:{_CELL}\s){{0,3}})({name})\b:?((?:\s{_CELL}(?=[\s,;]|\.?$)){{0,6}})(.*)", re.I),
        re.compile(rf"(?:{parted})(?!\s?\d\d?(?:[,;]|$))|(?<=[\dm)-])\s(?={name}:?\s-?\d)", re.I),
        re.compile(rf"{parted}|{next_value}", re.I),
        re.compile(rf"{next_value}(?=\S+\s{name}\s-?\d)", re.I),
    )


def is_worked_out(text: str) -> bool:
    """Whether it has only figures, and the words that the books put beside a Characteristic."""
    return all(word in _WORKED_OUT or not word.isalpha() for word in key(text))


def stated_on(
    text: str, catalogue: Catalogue, columns: Columns, *, headed: bool
) -> tuple[list[tuple[str, Stated]], str]:
    """The Characteristics that open a line, each with its text; and the rest of the line.

    `headed` is whether it stands under Characteristics, where one with modifiers is the character's own too.
    """
    text = re.sub(r"(?<=[\dm-]) / (?=\d+(?:m|-|\s|$))", "/", text)
    found, rest = _several(text, catalogue, columns)
    # `PRE -2` takes 2 away, unless it stands among whole values.
    if len(found) > 1 and (any if headed else all)(each.rolled_on >= 0 for _, each in found):
        return found, rest
    stated = _stated(text, catalogue, columns)
    if stated and (columns.has_values or (stated.rolled_on >= 0 and (headed or not stated.rest))):
        return [(text, stated)], ""
    return [], text


def _several(text: str, catalogue: Catalogue, columns: Columns) -> tuple[list[tuple[str, Stated]], str]:
    names = names_in(catalogue)
    between = names.before_name if text[0].isalpha() else names.before_value
    if columns.has_values and not text[0].isalpha():
        between = names.before_row
    found: dict[str, tuple[str, Stated]] = {}
    start = 0
    for gap in [*between.finditer(masked(text)), None]:
        source = text[start : gap.start() if gap else None]
        stated = _stated(source, catalogue, columns)
        if not stated or stated.rest or stated.entry.key in found:
            break
        if "lift" in source.lower() and not columns.has_values:  # `20 STR 10 Lift 400 kg; 4 END`
            break
        found[stated.entry.key] = (source, stated)
        start = gap.end() if gap else len(text)
    return list(found.values()), text[start:]


def _stated(text: str, catalogue: Catalogue, columns: Columns) -> Stated | None:
    names = names_in(catalogue)
    row = names.row.fullmatch(text)
    if not row or row[4][:1] not in " \t,;.":
        return None
    entry, before, after, rest = names.entries[row[2].lower()], row[1].split(), row[3].split(), row[4]
    bought, perception = _BOUGHT.search(rest), _PER.search(rest)
    rest = _BOUGHT.sub("", rest).rstrip(" .,;")
    if columns.has_values:
        cells, rest = _by_heading(before, after, rest, columns)
    else:
        cells = _by_sense(entry, before, after, is_bare=not (rest or bought))
    value = re.fullmatch(r"(-?\d+)(?:\.0)?(?:\+(\d+))?m?(?:/(.+))?", cells.get("value", ""), re.I)
    if not value or ("m" in value[0].lower() and "movement" not in entry.types):
        return None
    cost = int(cells["cost"]) if re.fullmatch(r"-?\d+", cells.get("cost", "")) else None
    resistant = not columns.has_values and _RESISTANT.fullmatch(rest)
    is_notes = resistant or (not _MODIFIED.search(rest) and (columns.has_values or _NOTES.match(rest)))
    return Stated(
        entry,
        own=int(bought[1] if bought and bought[1] else value[1]),
        rolled_on=int(value[1]) + int(value[2] or 0),
        cost=cost,
        rest="" if is_notes else " " * rest[:1].isalpha() + rest.replace("  ", " "),
        notes=rest.strip(" \t,;") if resistant or (is_notes and not is_worked_out(rest)) else "",
        perception=int(perception[1]) if perception else None,
        second=value[3] or "",
        without_powers=bool(bought or value[2] or value[3] or cost is not None),
    )


def _by_heading(before: list[str], after: list[str], rest: str, columns: Columns) -> tuple[dict[str, str], str]:
    """Each cell by its kind of column, and the notes. An empty cell leaves no trace."""
    leading, following = columns.sides
    cells = dict(zip(leading if len(leading) == len(before) else set(leading) & {"value"}, before, strict=False))
    for kind in following:
        if kind == "notes":
            break
        while kind != "roll" and after and re.fullmatch(_ROLL, after[0]):
            after = after[1:]
        if after and (kind != "roll" or not re.fullmatch(_FIGURE, after[0])):
            cells.setdefault(kind, after[0])
            after = after[1:]
    if following[-1:] == ("cost",) and "notes" in following:
        last = re.search(r"(?<!,)\s(-?\d{1,5})$", " ".join(["", *after]) + rest)
        if last:
            cells["cost"], rest = last[1], rest.removesuffix(last[1])
    return cells, rest


def _by_sense(entry: Entry, before: list[str], after: list[str], *, is_bare: bool) -> dict[str, str]:
    """The books put the value before the name and the cost after it; a list of abilities has the cost first."""
    lead, *more = before or [""]
    figures = [cell for cell in after if re.fullmatch(_FIGURE, cell)]
    if more:
        return {}
    if not lead or not figures:
        return {"value": lead or (figures[0] if figures else "")}
    following = figures[0]
    if not re.fullmatch(r"-?\d+", lead):
        return {"value": lead, "cost": following}
    if following.lstrip("-").isdigit() and _misfit(entry, lead, following) <= _misfit(entry, following, lead):
        return {"value": lead, "cost": following}
    if is_bare and not _misfit(entry, str(_first(following) + entry.start), lead):
        return {}  # `10 Leaping 20m` is 20m more
    return {"value": following, "cost": lead}


def _first(cell: str) -> int:
    return int(re.split(r"[.+mM/]", cell)[0])


def _misfit(entry: Entry, value: str, cost: str) -> float:
    return abs(float((_first(value) - entry.start) * entry.per_level / entry.level_size) - _first(cost))
