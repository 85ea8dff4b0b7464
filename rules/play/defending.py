"""A character's figures against one attack, with the conditional defenses and Vulnerabilities that it meets."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from fractions import Fraction

from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import DAMAGE_SORTS
from rules.effects.powers.power import ConditionalDefense, RequiredRoll
from rules.effects.powers.weaknesses import greatest
from rules.play.changes import changed, roll_moved
from rules.play.combatant import Combatant
from rules.play.dice import THREE_DICE, Roller
from rules.play.fight import LogLine, line_hiding_npc
from rules.play.fighter import CHARACTERISTICS, Fighter
from rules.play.success import Check

DEFENSE = "defense"  # begins the name of the roll for each
_FAILED = "not "  # before the id, among the conditions, of a defense whose roll has failed
_KNOCKED_OUT_STUN = Fraction(2)


def roll_needed(roll: RequiredRoll, figures: Fighter, active: int) -> int | None:
    """The N of N-, for so many Active Points. None: the character lacks the Skill."""
    if roll.target is None:
        return None
    moved = 0
    if roll.follows in CHARACTERISTICS:
        value = figures.characteristic(roll.follows)
        moved = value - roll.at if roll.follows == "ocv" else roll_moved(roll.at, value)
    if roll.follows == "dex":
        moved += figures.load.dcv
    return roll.target + moved - roll.penalty(active)


def could_matter(defense: ConditionalDefense, attack: Attack) -> bool:
    """Whether it would change this attack's result, if its condition were met."""
    meets = attack.damage.defense if attack.damage else ""
    figures = (meets, f"resistant_{meets}", "dcv", "dmcv")
    return any(each.figure in figures or each.sort == DAMAGE_SORTS.get(meets) for each in defense.changes)


def _could_stop(defense: ConditionalDefense, attack: Attack) -> bool:
    if defense.only_against and not attack.kinds.intersection(defense.kinds):
        return False
    return could_matter(defense, attack)


def conditions_met(figures: Fighter, attack: Attack) -> tuple[str, ...]:
    """The ids of the conditional defenses and Vulnerabilities that are sure to count, by its kinds of damage."""
    defenses = (each.id for each in figures.conditional if not each.roll and attack.kinds.intersection(each.kinds))
    return (*defenses, *(each.id for each in figures.vulnerabilities if attack.kinds.intersection(each.kinds)))


def rolled_defenses(figures: Fighter, attack: Attack) -> list[tuple[ConditionalDefense, int]]:
    """Those that count against it if a roll is made, each with the N of N-."""
    return _with_rolls(figures, (each for each in figures.conditional if _could_stop(each, attack)))


def _with_rolls(figures: Fighter, defenses: Iterable[ConditionalDefense]) -> list[tuple[ConditionalDefense, int]]:
    needs = ((each, roll_needed(each.roll, figures, each.active)) for each in defenses if each.roll)
    return [(each, needed) for each, needed in needs if needed is not None]


def conditions_to_judge(figures: Fighter) -> dict[str, str]:
    """Names by id, of those that name no kind of damage. The GM says whether an attack meets them."""
    defenses = {
        each.id: f"{each.name}, only against {each.only_against}"
        for each in figures.conditional
        if each.only_against and not each.kinds
    }
    return defenses | {each.id: each.name for each in figures.vulnerabilities if not each.kinds}


def roll_conditions(
    foe: Combatant, attack: Attack, roller: Roller, *, high: bool
) -> tuple[tuple[str, ...], list[LogLine]]:
    """`conditions_met`, and each defense whose roll is made. A roll's name is `defense` and its id.

    One that also needs the GM's word is rolled now, and a failure is kept, since that word may come later.
    """
    figures = foe.figures
    met, lines = list(conditions_met(figures, attack)), []
    to_judge = conditions_to_judge(figures)
    undecided = (each for each in figures.conditional if each.id in to_judge and could_matter(each, attack))
    for defense, needed in (*rolled_defenses(figures, attack), *_with_rolls(figures, undecided)):
        check = Check("skill", needed, high=high).roll(roller.throw(f"{DEFENSE} {defense.id}", THREE_DICE).total)
        if defense.id in to_judge and not check.success:
            met.append(_FAILED + defense.id)
        elif defense.id not in to_judge and check.success:
            met.append(defense.id)
        lines.append(line_hiding_npc(foe, f"{foe.name} rolls for {defense.name}, {check.text}."))
    return tuple(met), lines


def defending(figures: Fighter, conditions: Collection[str], *, knocked_out: bool = False) -> Fighter:
    """`conditions` are ids. Of several Vulnerabilities the worst counts."""
    if not conditions and not knocked_out:
        return figures
    times = greatest(each.times for each in figures.vulnerabilities if each.id in conditions)
    if knocked_out:
        times = replace(times, stun=times.stun * _KNOCKED_OUT_STUN)
    met = (each for each in figures.conditional if each.id in conditions and _FAILED + each.id not in conditions)
    gains = [change for each in met for change in each.changes]
    return replace(changed(figures, gains), multipliers=times)


def dcv_met(who: Combatant, foe: Combatant, attack: Attack, conditions: Collection[str]) -> int:
    """The foe's DCV or DMCV against this attack, with those conditional defenses."""
    against = defending(foe.figures, conditions)
    bonus = against.dmcv - foe.figures.dmcv if attack.against_dmcv else against.dcv - foe.figures.dcv
    return foe.defends_with(mental=attack.against_dmcv, ranged=attack.ranged, foe=who.id, bonus=bonus)


def size_bonus(attack: Attack, foe: Fighter) -> int:
    """What the foe's Size adds to the OCV of an attack that is aimed at it."""
    return 0 if attack.against_dmcv else foe.ocv_to_hit


def as_placed_on(attack: Attack, foe: Fighter) -> Attack:
    """A placed shot gains nothing against what has no Hit Locations."""
    if foe.has_hit_locations or not attack.aim:
        return attack
    return replace(attack, aim=None, linked=tuple(replace(each, aim=None) for each in attack.linked))


def why_untouched(attack: Attack, foe: Fighter) -> str:
    """Empty if the attack can do anything to such a foe."""
    if attack.against_dmcv and foe.kind.mindless:
        return f"{foe.name} has no mind to affect."
    wounds = attack.damage is not None and attack.damage.kind != "effect"
    return f"{foe.name} has no body to harm." if wounds and not foe.has("body") else ""
