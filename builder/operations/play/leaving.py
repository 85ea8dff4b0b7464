"""Takes a departing character or member out of the fight, the game night and the undo history.

The caller has locked the campaign, and `by` is still a member of it.
"""

from collections.abc import Callable, Sequence
from typing import Any

from builder.models import Campaign, Character, Companion, User
from builder.models.play import LogEntry, Snapshot
from builder.operations.play.performing import perform, refresh_screens, scene_of
from builder.operations.play.refs import ref_of
from builder.operations.play.scene import Scene
from builder.queries.roster import split_ref
from builder.storage.formats import FIGHT, NIGHT
from rules import play
from rules.play import Fight, FightStep
from rules.play.fight import public_line
from rules.play.wrestling import disengaged


def change_undo(campaign: Campaign, part: str, change: Callable[[Any], Any]) -> None:
    """Changes that part of what each step's Undo would put back."""
    steps = LogEntry.objects.filter(table__campaign=campaign, undoable=True)
    for snapshot in Snapshot.objects.filter(entry__in=steps, stored__has_key=part):
        snapshot.stored[part] = change(snapshot.stored[part])
        snapshot.save(update_fields=["stored"])


def _refs_of(characters: Sequence[Character]) -> set[str]:
    """Their companions go with them, and so do an NPC's copies."""
    everyone = (*characters, *Companion.objects.filter(keeper__in=characters))
    return {ref_of(each, copy=copy) for each in everyone for copy in (False, True)}


def _without(fight: Fight, refs: set[str]) -> FightStep:
    step = FightStep(fight, ())
    for who in fight.combatants:
        if split_ref(who.ref)[0] in refs:
            rest, log = play.remove(step.fight, who.id)
            step = FightStep(rest, step.log + log)
    return step


def remove_characters(campaign: Campaign, characters: Sequence[Character], by: User) -> None:
    if not characters:
        return
    refs = _refs_of(characters)

    def leave_the_fight(scene: Scene) -> None:
        for key in [who.id for who in scene.fight.combatants if scene.begun and split_ref(who.ref)[0] in refs]:
            scene.update(scene.fight[key], disengaged(scene.fight[key]))
        scene.apply(_without(scene.fight, refs))
        scene.undoable = False

    if _without(scene_of(campaign, by, shown=()).fight, refs).log:
        perform(campaign, by, "", leave_the_fight)
    change_undo(campaign, "fight", lambda stored: FIGHT.dump(_without(FIGHT.load(stored), refs).fight))
    # Open screens offer them as targets for cards, whether they were fighting or not.
    refresh_screens(campaign, players_too=any(each.kind != Character.Kind.NPC for each in characters))


def remove_hand(campaign: Campaign, person: User, by: User) -> None:
    holder, night = str(person.pk), scene_of(campaign, by, shown=()).night
    if night and holder in night.hands:

        def leave_the_night(scene: Scene) -> None:
            scene.night = play.leave_night(night, holder)
            scene.add_lines([public_line(f"{person} leaves the game night.")])

        perform(campaign, by, "", leave_the_night)
    change_undo(campaign, "night", lambda stored: NIGHT.dump(play.leave_night(NIGHT.load(stored), holder)))
    LogEntry.objects.filter(table__campaign=campaign, user=person).exclude(card="").update(card="")
