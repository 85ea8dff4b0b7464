"""The Perception Roll, and each sense that is sharper than it or beyond the usual five."""

from collections.abc import Iterator

from rules.build import bought
from rules.catalogue import Catalogue, option_of
from rules.costs.pricing import Priced
from rules.effects.characteristics import Values
from rules.effects.combat.figure import Figure, both, named
from rules.effects.rolls import Roll, characteristic_roll, roll_of

_WITHOUT_A_GROUP = ("clairsentience", "combat-sense", "danger-sense")


def _figure(name: str, rolls: list[Roll]) -> Figure:
    return Figure(name, both(*(f"{roll.target}-" for roll in rolls)), rolls[-1].working)


def _rolls(values: Values, bonus: int) -> list[Roll]:
    both_ways = (values.first, values.second)
    return [characteristic_roll(each["int"], "INT").plus(bonus, "Enhanced Perception") for each in both_ways]


def perception(values: Values, bonus: int) -> Figure:
    return _figure("Perception", _rolls(values, bonus))


def senses(items: list[Priced], values: Values, bonus: int, catalogue: Catalogue) -> Iterator[Figure]:
    sharper: dict[str, int] = {}
    names: dict[str, str] = {}
    for item in items:
        ability = item.ability
        if ability.key == "enhanced-perception" and ability.option != "all-sense-groups":
            option = option_of(item.entry, ability)
            name = ability.option_text or (option.name if option else named(ability, catalogue))
            key = ability.option if option else name
            sharper[key], names[key] = sharper.get(key, 0) + ability.levels, name

    def group_bonus(group: str) -> int:
        return sharper.get(f"{group}-group", 0)

    owned = [item for item in items if item.entry.sense_group or item.entry.key in _WITHOUT_A_GROUP]
    bought_senses = {item.entry.key for item in owned}
    for key in [key for key in sharper if key not in bought_senses]:
        group = key.removeprefix("normal-").replace("smell", "smell-taste") if key != "normal-taste" else "smell-taste"
        extra = sharper[key] + (group_bonus(group) if key.startswith("normal-") else 0)
        yield _figure(names[key], [roll.plus(extra, f"for {names[key]}") for roll in _rolls(values, bonus)])
    for item in owned:
        ability, entry = item.ability, item.entry
        rolls = [roll_of(entry, ability, each | {"per": bonus}) for each in (values.first, values.second)]
        extra = sharper.get(entry.key, 0) + group_bonus(ability.sense_group or entry.sense_group)
        if not entry.roll:
            extra += sum(adder.levels for adder in bought(ability.adders) if adder.key == "enhanced-perception")
        found = [roll for roll in rolls if roll] or _rolls(values, bonus)
        name = ability.name or f"{named(ability, catalogue)} {ability.subject}".strip()
        yield _figure(name, [roll.plus(extra, "for this sense") for roll in found])
