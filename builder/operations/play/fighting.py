"""Steps in the tracker. The GM acts for anyone, and a player for their own characters."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from builder.models import Character
from builder.operations.play.performing import die, shuffled
from builder.operations.play.rolling import RollOptions, cast, location_for, own_dice
from builder.operations.play.scene import FRESH, Scene, ref_of
from builder.operations.play.tallying import Tally, tally
from rules import play
from rules.core.fields import RefusedError
from rules.play import Combatant, Fight, Fighter, Line, Step
from rules.play.attacking import pending_hit
from rules.play.fight import changed, noted, said
from rules.play.success import Side
from rules.play.turn import Action as Taking


@dataclass(frozen=True)
class Entrant:
    character: Character
    fighter: Fighter
    side: Side
    copies: int = 1


def theirs(scene: Scene, combatant: str) -> Combatant:
    """The refusal is the same whether or not there is such a combatant."""
    found = next((each for each in scene.fight.combatants if each.id == combatant), None)
    if found is None or not (scene.gm or (scene.begun and scene.owns(found))):
        raise RefusedError("You have no such character in the fight.")
    return found


def add(scene: Scene, entrants: Sequence[Entrant]) -> None:
    """One of an NPC is the NPC itself, as hurt as it is. Any more are unhurt copies."""
    if not entrants:
        raise RefusedError("Choose someone to add.")
    for each in entrants:
        scene.expect_present(each.character)
        ref = ref_of(each.character)
        seated = any(who.ref == ref for who in scene.fight.combatants)
        copy = each.side != "player" and (each.copies > 1 or seated)
        vitals = FRESH if copy else scene.vitals.get(ref, FRESH)
        ref = ref_of(each.character, copy=copy)
        fight, log = play.add(
            scene.fight, each.fighter, each.side, ref=ref, copies=each.copies, condition=vitals.condition
        )
        scene.take(Step(fight.having(replace(fight.combatants[-1], boost=vitals.boost)), log))


def _whose(fight: Fight) -> Line:
    return said(f"{fight[fight.current].name} has the Phase." if fight.current else "Nobody has a Phase.")


def begin(scene: Scene) -> None:
    fight, log = play.begin(scene.fight, die)
    names = ", ".join(seat.name for seat in play.seats(fight, gm=False))
    scene.take(Step(fight, (said(f"A fight begins: {names}."), *log, _whose(fight))))


def end(scene: Scene) -> None:
    if not scene.fight.combatants and not scene.begun:
        raise RefusedError("There is no fight.")
    scene.say([said("The fight is over.")], aloud=scene.begun)
    scene.fight = Fight(high=scene.fight.high, added=scene.fight.added)


def advance(scene: Scene) -> None:
    if not scene.gm:
        theirs(scene, scene.fight.current)
    fight, log = play.advance(scene.fight, die)
    scene.take(Step(fight, (*log, _whose(fight))))


def go_to(scene: Scene, turn: int, segment: int) -> None:
    if not scene.begun:
        raise RefusedError("The fight has not begun.")
    fight, log = play.go_to(scene.fight, turn, segment, die)
    scene.take(Step(fight, (*log, _whose(fight))))


def step(scene: Scene, combatant: str, take: Callable[[Fight, str], Step]) -> None:
    scene.take(take(scene.fight, theirs(scene, combatant).id))


def act(scene: Scene, combatant: str, action: Taking, end: int, dcv: int) -> None:
    scene.take(play.act(scene.fight, theirs(scene, combatant).id, action, die, end=end, dcv=dcv))


def attack(scene: Scene, combatant: str, key: str, target: str, manner: RollOptions) -> None:
    who = theirs(scene, combatant)
    if who.fighter.attack(key).ocv is None:
        return scene.take(play.use_maneuver(scene.fight, who.id, key, die, dcv=manner.dcv))
    if not target:
        raise RefusedError("Choose a target.")
    thrown = cast(play.THREE_DICE, manner.real)
    scene.take(
        play.roll_to_hit(
            scene.fight,
            who.id,
            key,
            target,
            thrown.total,
            die,
            modifier=manner.modifier,
            extra_dc=manner.extra_dc,
            dcv=manner.dcv,
            reserve=manner.reserve,
        )
    )
    scene.show(thrown.faces, aloud=not who.npc)
    return own_dice(scene, manner.real, aloud=not who.npc)


def damage(scene: Scene, real: str, location: str, special: int, conditions: Iterable[str]) -> None:
    who = theirs(scene, scene.fight.pending.attacker if scene.fight.pending else "")
    used = pending_hit(scene.fight).attack
    if not (due := play.damage_due(scene.fight)):
        raise RefusedError(f"{used.name} has no dice of damage.")
    if due.defense == "special" and not scene.gm:
        raise RefusedError("The GM rolls this damage, knowing whether the target has the defense.")
    thrown = cast(play.dice_of(due), real)
    scene.take(
        play.roll_damage(
            scene.fight,
            thrown,
            location_for(scene, due, location),
            special=special,
            # At random, as typed dice are often sorted. A typed total has no faces to keep, so new ones are thrown.
            negation_die=chain(shuffled(thrown.faces), iter(die, None)).__next__,
            knockback_die=die if scene.table.knockback else None,
            knockback_conditions=conditions,
        )
    )
    scene.show(thrown.faces, aloud=not who.npc)
    own_dice(scene, real or location, aloud=not who.npc)


def drop(scene: Scene) -> None:
    theirs(scene, scene.fight.pending.attacker if scene.fight.pending else "")
    scene.take(play.drop_attack(scene.fight))


def tally_combatant(scene: Scene, combatant: str, change: Tally) -> None:
    tally(scene, theirs(scene, combatant), change)


def reread(scene: Scene, combatant: str, character: Character, fighter: Fighter) -> None:
    """Take the figures from the sheet again, as after a change of weapon."""
    who = theirs(scene, combatant)
    if scene.character_behind(who) != character:
        raise RefusedError(f"{who.name} has no sheet in this campaign.")
    line = noted(who, f"{who.name}'s figures are read from the sheet again.")
    scene.take(changed(scene.fight, replace(who, fighter=replace(fighter, name=who.name)), [line]))


def set_options(scene: Scene, *, hit_locations: bool, knockback: bool) -> None:
    scene.table.hit_locations, scene.table.knockback = hit_locations, knockback
    words = {True: "on", False: "off"}
    text = f"Hit Locations for Normal Damage are {words[hit_locations]}, and Knockback is {words[knockback]}."
    scene.say([said(text)])
