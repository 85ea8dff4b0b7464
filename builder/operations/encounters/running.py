"""Starting an encounter at the table, and giving its rewards once it is over."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from builder.models import Character, User
from builder.models.encounters import Encounter, EncounterRun
from builder.operations import ledger
from builder.operations.encounters.attendance import Attendance
from builder.operations.encounters.preparing import locked_encounter
from builder.operations.play import fighting
from builder.operations.play.companions import CompanionChoices, bring_along
from builder.operations.play.performing import perform, refresh_screens
from builder.operations.play.refs import ref_of
from builder.operations.play.scene import Scene
from builder.operations.treasure import give_parcel
from builder.queries.encounters import fight_at, is_under_way, runs_of
from rules.core.fields import RefusedError
from rules.play import LogLine
from rules.play.fight import MAX_COMBATANTS
from rules.treasure import Parcel


def _entrants(attendance: Attendance, *, joining: bool) -> list[fighting.Entrant]:
    if attendance.gone:
        row = attendance.gone[0]
        if row.character_id is None:
            raise RefusedError(f"{row.name} has been deleted for good. Remove it from the encounter.")
        raise RefusedError(f"{row.name} is no longer in the campaign. Bring it back, or remove it from the encounter.")
    if not attendance.npcs:
        raise RefusedError("Add a foe first.")
    keepers = attendance.npcs if joining else attendance.keepers
    size = sum(each.copies for keeper in keepers for each in attendance.with_companions(keeper))
    if size > MAX_COMBATANTS:
        raise RefusedError(f"That makes {size} in all, and a fight holds at most {MAX_COMBATANTS}.")
    return [
        fighting.Entrant(
            each.character,
            attendance.played(each.character).fighter,
            each.side,
            each.copies,
            fresh=each.side != "player",
        )
        for each in keepers
    ]


def _check_table(scene: Scene, encounter: Encounter, *, joining: bool) -> None:
    runs = runs_of(encounter.campaign).filter(encounter=encounter)
    if any(is_under_way(run, scene.fight) for run in runs):
        raise RefusedError(f"{encounter} is under way already.")
    if scene.begun and not joining:
        raise RefusedError("A fight has begun since you opened this page. End it first, or have these join it.")
    if joining and not scene.begun:
        raise RefusedError("That fight has ended since you opened this page. Press Start to begin a new one.")


def start(encounter: Encounter, gm: User, token: str = "", *, joining: bool = False) -> None:
    """As one step, which Undo takes back. With `joining`, only its NPCs come, to the fight that is under way."""
    attendance = Attendance(encounter)
    entrants = _entrants(attendance, joining=joining)
    companions = CompanionChoices(attendance.coming())
    started: list[Scene] = []

    def bring_in(scene: Scene) -> None:
        _check_table(scene, encounter, joining=joining)
        scene.add_lines([LogLine(f"The encounter is {encounter}.", "")])
        here = {who.ref for who in scene.fight.combatants}
        waiting = [each for each in entrants if not each.fresh and ref_of(each.character) in here]
        for each in waiting:
            bring_along(scene, each.character, each.side, 0, companions)
        fighting.add(scene, [each for each in entrants if each not in waiting], companions)
        if not joining:
            fighting.begin(scene)
        started.append(scene)

    with locked_encounter(encounter) as current:
        perform(current.campaign, gm, token, bring_in)
        for scene in started:  # none, if this request was sent before
            current.runs.create(start=scene.entry, last_joined=scene.fight.added)


@dataclass(frozen=True, kw_only=True)
class Rewards:
    heroes: Sequence[Character] = ()
    reason: str = ""
    treasure: Parcel = field(default_factory=Parcel)
    stash: bool = False  # all the treasure goes there
    experience: int = 0  # for each hero


def settle(run: EncounterRun, gm: User, rewards: Rewards) -> list[str]:
    """Give all of it or none, once. It returns a sentence for each thing given."""
    with locked_encounter(run.encounter) as encounter:
        campaign = encounter.campaign
        current = runs_of(campaign).filter(pk=run.pk, settled=False).first()
        if current is None:
            raise RefusedError(f"The rewards of {encounter} are no longer on offer. Nothing was given this time.")
        if is_under_way(current, fight_at(campaign)):
            raise RefusedError(f"{encounter} is still under way. End the fight first.")
        heroes = rewards.heroes
        told = []
        if rewards.treasure:
            told.append(give_parcel(campaign, gm, rewards.treasure, () if rewards.stash else heroes, rewards.reason))
        if rewards.experience:
            ledger.award(heroes, gm, rewards.experience, rewards.reason)
            told.append(f"{rewards.experience:+} experience for {', '.join(map(str, heroes))}.")
        current.settled = True
        current.save(update_fields=["settled"])
        refresh_screens(campaign, players_too=False)  # the GMs' screens show the offer
        return told
