"""A table's fight and conditions as they were stored, fitted to the sheets as they are now."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from builder.models import Campaign, Character, Companion
from builder.operations.play.refs import (
    COPY,
    TableOwner,
    characters_in_play,
    is_copy,
    ref_of,
    sheet_version,
    without_idle_npcs,
)
from builder.operations.play.vitals import FRESH, stored_vitals
from builder.queries.played import Played, PlayedCompanion, table_of
from builder.queries.roster import Member, Roster, group_of, is_called
from builder.storage.formats import FIGHT, rules_from
from rules.play import Combatant, LogLine
from rules.play.condition import Vitals
from rules.play.corrections import change_fighter, with_fighter
from rules.play.fight import remove
from rules.play.stopping import still_kept_up
from rules.play.wrestling import disengaged


class TableState:
    def __init__(self, owner: TableOwner, shown: Collection[int] | None = None) -> None:
        """Given the keys of the NPCs that are shown or that act, the other idle ones are not read.

        The table is read first, so that a page never has older data than its version number says.
        """
        self.table = table_of(owner)
        self.fight = FIGHT.load(self.table.stored_fight)
        if isinstance(owner, Campaign):
            self.rules = owner.rules
            filters = [] if shown is None else [without_idle_npcs(owner, self.fight, shown)]
            self.characters = characters_in_play(owner, *filters)
        else:
            self.rules = replace(rules_from(owner.own_rules), cards=False)
            self.characters = {ref_of(owner): owner}
        self.roster = Roster(self.characters)
        self.stored_vitals = stored_vitals(self.roster.everyone.values())
        self.vitals = dict(self.stored_vitals)
        self.read_sheets()

    @property
    def begun(self) -> bool:
        """Until then the fight is the GM's secret."""
        return self.fight.turn > 0

    def character_behind(self, who: Combatant) -> Character | None:
        return self.roster.character(who.ref.removeprefix(COPY))

    def _keep_vitals(self, combatants: Iterable[Combatant]) -> None:
        for who in (each for each in combatants if self.roster.character(each.ref)):
            self.vitals[who.ref] = self._marked(who.ref, Vitals(who.condition, who.boost))

    def read_sheets(self) -> None:
        """Whoever's sheet has changed since the fight read it has the new figures at once."""
        behind = {who.id: found for who in self.fight.combatants if (found := self.character_behind(who))}
        versions = {character: sheet_version(character) for character in set(behind.values())}
        stale = [
            who for who in self.fight.combatants if who.id in behind and who.sheet_version != versions[behind[who.id]]
        ]
        # A fight stored by 0.2.0 has no versions, and its figures hold the GM's corrections, so they are kept.
        self.roster.read(behind[who.id] for who in stale if who.sheet_version)
        gone = []
        for who in stale:
            if who.sheet_version and (sheet := self._sheet_of(who.ref)):
                who = replace(who, condition=sheet.fitted(who.condition))
                who = with_fighter(who, sheet.wearing(who.condition.form).fighter)
            elif who.sheet_version:
                gone.append(who.id)
            self.fight = self.fight.with_combatant(replace(who, sheet_version=versions[behind[who.id]]))
        self._fit_powers_to_sheets()
        self.bring_up_to_date()
        self._send_away(gone)
        self.fit_companions()
        self.already_called = {each.ref for each in self.called()}

    def reuse_sheets(self, earlier: "TableState") -> None:
        """Takes over those that `earlier` has priced and that have not changed since."""
        for sheet in earlier.roster.sheets_read():
            then = sheet.status.character
            now = self.characters.get(ref_of(then))
            if now and sheet_version(now) == sheet_version(then):
                self.roster.remember(sheet)

    def _sheet_of(self, ref: str) -> Played | None:
        """In its true form. None for a companion that is no longer in play."""
        character = self.roster.character(ref.removeprefix(COPY))
        sheet = self.roster.played(character) if character else None
        if not (isinstance(character, Companion) and isinstance(sheet, PlayedCompanion)) or is_called(ref):
            return sheet
        return sheet if any(each.ref == ref.removeprefix(COPY) for each in group_of(character, sheet)) else None

    def _fit_powers_to_sheets(self) -> None:
        """For everyone with a Power on and a changed sheet, in the fight or not, since others may be under it."""
        users = [ref for ref, vitals in self.vitals.items() if self._marked(ref, vitals) != vitals]
        self.roster.read(filter(None, map(self.roster.character, users)))
        for ref in users:
            vitals, sheet = self.vitals[ref], self._sheet_of(ref)
            condition = sheet.fitted(vitals.condition) if sheet else replace(vitals.condition, on=(), called=())
            self.vitals[ref] = self._marked(ref, replace(vitals, condition=condition))

    def _marked(self, ref: str, vitals: Vitals) -> Vitals:
        """With the version of the sheet that its Powers fit, so that the sheet is priced only when that changes."""
        condition, character = vitals.condition, self.roster.character(ref)
        in_use = condition.form or condition.called or any(not each.granted for each in condition.on)
        return replace(vitals, sheet_version=sheet_version(character) if character and in_use else "")

    def _send_away(self, combatants: Iterable[str]) -> list[LogLine]:
        lines: list[LogLine] = []
        for combatant in combatants:
            self._keep_vitals([disengaged(self.fight[combatant])])
            self.fight, log = remove(self.fight, combatant)
            self._keep_vitals(self.fight.combatants)
            lines += log
        return lines

    def fit_companions(self) -> list[LogLine]:
        """Makes the fight agree with each Condition: whoever is no longer called goes, and forms are put on and off."""
        lines: list[LogLine] = []
        while True:  # those that go take with them whomever they had called
            here = {each.ref for each in self.called()}
            refs = [
                *(ref for ref, each in self.vitals.items() if each != FRESH),
                *(who.ref for who in self.fight.combatants),
            ]
            if not (gone := {ref for ref in refs if is_called(ref) and ref not in here}):
                break
            lines += self._send_away([who.id for who in self.fight.combatants if who.ref in gone])
            self.vitals |= {ref: FRESH for ref in gone if ref in self.vitals}
            self.bring_up_to_date()
        for who in self.fight.combatants:
            if who.fighter.form_id != who.condition.form and (sheet := self._sheet_of(who.ref)):
                self.fight, log = change_fighter(self.fight, who.id, sheet.wearing(who.condition.form).fighter)
                self._keep_vitals(self.fight.combatants)
                lines += log
        return lines

    def called(self) -> list[Member]:
        """The summoned creatures and Duplicates that are here."""
        members: list[Member] = []
        for ref, vitals in self.vitals.items():
            members += self.roster.called_by(ref, vitals.condition)
        for who in filter(is_copy, self.fight.combatants):
            members += self.roster.called_by(who.ref.removeprefix(COPY), who.condition, who.id)
        return members

    def members(self, keepers: Iterable[Character]) -> list[Member]:
        """Their companions in play."""
        keepers = list(keepers)
        standing = (each for row, sheet in self.roster.companions(keepers) for each in group_of(row, sheet))
        return [*standing, *(each for each in self.called() if each.row.keeper in keepers)]

    def bring_up_to_date(self) -> None:
        """The stored fight takes each character's condition from its PlayState, and `high` from the campaign."""
        copies = [who.condition for who in self.fight.combatants if not self.roster.character(who.ref)]
        conditions = (*copies, *(each.condition for each in self.vitals.values()))
        running = {each.id for condition in conditions for each in condition.on}
        for ref, vitals in self.vitals.items():
            self.vitals[ref] = replace(vitals, condition=still_kept_up(vitals.condition, running))

        def today(who: Combatant) -> Combatant:
            if not self.roster.character(who.ref):
                return replace(who, condition=still_kept_up(who.condition, running))
            vitals = self.vitals.get(who.ref, FRESH)
            return replace(who, condition=vitals.condition, boost=vitals.boost)

        self.fight = replace(self.fight, high=self.rules.roll_high, combatants=tuple(map(today, self.fight.combatants)))
