"""Takes a departing character or member out of the fight, the game night and the undo history.

The caller has locked the campaign, and `by` is still a member of it.
"""

from collections.abc import Callable
from typing import Any

from django.db.models import F

from builder.models import Campaign, Character, User
from builder.models.play import LogEntry, Table
from builder.operations.play.performing import perform, scene_of
from builder.operations.play.scene import Scene, ref_of
from builder.storage.formats import FIGHT, NIGHT
from rules import play
from rules.play import Fight, FightStep
from rules.play.fight import public_line
from rules.play.wrestling import disengaged


def change_undo(campaign: Campaign, part: str, change: Callable[[Any], Any]) -> None:
    """Changes that part of what each step's Undo would put back."""
    for entry in LogEntry.objects.filter(table__campaign=campaign, undoable=True, before__has_key=part):
        entry.before[part] = change(entry.before[part])
        entry.save(update_fields=["before"])


def _without(fight: Fight, character: Character) -> FightStep:
    """An NPC's copies go with it."""
    step = FightStep(fight, ())
    for who in fight.combatants:
        if who.ref in (ref_of(character), ref_of(character, copy=True)):
            rest, log = play.remove(step.fight, who.id)
            step = FightStep(rest, step.log + log)
    return step


def remove_character(campaign: Campaign, character: Character, by: User) -> None:
    def leave_the_fight(scene: Scene) -> None:
        if who := scene.in_fight(ref_of(character)):
            scene.update(who, disengaged(who))
        scene.apply(_without(scene.fight, character))
        scene.undoable = False

    if _without(scene_of(campaign, by).fight, character).log:
        perform(campaign, by, "", leave_the_fight)
    change_undo(campaign, "fight", lambda stored: FIGHT.dump(_without(FIGHT.load(stored), character).fight))
    # Open screens offer it as a target for cards, whether it was fighting or not.
    table = Table.objects.filter(campaign=campaign)
    table.update(version=F("version") + 1)
    if character.kind != Character.Kind.NPC:
        table.update(public_version=F("public_version") + 1)


def remove_hand(campaign: Campaign, person: User, by: User) -> None:
    holder, night = str(person.pk), scene_of(campaign, by).night
    if night and holder in night.hands:

        def leave_the_night(scene: Scene) -> None:
            scene.night = play.leave_night(night, holder)
            scene.add_lines([public_line(f"{person} leaves the game night.")])

        perform(campaign, by, "", leave_the_night)
    change_undo(campaign, "night", lambda stored: NIGHT.dump(play.leave_night(NIGHT.load(stored), holder)))
    LogEntry.objects.filter(table__campaign=campaign, user=person).exclude(card="").update(card="")
