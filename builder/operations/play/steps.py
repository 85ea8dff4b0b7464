"""What a character does, the same in a fight and out of one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from builder.models import Campaign, Character, Companion
from builder.operations.editing import Edit, edit
from builder.operations.equipment import keeping_edit
from builder.operations.play.fighting import controlled_combatant
from builder.operations.play.performing import die
from builder.operations.play.refs import is_secret
from builder.operations.play.rolling import log_real_dice
from builder.operations.play.scene import Scene
from builder.operations.play.table_state import TableState
from builder.operations.play.vitals import FRESH
from builder.queries.roster import split_ref
from builder.storage.rows import Draft
from rules import play
from rules.core.fields import RefusedError
from rules.play import Combatant, Fight, Fighter, FightStep, Roller
from rules.play.blocking import BLOCK
from rules.play.defending import DEFENSE
from rules.play.fight import line_hiding_npc
from rules.play.wrestling import RESISTING

_OUTSIDE = "character-"


@dataclass(frozen=True)
class PlayStep:
    take: Callable[[Fight, str, Roller], FightStep]  # for the combatant with that id
    targets: tuple[str, ...] = ()
    takes_time: bool = True  # so a screen that is behind must not send it
    gm_only: bool = False
    with_companions: bool = False  # outside a fight, it is taken by the character's companions too


@dataclass(frozen=True)
class SentStep:
    step: PlayStep
    moment: int | None
    typed: Mapping[str, str]  # real dice, by the name of the roll


def id_outside_fight(ref: str) -> str:
    """What a target is called where there is no fight to give it an id."""
    return _OUTSIDE + ref


def _gathering(scene: Scene, everyone: Sequence[Combatant]) -> Fight:
    return play.gathering(*everyone, high=scene.fight.high, ids=[id_outside_fight(who.ref) for who in everyone])


def _outside_fight(scene: Scene, refs: Iterable[str]) -> list[Combatant]:
    refs = list(refs)
    scene.roster.read(filter(None, map(scene.roster.character, refs)))
    return [scene.combatant_for(each) for each in refs]


def _affected_companions(table: TableState, keepers: Iterable[Character]) -> list[str]:
    """The refs of those for which time changes anything. Only their keepers' sheets are priced."""
    affected = {ref for ref, vitals in table.vitals.items() if vitals != FRESH}
    concerned = {row.keeper for row in map(table.roster.character, affected) if isinstance(row, Companion)}
    return [each.ref for each in table.members(each for each in keepers if each in concerned) if each.ref in affected]


def _is_own(roll: str) -> bool:
    """The others are the target's, which a player neither types nor sees."""
    return roll.partition(" ")[0] not in (BLOCK, RESISTING, DEFENSE)


def _taken(scene: Scene, fight: Fight, who: Combatant, sent: SentStep) -> FightStep:
    if sent.step.gm_only and not scene.gm:
        raise RefusedError("Only the GM can do that.")
    roller = Roller(die, {name: text for name, text in sent.typed.items() if scene.gm or _is_own(name)})
    done = sent.step.take(fight, who.id, roller)
    if not done.log:
        raise RefusedError("That changes nothing.")
    if own := [thrown for name, thrown in roller.thrown.items() if _is_own(name)]:
        scene.show_dice(own[-1].faces, public=not who.npc)
    return done


def _note_real_dice(scene: Scene, who: Combatant, sent: SentStep) -> None:
    log_real_dice(scene, "".join(sent.typed.values()), public=not who.npc)


def step_in_fight(scene: Scene, combatant: str, sent: SentStep) -> None:
    who = controlled_combatant(scene, combatant)
    if sent.step.takes_time:
        if not scene.begun:
            raise RefusedError("The fight has not begun.")
        scene.check_moment(sent.moment)
    scene.apply(_taken(scene, scene.fight, who, sent))
    _note_real_dice(scene, who, sent)


def step_for_character(scene: Scene, character: Character, fighter: Fighter, sent: SentStep) -> None:
    """Outside a fight its targets are those of the party who are outside it too."""
    who = scene.combatant(character, fighter)
    scene.entry.character = character
    if who.id:
        step_in_fight(scene, who.id, sent)
        return
    others = set(sent.step.targets) - {id_outside_fight(who.ref)}
    party = {id_outside_fight(ref): ref for ref in scene.party_outside_fight()} if others else {}
    if not others <= party.keys():
        raise RefusedError("That character is no longer here. Choose again.")
    refs = [party[each] for each in sorted(others)]
    if sent.step.with_companions:
        refs += [ref for ref in _affected_companions(scene, [character]) if not scene.in_fight(ref)]
    gathering = _gathering(scene, (who, *_outside_fight(scene, refs)))
    scene.apply_outside_fight(_taken(scene, gathering, gathering.combatants[0], sent))
    _note_real_dice(scene, who, sent)


def _affected_by_time(table: TableState) -> dict[str, Character]:
    """By ref: every hero, and whoever else is hurt or under anything."""
    heroes = [ref for ref, each in table.characters.items() if each.kind == Character.Kind.PLAYER]
    others = [ref for ref in table.characters if ref not in heroes and table.vitals.get(ref, FRESH) != FRESH]
    companions = _affected_companions(table, table.characters.values())
    return {ref: table.roster.everyone[split_ref(ref)[0]] for ref in (*heroes, *others, *companions)}


def priced_for_time_passing(campaign: Campaign) -> TableState:
    """Call it before the lock is taken: with dozens of wounded NPCs, their Fighters take seconds to work out."""
    table = TableState(campaign)
    if not table.begun:
        affected = _affected_by_time(table)
        table.roster.read(affected.values())
        for ref, character in affected.items():
            if sheet := table.roster.played(character):
                _ = sheet.wearing(table.vitals.get(ref, FRESH).condition.form).fighter  # which the sheet keeps
    return table


def pass_time_for_all(scene: Scene, seconds: int, priced: TableState, *, resting: bool) -> None:
    if scene.begun:
        raise RefusedError("In a fight, time passes Phase by Phase.")
    scene.reuse_sheets(priced)
    affected = _affected_by_time(scene)
    party = [ref for ref, each in affected.items() if not is_secret(each)]
    npcs = [ref for ref, each in affected.items() if is_secret(each)]
    # The two apart, so that players are told nothing of the NPCs.
    groups = [group for refs in (party, npcs) if (group := _outside_fight(scene, refs))]
    if not groups:
        raise RefusedError("There is nobody for time to pass for.")
    for group in groups:
        after, log = play.pass_time(_gathering(scene, group), seconds, die, resting=resting)
        if group is not groups[0]:
            log = log[1:]  # the line that says how long is logged once
        scene.apply_outside_fight(FightStep(after, log))


def keep(scene: Scene, character: Character, fighter: Fighter, piece: str, keeping: str) -> None:
    """Wear, carry or stow it. That is an edit to the character, so the editor's Undo takes it back."""
    who = scene.combatant(character, fighter)
    bearer = scene.roster.row_of(scene.played(character, who.condition))
    if scene.copy or bearer.deleted_at or not character.can_be_edited_by(scene.user):
        raise RefusedError(f"Only whoever builds {character} can change what is carried.")

    def keep_it(draft: Draft) -> Edit:
        done = keeping_edit(draft, piece, keeping)
        scene.add_lines([line_hiding_npc(who, f"{who.name}'s {done.what}.")])
        return done

    edit(bearer, scene.user, keep_it)
    scene.entry.character, scene.undoable = character, False
