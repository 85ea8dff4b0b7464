"""What a house Talent or Perk can do. Each becomes an effect of the catalogue's, so nothing else knows of it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.catalogue.effects import Effect
from rules.catalogue.effects.actions import AddedDcEffect, AttackClass, CombatLevelsEffect, SkillBonusEffect
from rules.catalogue.effects.figures import CharacteristicEffect, DefenseEffect, DefenseSort
from rules.core.fields import Key, strict

MAX_AMOUNT = 100
MAX_SKILLS = 50

EffectKind = Literal["dc", "ocv", "levels", "skills", "perception", "initiative", "characteristic", "defense"]
DefenseChoice = Literal["pd-ed", "resistant", "resistant-pd", "resistant-ed", "mental", "power"]
_DEFENSES: dict[DefenseChoice, tuple[DefenseSort, ...]] = {
    "pd-ed": ("pd", "ed"),
    "resistant": ("pd", "ed"),
    "resistant-pd": ("pd",),
    "resistant-ed": ("ed",),
    "mental": ("mental",),
    "power": ("power",),
}
_RESISTANT = ("resistant", "resistant-pd", "resistant-ed")


@strict
@dataclass(frozen=True, kw_only=True)
class TalentEffect:
    kind: EffectKind
    amount: Annotated[int, Field(ge=1, le=MAX_AMOUNT)] = 1  # for each level
    attacks: AttackClass | None = None  # for `dc`, `ocv` and `levels`. None: those that the player picks
    skills: Annotated[tuple[Key, ...], Field(max_length=MAX_SKILLS)] = ()  # none: those that the player picks
    characteristic: Key = "str"
    defense: DefenseChoice = "pd-ed"

    def declared(self) -> Effect:
        within: tuple[AttackClass, ...] = (self.attacks,) if self.attacks else ()
        picked, amount = self.attacks is None, self.amount
        if self.kind == "dc":
            return AddedDcEffect(type="added-dc", within=("harmful", *within), picked=picked, per_level=amount)
        if self.kind in ("ocv", "levels"):
            return CombatLevelsEffect(
                type="combat-levels", within=within, picked=picked, per_level=amount, ocv_only=self.kind == "ocv"
            )
        if self.kind == "skills":
            return SkillBonusEffect(type="skill-bonus", skills=self.skills, per_level=amount)
        if self.kind == "defense":
            per_level = dict.fromkeys(_DEFENSES[self.defense], amount)
            return DefenseEffect(type="defense", per_level=per_level, resistant=self.defense in _RESISTANT)
        figure = self.characteristic if self.kind == "characteristic" else self.kind
        return CharacteristicEffect(type="characteristics", per_level={figure: amount})
