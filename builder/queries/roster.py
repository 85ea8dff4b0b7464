"""Who is at a table: the characters, and their companions. Sheets are priced only when they are asked for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from builder.models import Character, Companion
from builder.queries.played import Played, PlayedCompanion, all_played
from rules.build.companions import every_companion
from rules.build.switching import switched_on
from rules.play import Condition
from rules.play.condition import Called

_CALLED = "called"


def member_ref(character: Character, key: str) -> str:
    """Several can share one companion's sheet, each with a key. The first of a group has none."""
    return f"{character.pk}/{key}" if key else str(character.pk)


def split_ref(ref: str) -> tuple[str, str]:
    """The primary key of its row, and its own key."""
    row, _, key = ref.partition("/")
    return row, key


def is_called(ref: str) -> bool:
    return _CALLED in split_ref(ref)[1]


@dataclass(frozen=True)
class Member:
    """One companion in play, with a condition of its own."""

    row: Companion
    key: str
    name: str
    called: Called | None = None  # None for one that is always there
    caller: str = ""  # the ref of whoever called it
    caller_id: str = ""  # and their id in the fight, if they are a copy

    @property
    def ref(self) -> str:
        return member_ref(self.row, self.key)


def _numbered(name: str, number: int) -> Iterator[tuple[int, str]]:
    return ((place, f"{name} {place}" if number > 1 else name) for place in range(1, number + 1))


def group_of(row: Companion, sheet: PlayedCompanion) -> list[Member]:
    """Those who share a Follower's or a vehicle's sheet."""
    if sheet.role.is_called:
        return []
    return [Member(row, f"no{place}" if place > 1 else "", name) for place, name in _numbered(sheet.name, sheet.number)]


class Roster:
    def __init__(self, characters: dict[str, Character]) -> None:
        """The rows include removed companions, which an approved revision may still hold."""
        self._rows: dict[tuple[int, str], Companion] = {}
        for row in Companion.objects.filter(keeper__in=[each.pk for each in characters.values()]):
            row.keeper = characters[str(row.keeper_id)]
            self._rows[row.keeper_id, row.ref] = row
        self._keepers = {keeper for keeper, _ in self._rows}
        self._played: dict[int, Played] = {}
        self.everyone: dict[str, Character] = characters | {str(row.pk): row for row in self._rows.values()}

    def character(self, ref: str) -> Character | None:
        return self.everyone.get(split_ref(ref)[0])

    def row_of(self, sheet: Played) -> Character:
        """Where that sheet is edited."""
        keeper = sheet.status.character
        return self._rows[keeper.pk, sheet.id] if isinstance(sheet, PlayedCompanion) else keeper

    def read(self, characters: Iterable[Character]) -> None:
        """Several at once take no more queries than one."""
        if unread := {each.keeper for each in characters if each.keeper.pk not in self._played}:
            self._played |= all_played(unread)

    def sheets_read(self) -> list[Played]:
        return list(self._played.values())

    def remember(self, sheet: Played) -> None:
        self._played[sheet.status.character.pk] = sheet

    def read_keepers(self, characters: Iterable[Character]) -> list[Character]:
        """Only those that have companions, which it returns."""
        keepers = [self.everyone[str(each.pk)] for each in characters if each.pk in self._keepers]
        self.read(keepers)
        return keepers

    def played(self, character: Character) -> Played | None:
        """None for a companion that is not on the sheet that its keeper plays."""
        self.read([character])
        keeper = self._played[character.keeper.pk]
        return keeper.companions.get(character.ref) if isinstance(character, Companion) else keeper

    def companions(self, keepers: Iterable[Character]) -> Iterator[tuple[Companion, PlayedCompanion]]:
        """Every companion's sheet in play, at any depth."""
        for keeper in self.read_keepers(keepers):
            for key, sheet in self._played[keeper.pk].companions.items():
                if row := self._rows.get((keeper.pk, key)):
                    yield row, sheet

    def follows(self, row: Companion) -> bool:
        """Whether it goes wherever its keeper does."""
        sheet = self.played(row)
        return isinstance(sheet, PlayedCompanion) and sheet.follows

    def not_in_play(self, keeper: Character) -> list[Companion]:
        """Those in its draft that wait for approval."""
        sheet = self.played(keeper) if keeper.pk in self._keepers else None
        if not sheet or not sheet.status.approved:
            return []
        drafted = every_companion(switched_on(sheet.status.draft.build))
        keys = [(keeper.pk, each.id) for each in drafted if each.id not in sheet.companions]
        return [self._rows[key] for key in keys if key in self._rows]

    def called_by(self, ref: str, condition: Condition, copy: str = "") -> Iterator[Member]:
        """`copy` is the caller's id in the fight, if it is a copy of the character with that ref."""
        if not (caller := self.character(ref)):
            return
        own_key = f"copy{copy}" if copy else split_ref(ref)[1]
        for called in condition.called:
            if row := self._rows.get((caller.keeper.pk, called.sheet)):
                for place, name in _numbered(called.name, called.number):
                    key = "-".join(filter(None, (own_key, f"{_CALLED}{called.id}", str(place))))
                    yield Member(row, key, name, called, ref, copy)
