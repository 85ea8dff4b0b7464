"""Making an encounter and changing it. Each change touches one thing, so two GMs can work on it at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Sum

from builder.models import Campaign, Character, User
from builder.models.encounters import Encounter
from builder.operations.bestiary import make_npc
from builder.operations.locks import locked_campaign
from builder.operations.play.refs import characters_in_play
from builder.queries.approval import approval_statuses
from builder.queries.campaigns import party_characters
from builder.queries.roster import Roster
from builder.storage.formats import PARCEL
from rules.build import Build
from rules.core.fields import RefusedError
from rules.library import Item
from rules.library.creatures import build_of, creature_from
from rules.play.fight import MAX_COMBATANTS
from rules.treasure import Parcel

MOST_KINDS = 20


class OvertakenError(RefusedError):
    """Someone else has saved since the form was opened."""


@contextmanager
def locked_encounter(encounter: Encounter) -> Iterator[Encounter]:
    """As it is now, under its campaign's lock."""
    with locked_campaign(encounter.campaign) as campaign:
        if (current := campaign.encounters.filter(pk=encounter.pk).first()) is None:
            raise RefusedError(f"{encounter} has just been deleted.")
        yield current


def create_encounter(campaign: Campaign, name: str) -> Encounter:
    with locked_campaign(campaign) as current:
        return current.encounters.create(name=name, stored_treasure=PARCEL.dump(Parcel()))


def describe(encounter: Encounter, *, name: str, notes: str, treasure: Parcel, experience: int, version: int) -> None:
    """`version` is the one that the form showed."""
    with locked_encounter(encounter) as current:
        if (name, notes, treasure, experience) == (current.name, current.notes, current.treasure, current.experience):
            return
        if version != current.version:
            raise OvertakenError(f"{current} has been changed since you opened this page.")
        current.name, current.notes, current.experience = name, notes, experience
        current.stored_treasure, current.version = PARCEL.dump(treasure), version + 1
        current.save()


def delete_encounter(encounter: Encounter) -> None:
    with locked_encounter(encounter) as current:
        current.delete()


def _check_room(encounter: Encounter, more: int) -> None:
    if (encounter.npcs.aggregate(total=Sum("count"))["total"] or 0) + more > MAX_COMBATANTS:
        raise RefusedError(f"A fight holds at most {MAX_COMBATANTS}.")


def _as_played(build: Build) -> object:
    return creature_from(build).abilities, build.profile.tactics


def _npc_of(campaign: Campaign, creature: Item, gm: User) -> Character:
    """One that was made of it before serves again, unless either has been changed since."""
    wanted = _as_played(build_of(creature, campaign.rules))
    namesakes = party_characters(campaign, Character.Kind.NPC).filter(name__startswith=creature.name)
    same = (each.character for each in approval_statuses(namesakes) if _as_played(each.draft.build) == wanted)
    return next(same, None) or make_npc(campaign, creature, gm)


def add_npc(
    encounter: Encounter, gm: User, chosen: Character | Item, count: int, *, ally: bool = False, token: str = ""
) -> None:
    """A creature from the Bestiary becomes an NPC. More of one that is there already are added to its count."""
    with locked_encounter(encounter) as current:
        if token and current.npcs.filter(token=token).exists():
            return
        _check_room(current, count)
        npc = _npc_of(current.campaign, chosen, gm) if isinstance(chosen, Item) else chosen
        if not party_characters(current.campaign, Character.Kind.NPC).filter(pk=npc.pk).exists():
            raise RefusedError(f"{npc} is no longer in the campaign.")
        row, _ = current.npcs.get_or_create(character=npc, ally=ally, defaults={"count": 0})
        if current.npcs.count() > MOST_KINDS:
            raise RefusedError(f"An encounter has at most {MOST_KINDS} different NPCs.")
        row.name, row.count, row.token = str(npc), row.count + count, token
        row.save()


def set_count(encounter: Encounter, row: int, count: int, shown: int) -> None:
    """0 removes it. `shown` is the count that the page had."""
    with locked_encounter(encounter) as current:
        found = current.npcs.filter(pk=row).first()
        if found is None:
            if count:
                raise RefusedError("That NPC has just been removed from the encounter.")
        elif found.count not in (shown, count):
            raise RefusedError(f"That was changed to {found} since you opened this page. Look again, then press again.")
        elif count:
            _check_room(current, count - found.count)
            found.count = count
            found.save(update_fields=["count"])
        else:
            found.delete()


def set_present(encounter: Encounter, who: int, *, present: bool) -> None:
    """For a hero, a ship or keep of the party's, or anyone's companion."""
    with locked_encounter(encounter) as current:
        found = Roster(characters_in_play(current.campaign)).character(str(who))
        if found is None or found.kind == Character.Kind.NPC:
            raise RefusedError("That one is no longer in the campaign.")
        (current.left_out if present else current.brought_in).remove(who)
        (current.brought_in if present else current.left_out).add(who)
