"""A compound Power is used as one: with one button, one roll and one wait."""

from collections.abc import Sequence
from dataclasses import replace

from rules.costs.pricing import Priced
from rules.effects.powers.power import LONGEST_TEXT, Delay, Power
from rules.wording import title


def _on_shared_terms(power: Power, others: Sequence[Power]) -> Power:
    """Each term that it lacks is that of the first of the others to have one."""
    parts = (power, *others)
    return replace(
        power,
        roll=next((each.roll for each in parts if each.roll), None),
        delay=next((each.delay for each in parts if each.delay != Delay()), Delay()),
        concentration=next((each.concentration for each in parts if each.concentration != "full"), "full"),
        free_limbs=any(each.free_limbs for each in parts),
        side_effects=next((each.side_effects for each in parts if each.side_effects), ()),
    )


def _joined(whole: Priced, parts: list[Power]) -> Power:
    leader = max(parts, key=lambda each: (each.does == "adjust", each.action == "attack", each.does == "switch"))
    return replace(
        _on_shared_terms(leader, parts),
        id=whole.ability.id,
        name=title(whole),
        text="; ".join(each.text for each in parts)[:LONGEST_TEXT],
        parts=tuple(each.id for each in parts),
        natures=tuple(dict.fromkeys(key for each in parts for key in each.natures)),
        active=sum(each.active for each in parts),
        end=sum(each.end for each in parts),
        upkeep=sum(each.upkeep for each in parts),
        stays_on=any(each.stays_on for each in parts),
        changes=tuple(change for each in parts for change in each.changes),
        conditional=tuple(defense for each in parts for defense in each.conditional),
        adjusters=tuple(adjuster for each in parts for adjuster in each.adjusters),
        regeneration=tuple(regeneration for each in parts for regeneration in each.regeneration),
        calling=next((each.calling for each in parts if each.calling), None),
        defensive=all(each.defensive for each in parts),
    )


def _rolled_as_part_of(whole: Priced, power: Power) -> Power:
    if not power.roll:
        return power
    return replace(power, roll=replace(power.roll, other_parts=max(0, whole.active - power.active)))


def compound_powers(whole: Priced, parts: list[Power]) -> list[Power]:
    """Attacks and what is always at work stay apart, and the rest become one. A weapon's blow starts nothing else."""
    others = [each for each in parts if each.does not in ("attack", "passive")]
    rest = _joined(whole, others) if others else None
    powers = []
    for part in parts:
        if part.does == "attack" and not part.weapon:
            part = replace(part, name=title(whole) if whole.ability.name else part.name)
            powers.append(replace(_on_shared_terms(part, [rest]), starts=rest.id) if rest else part)
        elif part.does in ("attack", "passive"):
            powers.append(part)
        elif rest and part is others[0]:
            powers.append(rest)
    return [_rolled_as_part_of(whole, each) for each in powers]
