"""A table as it stands for one person: what pages read, and what a write changes and then stores."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import cached_property

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from builder.models import Campaign, Character, Revision, User
from builder.models.play import LogEntry, PlayState, Table
from builder.queries.access import entrusted_to
from builder.queries.played import PLAYED, fighters_of
from builder.storage.formats import FIGHT, NIGHT, ROLL, VITALS, rules_from
from rules.core.fields import RefusedError
from rules.play import Combatant, Condition, Fight, Fighter, FightStep, LogLine
from rules.play.condition import Vitals
from rules.play.corrections import with_fighter
from rules.play.fight import gathering, update_combatant
from rules.play.sheet_rolls import SheetRoll
from rules.play.stopping import still_kept_up, still_owned
from rules.play.success import Side

LOG_ON_THE_PAGE = 30
_ROLLS_STAY_OPEN = timedelta(hours=1)
_MOST_DAMAGE_DUE = 10
_COPY = "copy of "

Place = Campaign | Character


FRESH = Vitals(Condition())


def place_of(character: Character) -> Place:
    return character.campaign or character


def ref_of(character: Character, *, copy: bool = False) -> str:
    """A copy has a condition of its own. Otherwise the combatant is the character itself."""
    return f"{_COPY}{character.pk}" if copy else str(character.pk)


def is_copy(who: Combatant) -> bool:
    return who.ref.startswith(_COPY)


def characters_in_play(campaign: Campaign) -> dict[str, Character]:
    found = campaign.characters.filter(kind__in=PLAYED, deleted_at=None).order_by("name", "pk")
    approved = Max("revisions__pk", filter=Q(revisions__state=Revision.State.APPROVED))
    return {ref_of(each): each for each in found.annotate(approved=approved)}


def sheet_version(character: Character) -> str:
    """It changes with whatever could change the character's Fighter. `character` is from `characters_in_play`."""
    rules = character.campaign.stored_rules if character.campaign else None
    parts = character.version, getattr(character, "approved", None), rules
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


