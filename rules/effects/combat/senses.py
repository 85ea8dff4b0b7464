"""The Perception Roll, and each sense that is sharper than it or beyond the usual five."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rules.catalogue import option_of
from rules.catalogue.effects.figures import PerceptionEffect, SenseEffect, SenseGroupEffect
from rules.core.quantity import Quantity
from rules.costs.declared import adder_effects, own_effect
from rules.effects.bonuses import Bonus, sum_of, together
from rules.effects.characteristics import Values
from rules.effects.combat.figure import Figure
from rules.effects.rolls import Roll, characteristic_roll, roll_of
from rules.effects.sources import Source


@dataclass
class _Sharpened:
    """A sense or a Sense Group that has Enhanced Perception."""

    name: str
    group: SenseGroupEffect | None
    bonuses: list[Bonus] = field(default_factory=list)


def _figure(key: str, name: str, rolls: list[Roll]) -> Figure:
    return Figure(key, name, Quantity(rolls[0].target, rolls[-1].target, "characteristic"), rolls[-1].working)


def _rolls(values: Values) -> list[Roll]:
    name = "an ordinary crew's INT" if "int" in values.lacking else "INT"
    plain = (characteristic_roll(each["int"], name) for each in (values.always, values.most))
    return [roll.plus(values.perception, "Enhanced Perception") for roll in plain]


def perception(values: Values) -> Figure:
    """With no amount for what has no INT."""
    if "int" in values.lacking:
        return Figure("perception", "Perception", None)
    return _figure("perception", "Perception", _rolls(values))


def _sharpened(sources: Sequence[Source]) -> dict[str, _Sharpened]:
    """By the option's key, which for a sense that is bought is its entry's key too."""
    found: dict[str, _Sharpened] = {}
    for source in sources:
        ability, effect = source.item.ability, own_effect(source.item, PerceptionEffect)
        if effect and not effect.every_sense:
            option = option_of(source.item.entry, ability)
            name = ability.option_text or (option.name if option else source.name)
            key = option.key if option else ability.option_text or source.id
            sense = found.setdefault(key, _Sharpened(name, own_effect(source.item, SenseGroupEffect)))
            sense.bonuses.append(Bonus("perception", ability.levels, source))
    return found


def senses(sources: Sequence[Source], values: Values) -> Iterator[Figure]:
    sharpened = _sharpened(sources)
    groups = {each.group.group: each.bonuses for each in sharpened.values() if each.group and each.group.whole}
    known: dict[tuple[str, str], int] = {}

    def extra(key: str, group: str) -> int:
        """Beyond the bonus to every sense, with which it may share a framework."""
        if (key, group) not in known:
            own = sharpened[key].bonuses if key in sharpened else []
            on = together([*values.offered("perception"), *own, *groups.get(group, [])])
            known[key, group] = sum_of(on) - values.perception
        return known[key, group]

    owned = [source for source in sources if own_effect(source.item, SenseEffect)]
    bought = {source.item.entry.key for source in owned}
    for key, sense in sharpened.items():
        if key not in bought:
            bonus = extra(key, sense.group.group if sense.group and not sense.group.whole else "")
            yield _figure("sense", sense.name, [roll.plus(bonus, f"for {sense.name}") for roll in _rolls(values)])
    for source in owned:
        ability, entry = source.item.ability, source.item.entry
        rolls = [roll_of(entry, ability, each | {"per": values.perception}) for each in (values.always, values.most)]
        bonus = extra(entry.key, ability.sense_group or entry.sense_group)
        if not entry.roll:
            bonus += sum(adder.levels for _, adder, _ in adder_effects(source.item, PerceptionEffect))
        found = [roll for roll in rolls if roll] or _rolls(values)
        name = ability.name or f"{source.name} {ability.subject}".strip()
        yield _figure("sense", name, [roll.plus(bonus, "for this sense") for roll in found])
