"""Keeps the ledger's record of gifts in step with equipment that changes hands."""

from dataclasses import replace

from builder.models import Character, LedgerEntry, User
from builder.storage.formats import ABILITY
from rules.build import Ability, Build
from rules.core.fields import MAX_LEVELS
from rules.treasure.holdings import movable, name_of


def _gifts(build: Build) -> dict[str, Ability]:
    return {each.id: each for each in movable(build.abilities) if each.granted}


def follow_gifts(character: Character, before: Build, after: Build, user: User, reason: str) -> None:
    """The record of a stack moves by as many as the stack did, so Undo can still bring back one that was used up."""
    assert character.campaign
    had, has, rules = _gifts(before), _gifts(after), character.campaign.rules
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
