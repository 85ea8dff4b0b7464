"""The figures a fight needs, from the Characteristics and what adds to them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.catalogue import Catalogue, option_of
from rules.catalogue.tables import tables
from rules.costs.pricing import Priced
from rules.effects.characteristics import Bonus, Values
from rules.effects.combat.charges import Charges, charges_of
from rules.effects.combat.defenses import Defense, Defenses, Location, Protection
from rules.effects.combat.figure import Figure, added_up, both, named
from rules.effects.combat.movement import Movement, movement
from rules.effects.combat.senses import perception, senses
from rules.effects.combat.strength import feats

__all__ = ["Combat", "Defense", "Figure", "Location", "Movement", "Protection", "combat_of", "phases"]


@dataclass(frozen=True, kw_only=True)
class Combat:
    phases: tuple[int, ...]
    phases_with_powers: tuple[int, ...]  # the same, unless a Power adds SPD only when it is used
    values: tuple[Figure, ...]  # OCV, DCV, OMCV and DMCV
    defenses: tuple[Figure, ...]
    movement: tuple[Movement, ...]
    other: tuple[Figure, ...]  # Perception, initiative, STR damage, lift, END for STR, Presence Attack
    senses: tuple[Figure, ...]
    # The rest are plain numbers for play, with every Power on.
    full: dict[str, int]  # STUN, END and BODY when unhurt and rested, by key
    stats: dict[str, int]  # DEX, CON, REC and the Combat Values, by key
    takes_stun: bool
    can_be_stunned: bool
    charges: dict[str, Charges]
    initiative: int
    protection: Protection
    locations: tuple[Location, ...]


def phases(spd: int) -> tuple[int, ...]:
    return tables().speed_chart[max(0, min(12, spd))].segments


def _in_play(priced: Iterable[Priced]) -> Iterator[Priced]:
    for item in priced:
        if item.ability.carried and not item.ability.packed:
            if item.ability.counts != "never":
                yield item
            yield from _in_play(item.members)


def _initiative(items: list[Priced], values: Values, catalogue: Catalogue) -> tuple[int, list[Figure]]:
    """DEX with Lightning Reflexes for all actions, then a line for each narrower kind."""
    reflexes = [item for item in items if item.entry.key == "lightning-reflexes"]
    general = [
        Bonus("dex", item.ability.levels, item.ability, always=True)
        for item in reflexes
        if item.ability.option in ("", "all-actions")
    ]
    first, second = (each["dex"] + sum(bonus.amount for bonus in general) for each in (values.first, values.second))
    working = f"DEX {added_up(values.own['dex'], [*values.stacked('dex'), *general], catalogue)}"
    figures = [Figure("Initiative", both(first, second), working)]
    for item in reflexes:
        ability, option = item.ability, option_of(item.entry, item.ability)
        if ability.option not in ("", "all-actions"):
            actions = ability.option_text or (option.name if option else named(ability, catalogue))
            working = f"{second} + {ability.levels} from {named(ability, catalogue)} = {second + ability.levels}"
            value = both(first + ability.levels, second + ability.levels)
            figures.append(Figure(f"Initiative with {actions}", value, working))
    return second, figures


def combat_of(priced: tuple[Priced, ...], values: Values, perception_bonus: int, catalogue: Catalogue) -> Combat:
    items = list(_in_play(priced))
    defenses = Defenses(items, values, catalogue)
    initiative, order = _initiative(items, values, catalogue)
    automaton = [item.ability.option for item in items if item.entry.key == "automaton"]
    return Combat(
        phases=phases(values.first["spd"]),
        phases_with_powers=phases(values.second["spd"]),
        values=tuple(
            Figure(
                key.upper(),
                both(values.first[key], values.second[key]),
                added_up(values.own[key], values.stacked(key), catalogue),
            )
            for key in ("ocv", "dcv", "omcv", "dmcv")
        ),
        defenses=tuple(defenses.figures()),
        movement=tuple(movement(items, values, catalogue)),
        other=(perception(values, perception_bonus), *order, *feats(items, values)),
        senses=tuple(senses(items, values, perception_bonus, catalogue)),
        full={key: values.second[key] for key in ("stun", "end", "body")},
        stats={key: values.second[key] for key in ("dex", "con", "rec", "ocv", "dcv", "omcv", "dmcv")},
        takes_stun=not any(option.startswith("takes-no-stun") for option in automaton),
        can_be_stunned="cannot-be-stunned" not in automaton,
        charges=charges_of(priced),
        initiative=initiative,
        protection=defenses.protection(),
        locations=tuple(defenses.locations()),
    )
