"""The lines that only head a section and its columns, or state a total."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.build import Section
from rules.formats.write_up.entry.figures import COST, END
from rules.formats.write_up.page.layouts import meanings, word_list
from rules.wording.words import key

OWN_TITLE = re.compile(r"(?P<name>.*?) ?\((?:(?P<kind>an? \w+), )?(?P<spent>-?\d{1,9}) of -?\d{1,9} points\):?", re.I)

_SECTIONS: dict[str, Section] = meanings("sections")
_KINDS: dict[str, str] = meanings("columns")
_COLUMN_WORDS = word_list("column_heading")
_HEADING_WORDS = {*_SECTIONS, *_COLUMN_WORDS, *word_list("heading")}
_TOTAL_WORDS = {*_SECTIONS, *word_list("total")}

_WORDS = r"[a-z][a-z &/,]{0,60}"
_FIGURE_LAST = re.compile(rf"({_WORDS}?)\s?[:=]?\s?(-?\d{{1,6}})(?: (?:points|pts))?(?:[,;]?\s|$)", re.I)
_FIGURE_FIRST = re.compile(rf"(-?\d{{1,6}})\+?\s({_WORDS}?)(?: \(\d{{1,4}}\))?:?", re.I)
_IN_BRACKETS = re.compile(rf"({_WORDS}) \((?!-0)(-?\d{{1,6}})(?: points| pts)?\):?", re.I)
_COST = r"-?\d{1,4}[fvum]?"
_END = r"(?:\d{1,3}|\[[^\[\]]{1,20}\]|-+|var\.?)"
_CELLS = {"cost": _COST, "end": _END}


@dataclass(frozen=True)
class Columns:
    headings: tuple[str, ...] = ()

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        """Empty for one that is not known."""
        return tuple(_KINDS.get("".join(key(heading)[:1]), "") for heading in self.headings)

    @cached_property
    def sides(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The kinds of column before the name, and those after it."""
        if "name" not in self.kinds:
            return (), ()
        at = self.kinds.index("name")
        return self.kinds[:at], self.kinds[at + 1 :]

    @cached_property
    def has_values(self) -> bool:
        """Whether it is a table of Characteristics. A table of Complications has their cost under `Value`."""
        return "value" in self.kinds and any(each.lower().startswith(("char", "stat")) for each in self.headings)

    @cached_property
    def has_cost_last(self) -> bool:
        return "cost" in self.sides[1]

    def last_figures(self, text: str) -> str:
        """The end of the text, if it has the shape of the columns after the name. END needs only a cost in front."""
        cells = "".join(rf"\s{_CELLS[kind]}" for kind in self.sides[1] if kind in _CELLS)
        found = re.search(f"{cells}$", text) if cells else None
        if not found and not self.has_cost_last and (self.headings or COST.match(text)):
            found = END.search(text)
        return found[0] if found else ""

    def without_end(self) -> "Columns":
        """Under a lesser heading, such as `Skills`, the Cost column goes on and a last END column may not."""
        if not set(self.kinds) <= {"cost", "end", "name"}:
            return Columns()
        if "end" in self.sides[0]:
            return self
        return Columns(tuple(each for each in self.headings if key(each) != ("end",)))

    def in_usual_order(self, text: str) -> str:
        """The entry with its cost in front, and its END last or left out."""
        before, after = ([kind for kind in side if kind in ("cost", "end")] for side in self.sides)
        if "cost" in after:
            following = rf"(?:\s{_END})?" if after[-1] == "end" else ""
            if not (cost := re.search(rf"\s({_COST}){following}$", text)):
                return text
            rest = re.sub(rf"^{_END}\s", "", text[: cost.start()]) if before else text[: cost.start()]
            return f"{cost[1]} {rest}"
        if before == ["cost", "end"]:
            return re.sub(rf"^({_COST}\s){_END}\s", r"\1", text)
        if before == ["end", "cost"]:
            return re.sub(rf"^{_END}\s(?={_COST}\s)", "", text)
        if before == ["end"]:
            return re.sub(rf"^{_END}\s", "", text)
        if after:
            return re.sub(r" (?=\d{1,3}$)", "\t", re.sub(r"\s-+$", "", text))
        return text


@dataclass(frozen=True)
class Total:
    label: str
    points: int

    @cached_property
    def of(self) -> Literal["cost", "experience", "budget"]:
        words = set(key(self.label))
        if words & {"experience", "xp", "earned"}:
            return "budget" if words & {"required", "unspent", "spent"} else "experience"
        if words & {"base", "available", "spent", "unspent", "matching"} and words != {"total", "base", "cost"}:
            return "budget"
        return "cost"

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        return sections_in(self.label)

    @property
    def is_whole(self) -> bool:
        return self.of == "cost" and not self.sections


def sections_in(text: str) -> tuple[Section, ...]:
    if {*key("Abilities Equipment")} <= {*key(text)}:  # a vehicle's or a base's, which pays points for both
        return ("powers", "skills")
    return tuple(dict.fromkeys(_SECTIONS[word] for word in key(text) if word in _SECTIONS))


def is_heading(text: str) -> bool:
    """Whether it has only the words that head a section or its columns. `Power` alone is a Skill."""
    words = key(re.sub(r"(?i)^\d{1,3}\+ (?=Disad|Complic)", "", text))
    return bool(words) and _HEADING_WORDS.issuperset(words) and text.lower() not in ("power", "end") and "(" not in text


def heads_columns(text: str) -> bool:
    return (is_heading(text) and _COLUMN_WORDS.issuperset(key(text))) or text.lower() == "end"


def heading_totals(text: str) -> tuple[Total, ...]:
    """That of a heading such as `Skills (12)`."""
    found = _IN_BRACKETS.fullmatch(text)
    return (Total(found[1], int(found[2])),) if found and is_heading(found[1]) and sections_in(found[1]) else ()


def totals_in(text: str) -> tuple[Total, ...]:
    """Empty unless the text is nothing but totals: `Total Cost: 87`, `8 Total Cost of Template Abilities`."""
    if first := _FIGURE_FIRST.fullmatch(text):
        words = set(key(first[2]))
        is_total = words <= _TOTAL_WORDS and words & {"total", "matching", "experience", "base"}
        return (Total(first[2], int(first[1])),) if is_total else ()
    found, start = [], 0
    while start < len(text):
        last = _FIGURE_LAST.match(text, start)
        words = set(key(last[1])) if last else set()
        counts = words & {"total", "subtotal", "cost", "point", "experience", "xp", "matching", "spent", "unspent"}
        if not last or not words <= _TOTAL_WORDS or not (counts or (":" in last[0] and is_heading(last[1]))):
            return ()
        found.append(Total(last[1], int(last[2])))
        start = last.end()
    return tuple(found)
