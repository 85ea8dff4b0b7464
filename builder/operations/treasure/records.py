"""Keeps what is recorded of a character's equipment in step as it changes hands. The caller holds the locks."""

from collections import Counter
from dataclasses import replace

from django.utils import timezone

from builder.models import Character, LedgerEntry, User
from builder.models.play import PlayState
from builder.operations.play.leaving import change_undo
from builder.operations.play.refs import ref_of
from builder.operations.play.vitals import FRESH
from builder.storage.formats import ABILITY, VITALS
from rules.build import Ability, Build
from rules.core.fields import MAX_LEVELS
from rules.core.stored.schema import Json
from rules.treasure.holdings import movable, name_of


def _gifts(build: Build) -> dict[str, Ability]:
    return {each.id: each for each in movable(build.abilities) if each.granted}


def follow_gifts(character: Character, before: Build, after: Build, user: User, reason: str) -> None:
    """The record of a stack moves by as many as the stack did, so Undo can still bring back one that was used up."""
    assert character.campaign
    had, has = _gifts(before), _gifts(after)
    rules = character.campaign.rules
    for entry in character.ledger.filter(campaign=character.campaign, state=LedgerEntry.State.COUNTS):
        gift = entry.ability
        if gift is None or gift.id not in had:
            continue
        if gift.id not in has:
            entry.state = LedgerEntry.State.PASSED
            entry.save(update_fields=["state"])
        elif more := has[gift.id].quantity - had[gift.id].quantity:
            gift = replace(gift, quantity=min(MAX_LEVELS, gift.quantity + more))
            entry.stored_ability, entry.write_up = ABILITY.dump(gift), name_of(gift, rules)
            entry.save(update_fields=["stored_ability", "write_up"])
    for gift in (each for each in has.values() if each.id not in had):
        character.ledger.create(
            campaign=character.campaign,
            stored_ability=ABILITY.dump(gift),
            write_up=name_of(gift, rules),
            reason=reason,
            made_by=user,
        )


def note_equipment_moved(character: Character) -> None:
    """From now on, restoring an earlier revision leaves its equipment alone."""
    Character.objects.filter(pk=character.pk).update(equipment_moved_at=timezone.now())


def follow_charges(character: Character, before: dict[str, int], after: dict[str, int]) -> None:
    """Also in what the table's Undo would put back, or undoing a wound would refill a wand that has come since."""
    assert character.campaign
    ref = ref_of(character)
    more = Counter(after)
    more.subtract(before)

    def moved(stored: Json) -> Json:
        vitals = VITALS.load(stored)
        used = dict(Counter(vitals.condition.charges_used) + more)
        return VITALS.dump(replace(vitals, condition=replace(vitals.condition, charges_used=used)))

    state, _ = PlayState.objects.get_or_create(character=character, defaults={"stored": VITALS.dump(FRESH)})
    state.stored = moved(state.stored)
    state.save()
    change_undo(character.campaign, "vitals", lambda was: was | {ref: moved(was[ref])} if ref in was else was)
