"""The roll that a Power or a pool requires, from the character's own figures."""

from collections.abc import Sequence
from dataclasses import replace

from rules.build import Modifier
from rules.catalogue.effects.actions import RequiredRollEffect
from rules.catalogue.effects.using import RollTermsEffect
from rules.costs.declared import modifier_effects
from rules.costs.pricing import Priced, every
from rules.effects.characteristics import Values
from rules.effects.combat.casting import CastingRolls
from rules.effects.placed import placed
from rules.effects.powers.declared import within
from rules.effects.powers.power import RequiredRoll
from rules.effects.rolls import characteristic_roll
from rules.effects.standing_bonuses import standing_bonuses

_PLAIN_ROLL = 11
_UNPICKED = RequiredRoll(name="a Skill that is not picked", target=_PLAIN_ROLL)
_SPOT_DCV = 3
_POOL_POINTS_PER_PENALTY = 10


class RequiredRolls:
    def __init__(self, priced: Sequence[Priced], values: Values) -> None:
        self._values, self._perception = values.most, values.perception
        self._casting = CastingRolls(priced, values.had(values.most), standing_bonuses(list(placed(priced))))

    def _skill(self, item: Priced, modifier: Modifier) -> RequiredRoll:
        if roll := self._casting.skill_rolled(item, modifier):
            return RequiredRoll(name=roll.name, target=roll.target, follows=roll.on, at=self._values.get(roll.on, 0))
        if not modifier.applies_to:
            return _UNPICKED
        return RequiredRoll(name=" or ".join(modifier.applies_to.subjects) or "the Skill picked for it", target=None)

    def _characteristic(self, key: str, name: str, bonus: int = 0) -> RequiredRoll:
        if key not in self._values:
            return RequiredRoll(name="a Characteristic that is not picked", target=_PLAIN_ROLL)
        value = self._values[key]
        target = characteristic_roll(value).target + bonus
        return RequiredRoll(name=name, kind="characteristic", target=target, follows=key, at=value)

    def _rolled_on(self, item: Priced, modifier: Modifier, effect: RequiredRollEffect) -> RequiredRoll:
        match effect.on:
            case "skill":
                return self._skill(item, modifier)
            case "characteristic":
                return self._characteristic(modifier.rolled_on, modifier.rolled_on.upper())
            case "perception":
                return self._characteristic("int", "Perception", self._perception)
            case "attack":
                ocv = self._values["ocv"]
                return RequiredRoll(name="OCV", target=_PLAIN_ROLL + ocv - _SPOT_DCV, follows="ocv", at=ocv)
        return RequiredRoll(name="", target=effect.target)

    def of_power(self, item: Priced) -> RequiredRoll | None:
        for valued, effect in modifier_effects(item, RequiredRollEffect):
            terms = within(valued, RollTermsEffect)
            return replace(
                self._rolled_on(item, valued.modifier, effect),
                points_per_penalty=0 if effect.on == "fixed" else effect.points_per_penalty,
                every_phase=any(each.every_phase for each in terms),
                on_failure=next((each.on_failure for each in terms if each.on_failure), ""),
            )
        return None

    def of_pool(self, pool: Priced) -> RequiredRoll:
        """With the Skill picked for it, or else the one that its spells roll."""
        if pool.ability.applies_to:
            roll = self._skill(pool, Modifier(key="", applies_to=pool.ability.applies_to))
        else:
            rolled = ((slot, *each) for slot in every([pool]) for each in modifier_effects(slot, RequiredRollEffect))
            skills = (self._skill(slot, valued.modifier) for slot, valued, effect in rolled if effect.on == "skill")
            roll = next(skills, _UNPICKED)
        return replace(roll, points_per_penalty=_POOL_POINTS_PER_PENALTY)
