"""Experience and granted abilities."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date

from django.db import transaction
from django.db.models import Sum
from django.urls import reverse
from django.utils import timezone

from builder.accounts import mail
from builder.models import Character, LedgerEntry, Revision, User
from builder.operations.approval import price_again
from builder.operations.editing import Edit, edit, ready_to_store
from builder.operations.locks import before_locking, locked_campaign, locked_in_campaign
from builder.operations.notices import gms_of, tell_player
from builder.operations.tokens import token_for
from builder.operations.treasure import give_parcel
from builder.operations.treasure.records import note_equipment_moved
from builder.operations.waivers import end_spent_waivers, price_ahead
from builder.queries.companions import rows_of
from builder.queries.drafts import drafts_in_force
from builder.queries.previews import previews, raises_characteristic, read_pasted
from builder.queries.treasure import read_gift
from builder.storage.formats import ABILITY
from builder.storage.rows import Draft
from rules.build import Ability, Build, edits, walk
from rules.build.companions import every_companion, orphans
from rules.core.fields import MAX_LEVELS, RefusedError
from rules.formats.guessing import with_guesses
from rules.treasure.gifts import as_gift

State = LedgerEntry.State

_Gift = tuple[Ability, str]  # with its write-up


def _path(character: Character) -> str:
    return reverse("ledger", args=[character.pk])


def _earned(character: Character) -> int:
    entries = character.ledger.filter(campaign=character.campaign, state=State.COUNTS)
    return entries.aggregate(total=Sum("points"))["total"] or 0


def _check_room(character: Character, points: int) -> None:
    if abs(_earned(character) + points) > MAX_LEVELS:
        raise RefusedError(f"That would take the experience of {character} past {MAX_LEVELS:,}.")


def award(
    characters: Iterable[Character], gm: User, points: int, reason: str, day: date | None = None, token: str = ""
) -> None:
    """To all of them, or to none. Negative points correct an earlier award."""
    characters = sorted(characters, key=lambda each: each.pk)
    entry = {"points": points, "reason": reason, "day": day or timezone.localdate(), "token": token}
    price_ahead(characters)
    with transaction.atomic():
        for character in characters:
            with locked_in_campaign(character) as current:
                if token and current.ledger.filter(**entry).exists():
                    continue
                _check_room(current, points)
                end_spent_waivers(current)
                current.ledger.create(campaign=current.campaign, made_by=gm, **entry)
                tell_player(current, gm, f"{current} has {points:+} experience: {reason}", _path(current))


def ask_for(character: Character, experience: int, reason: str) -> None:
    """For a character that has just come in with experience of its own. The caller holds its lock."""
    points = experience - _earned(character)
    if points <= 0:
        return
    # Only a GM can bring in an NPC, so there is nobody to ask. A player may add to the crew of the party's ship.
    state = State.ASKED if character.answers_to_a_gm or character.keeper.is_party_property else State.COUNTS
    character.ledger.create(campaign=character.campaign, points=points, reason=reason, state=state)
    if state == State.ASKED:
        mail.send(gms_of(character), f"{character} asks for {points} experience.", _path(character), reason)


def ask_for_companions(keeper: Character, build: Build, reason: str) -> None:
    """The same for each companion in `build`. The caller holds the keeper's lock."""
    rows = rows_of(keeper, build) if keeper.campaign_id else {}
    for companion in every_companion(build):
        if companion.id in rows:
            ask_for(rows[companion.id], companion.build.experience, reason)


def answer_request(character: Character, gm: User, entry: int, *, accept: bool) -> None:
    with locked_in_campaign(character) as current:
        asked = current.ledger.filter(campaign=current.campaign, pk=entry, state=State.ASKED).first()
        if asked is None:
            raise RefusedError("That request has already been answered.")
        if accept:
            _check_room(current, asked.points)
            end_spent_waivers(current)
        asked.state = State.COUNTS if accept else State.DECLINED
        asked.made_by = gm
        asked.save(update_fields=["state", "made_by"])
        # A revision sent in with the request was built on that experience, and would otherwise look overspent.
        if accept and (waiting := current.keeper.revisions.filter(state=Revision.State.WAITING).first()):
            price_again(current.keeper, waiting.number)
        answer = "accepted" if accept else "declined"
        tell_player(current, gm, f"{gm} {answer} {asked.points} experience for {current}.", _path(current))


def _without_cost_warning(ability: Ability) -> Ability:
    """Clears the warning that its cost is uncertain: a gift is free, and its player cannot edit it."""
    return replace(ability, unpriced="", members=tuple(map(_without_cost_warning, ability.members)))


