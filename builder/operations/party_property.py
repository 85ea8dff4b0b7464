"""Beginning a vehicle or a base of the party's, setting its terms, and putting points into it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db import transaction
from django.db.models import F

from builder.models import Campaign, Character, JournalEntry, PartyProperty, User
from builder.operations.characters import create_character
from builder.operations.editing import Edit, edit
from builder.operations.locks import locked_campaign, locked_in_campaign
from builder.operations.notices import tell
from builder.queries.access import membership_in
from builder.storage.rows import Draft
from rules.build import edits
from rules.build.shares import as_share, shares_in
from rules.catalogue import nesting
from rules.catalogue.effects.companions import CompanionEffect
from rules.catalogue.fresh import new_ability
from rules.catalogue.sheet_kinds import kind_of
from rules.core.fields import MAX_LEVELS, RefusedError
from rules.formats.file import CharacterFile


@transaction.atomic
def begin_property(campaign: Campaign, gm: User, file: CharacterFile, from_gm: int = 0) -> Character:
    """The file's portraits must already have been re-encoded."""
    kind = kind_of(file.build)
    if kind.paid_as != "property":
        raise RefusedError(f"The party can own a vehicle or a base, and that is {kind.a_noun}.")
    file = replace(file, build=replace(file.build, experience=0))
    sheet = create_character(gm, file, campaign, kind=Character.Kind.PROPERTY)
    set_terms(sheet.party_property, gm, from_gm=from_gm)
    return sheet


@contextmanager
def _locked_terms(terms: PartyProperty) -> Iterator[PartyProperty]:
    assert terms.sheet.campaign
    with locked_campaign(terms.sheet.campaign), locked_in_campaign(terms.sheet) as sheet:
        yield sheet.party_property


def _record(terms: PartyProperty, gm: User, what: str, was: str = "", now: str = "") -> None:
    terms.sheet.journal.create(user=gm, what=what, was=was, now=now, state=JournalEntry.State.SETTLED)
    # Open screens at the table follow the version.
    Character.objects.filter(pk=terms.pk).update(version=F("version") + 1)


def set_terms(terms: PartyProperty, gm: User, **changes: int) -> None:
    """`from_gm` and `matching_complications`. One that is left out stays as it now is."""
    labels = {"from_gm": "Points from the GM", "matching_complications": "Matching Complications"}
    with _locked_terms(terms) as current:
        for name, now in changes.items():
            if (was := getattr(current, name)) != now:
                setattr(current, name, now)
                _record(current, gm, labels[name], str(was), str(now))
        current.save()


def set_editor(terms: PartyProperty, person: User, gm: User, *, may_edit: bool) -> None:
    with _locked_terms(terms) as current:
        assert current.sheet.campaign
        membership = membership_in(current.sheet.campaign, person)
        if current.editors.contains(membership) == may_edit:
            return
        if may_edit:
            current.editors.add(membership)
        else:
            current.editors.remove(membership)
        may = "may now edit" if may_edit else "may no longer edit"
        _record(current, gm, f"{person} {may} it")
        tell([person], f"You {may} {current}.", current.sheet.get_absolute_url())


def _with_share(draft: Draft, terms: PartyProperty, points: int) -> edits.Abilities:
    """A hero who has a share already raises it."""
    abilities, catalogue = draft.build.abilities, draft.rules.ruleset
    if held := next(iter(shares_in(draft.build, terms.key)), None):
        raised = held.amounts.get("points", 0) + points
        if raised > MAX_LEVELS:
            raise RefusedError(f"A share is at most {MAX_LEVELS:,} points.")
        return edits.swapped(abilities, held.id, replace(held, amounts=held.amounts | {"points": raised}))
    effects = ((key, entry.effect(CompanionEffect)) for key, entry in catalogue.abilities.items())
    key = next(key for key, effect in effects if effect and effect.role.is_property)
    perk = replace(new_ability(key, catalogue, "perks"), amounts={"points": points})
    return nesting.added(abilities, as_share(perk, terms.share), catalogue, "")


def add_share(terms: PartyProperty, hero: Character, user: User, points: int, token: str) -> None:
    """`points` are those that it gains. It is an edit to the hero, like any other."""

    def add_it(draft: Draft) -> Edit:
        return Edit(
            draft.with_changes(abilities=_with_share(draft, terms, points)), f"Put {points} points into {terms}"
        )

    with locked_in_campaign(hero) as current:
        edit(current, user, add_it, token)
