"""A table as it stands for one person: what pages read, and what a write changes and then stores."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils import timezone

from builder.models import Character, Companion, User
from builder.models.play import LogEntry
from builder.operations.play.refs import ROLLS_STAY_OPEN, TableOwner, characters_in_play, is_secret, ref_of
from builder.operations.play.table_state import TableState
from builder.operations.play.vitals import FRESH
from builder.queries.access import entrusted_to
from builder.queries.played import Played
from builder.queries.roster import member_ref, split_ref
from builder.storage.formats import NIGHT, ROLL
from rules.core.fields import RefusedError
from rules.play import Combatant, Condition, Fight, Fighter, FightStep, LogLine
from rules.play.fight import gathering, update_combatant
from rules.play.sheet_rolls import SheetRoll
from rules.play.success import Side

LOG_ON_THE_PAGE = 30
_MOST_DAMAGE_DUE = 10


class Scene(TableState):
    def __init__(self, owner: TableOwner, user: User, *, gm: bool, shown: Collection[int] | None = None) -> None:
        super().__init__(owner, shown)
        self.user, self.gm = user, gm
        self.copy = ""  # whom a shared sheet's play view stands for: a copy's id in the fight, or a Member's key
        self.night = NIGHT.load(self.table.stored_night) if self.table.stored_night else None
        # What a write adds.
        self.entry = LogEntry(table=self.table, user=user)
        self.lines: list[LogLine] = []
        self.old_rolls: dict[str, object] = {}  # as they were before `revise`, by their entries' keys
        self.undoable = True

    @cached_property
    def with_idle_npcs(self) -> dict[str, Character]:
        """`characters`, with those that a page has left unread."""
        return characters_in_play(self.table.campaign) if self.table.campaign else self.characters

    def owns(self, who: Combatant) -> bool:
        character = self.roster.character(who.ref)
        return character is not None and not who.npc and self.plays(character)

    def plays(self, character: Character) -> bool:
        """The party's property is run by those who may edit it."""
        if character.keeper.is_party_property:
            return character.keeper.pk in self._entrusted
        return character.keeper.owner_id == self.user.pk

    @cached_property
    def _entrusted(self) -> set[int]:
        return set(entrusted_to(self.user).values_list("pk", flat=True))

    def controls(self, who: Combatant) -> bool:
        return self.gm or self.owns(who)

    def check_present(self, character: Character) -> None:
        if ref_of(character) not in self.roster.everyone:
            raise RefusedError(f"{character} is no longer at this table.")

    def played(self, character: Character, condition: Condition = FRESH.condition) -> Played:
        """In the form that the condition names."""
        self.check_present(character)
        if not (sheet := self.roster.played(self.roster.everyone[ref_of(character)])):
            raise RefusedError(f"{character} is not in play.")
        return sheet.wearing(condition.form)

    def combatant(self, character: Character, fighter: Fighter | None = None) -> Combatant:
        """As it is in the fight, once that has begun. Outside one it has no id. `fighter` spares pricing it again."""
        self.check_present(character)
        if self.copy and (self.copy.isdecimal() or not isinstance(character, Companion)):
            return self._copy_of(character)
        return self.combatant_for(member_ref(character, self.copy), fighter)

    def combatant_for(self, ref: str, fighter: Fighter | None = None) -> Combatant:
        if in_fight := self.in_fight(ref):
            return in_fight
        character, vitals = self.roster.everyone[split_ref(ref)[0]], self.vitals.get(ref, FRESH)
        if fighter is None or vitals.condition.form:
            fighter = self.played(character, vitals.condition).fighter
        if isinstance(character, Companion):
            member = next((each for each in self.members([character.keeper]) if each.ref == ref), None)
            if member is None:
                raise RefusedError(f"{character} is not in play.")
            fighter = replace(fighter, name=member.name)
        side: Side = "foe" if is_secret(character) else "player"
        return Combatant(id="", ref=ref, side=side, fighter=fighter, condition=vitals.condition, boost=vitals.boost)

    def in_fight(self, ref: str) -> Combatant | None:
        return next((each for each in self.fight.combatants if self.begun and each.ref == ref), None)

    def heroes_outside_fight(self) -> dict[str, Character]:
        heroes = {ref: each for ref, each in self.characters.items() if each.kind == Character.Kind.PLAYER}
        return {ref: each for ref, each in heroes.items() if not self.in_fight(ref)}

    def party_outside_fight(self) -> dict[str, str]:
        """The names of the heroes and their companions, by ref."""
        heroes = (each for each in self.characters.values() if each.kind == Character.Kind.PLAYER)
        companions = {each.ref: each.name for each in self.members(heroes) if not self.in_fight(each.ref)}
        return {ref: str(each) for ref, each in self.heroes_outside_fight().items()} | companions

    def _copy_of(self, character: Character) -> Combatant:
        for each in self.fight.combatants:
            if self.gm and (each.id, each.ref) == (self.copy, ref_of(character, copy=True)):
                return each
        raise RefusedError(f"That copy of {character} is no longer in the fight.")

    def made_by(self, character: Character, entry: LogEntry, roll: SheetRoll) -> bool:
        """Each copy of an NPC has rolls of its own."""
        return (entry.character_id, roll.copy) == (character.pk, self.copy)

    def add_lines(self, lines: Iterable[LogLine], *, public: bool = True) -> None:
        self.lines += [line if public else replace(line, public="") for line in lines]

    def show_dice(self, faces: Sequence[int], *, public: bool) -> None:
        self.entry.faces, self.entry.public_faces = list(faces), public

    def apply(self, step: FightStep) -> None:
        self.fight = step.fight
        self._keep_vitals(step.fight.combatants)
        self.add_lines(step.log, public=self.begun)

    def apply_outside_fight(self, step: FightStep) -> None:
        """The first of its combatants is the one who acts. Players see nothing of an NPC who is outside the fight."""
        self._keep_vitals(step.fight.combatants)
        self.bring_up_to_date()
        self.add_lines(step.log, public=not step.fight.combatants[0].npc)

    def fight_around(self, who: Combatant) -> Fight:
        """The fight if they are in it, and otherwise a gathering of them alone."""
        return self.fight if who.id else gathering(who, high=self.fight.high, ids=[""])

    def apply_around(self, who: Combatant, step: FightStep) -> None:
        """For a step that was taken in `fight_around`."""
        if who.id:
            self.apply(step)
        else:
            self.apply_outside_fight(step)

    def update(self, before: Combatant, after: Combatant, lines: Iterable[LogLine] = ()) -> None:
        self.apply_around(before, update_combatant(self.fight_around(before), after, lines))

    @property
    def log(self) -> QuerySet[LogEntry]:
        """Only what this person may read, the newest first."""
        entries = LogEntry.objects.filter(table=self.table.pk or 0)
        return entries.filter(Q(secret=False) | Q(user=self.user)) if self.gm else entries.filter(public=True)

    @cached_property
    def recent(self) -> list[LogEntry]:
        return list(self.log.select_related("user")[:LOG_ON_THE_PAGE])

    @cached_property
    def rolls(self) -> dict[str, tuple[LogEntry, SheetRoll]]:
        """Each character's last roll, by its entry's key. A secret one does not displace what the table saw."""
        last: dict[tuple[int | None, str, bool], LogEntry] = {}
        for entry in self.recent:
            fresh = not entry.undone and timezone.now() - entry.at < ROLLS_STAY_OPEN
            if entry.stored_roll and str(entry.character_id) in self.roster.everyone and fresh:
                last.setdefault((entry.character_id, entry.stored_roll.get("copy", ""), entry.secret), entry)
        return {entry.key: (entry, ROLL.load(entry.stored_roll)) for entry in last.values()}

    def attack_rolls(self, character: Character) -> list[tuple[LogEntry, SheetRoll]]:
        """Its last few from the sheet, the newest first, whatever else has been rolled since."""
        fresh = self.log.filter(character=character, undone=False, at__gt=timezone.now() - ROLLS_STAY_OPEN)
        entries = fresh.filter(stored_roll__has_key="attack").order_by("-at", "-pk")[:_MOST_DAMAGE_DUE]
        rolls = ((entry, ROLL.load(entry.stored_roll)) for entry in entries)
        return [(entry, roll) for entry, roll in rolls if self.made_by(character, entry, roll)]

    def open_roll(self, key: str) -> tuple[LogEntry, SheetRoll]:
        if key not in self.rolls:
            raise RefusedError("It is too late for that roll.")
        return self.rolls[key]

    def revise(self, entry: LogEntry, roll: SheetRoll) -> None:
        self.old_rolls[entry.key] = entry.stored_roll
        entry.stored_roll = ROLL.dump(roll)
        entry.save(update_fields=["stored_roll"])

    def last_step(self) -> LogEntry | None:
        return LogEntry.objects.filter(table=self.table.pk or 0, undoable=True).first()

    def check_moment(self, moment: int | None) -> None:
        if moment != self.table.moment:
            raise RefusedError("The fight has moved on since your screen showed it. Look again, then press again.")
