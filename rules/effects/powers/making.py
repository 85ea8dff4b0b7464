"""From what a character has bought to their Powers."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from rules.catalogue.effects.actions import AttackBonus, NakedAdvantageEffect, RequiredRollEffect, SkillLevelsEffect
from rules.catalogue.effects.figures import EndReserveEffect, FrameworkEffect, ReserveRecoveryEffect
from rules.catalogue.effects.lasting import RegenerationEffect
from rules.catalogue.effects.using import (
    ActionLength,
    ContinuingEffect,
    MaintainedEffect,
    PoolChangeEffect,
    TimeLimitEffect,
)
from rules.costs.declared import own_effect
from rules.costs.pricing import Priced
from rules.effects.attacks.bought import attacks_in
from rules.effects.characteristics import values_of
from rules.effects.equipment.gear import is_custom_power
from rules.effects.frameworks import room_in
from rules.effects.placed import Placed, effects_of, placed
from rules.effects.powers.adjuster import adjuster_of, not_against
from rules.effects.powers.calling import CalledSheet, Calling, calling_of
from rules.effects.powers.compound import compound_powers
from rules.effects.powers.damage_kinds import tidy_kinds
from rules.effects.powers.gains import changes_of
from rules.effects.powers.on_hit import damage_kinds_of, is_magic
from rules.effects.powers.power import LONGEST_TEXT, ConditionalDefense, Does, FigureChange, Pool, Power, Regeneration
from rules.effects.powers.rolls import RequiredRolls
from rules.effects.powers.terms import duration_of, is_always_on, takes_starting, with_terms
from rules.effects.sources import Source, owned
from rules.wording import title, write_up

_NOT_USED = (EndReserveEffect, ReserveRecoveryEffect)


def _is_naked(item: Priced) -> bool:
    return item.entry.effect(NakedAdvantageEffect) is not None


def _rolled_at_each_hit(place: Placed, source: Source) -> bool:
    """Armour with an Activation Roll, as against a ward that is cast."""
    item = place.item
    roll: RequiredRollEffect | None = effects_of(item).first(RequiredRollEffect)
    if roll is None or "defense" not in item.entry.types or takes_starting(item) or source.slot or is_magic(place):
        return False
    return roll.on == "fixed" or item.ability.section == "equipment"


def is_passive(place: Placed, source: Source, *, instant: bool) -> bool:
    item = place.item
    if item.ability.section == "characteristics":
        return True
    if instant or source.slot:
        return False
    if is_always_on(item) or _rolled_at_each_hit(place, source):
        return True
    if takes_starting(item) or is_magic(place) or effects_of(item).all(RequiredRollEffect):
        return False
    if item.entry.duration == "constant" and item.entry.kind == "power" and "adjustment" not in item.entry.types:
        return source.always
    return item.ability.counts != "never"


def _does(place: Placed, source: Source, changes: Sequence[FigureChange]) -> Does:
    item, adjuster = place.item, adjuster_of(place.item)
    if attacks_in(place):
        return "attack"
    if adjuster and adjuster.change != "absorb":
        return "adjust"
    instant = duration_of(item) == "instant" and not (changes and _is_naked(item))
    if is_passive(place, source, instant=instant):
        return "passive"
    return "narrate" if instant or (item.entry.is_attack and item.entry.kind == "power") else "switch"


def _action(item: Priced, does: Does) -> ActionLength | Literal["attack"]:
    if does in ("attack", "adjust") or item.entry.target not in ("", "self"):
        return "zero" if does == "switch" else "attack"
    return "half" if does == "narrate" else "zero"


def _stays_on(item: Priced, does: Does, calling: Calling | None) -> bool:
    effects = effects_of(item)
    if calling:
        return calling.kept_up or any(map(effects.first, (MaintainedEffect, ContinuingEffect, TimeLimitEffect)))
    if does == "passive":
        return False
    lasting = duration_of(item) != "instant" or bool(effects.first(MaintainedEffect) or effects.first(ContinuingEffect))
    return lasting or does == "switch"


def _regeneration(item: Priced) -> tuple[Regeneration, ...]:
    if effect := own_effect(item, RegenerationEffect):
        return (Regeneration(body=item.ability.levels, every=effect.seconds, not_against=not_against(item)),)
    return ()


def _part(
    place: Placed, source: Source, changes: tuple[FigureChange, ...], rolls: RequiredRolls, calling: Calling | None
) -> Power:
    item, ability = place.item, place.item.ability
    does: Does = "call" if calling else _does(place, source, changes)
    roll, adjuster = rolls.of_power(item), adjuster_of(item)
    conditional: tuple[ConditionalDefense, ...] = ()
    at_each_hit = does == "passive" and _rolled_at_each_hit(place, source)
    if changes and (source.only_against or at_each_hit):
        kinds = tidy_kinds(kind for each in item.modifiers for kind in each.modifier.damage_kinds)
        defense = ConditionalDefense(
            id=source.id,
            name=place.name,
            changes=changes,
            only_against=source.only_against,
            kinds=kinds,
            roll=roll if at_each_hit else None,
            active=item.active,
        )
        conditional, changes = (defense,), ()
    gear = ability.section == "equipment"
    power = Power(
        id=source.id,
        name=place.name,
        does=does,
        text=" ".join(filter(None, (ability.notes, write_up(item))))[:LONGEST_TEXT] if does != "passive" else "",
        spell=is_magic(place),
        gear=gear,
        weapon=gear and not is_magic(place) and any(each.source == "weapon" for each in attacks_in(place)),
        parts=(source.id,),
        natures=(item.entry.key, *damage_kinds_of(place)),
        active=item.active,
        action=calling.action if calling else _action(item, does),
        roll=None if does == "passive" else roll,
        slot=source.slot,
        stays_on=_stays_on(item, does, calling),
        only_on=adjuster.only_on if adjuster and does == "adjust" else "self",
        changes=changes,
        conditional=conditional,
        adjusters=(adjuster,) if adjuster and does != "attack" else (),
        regeneration=_regeneration(item),
        calling=calling,
        defensive="defense" in item.entry.types,
    )
    return with_terms(power, item)


def _could_be_a_power(place: Placed, source: Source) -> bool:
    item, entry = place.item, place.item.entry
    if entry.holds == "members" or entry.pricing == "heading" or any(map(entry.effect, _NOT_USED)):
        return False
    if entry.kind in ("complication", "maneuver") or not (source.at_hand or (place.carried and attacks_in(place))):
        return False
    return item.ability.section != "characteristics" or bool(source.only_against)


def _goes_with_its_attack(place: Placed) -> bool:
    """Levels that are built into a weapon or an attack spell need no switching on."""
    bonus = effects_of(place.item).first(AttackBonus)
    if not (bonus and bonus.picked and place.whole):
        return False
    return any(attacks_in(part) for part in placed([place.whole]))


def _is_worth_keeping(power: Power, item: Priced) -> bool:
    """A Skill, or a sense that changes no figure, has nothing for play to do."""
    does_something = bool(power.changes or power.conditional or power.adjusters or power.regeneration)
    if power.does == "passive" or _is_naked(item):
        return does_something
    if any(map(effects_of(item).first, (AttackBonus, SkillLevelsEffect))):
        return True
    return does_something or item.entry.kind == "power" or is_custom_power(item.entry) or takes_starting(item)


def powers_of(
    priced: Sequence[Priced],
    bought: Mapping[str, int],
    built_in: Collection[str],
    sheets: Mapping[str, tuple[CalledSheet, ...]],
) -> tuple[Power, ...]:
    """Of what is at hand. `bought` is from `own_values`, and `built_in` is the Arsenal's.

    `sheets` are its companions', by the id of the ability that pays for them.
    """
    sources = {source.id: source for source in owned(priced)}
    places = [(place, sources[place.item.ability.id]) for place in placed(priced)]
    found = [
        (place, source, changes_of(source, bought))
        for place, source in places
        if source.id not in built_in and _could_be_a_power(place, source) and not _goes_with_its_attack(place)
    ]
    passive = [source for place, source, changes in found if _does(place, source, changes) == "passive"]
    rolls = RequiredRolls(priced, values_of(bought, passive))
    together: dict[str, list[tuple[Placed, Power]]] = {}
    for place, source, changes in found:
        calling = calling_of(place.item, sheets.get(source.id, ()))
        if _is_worth_keeping(part := _part(place, source, changes, rolls, calling), place.item):
            together.setdefault((place.whole or place.item).ability.id, []).append((place, part))
    powers = []
    for group in together.values():
        whole, parts = group[0][0].whole, [part for _, part in group]
        powers += compound_powers(whole, parts) if whole else parts
    return tuple(powers)


class PowerPart(NamedTuple):
    item: Priced
    power: Power
    only_against: str


def power_parts(priced: Sequence[Priced], bought: Mapping[str, int], ids: Collection[str]) -> dict[str, PowerPart]:
    """Each of these abilities as a Power by itself, whether or not it is at hand or has anything for play to do."""
    sources = {source.id: source for source in owned(priced)}
    places = [(place, sources[place.item.ability.id]) for place in placed(priced)]
    found = [(place, source, changes_of(source, bought)) for place, source in places]
    passive = [
        source
        for place, source, changes in found
        if changes and _could_be_a_power(place, source) and _does(place, source, changes) == "passive"
    ]
    rolls = RequiredRolls(priced, values_of(bought, passive))
    return {
        source.id: PowerPart(
            place.item, _part(place, source, changes, rolls, calling_of(place.item, ())), source.only_against
        )
        for place, source, changes in found
        if source.id in ids
    }


def pools_of(priced: Sequence[Priced], rolls: RequiredRolls) -> Iterator[tuple[str, Pool]]:
    for item in (place.item for place in placed(priced) if place.carried):
        if (effect := item.entry.effect(FrameworkEffect)) and effect.shares == "pool":
            terms = effects_of(item).all(PoolChangeEffect)
            pool = Pool(
                name=title(item),
                size=room_in(item, effect),
                action=next((each.action for each in terms if each.action), "full"),
                roll=None if any(each.no_roll for each in terms) else rolls.of_pool(item),
                not_in_combat=any(each.not_in_combat for each in terms),
            )
            yield item.ability.id, pool
