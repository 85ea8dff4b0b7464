"""Rolls from the sheet and from the dice box."""

from dataclasses import dataclass, replace

from builder.models import Character
from builder.operations.play.performing import die
from builder.operations.play.scene import Scene
from builder.storage.formats import ROLL
from rules import play
from rules.core.fields import RefusedError
from rules.effects.attacks.damage import Damage
from rules.play import Check, Combatant, Dice, Fighter, Rollable, Throw
from rules.play.fight import said
from rules.play.sheet_rolls import SheetRoll, contest_line, damage_line
from rules.play.turn import paying_for


@dataclass(frozen=True, kw_only=True)
class RollOptions:
    """How a roll is made."""

    real: str = ""  # what real dice showed
    modifier: int = 0
    extra_dc: int = 0
    dcv: int = 0  # added to the roller's own, in a fight
    secret: bool = False
    ally: bool = False  # an NPC who is on the heroes' team
    against: str = ""  # the key of the other roll of a contest
    passive: bool = False
    reserve: str = ""  # the Endurance Reserve that pays for a Power


def cast(dice: Dice, real: str) -> Throw:
    return play.read_throw(real, dice) if real else play.throw(dice, die)


def location_for(scene: Scene, damage: Damage, real: str) -> int | None:
    return cast(play.THREE_DICE, real).total if wants_location(scene, damage) else None


def wants_location(scene: Scene, damage: Damage) -> bool:
    return damage.kind == "killing" or (scene.table.hit_locations and play.takes_location(damage))


def _thrown(scene: Scene, dice: Dice, manner: RollOptions, *, aloud: bool = True) -> Throw:
    if manner.secret and not scene.gm:
        raise RefusedError("Only the GM can roll in secret.")
    thrown = cast(dice, manner.real)
    scene.entry.secret = manner.secret
    scene.show(thrown.faces, aloud=aloud)
    return thrown


def own_dice(scene: Scene, real: str, *, aloud: bool) -> None:
    """The table can tell a typed throw from one that the server made."""
    if real:
        scene.say([said("Thrown with real dice.")], aloud=aloud)


def roll_dice(scene: Scene, dice: Dice, manner: RollOptions) -> None:
    thrown = _thrown(scene, dice, manner)
    counted = "" if thrown.count is None else f", counting {thrown.count} BODY"
    scene.say([said(f"{scene.user} rolls {thrown}{counted}.")])
    own_dice(scene, manner.real, aloud=True)


def roll_knockback(scene: Scene, manner: RollOptions) -> None:
    """Rolling high, with the bonus that the GM gives."""
    check = Check("knockback", manner.modifier, high=True).roll(_thrown(scene, play.THREE_DICE, manner).total)
    scene.say([said(f"{scene.user} rolls for Knockback, {check.text}.")])
    own_dice(scene, manner.real, aloud=True)


def _roll(scene: Scene, character: Character, who: Combatant, roll: SheetRoll, manner: RollOptions) -> None:
    """A secret roll for a player's character costs it nothing, or its player would see that it was made."""
    unfelt = manner.secret and not who.npc
    thrown = _thrown(scene, play.THREE_DICE, manner, aloud=not who.npc)
    check = replace(roll.check, modifier=manner.modifier + who.boost * (not unfelt), high=scene.rules.roll_high)
    side = "ally" if manner.ally and who.npc else who.side
    roll = replace(roll, check=check.roll(thrown.total), side=side, passive=manner.passive)
    scene.entry.character, scene.entry.stored_roll = character, ROLL.dump(roll)
    scene.say([roll.line])
    own_dice(scene, manner.real, aloud=not who.npc)
    if manner.against:
        entry, other = scene.open_roll(manner.against)
        if roll.attack or other.attack or entry.character_id == character.pk:
            raise RefusedError("A contest is between two characters' Skill or Characteristic rolls.")
        if entry.secret and not manner.secret:
            raise RefusedError("A contest with a secret roll has to be secret too.")
        scene.entry.against = entry.key
        scene.say([contest_line(roll, other)])
    if not unfelt:
        after = replace(who, boost=0)
        after, lines = paying_for(after, roll.attack, die, manner.reserve) if roll.attack else (after, [])
        scene.put(who, after, lines)


def roll_check(scene: Scene, character: Character, fighter: Fighter, rollable: Rollable, manner: RollOptions) -> None:
    who = scene.combatant(character, fighter)
    roll = SheetRoll(who=who.name, side=who.side, name=rollable.name, check=Check(rollable.kind, rollable.roll))
    _roll(scene, character, who, roll, manner)


def roll_attack(scene: Scene, character: Character, fighter: Fighter, attack: str, manner: RollOptions) -> None:
    """At no one in the tracker. It pays its END and its Charge."""
    who = scene.combatant(character, fighter)
    used = who.fighter.attack(attack)
    if used.ocv is None:
        raise RefusedError(f"{used.name} makes no Attack Roll.")
    check = Check("attack", used.ocv, values=used.values)
    roll = SheetRoll(who=who.name, side=who.side, name=used.name, check=check, attack=used, extra_dc=manner.extra_dc)
    _roll(scene, character, who, roll, manner)


def roll_damage(scene: Scene, character: Character, key: str, real: str, location: str) -> None:
    entry, roll = scene.open_roll(key)
    if entry.character_id != character.pk or not (damage := roll.damage_due):
        raise RefusedError("That attack has no damage left to roll.")
    aloud = roll.side == "player"
    thrown = _thrown(scene, play.dice_of(damage), RollOptions(real=real, secret=entry.secret), aloud=aloud)
    scene.entry.character = character
    scene.say([damage_line(roll, damage, thrown, location_for(scene, damage, location))])
    own_dice(scene, real or location, aloud=aloud)
    scene.revise(entry, replace(roll, check=replace(roll.check, resolved=True)))
