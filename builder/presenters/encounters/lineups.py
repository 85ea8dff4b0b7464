"""An Attendance as the rules weigh it. The last few are remembered, as trying one takes many requests."""

from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256

from builder.models import Campaign, Companion
from builder.operations.encounters.attendance import Attendance, Participant
from builder.operations.play.refs import ref_of, sheet_version
from builder.queries.played import table_of
from rules.encounters import Contender, Lineup


@dataclass(frozen=True)
class LineupSource:
    """All that a Lineup is made from. `stamp` changes whenever any of it does."""

    stamp: str
    attendance: Attendance = field(compare=False)
    hit_locations: bool
    knockback: bool

    @property
    def lineup(self) -> Lineup:
        return _lineup(self)


def _contender(attendance: Attendance, who: Participant) -> Contender:
    fighter, condition = attendance.played(who.character).fighter, attendance.conditions.get(ref_of(who.character))
    prepared = condition.prepared if condition else {}
    return Contender(fighter, who.side, who.copies, prepared, companion=isinstance(who.character, Companion))


@lru_cache(maxsize=4)
def _lineup(source: LineupSource) -> Lineup:
    everyone = (_contender(source.attendance, each) for each in source.attendance.everyone)
    members = [each for each in everyone if each.fighter.has("body") or not each.companion]
    return Lineup(members, hit_locations=source.hit_locations, knockback=source.knockback)


def lineup_source(campaign: Campaign, attendance: Attendance) -> LineupSource:
    """It prices no sheet."""
    table = table_of(campaign)
    keepers = [
        (each.character.pk, each.character.changed_at, sheet_version(each.character), each.side, each.copies)
        for each in attendance.keepers
    ]
    conditions = sorted(attendance.conditions.items())
    prepared = [(ref, each.prepared) for ref, each in conditions if each.prepared]
    # A companion's wounds may have killed it.
    wounds = [
        (ref, each.body_lost)
        for ref, each in conditions
        if each.body_lost and isinstance(attendance.roster.character(ref), Companion)
    ]
    parts = keepers, sorted(attendance.choices.items()), prepared, wounds, table.hit_locations, table.knockback
    return LineupSource(sha256(repr(parts).encode()).hexdigest(), attendance, table.hit_locations, table.knockback)
