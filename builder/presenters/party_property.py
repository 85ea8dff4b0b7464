"""Who has put what into a vehicle or a base of the party's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from builder.models import Character, PartyProperty
from builder.queries.approval import ApprovalStatus, revisions_in_full
from rules.build.shares import points_put_in, shares_in


@dataclass(frozen=True)
class ShareLine:
    hero: Character
    counted: int
    cost: int  # to the hero, of what counts
    submitted: int | None  # if the revision that is with the GM would change it
    drafted: int | None  # if the draft would change it again


def share_lines(terms: PartyProperty, heroes: Sequence[ApprovalStatus]) -> Iterator[ShareLine]:
    revisions = revisions_in_full(each for hero in heroes for each in (hero.approved, hero.waiting) if each)
    for hero in heroes:
        counted = cost = 0
        if hero.approved:
            approved = revisions[hero.approved.pk]
            counted = points_put_in(approved.build, terms.key)
            if held := {each.id for each in shares_in(approved.build, terms.key)}:
                cost = sum(row.cost for row in approved.sheet.rows() if row.id in held)
        submitted = points_put_in(revisions[hero.waiting.pk].build, terms.key) if hero.waiting else counted
        drafted = points_put_in(hero.draft.build, terms.key)
        if counted or submitted or drafted:
            yield ShareLine(
                hero.character,
                counted,
                cost,
                None if submitted == counted else submitted,
                None if drafted == submitted else drafted,
            )
