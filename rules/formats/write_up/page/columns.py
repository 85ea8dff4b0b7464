"""The columns of a table, as its heading gives them."""

import re
from dataclasses import dataclass
from functools import cached_property

from rules.wording.words import key

_HEADED = {
    "cost": "Cost Points Pts CP",
    "end": "END",
    "value": "Val Value Score",
    "base": "Base",
    "most": "Total Max Maximum",
    "roll": "Roll",
    "name": "Name Char Characteristic Stat Ability Abilities Power Skill Perk Perquisite Talent Martial Maneuver Spell "
    "Complication Disadvantage Equipment Gear Item Weapon Armor",
    "text": "Write Writeup Build Effect Damage Game",
    "notes": "Notes Description",
    "active": "Active AP",
    "real": "Real RC",
    "price": "Price",
    "weight": "Weight Mass Wt kg",
    "quantity": "Quantity Qty",
}
_KINDS = {word: kind for kind, words in _HEADED.items() for word in key(words)}
_COST = r"-?\d{1,4}[fvum]?"
_END = r"(?:\d{1,3}|\[[^\[\]]{1,20}\]|-+|var\.?)"


def kind_of_column(heading: str) -> str:
    """Empty for one that is not known."""
    return next((_KINDS[word] for word in key(heading)[:1] if word in _KINDS), "")


@dataclass(frozen=True)
class Columns:
    headings: tuple[str, ...] = ()

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        return tuple(map(kind_of_column, self.headings))

    @cached_property
    def sides(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The kinds of column before the name, and those after it."""
        if "name" not in self.kinds:
            return (), ()
        at = self.kinds.index("name")
        return self.kinds[:at], self.kinds[at + 1 :]

    @property
    def has_values(self) -> bool:
        """Whether it is a table of Characteristics. A table of Complications has their cost under `Value`."""
        return "value" in self.kinds and any(each.lower().startswith(("char", "stat")) for each in self.headings)

    def without_end(self) -> "Columns":
        """Under a lesser heading, such as `Skills`, the Cost column goes on and the END column may not."""
        if self.has_values or not set(self.kinds) <= {"cost", "end", "name"}:
            return Columns()
        return (
            self if "end" in self.sides[0] else Columns(tuple(each for each in self.headings if key(each) != ("end",)))
        )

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
