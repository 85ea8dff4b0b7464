"""Rolls from the sheet and from the dice box."""

from dataclasses import dataclass, replace

from builder.models import Character
from builder.operations.play.boosts import spend_boost
from builder.operations.play.performing import die
from builder.operations.play.scene import Scene
from builder.storage.formats import ROLL
from rules import play
from rules.core.fields import RefusedError
from rules.play import Check, Combatant, Dice, Fighter, Rollable, Throw
from rules.play.fight import public_line
from rules.play.sheet_rolls import SheetRoll, contest_line


@dataclass(frozen=True, kw_only=True)
class RollOptions:
    """How a roll is made."""

    real: str = ""  # what real dice showed
    modifier: int = 0
    extra_dc: int = 0
    secret: bool = False
    ally: bool = False  # an NPC who is on the heroes' team
    against: str = ""  # the key of the other roll of a contest
    passive: bool = False
    levels: tuple[str, ...] = ()  # the ids of the Skill Levels that are ticked


def read_or_throw(dice: Dice, real: str) -> Throw:
    return play.read_throw(real, dice) if real else play.throw(dice, die)


def shown_throw(scene: Scene, dice: Dice, options: RollOptions, *, public: bool = True) -> Throw:
    if options.secret and not scene.gm:
        raise RefusedError("Only the GM can roll in secret.")
    thrown = read_or_throw(dice, options.real)
    scene.entry.secret = options.secret
    scene.show_dice(thrown.faces, public=public)
    return thrown


def log_real_dice(scene: Scene, real: str, *, public: bool) -> None:
    """So that the log tells a typed throw from one that the server made."""
    if real:
        scene.add_lines([public_line("Thrown with real dice.")], public=public)


def roll_dice(scene: Scene, dice: Dice, options: RollOptions, boost: str = "") -> None:
    """`boost` is the key of a card's bonus. It waits for a roll of 3d6."""
    thrown = shown_throw(scene, dice, options)
    counted = "" if thrown.count is None else f", counting {thrown.count} BODY"
    if boost and replace(dice, pips=0) == play.THREE_DICE:
        bonus = spend_boost(scene, boost)
        high = f"{thrown.total} + {bonus} = {thrown.total + bonus}"
        low = f"{bonus:+} to the target, so it makes a roll of {thrown.total - bonus}- or better"
        counted = f". With the card: {high if scene.rules.roll_high else low}"
    scene.add_lines([public_line(f"{scene.user} rolls {thrown}{counted}.")])
    log_real_dice(scene, options.real, public=True)


def roll_knockback(scene: Scene, options: RollOptions) -> None:
    """Rolling high, with the bonus that the GM gives."""
    check = Check("knockback", options.modifier, high=True).roll(shown_throw(scene, play.THREE_DICE, options).total)
    scene.add_lines([public_line(f"{scene.user} rolls for Knockback, {check.text}.")])
    log_real_dice(scene, options.real, public=True)


def make_roll(scene: Scene, character: Character, who: Combatant, roll: SheetRoll, options: RollOptions) -> None:
    """A secret roll for a player's character costs it nothing, or its player would see that it was made."""
    hidden_from_player = options.secret and not who.npc
    thrown = shown_throw(scene, play.THREE_DICE, options, public=not who.npc)
    boost = 0 if hidden_from_player else who.boost
    check = replace(roll.check, modifier=options.modifier + boost, high=scene.rules.roll_high)
    if options.against and check.high and not roll.attack:
        check = replace(check, kind="skill")  # both sides of a contest take a Skill's bonus
    side = "ally" if options.ally and who.npc else who.side
    roll = replace(roll, check=check.roll(thrown.total), side=side, passive=options.passive, copy=scene.copy)
    scene.entry.character, scene.entry.stored_roll = character, ROLL.dump(roll)
    scene.add_lines([roll.line])
    log_real_dice(scene, options.real, public=not who.npc)
    if options.against:
        entry, other = scene.open_roll(options.against)
        if roll.attack or other.attack or scene.made_by(character, entry, other):
            raise RefusedError("A contest is between two characters' Skill or Characteristic rolls.")
        if entry.secret and not options.secret:
            raise RefusedError("A contest with a secret roll has to be secret too.")
        scene.entry.against = entry.key
        scene.add_lines([contest_line(roll, other)])
    if not hidden_from_player:
        scene.update(who, replace(who, boost=0))


def roll_check(scene: Scene, character: Character, fighter: Fighter, rollable: Rollable, options: RollOptions) -> None:
    who = scene.combatant(character, fighter)
    rollable = rollable.with_levels(options.levels, who.figures)
    check = Check(rollable.kind, rollable.in_play(who.figures))
    roll = SheetRoll(who=who.name, side=who.side, name=rollable.name, check=check)
    make_roll(scene, character, who, roll, options)
