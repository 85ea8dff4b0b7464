"""The one way in which a table changes: under its lock, with a log entry that can take it back."""

import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from django.db.models import F, QuerySet

from builder.models import Campaign, User
from builder.models.play import LogEntry, Snapshot, Table
from builder.operations.locks import locked, locked_campaign
from builder.operations.play.companions import add_newly_called
from builder.operations.play.refs import TableOwner, is_secret
from builder.operations.play.scene import Scene
from builder.operations.play.vitals import FRESH, store_vitals
from builder.queries.access import is_gm, membership_in
from builder.storage.formats import FIGHT, NIGHT, VITALS
from rules import play
from rules.core.fields import RefusedError
from rules.play import Fight, LogLine, Night
from rules.play.condition import Vitals
from rules.play.mobs import pass_on

Thing = TypeVar("Thing")
Action = Callable[[Scene], None]
_STEPS_KEPT = 30
_random = secrets.SystemRandom()


class _Before(NamedTuple):
    """The table as an action found it."""

    fight: Fight
    vitals: dict[str, Vitals]
    night: Night | None


def die() -> int:
    return _random.randint(1, 6)


def shuffled(things: Sequence[Thing]) -> list[Thing]:
    return _random.sample(things, len(things))


def scene_of(owner: TableOwner, user: User, shown: Collection[int] | None = None) -> Scene:
    """To read. A character in no campaign has its owner for a GM."""
    return Scene(owner, user, gm=not isinstance(owner, Campaign) or is_gm(user, owner), shown=shown)


def perform(owner: TableOwner, user: User, token: str, action: Action, npcs: Collection[int] | None = None) -> None:
    """If `action` raises RefusedError, nothing is written. Given `npcs`, it reaches no idle NPC but those."""
    if isinstance(owner, Campaign):
        with locked_campaign(owner) as campaign:
            _perform(Scene(campaign, user, gm=membership_in(campaign, user).is_gm, shown=npcs), token, action)
    else:
        with locked(owner) as character:
            if character.campaign_id:
                raise RefusedError(f"{character} has just joined a campaign. Press again.")
            _perform(Scene(character, user, gm=True), token, action)


def _perform(scene: Scene, token: str, action: Action) -> None:
    if scene.table.pk is None:
        scene.table.save()
    elif token and scene.table.log.filter(token=token).exists():
        return
    was = _Before(scene.fight, dict(scene.vitals), scene.night)
    action(scene)
    if scene.undoable and scene.fight != was.fight:
        scene.apply(pass_on(scene.fight, die))
    scene.bring_up_to_date()
    scene.add_lines(scene.fit_companions(), public=scene.begun)
    add_newly_called(scene)
    scene.entry.token = token
    _store(scene, was)


def _turn_state(fight: Fight) -> object:
    """Whose Phase it is and what is left of it. `Table.moment` counts changes to this.

    Players can see that count, so this holds no STUN, END or BODY.
    """
    if not fight.turn:
        return None
    acts = [(each.id, each.left, each.holding, each.extra) for each in fight.combatants]
    rolled = fight.open_roll and (fight.open_roll.who, fight.open_roll.check)
    return fight.turn, fight.segment, fight.current, fight.pending, rolled, acts


def _store(scene: Scene, was: _Before) -> None:
    touched = [ref for ref, after in scene.vitals.items() if after != was.vitals.get(ref, FRESH)]
    # Also what had stopped before this step, as by being stowed, or it would be on again when it is next carried.
    store_vitals(scene.vitals, scene.stored_vitals)
    snapshot = _snapshot(scene, was, touched)
    if snapshot:
        end_undo(scene.table.log.filter(undoable=True)[_STEPS_KEPT - 1 :], card="")
    scene.entry.undoable = bool(snapshot)
    _store_entry(scene)
    if snapshot:
        Snapshot.objects.create(entry=scene.entry, stored=snapshot)
    _store_table(scene, was, touched)