class Scene:
    def __init__(self, place: Place, user: User, *, gm: bool) -> None:
        """The table is read first, so that a page never has older data than its version number says."""
        self.user, self.gm = user, gm
        self.copy = ""  # the id of the copy in the fight that an NPC's play view stands for
        if isinstance(place, Campaign):
            self.table = Table.objects.filter(campaign=place).first() or Table(campaign=place)
            self.rules = place.rules
            self.characters = characters_in_play(place)
        else:
            self.table = Table.objects.filter(character=place).first() or Table(character=place)
            self.rules = replace(rules_from(place.own_rules), cards=False)
            self.characters = {ref_of(place): place}
        states = PlayState.objects.filter(character__in=self.characters.values())
        self.stored_vitals = {str(each.pk): VITALS.load(each.stored) for each in states}
        self.vitals = dict(self.stored_vitals)
        self.fight = FIGHT.load(self.table.stored_fight)
        self.read_sheets()
        self.bring_up_to_date()
        self.night = NIGHT.load(self.table.stored_night) if self.table.stored_night else None
        # What a write adds.
        self.entry = LogEntry(table=self.table, user=user)
        self.lines: list[LogLine] = []
        self.old_rolls: dict[str, object] = {}
        self.undoable = True

    def read_sheets(self) -> None:
        """Whoever's sheet has changed since the fight read it has the new figures at once."""
        behind = {who.id: found for who in self.fight.combatants if (found := self.character_behind(who))}
        versions = {character: sheet_version(character) for character in set(behind.values())}
        stale = [
            who for who in self.fight.combatants if who.id in behind and who.sheet_version != versions[behind[who.id]]
        ]
        # A fight stored by 0.2.0 has no versions, and its figures hold the GM's corrections, so they are kept.
        changed = {behind[who.id] for who in stale if who.sheet_version}
        fighters = fighters_of(changed) if changed else {}
        for who in stale:
            character = behind[who.id]
            if who.sheet_version:
                who = with_fighter(who, fighters[character.pk])
            self.fight = self.fight.with_combatant(replace(who, sheet_version=versions[character]))
        self._fit_powers_to_sheets()

    def _fit_powers_to_sheets(self) -> None:
        """For everyone with a Power on and a changed sheet, in the fight or not, since others may be under it."""
        users = [ref for ref, vitals in self.vitals.items() if self._marked(ref, vitals) != vitals]
        fighters = {who.ref: who.fighter for who in self.fight.combatants}
        if elsewhere := [self.characters[ref] for ref in users if ref not in fighters]:
            fighters |= {str(pk): fighter for pk, fighter in fighters_of(elsewhere).items()}
        for ref in users:
            vitals = self.vitals[ref]
            self.vitals[ref] = self._marked(
                ref, replace(vitals, condition=still_owned(vitals.condition, fighters[ref]))
            )

    def _marked(self, ref: str, vitals: Vitals) -> Vitals:
        """With the version of the sheet that its Powers fit, so that the sheet is priced only when that changes."""
        has_own_on = any(not each.granted for each in vitals.condition.on)
        return replace(vitals, sheet_version=sheet_version(self.characters[ref]) if has_own_on else "")

    def bring_up_to_date(self) -> None:
        """The stored fight takes each character's condition from its PlayState, and `high` from the campaign."""
        copies = [who.condition for who in self.fight.combatants if who.ref not in self.characters]
        conditions = (*copies, *(each.condition for each in self.vitals.values()))
        running = {each.id for condition in conditions for each in condition.on}
        for ref, vitals in self.vitals.items():
            self.vitals[ref] = replace(vitals, condition=still_kept_up(vitals.condition, running))

        def today(who: Combatant) -> Combatant:
            if who.ref not in self.characters:
                return replace(who, condition=still_kept_up(who.condition, running))
            vitals = self.vitals.get(who.ref, FRESH)
            return replace(who, condition=vitals.condition, boost=vitals.boost)

        self.fight = replace(self.fight, high=self.rules.roll_high, combatants=tuple(map(today, self.fight.combatants)))

    @property
    def begun(self) -> bool:
        """Until then the fight is the GM's secret."""
        return self.fight.turn > 0

    def character_behind(self, who: Combatant) -> Character | None:
        return self.characters.get(who.ref.removeprefix(_COPY))

    def owns(self, who: Combatant) -> bool:
        character = self.characters.get(who.ref)
        return character is not None and not who.npc and self.plays(character)

    def plays(self, character: Character) -> bool:
        """The party's property is run by those who may edit it."""
        if character.is_party_property:
            return character.pk in self._entrusted
        return character.owner_id == self.user.pk

    @cached_property
    def _entrusted(self) -> set[int]:
        return set(entrusted_to(self.user).values_list("pk", flat=True))

    def controls(self, who: Combatant) -> bool:
        return self.gm or self.owns(who)

    def check_present(self, character: Character) -> None:
        if ref_of(character) not in self.characters:
            raise RefusedError(f"{character} is no longer at this table.")

    def combatant(self, character: Character, fighter: Fighter) -> Combatant:
        """As it is in the fight, once that has begun. Outside one it has no id."""
        self.check_present(character)
        if self.copy:
            return self._copy_of(character)
        ref = ref_of(character)
        if in_fight := self.in_fight(ref):
            return in_fight
        vitals, npc = self.vitals.get(ref, FRESH), character.kind == Character.Kind.NPC and character.campaign_id
        side: Side = "foe" if npc else "player"
        return Combatant(id="", ref=ref, side=side, fighter=fighter, condition=vitals.condition, boost=vitals.boost)

    def in_fight(self, ref: str) -> Combatant | None:
        return next((each for each in self.fight.combatants if self.begun and each.ref == ref), None)

    def heroes_outside_fight(self) -> dict[str, Character]:
        heroes = {ref: each for ref, each in self.characters.items() if each.kind == Character.Kind.PLAYER}
        return {ref: each for ref, each in heroes.items() if not self.in_fight(ref)}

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

    def _keep_vitals(self, combatants: Iterable[Combatant]) -> None:
        for who in (each for each in combatants if each.ref in self.characters):
            self.vitals[who.ref] = self._marked(who.ref, Vitals(who.condition, who.boost))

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
        entries = LogEntry.objects.filter(table=self.table.pk or 0).defer("before")
        return entries.filter(Q(secret=False) | Q(user=self.user)) if self.gm else entries.filter(public=True)

    @cached_property
    def recent(self) -> list[LogEntry]:
        return list(self.log.select_related("user")[:LOG_ON_THE_PAGE])

    @cached_property
    def rolls(self) -> dict[str, tuple[LogEntry, SheetRoll]]:
        """Each character's last roll, by its entry's key. A secret one does not displace what the table saw."""
        last: dict[tuple[int | None, str, bool], LogEntry] = {}
        for entry in self.recent:
            fresh = not entry.undone and timezone.now() - entry.at < _ROLLS_STAY_OPEN
            if entry.stored_roll and str(entry.character_id) in self.characters and fresh:
                last.setdefault((entry.character_id, entry.stored_roll.get("copy", ""), entry.secret), entry)
        return {entry.key: (entry, ROLL.load(entry.stored_roll)) for entry in last.values()}

    def attack_rolls(self, character: Character) -> list[tuple[LogEntry, SheetRoll]]:
        """Its last few from the sheet, the newest first, whatever else has been rolled since."""
        fresh = self.log.filter(character=character, undone=False, at__gt=timezone.now() - _ROLLS_STAY_OPEN)
        entries = fresh.filter(stored_roll__has_key="attack")[:_MOST_DAMAGE_DUE]
        rolls = ((entry, ROLL.load(entry.stored_roll)) for entry in entries)
        return [(entry, roll) for entry, roll in rolls if self.made_by(character, entry, roll)]

    def open_roll(self, key: str) -> tuple[LogEntry, SheetRoll]:
        if key not in self.rolls:
            raise RefusedError("It is too late for that roll.")
        return self.rolls[key]

    def revise(self, entry: LogEntry, roll: SheetRoll) -> None:
        self.old_rolls[entry.key], entry.stored_roll = entry.stored_roll, ROLL.dump(roll)
        entry.save(update_fields=["stored_roll"])

    def last_step(self) -> LogEntry | None:
        return LogEntry.objects.filter(table=self.table.pk or 0, undoable=True).defer("before").first()

    def check_moment(self, moment: int | None) -> None:
        if moment != self.table.moment:
            raise RefusedError("The fight has moved on since your screen showed it. Look again, then press again.")
