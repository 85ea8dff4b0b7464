"""The Sheet's rows for Characteristics."""

from collections.abc import Iterable

from rules.campaign import CampaignRules
from rules.campaign.campaign_rules import extra_key
from rules.campaign.extra_characteristics import extra_characteristic
from rules.catalogue.effects.figures import MovementEffect
from rules.core.memo import remembered
from rules.core.numbers import signed
from rules.core.quantity import Quantity
from rules.costs.pricing import Priced
from rules.costs.working import Step
from rules.effects.bonuses import sum_of
from rules.effects.characteristics import Bonus, Values
from rules.effects.combat import Combat
from rules.effects.combat.figure import bonus_text
from rules.effects.rolls import characteristic_roll
from rules.sheet.shapes import CharacteristicRow
from rules.sheet.steps import cost_steps, roll_steps, rolls_of
from rules.wording import write_up


def characteristic_rows(
    own: Iterable[Priced], bought: dict[str, int], values: Values, combat: Combat, rules: CampaignRules
) -> tuple[CharacteristicRow, ...]:
    """An automaton that takes no STUN has no row for it, unless it still pays for some."""
    shown = (item for item in own if item.entry.key != "stun" or "stun" in combat.full or item.ability.levels)
    return tuple(_characteristic_row(item, bought, values, rules) for item in shown)


def _start_bonuses(key: str, bought: dict[str, int], rules: CampaignRules) -> tuple[tuple[int, str], ...]:
    """What other Characteristics add to this one's start, each with its giver in words."""
    catalogue = rules.ruleset
    return tuple(
        (per_level[key] * bought[giver], f"{catalogue.characteristics[giver].name} {bought[giver]}")
        for giver, per_level in catalogue.start_bonuses.items()
        if key in per_level and bought[giver]
    )


def _characteristic_row(
    item: Priced, bought: dict[str, int], values: Values, rules: CampaignRules
) -> CharacteristicRow:
    entry, ability = item.entry, item.ability
    extra = extra_characteristic(ability, rules)
    start = extra.start if extra else bought.get(entry.key, ability.levels) - ability.levels
    own = start + ability.levels
    if entry.custom:
        to = extra_key(ability.label)
        figures = (start, own + sum_of(values.stacked(to, always=True)), own + sum_of(values.stacked(to)))
        return _characteristic(item, figures, values.stacked(to), bool(extra and extra.has_roll), ())
    if entry.key in values.lacking:
        return _characteristic(item, (start, own, own), [], False, ())
    figures = (start, values.always.get(entry.key, own), values.most.get(entry.key, own))
    return _characteristic(
        item, figures, values.stacked(entry.key), entry.has_roll, _start_bonuses(entry.key, bought, rules)
    )


@remembered
def _characteristic(
    item: Priced,
    figures: tuple[int, int, int],
    bonuses: list[Bonus],
    rolled: bool,
    start_bonuses: tuple[tuple[int, str], ...],
) -> CharacteristicRow:
    entry, ability = item.entry, item.ability
    start, first, second = figures
    own = start + ability.levels
    name = item.label if entry.custom and item.label else entry.name
    rolls = [characteristic_roll(value, name) if rolled else None for value in (first, second)]
    begun = [f"{start - sum(amount for amount, _ in start_bonuses)} to start"]
    begun += (f"{signed(amount)} for {giver}" for amount, giver in start_bonuses)
    added = map(bonus_text, bonuses)
    return CharacteristicRow(
        id=ability.id,
        key=entry.key,
        name=name,
        own=own,
        value=Quantity(first, second, "metres" if entry.effect(MovementEffect) else "points"),
        raised=(first, second) != (own, own),
        roll=rolls[0].target if rolls[0] else None,
        rolls=rolls_of(rolls[0], rolls[1], "characteristic"),
        start=start,
        cost=item.paid,
        text=write_up(item) if ability.adders or ability.modifiers else "",
        working=(
            Step("Value", ", ".join([*begun, f"{signed(ability.levels)} bought", *added])),
            *cost_steps(item),
            *roll_steps(*rolls),
        ),
    )