def grant(character: Character, gm: User, text: str, reason: str, *, equipment: bool = False, token: str = "") -> None:
    """At no cost. Coins go into its purse, and the name of a library item gives that item."""
    if character.campaign is None:
        raise RefusedError(f"{character} is not in the campaign.")
    _, write_ups = read_gift(text, character.campaign)
    unlocked = drafts_in_force([character])[character.pk]
    gifts_for = before_locking(lambda basis: _gifts(*basis, equipment=equipment), (write_ups, unlocked))
    with locked_campaign(character.campaign) as campaign:
        parcel, write_ups = read_gift(text, campaign)
        if parcel:
            give_parcel(campaign, gm, parcel, [character], reason, token_for(token, text, reason))
        if write_ups or not parcel:
            once = token_for(token, write_ups, reason)
            _grant_write_ups(character, gm, lambda draft: gifts_for((write_ups, draft)), reason, once)


def _gifts(text: str, draft: Draft, *, equipment: bool) -> list[_Gift]:
    pasted = read_pasted(text, draft, equipment=equipment)
    if not pasted:
        raise RefusedError("Write out what to grant, such as “Nightvision” or “+5 PRE”.")
    gifts: list[_Gift] = []
    for each, preview in zip(pasted, previews(pasted, draft), strict=True):
        raises = raises_characteristic(each.ability, draft.rules.ruleset)
        ability = replace(each.ability, counts="always") if raises else each.ability
        row = preview.rows[0]
        write_up = ": ".join(part for part in (row.name, row.text) if part)
        beside = (*draft.build.abilities, *(gift for gift, _ in gifts))
        (ability,) = with_guesses([edits.copied(ability)], draft.rules.ruleset, beside)
        gifts.append((as_gift(_without_cost_warning(ability)), write_up))
    after = ready_to_store(draft, draft.with_changes(abilities=(*draft.build.abilities, *(gift for gift, _ in gifts))))
    return list(zip(after.build.abilities[-len(gifts) :], (write_up for _, write_up in gifts), strict=True))


def _grant_write_ups(
    character: Character, gm: User, gifts_for: Callable[[Draft], list[_Gift]], reason: str, token: str
) -> None:
    given: list[_Gift] = []

    def add_them(draft: Draft) -> Edit:
        given.extend(gifts_for(draft))
        # Not `nesting.added`: a granted Skill Enhancer would take in the player's Skills, and make them free.
        abilities = (*draft.build.abilities, *(gift for gift, _ in given))
        return Edit(draft.with_changes(abilities=abilities), f"Granted by the GM: {reason}", undoable=False)

    with locked_in_campaign(character) as current:
        edit(current, gm, add_them, token)
        same = {"character": current, "campaign": current.campaign, "reason": reason, "made_by": gm}
        LedgerEntry.objects.bulk_create(
            LedgerEntry(stored_ability=ABILITY.dump(gift), write_up=write_up, **same) for gift, write_up in given
        )
        if given:
            tell_player(current, gm, f"{gm} granted {current} a gift: {reason}", _path(current))


def take_back(character: Character, gm: User, entry: int) -> None:
    """The ability leaves the sheet. If the player brings it back, they pay for it."""
    with locked_in_campaign(character) as current:
        found = current.ledger.filter(campaign=current.campaign, pk=entry, state=State.COUNTS).first()
        if found is None or (gift := found.ability) is None:
            raise RefusedError("There is no such gift to take back.")

        def remove_it(draft: Draft) -> Edit:
            still_a_gift = any(each.id == gift.id and each.granted for each in walk(draft.build.abilities))
            abilities = edits.swapped(draft.build.abilities, gift.id) if still_a_gift else draft.build.abilities
            # The sheets that the player has built for it are theirs, so it stays, and costs points if switched on.
            if orphans(replace(draft.build, abilities=abilities)):
                held = replace(edits.find(draft.build.abilities, gift.id), off=True, granted=False)
                abilities = edits.swapped(draft.build.abilities, gift.id, held)
            return Edit(
                draft.with_changes(abilities=abilities), f"Taken back by the GM: {found.reason}", undoable=False
            )

        edit(current, gm, remove_it)
        if gift.section == "equipment":
            note_equipment_moved(current)
        found.state = State.REVOKED
        found.save(update_fields=["state"])
        tell_player(current, gm, f"{gm} took back a gift from {current}: {found.reason}", _path(current))
