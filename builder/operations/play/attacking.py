"""An attack's damage in a fight, and attacks from the sheet, which are made at no one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import chain

from builder.models import Character
from builder.models.play import LogEntry
from builder.operations.play.fighting import controlled_combatant
from builder.operations.play.performing import die, shuffled
from builder.operations.play.rolling import RollOptions, log_real_dice, make_roll, read_or_throw, shown_throw
from builder.operations.play.scene import Scene
from rules import play
from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import Damage
from rules.play import Check, Combatant, Dice, Fighter, FightStep, Roller, Use
from rules.play.actions import check_able
from rules.play.activation import REQUIRED_ROLL
from rules.play.choosing import ChosenAttack, attack_of
from rules.play.damage import STUN_MULTIPLIER, with_multiplier
from rules.play.fight import public_line
from rules.play.hits import further_hits, pending_hit
from rules.play.judging import awaits_ruling, judge, judge_ahead, to_judge
from rules.play.sheet_rolls import SheetRoll, damage_line
from rules.play.striking import attack_no_one


@dataclass(frozen=True, kw_only=True)
class DamageOptions:
    real: str = ""
    location: str = ""  # real dice for the Hit Location, or for an area's STUN multiplier
    special: int = 0
    knockback: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()  # that the GM says the attack meets
    stays_put: bool = False


def wants_location(scene: Scene, attack: Attack) -> bool:
    killing = attack.damage is not None and attack.damage.kind == "killing"
    return attack.takes_location and (killing or scene.table.hit_locations or attack.aim is not None)


def wants_multiplier(attack: Attack) -> bool:
    return attack.covers_area and attack.damage is not None and attack.damage.kind == "killing"


def _location_and_multiplier(scene: Scene, attack: Attack, real: str) -> tuple[int | None, int]:
    if wants_multiplier(attack):
        return None, read_or_throw(STUN_MULTIPLIER, real).total
    if not wants_location(scene, attack):
        return None, 0
    if aim := attack.aim:
        return aim.location(read_or_throw(Dice(aim.dice), real).total if aim.dice else 0), 0
    return read_or_throw(play.THREE_DICE, real).total, 0


def rule_on_hit(scene: Scene, conditions: tuple[str, ...]) -> None:
    scene.apply(judge(scene.fight, conditions))


def rule_ahead(scene: Scene, asked: Collection[str], met: Collection[str]) -> None:
    scene.apply(judge_ahead(scene.fight, asked, met))


def _attacker(scene: Scene) -> Combatant:
    """Of the pending attack. Refuses a user who may not act for them."""
    return controlled_combatant(scene, scene.fight.pending.attacker if scene.fight.pending else "")


def damage(scene: Scene, options: DamageOptions) -> None:
    who = _attacker(scene)
    hit = pending_hit(scene.fight)
    used, target = hit.attack, hit.target
    if scene.gm and to_judge(scene.fight):
        fight, log = judge(scene.fight, options.conditions)
        still_hits = fight.pending is not None and fight.pending.check.success and fight.pending.target == target
        scene.apply(FightStep(fight, () if still_hits else log))
        if not still_hits:
            return
    elif awaits_ruling(scene.fight):
        raise RefusedError("The GM has to rule on this hit first.")
    if not (due := play.damage_due(scene.fight)):
        raise RefusedError(f"{used.name} has no dice of damage.")
    if due.defense == "special" and not scene.gm:
        raise RefusedError("The GM rolls this damage, knowing whether the target has the defense.")
    thrown = read_or_throw(play.dice_of(due), options.real)
    location, multiplier = _location_and_multiplier(scene, used, options.location)
    scene.apply(
        play.roll_damage(
            scene.fight,
            thrown,
            location,
            multiplier=multiplier,
            special=options.special,
            # Damage Negation keeps dice at random, as typed ones are often sorted. For a typed total, it rolls anew.
            negation_die=chain(shuffled(thrown.faces), iter(die, None)).__next__,
            knockback_die=die if scene.table.knockback else None,
            knockback_conditions=options.knockback,
            stays_put=options.stays_put,
        )
    )
    scene.show_dice(thrown.faces, public=not who.npc)
    log_real_dice(scene, options.real or options.location, public=not who.npc)


def drop(scene: Scene) -> None:
    _attacker(scene)
    scene.apply(play.drop_attack(scene.fight))


def attack_from_sheet(
    scene: Scene,
    character: Character,
    fighter: Fighter,
    *,
    pick: ChosenAttack,
    use: Use,
    options: RollOptions,
    typed: Mapping[str, str],
) -> None:
    """Its Power is first paid for, and has to work. A secret one costs a player's character nothing."""
    who = scene.combatant(character, fighter)
    check_able(who)
    if use.no_roll and not scene.gm:
        raise RefusedError("Only the GM can do that.")
    choice = pick.choice(who)
    used = attack_of(who, choice)
    if used.ocv is None:
        raise RefusedError(f"{used.name} makes no Attack Roll.")
    if who.npc or not options.secret:
        roller = Roller(die, typed)
        step, made = attack_no_one(scene.fight_around(who), who.id, choice, use, roller)
        scene.entry.character, scene.entry.secret = character, options.secret and scene.gm
        scene.apply_around(who, step)
        if not made:
            if thrown := roller.thrown.get(REQUIRED_ROLL):
                scene.show_dice(thrown.faces, public=not who.npc)
            return
        used = made
        who = scene.combatant(character, fighter)
    roll = SheetRoll(
        who=who.name,
        side=who.side,
        name=used.name,
        check=Check("attack", who.attacks_with(used), values=used.values),
        attack=used,
        extra_dc=options.extra_dc,
        to_come=further_hits(used, used.shots),
    )
    make_roll(scene, character, who, roll, options)


def _awaiting_damage(scene: Scene, character: Character, key: str) -> tuple[LogEntry, SheetRoll, Attack, Damage]:
    for entry, roll in scene.attack_rolls(character):
        if entry.key == key:
            if not (roll.attack and (due := roll.damage_due)):
                raise RefusedError("That attack has no damage left to roll.")
            return entry, roll, roll.attack, due
    raise RefusedError("It is too late for that roll.")


def drop_sheet_damage(scene: Scene, character: Character, key: str) -> None:
    """For an attack that turned out to miss, or for the shots of Autofire that did."""
    entry, roll, attack, _ = _awaiting_damage(scene, character, key)
    scene.entry.character, scene.entry.secret = character, entry.secret
    scene.add_lines([public_line(f"{roll.who}'s attack does no {'more ' if roll.landed else ''}damage.")])
    # Whatever is Linked to it landed with the first shot.
    rest = tuple(each for each in roll.to_come if each.id != attack.id) if roll.landed else ()
    scene.revise(entry, replace(roll, to_come=rest).after_damage())


def sheet_damage(scene: Scene, character: Character, key: str, options: DamageOptions) -> None:
    entry, roll, attack, due = _awaiting_damage(scene, character, key)
    public = roll.side == "player"
    thrown = shown_throw(scene, play.dice_of(due), RollOptions(real=options.real, secret=entry.secret), public=public)
    location, multiplier = _location_and_multiplier(scene, attack, options.location)
    scene.entry.character = character
    scene.add_lines([damage_line(roll, with_multiplier(due, multiplier) if multiplier else due, thrown, location)])
    log_real_dice(scene, options.real or options.location, public=public)
    scene.revise(entry, roll.after_damage())
