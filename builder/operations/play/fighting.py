"""Steps in the tracker. The GM acts for anyone, and a player for their own characters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from builder.models import Character
from builder.operations.play.adjusting import ConditionChange, adjust
from builder.operations.play.companions import CompanionChoices, add_alone, bring_along
from builder.operations.play.performing import die
from builder.operations.play.refs import is_copy, ref_of, sheet_version
from builder.operations.play.scene import Scene
from builder.operations.play.vitals import FRESH, for_a_copy
from rules import play
from rules.catalogue.effects.using import ActionLength
from rules.core.fields import RefusedError
from rules.play import Combatant, Fight, Fighter, FightStep
from rules.play.fight import public_line, update_combatant
from rules.play.mobs import advance_past_mob, phase_line
from rules.play.success import Side
from rules.play.wrestling import disengaged

_AS_USUAL = CompanionChoices()


@dataclass(frozen=True)
class Entrant:
    character: Character
    fighter: Fighter
    side: Side
    copies: int = 1
    fresh: bool = False  # an NPC joins as a copy, even alone


def controlled_combatant(scene: Scene, combatant: str) -> Combatant:
    """One that this user may act for. The refusal does not reveal whether a hidden combatant exists."""
    found = next((each for each in scene.fight.combatants if each.id == combatant), None)
    if found is None or not (scene.gm or (scene.begun and scene.owns(found))):
        raise RefusedError("You have no such character in the fight.")
    return found


def add(scene: Scene, entrants: Sequence[Entrant], companions: CompanionChoices = _AS_USUAL) -> None:
    """A single NPC keeps its condition. Several of one NPC, or a second of it, join as unhurt copies."""
    if not (entrants or companions.alone):
        raise RefusedError("Choose someone to add.")
    add_alone(scene, companions.alone)
    scene.roster.read_keepers(each.character for each in entrants)
    for each in entrants:
        scene.check_present(each.character)
        ref = ref_of(each.character)
        in_fight = any(who.ref == ref for who in scene.fight.combatants)
        copy = each.side != "player" and (each.fresh or each.copies > 1 or in_fight)
        vitals = scene.vitals.get(ref, FRESH)
        if copy:
            vitals = for_a_copy(vitals)
            ref = ref_of(each.character, copy=True)
        fighter = scene.played(each.character, vitals.condition).fighter if vitals.condition.form else each.fighter
        fight, log = play.add(scene.fight, fighter, each.side, ref=ref, copies=each.copies, condition=vitals.condition)
        for who in fight.combatants[-each.copies :]:
            fight = fight.with_combatant(replace(who, boost=vitals.boost, sheet_version=sheet_version(each.character)))
        scene.apply(FightStep(fight, log))
        bring_along(scene, each.character, each.side, each.copies if copy else 0, companions)


def begin(scene: Scene) -> None:
    fight, log = play.begin(scene.fight, die)
    names = ", ".join(row.name for row in play.tracker_rows(fight, gm=False))
    scene.apply(FightStep(fight, (public_line(f"A fight begins: {names}."), *log, phase_line(fight))))


def _disengage(scene: Scene, who: Combatant) -> None:
    scene.apply(FightStep(update_combatant(scene.fight, disengaged(scene.fight[who.id])).fight, ()))


def end(scene: Scene) -> None:
    if not scene.fight.combatants and not scene.begun:
        raise RefusedError("There is no fight.")
    for who in (each for each in scene.fight.combatants if each.underway):
        scene.apply(play.give_up(scene.fight, who.id))
    for who in scene.fight.combatants:
        _disengage(scene, who)
    for who in filter(is_copy, scene.fight.combatants):  # whatever a copy keeps up ends with it
        scene.apply(FightStep(play.remove(scene.fight, who.id).fight, ()))
    scene.add_lines([public_line("The fight is over.")], public=scene.begun)
    scene.fight = Fight(high=scene.fight.high, added=scene.fight.added)


def advance(scene: Scene) -> None:
    if not scene.gm:
        controlled_combatant(scene, scene.fight.current)
    fight, log = advance_past_mob(scene.fight, die)
    scene.apply(FightStep(fight, (*log, phase_line(fight))))


def go_to(scene: Scene, turn: int, segment: int) -> None:
    if not scene.begun:
        raise RefusedError("The fight has not begun.")
    fight, log = play.go_to(scene.fight, turn, segment, die)
    scene.apply(FightStep(fight, (*log, phase_line(fight))))


def step(scene: Scene, combatant: str, take: Callable[[Fight, str], FightStep]) -> None:
    scene.apply(take(scene.fight, controlled_combatant(scene, combatant).id))


def act(scene: Scene, combatant: str, action: ActionLength, end: int, dcv: int) -> None:
    scene.apply(play.act(scene.fight, controlled_combatant(scene, combatant).id, action, die, end=end, dcv=dcv))


def remove(scene: Scene, combatant: str) -> None:
    _disengage(scene, controlled_combatant(scene, combatant))
    scene.apply(play.remove(scene.fight, combatant))


def adjust_combatant(scene: Scene, combatant: str, change: ConditionChange) -> None:
    adjust(scene, controlled_combatant(scene, combatant), change)


def set_options(scene: Scene, *, hit_locations: bool, knockback: bool) -> None:
    scene.table.hit_locations, scene.table.knockback = hit_locations, knockback
    words = {True: "on", False: "off"}
    text = f"Hit Locations for Normal Damage are {words[hit_locations]}, and Knockback is {words[knockback]}."
    scene.add_lines([public_line(text)])
