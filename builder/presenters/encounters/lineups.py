"""A Roster as the rules weigh it. The last few are remembered, as trying one takes many requests."""

from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256

from builder.models import Campaign
from builder.models.play import PlayState
from builder.operations.play.refs import characters_in_play, ref_of, sheet_version
from builder.queries.encounters import Participant, Roster, table_of
from builder.queries.played import fighters_of
from builder.storage.formats import VITALS
from rules.encounters import Lineup, Member

Prepared = dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class Terms:
    """All that a Lineup is made from. `stamp` changes whenever any of it does."""

    stamp: str
    everyone: list[Participant] = field(compare=False)
    prepared: dict[int, Prepared] = field(compare=False)  # by the character's pk
    hit_locations: bool
    knockback: bool

    @property
    def lineup(self) -> Lineup:
        return _lineup(self)


@lru_cache(maxsize=4)
def _lineup(terms: Terms) -> Lineup:
    fighters = fighters_of({each.character for each in terms.everyone})
    members = [
        Member(fighters[each.character.pk], each.side, each.copies, terms.prepared.get(each.character.pk, {}))
        for each in terms.everyone
    ]
    return Lineup(members, hit_locations=terms.hit_locations, knockback=terms.knockback)


def terms_of(campaign: Campaign, roster: Roster) -> Terms:
    in_play, table = characters_in_play(campaign), table_of(campaign)
    everyone = [
        Participant(found, each.side, each.copies)
        for each in roster.everyone
        if (found := in_play.get(ref_of(each.character)))
    ]
    states = PlayState.objects.filter(character__in=[each.pk for each in roster.heroes]).order_by("pk")
    prepared = {each.pk: slots for each in states if (slots := VITALS.load(each.stored).condition.prepared)}
    sheets = [(each.character.pk, each.character.changed_at, sheet_version(each.character)) for each in everyone]
    parts = sheets, [(each.side, each.copies) for each in everyone], prepared, table.hit_locations, table.knockback
    return Terms(sha256(repr(parts).encode()).hexdigest(), everyone, prepared, table.hit_locations, table.knockback)