def _snapshot(scene: Scene, was: _Before, touched: list[str]) -> dict[str, object]:
    """What Undo would put back. Empty if there is nothing. `touched` are the refs whose Vitals have changed."""
    night_ended = was.night is not None and scene.night is None
    changed = touched or scene.old_rolls or scene.fight != was.fight or night_ended
    if not (scene.undoable and changed):
        return {}
    snapshot: dict[str, object] = {
        "fight": scene.table.stored_fight,
        "vitals": {ref: VITALS.dump(was.vitals.get(ref, FRESH)) for ref in touched},
        "rolls": scene.old_rolls,
    }
    if night_ended:
        snapshot["night"] = scene.table.stored_night
    return snapshot


def _store_entry(scene: Scene) -> None:
    entry = scene.entry
    for line in scene.lines:
        if line.minor:
            for_gm, for_players = entry.small_print, entry.public_small_print
        else:
            for_gm, for_players = entry.lines, entry.public_lines
        for_gm.append(line.text)
        if line.public and not entry.secret:
            for_players.append(line.public)
    entry.public = bool(entry.public_lines)
    entry.save()


def _players_see_a_change(scene: Scene, was: _Before, touched: list[str]) -> bool:
    if scene.entry.public or scene.night != was.night:
        return True
    if scene.begun and play.tracker_rows(scene.fight, gm=False) != play.tracker_rows(was.fight, gm=False):
        return True
    return any(each and not is_secret(each) for each in map(scene.roster.character, touched))


def _store_table(scene: Scene, was: _Before, touched: list[str]) -> None:
    table = scene.table
    moved_on = _turn_state(scene.fight) != _turn_state(was.fight)
    table.version += 1
    if moved_on:
        table.moment += 1
    if moved_on or _players_see_a_change(scene, was, touched):
        table.public_version += 1
    table.stored_fight = FIGHT.dump(scene.fight)
    table.stored_night = NIGHT.dump(scene.night) if scene.night else {}
    table.save()


def refresh_screens(campaign: Campaign, *, players_too: bool) -> None:
    """After a change that open screens show and that is no step at the table. The caller holds the campaign's lock."""
    table = Table.objects.filter(campaign=campaign)
    table.update(version=F("version") + 1)
    if players_too:
        table.update(public_version=F("public_version") + 1)


def end_undo(entries: QuerySet[LogEntry], **changes: object) -> None:
    """These steps can no longer be undone. `changes` are to their other fields."""
    keys = list(entries.values_list("pk", flat=True))
    Snapshot.objects.filter(entry__in=keys).delete()
    LogEntry.objects.filter(pk__in=keys).update(undoable=False, **changes)


def take_back(scene: Scene, entry: LogEntry) -> None:
    """For the last step, or one that changed nothing. A card that it played returns to its holder."""
    if entry.undoable:
        before = entry.snapshot.stored
        scene.fight = replace(FIGHT.load(before["fight"]), added=scene.fight.added)  # no id is used twice
        scene.vitals |= {ref: VITALS.load(was) for ref, was in before["vitals"].items() if scene.roster.character(ref)}
        scene.read_sheets()
        for key, roll in before["rolls"].items():
            scene.table.log.filter(key=key).update(stored_roll=roll)
        if "night" in before:
            scene.night = NIGHT.load(before["night"])
    if entry.card and scene.night and entry.user_id:
        scene.night = play.give_back(scene.night, str(entry.user_id), play.card_of(entry.card))
    end_undo(scene.table.log.filter(pk=entry.pk), undone=True, card="")
    scene.undoable = False


def undo(scene: Scene, key: str) -> None:
    """`key` is the step that the GM saw as the last."""
    if not scene.gm:
        raise RefusedError("Only the GM can undo a step.")
    entry = scene.last_step()
    if entry is None or entry.key != key:
        raise RefusedError("That is no longer the last step. Look again before you undo.")
    take_back(scene, entry)
    if entry.secret:
        scene.add_lines([LogLine("A secret step is undone.", "")])
    else:
        scene.add_lines(
            [LogLine(f"Undone: {entry.lines[0]}", f"Undone: {entry.public_lines[0]}" if entry.public else "")]
        )
