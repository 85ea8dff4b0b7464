"""Who is in an encounter today. Its page, its trials, its printout and its start all ask here."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from builder.models import Character, Companion
from builder.models.encounters import Encounter, EncounterNpc
from builder.operations.play.refs import characters_in_play, ref_of
from builder.operations.play.vitals import FRESH, stored_vitals
from builder.queries.played import Played, PlayedCompanion
from builder.queries.roster import Roster, group_of
from rules.play import Combatant, Condition
from rules.play.success import Side


@dataclass(frozen=True)
class Participant:
    character: Character
    side: Side
    copies: int = 1


@dataclass(frozen=True)
class Attendee:
    """A hero, a ship of the party's or a companion, which the GM can leave out or bring in."""

    character: Character
    name: str
    comes: bool
    living: tuple[str, ...]  # the refs of those who share its sheet


class Attendance:
    """Heroes and Followers are in it unless left out, even new ones. Vehicles and bases are in it once brought in."""

    def __init__(self, encounter: Encounter) -> None:
        self.rows = list(encounter.npcs.select_related("character__campaign"))
        named = Q(pk__in=[row.present.pk for row in self.rows if row.present])
        self._in_play = characters_in_play(encounter.campaign, ~Q(kind=Character.Kind.NPC) | named)
        self.roster = Roster(self._in_play)
        self.choices = dict.fromkeys(encounter.left_out.values_list("pk", flat=True), False)
        self.choices |= dict.fromkeys(encounter.brought_in.values_list("pk", flat=True), True)

    @cached_property
    def party(self) -> list[Attendee]:
        """The heroes, and then what belongs to them all."""
        return [
            Attendee(each, str(each), self.choices.get(each.pk, not each.is_party_property), (ref_of(each),))
            for kind in (Character.Kind.PLAYER, Character.Kind.PROPERTY)
            for each in self._in_play.values()
            if each.kind == kind
        ]

    @property
    def heroes(self) -> list[Character]:
        return [each.character for each in self.party if each.comes and not each.character.is_party_property]

    @property
    def gone(self) -> list[EncounterNpc]:
        return [row for row in self.rows if not row.present]

    @cached_property
    def npcs(self) -> list[Participant]:
        return [
            Participant(npc, "ally" if row.ally else "foe", row.count)
            for row in self.rows
            if row.present and (npc := self._in_play.get(ref_of(row.present)))
        ]

    @cached_property
    def keepers(self) -> list[Participant]:
        """Everyone but the companions. No sheet is priced for this."""
        return [*(Participant(each.character, "player") for each in self.party if each.comes), *self.npcs]

    @cached_property
    def conditions(self) -> dict[str, Condition]:
        """Of the keepers and their companions, by ref."""
        keepers = {each.character for each in self.keepers}
        found = stored_vitals(each for each in self.roster.everyone.values() if each.keeper in keepers)
        return {ref: each.condition for ref, each in found.items()}

    def _is_dead(self, ref: str, sheet: Played) -> bool:
        condition = self.conditions.get(ref, FRESH.condition)
        return Combatant(id="", ref=ref, side="player", fighter=sheet.fighter, condition=condition).status.dead

    def _attendee(self, row: Companion, sheet: PlayedCompanion) -> Attendee:
        """The dead stay behind, but an NPC's come as unhurt copies."""
        copied = row.keeper.kind == Character.Kind.NPC
        living = tuple(each.ref for each in group_of(row, sheet) if copied or not self._is_dead(each.ref, sheet))
        return Attendee(row, sheet.name, bool(living) and self.choices.get(row.pk, sheet.follows), living)

    @cached_property
    def companions(self) -> dict[Character, list[Attendee]]:
        """By keeper, without those that have to be called."""
        found: dict[Character, list[Attendee]] = {each.character: [] for each in self.keepers}
        for row, sheet in self.roster.companions(list(found)):
            if not sheet.role.is_called:
                found[row.keeper].append(self._attendee(row, sheet))
        return found

    def with_companions(self, keeper: Participant) -> Iterator[Participant]:
        yield keeper
        for each in self.companions[keeper.character]:
            if each.comes:
                yield Participant(each.character, keeper.side, keeper.copies * len(each.living))

    @cached_property
    def everyone(self) -> list[Participant]:
        return [each for keeper in self.keepers for each in self.with_companions(keeper)]

    def played(self, character: Character) -> Played:
        """The first call reads every keeper's sheet, in a fixed number of queries."""
        self.roster.read(each.character for each in self.keepers)
        sheet = self.roster.played(character)
        assert sheet
        return sheet

    def coming(self) -> dict[str, bool]:
        """For each companion that need not be called, by its ref at the table."""
        attendees = (each for group in self.companions.values() for each in group)
        return {ref: each.comes for each in attendees for ref in each.living}
