"""The figures a fight needs, from the Characteristics and what adds to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.catalogue import option_of
from rules.catalogue.effects.figures import AutomatonEffect, InitiativeEffect
from rules.catalogue.sheet_kinds import SheetKind
from rules.catalogue.tables import tables
from rules.core.memo import WhenRead
from rules.core.quantity import Quantity
from rules.core.rounding import round_benefit
from rules.costs.declared import own_effect
from rules.costs.pricing import Priced
from rules.effects.bonuses import Bonus, sum_of, together
from rules.effects.characteristics import Values
from rules.effects.combat.defenses import Defense, Defenses, Location, Protection
from rules.effects.combat.figure import Figure, added_up
from rules.effects.combat.movement import movement
from rules.effects.combat.senses import perception, senses
from rules.effects.combat.size import size_figures
from rules.effects.combat.strength import feats
from rules.effects.sources import Source
from rules.wording.quantities import both

__all__ = ["Combat", "Defense", "Figure", "Location", "Protection", "combat_of", "phases"]


@dataclass(frozen=True, kw_only=True)
class Combat:
    phases: tuple[int, ...]
    phases_with_powers: tuple[int, ...]  # the same, unless a Power adds SPD only when it is used
    values: tuple[Figure, ...]  # OCV, DCV, OMCV and DMCV
    defenses: tuple[Figure, ...]
    movement: WhenRead[tuple[Figure, ...]] = WhenRead()
    perception: Figure
    feats: tuple[Figure, ...]  # initiative, STR damage, lift, END for STR, Presence Attack
    senses: WhenRead[tuple[Figure, ...]] = WhenRead()
    size: tuple[Figure, ...]  # length, mass and the like, where the sheet has a Size
    # The rest are plain numbers for play, each at its best.
    full: dict[str, int]  # those that it has of STUN, END and BODY, when unhurt and rested, by key
    stats: dict[str, int]  # DEX, CON, REC and the Combat Values, by key
    takes_stun: bool
    can_be_stunned: bool
    has_hit_locations: bool
    initiative: int
    protection: Protection
    locations: WhenRead[tuple[Location, ...]] = WhenRead()


def phases(spd: int) -> tuple[int, ...]:
    return tables().speed_chart[max(0, min(12, spd))].segments


def _initiative(key: str, name: str, values: Values, narrower: Sequence[Bonus] = ()) -> Figure:
    """Lightning Reflexes counts at all times."""
    reflexes = [*values.offered("initiative"), *narrower]
    first, second = (together([*values.offered("dex", always=always), *reflexes]) for always in (True, False))
    own = values.own["dex"]
    return Figure(key, name, Quantity(own + sum_of(first), own + sum_of(second)), f"DEX {added_up(own, second)}")


def _narrower_initiatives(sources: Sequence[Source], values: Values) -> Iterator[Figure]:
    for source in sources:
        ability, effect = source.item.ability, own_effect(source.item, InitiativeEffect)
        if effect and not effect.every_action:
            option = option_of(source.item.entry, ability)
            actions = ability.option_text or (option.name if option else source.name)
            bonus = Bonus("initiative", ability.levels, source)
            yield _initiative("narrower_initiative", f"Initiative with {actions}", values, [bonus])


def _feats(kind: SheetKind, sources: Sequence[Source], values: Values) -> Iterator[Figure]:
    if "dex" not in values.lacking:
        yield _initiative("initiative", "Initiative", values)
        yield from _narrower_initiatives(sources, values)
    yield from feats(sources, values)
    if each := kind.int_per_program:
        first, second = values.always["int"], values.most["int"]
        at_once = Quantity(round_benefit(Fraction(max(0, first), each)), round_benefit(Fraction(max(0, second), each)))
        yield Figure("programs", "Programs at once", at_once, f"INT {both(first, second)} ÷ {each}")


def combat_of(priced: tuple[Priced, ...], sources: Sequence[Source], values: Values) -> Combat:
    """`sources` are the abilities that count, and `values` was made from them."""
    kind, defenses, had = priced[0].catalogue.kind, Defenses(sources, values), values.had(values.most)
    automaton = [effect for source in sources if (effect := own_effect(source.item, AutomatonEffect))]
    own = {item.entry.key: item.entry for item in priced if item.ability.section == "characteristics"}
    takes_stun = "stun" in had and all(effect.takes_stun for effect in automaton)
    # A character keeps the STUN that it had before it bought Takes No STUN.
    tracked = ("stun", "end", "body") if takes_stun or kind.person else ("end", "body")
    located = kind.creature and all(effect.hit_locations for effect in automaton)
    return Combat(
        phases=phases(values.always["spd"]),
        phases_with_powers=phases(values.most["spd"]),
        values=tuple(
            Figure(key, key.upper(), values.quantity(key), added_up(values.own[key], values.stacked(key)))
            for key in ("ocv", "dcv", "omcv", "dmcv")
            if key in had
        ),
        defenses=tuple(defenses.figures()),
        movement=lambda: tuple(movement(kind, list(own.values()), sources, values)),
        perception=perception(values),
        feats=tuple(_feats(kind, sources, values)),
        senses=lambda: tuple(senses(sources, values)),
        size=tuple(size_figures(kind, values)),
        full={key: had[key] for key in tracked if key in had},
        stats={key: values.most[key] for key in ("dex", "con", "rec", "ocv", "dcv", "omcv", "dmcv")},
        takes_stun=takes_stun,
        can_be_stunned="con" in had and all(effect.can_be_stunned for effect in automaton),
        has_hit_locations=located,
        initiative=values.own["dex"] + sum_of(together([*values.offered("dex"), *values.offered("initiative")])),
        protection=defenses.protection(),
        locations=lambda: tuple(defenses.locations()) if located or kind.person else (),
    )
