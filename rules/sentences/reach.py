"""How far a Power reaches, and whom it covers."""

from dataclasses import dataclass
from typing import get_args

from rules.catalogue.effects.actions import NakedAdvantageEffect, Range
from rules.catalogue.effects.figures import MegascaleEffect
from rules.costs.pricing import Priced
from rules.effects.attacks.attack import Area, Attack
from rules.effects.attacks.bought import farthest_of
from rules.effects.attacks.changes import changes_of
from rules.effects.attacks.reach import maximum_range
from rules.effects.placed import effects_of
from rules.effects.powers.power import Power

_PLACES = {
    "radius": "within {}m of a spot",
    "cone": "in a cone {}m long",
    "line": "along a line {}m long",
    "surface": "touching a {}m surface",
    "any": "in {} joined 2m areas",
}
_SHAPES = {"any": "{} 2m areas", "radius": "{}m radius", "cone": "{}m cone", "line": "{}m line"}


@dataclass(frozen=True)
class Reach:
    range: Range | None  # None: it is for its user alone
    metres: int  # 0 where no figure is known
    area: Area | None

    @property
    def place(self) -> str:
        return _PLACES[self.area.shape].format(self.area.metres) if self.area else ""

    @property
    def whom(self) -> str:
        if self.area is None:
            return "one target"
        if self.area.accurate:
            return f"one target {self.place}"
        return f"{'anyone you choose' if self.area.targeting == 'selective' else 'everyone'} {self.place}"

    @property
    def area_text(self) -> str:
        return _SHAPES.get(self.area.shape, "{}m surface").format(self.area.metres) if self.area else ""

    @property
    def range_text(self) -> str:
        return self._texts()[0]

    @property
    def sentence(self) -> str:
        return self._texts()[1]

    def _texts(self) -> tuple[str, str]:
        match self.range:
            case None:
                return "Self", ""
            case "none":
                return ("None", "It starts where you stand.") if self.area else ("Touch", "You must be within reach.")
            case "sight":
                return "Sight", "Reaches as far as you can see."
            case "thrown":
                return "Thrown", "Reaches as far as you can throw it."
            case "special":
                return "Special", ""
            case "limited":  # how much less is for the GM to say
                return "Limited", "Reaches less far than usual."
        if self.metres:
            return f"{self.metres:,}m", f"Reaches {self.metres:,}m."
        return "Ranged", "Works at a distance."


def reach_of(item: Priced, power: Power, attack: Attack | None) -> Reach:
    if attack:
        return Reach(attack.range, maximum_range(attack, attack.strength), attack.area)
    effects = effects_of(item)
    changes = changes_of(effects)
    own = next((each for each in get_args(Range) if each == item.entry.range), None)
    for_others = power.only_on != "self" or (power.does != "adjust" and item.entry.target not in ("", "self"))
    if item.entry.effect(NakedAdvantageEffect) or not (for_others or changes.range or changes.area):
        return Reach(None, 0, None)
    metres = 0 if effects.first(MegascaleEffect) else farthest_of(item)
    return Reach(changes.range or own or "none", metres, changes.area)
