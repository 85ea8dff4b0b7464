"""The rolls and the working that every row has."""

from rules.core.numbers import plain
from rules.core.quantity import Quantity, RollUnit
from rules.costs.pricing import Priced
from rules.costs.working import Step
from rules.effects.rolls import Roll
from rules.sheet.shapes import RollStep
from rules.wording import modifier_text


def rolls_of(first: Roll | None, second: Roll | None, kind: RollUnit) -> Quantity | None:
    return Quantity(first.target, second.target, kind) if first and second else None


def roll_steps(first: Roll | None, second: Roll | None) -> list[Step]:
    if not first or not second:
        return []
    steps: list[Step] = [RollStep("Roll", first.working)]
    return steps if first.target == second.target else [*steps, RollStep("Roll with Powers", second.working)]


def cost_steps(item: Priced) -> list[Step]:
    """The steps of the cost, after those of any modifier whose value took some arithmetic."""
    worked = [each for each in item.modifiers if each.working != plain(each.value)]
    system = [Step("Magic system", item.magic.name)] if item.magic else []
    return [*system, *(Step(modifier_text(each), each.working) for each in worked), *item.working]
