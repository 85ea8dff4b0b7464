"""Being bound."""

from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

from rules.catalogue.effects.lasting import EntangleStruck
from rules.effects.attacks.damage import Damage
from rules.effects.powers.on_hit import EntangleTerms
from rules.play.fighter import Fighter
from rules.play.lasting.effect import Handicap, LastingEffect


@dataclass(frozen=True, kw_only=True)
class Entangle(LastingEffect):
    body: int
    pd: int = 0
    ed: int = 0
    struck: EntangleStruck = "first"
    against_ego: bool = False

    numbers: ClassVar[dict[str, str]] = {"body": "BODY"}

    @property
    def label(self) -> str:
        return "Entangled"

    def detail(self, bearer: Fighter) -> str:
        return f"{self.body} BODY, {self.pd} PD, {self.ed} ED"

    def handicap(self, figures: Fighter, *, ranged: bool, foe: str) -> Handicap:
        return Handicap(ocv="half", dcv="zero")

    def joined(self, other: Self) -> Self:
        body = max(self.body, other.body) + 1
        return replace(self, body=body, pd=max(self.pd, other.pd), ed=max(self.ed, other.ed))


def entangle_of(terms: EntangleTerms, dice: int, body: int) -> Entangle:
    """`body` is the BODY rolled on those dice."""
    return Entangle(
        body=1 if terms.one_body else body,
        pd=0 if terms.no_defense else max(0, dice + terms.pd),
        ed=0 if terms.no_defense else max(0, dice + terms.ed),
        struck=terms.struck,
        against_ego=terms.against_ego,
    )


class Struck(NamedTuple):
    left: Entangle | None
    through: int  # BODY past its defense
    stopped: int  # by its defense and its BODY together


def struck(entangle: Entangle, damage: Damage, body: int) -> Struck:
    defense = entangle.ed if damage.defense == "ed" else entangle.pd
    if damage.armor_piercing:
        defense -= defense // 2
    through = max(0, body - defense)
    left = replace(entangle, body=entangle.body - through) if through < entangle.body else None
    return Struck(left, through, defense + entangle.body)
