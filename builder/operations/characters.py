"""Making, copying, deleting and sharing whole characters."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from builder.models import Campaign, Character, JournalEntry, Notice, PartyProperty, Portrait, Revision, User
from builder.models.campaigns import new_token
from builder.operations.campaigns import tell_gms
from builder.operations.earlier_awards import gifts_in, keepers_asking, record_gifts, with_requested_experience
from builder.operations.ledger import ask_for, ask_for_companions
from builder.operations.locks import locked, locked_campaign
from builder.operations.notices import forget_notices, tell
from builder.operations.play.leaving import remove_characters
from builder.queries.access import deleted_characters, membership_in
from builder.queries.companions import rows_of
from builder.queries.drafts import drafts_in_force
from builder.queries.party_property import shareholders
from builder.queries.portraits import portraits_of
from builder.storage.ability_rows import prepare_rows
from builder.storage.formats import ORIGINAL
from builder.storage.rows import Draft, store
from rules.build import Build, Original, Purse
from rules.build.companions import throughout
from rules.build.shares import without_shares
from rules.campaign import CampaignRules
from rules.catalogue.fresh import with_every_characteristic
from rules.catalogue.sheet_kinds import check_hero, kind_of
from rules.core.fields import RefusedError
from rules.core.memo import remembered
from rules.core.stored.schema import Json
from rules.formats.carrying import carried_over, only_used
from rules.formats.file import CharacterFile, CompanionExtras
from rules.library.quick_start import with_everyman
from rules.treasure.holdings import has_belongings


def _dumped(originals: dict[str, Original]) -> dict[str, Json]:
    return {tag: ORIGINAL.dump(each) for tag, each in originals.items()}


def _originals(character: Character) -> dict[str, Original]:
    return {tag: ORIGINAL.load(each) for tag, each in character.hdc.items()}


def keep_extras(keeper: Character, extras: dict[str, CompanionExtras]) -> None:
    """For companions that have just been stored. Their portraits must already have been re-encoded."""
    for row in keeper.companions.filter(ref__in=extras):
        row.hdc = _dumped(extras[row.ref].hdc)
        row.save(update_fields=["hdc"])
        set_portrait(row, extras[row.ref].portrait)


@remembered
def build_to_store(file: CharacterFile, rules: CampaignRules | None) -> Build:
    """Under a campaign's `rules`, if any. Call it early where `create_character` will be called under a lock."""
    build = carried_over(file.build, file.rules, rules).build if rules else without_shares(file.build)
    catalogue = (rules or file.rules).ruleset
    build = throughout(build, lambda each: with_every_characteristic(each, catalogue))
    prepare_rows(build, Build())
    return build


def create_character(
    owner: User,
    file: CharacterFile,
    campaign: Campaign | None = None,
    *,
    kind: str = Character.Kind.PLAYER,
    how: str = "Created",
    brought: bool = False,  # it is a copy or an import, whose coins and gear were not got in this campaign
) -> Character:
    """The file's portrait must already have been re-encoded. In a campaign, its experience becomes a request."""
    build = build_to_store(file, campaign.rules if campaign else None)
    with locked_campaign(campaign) if campaign else transaction.atomic():
        as_gm = campaign is not None and membership_in(campaign, owner).is_gm
        if kind != Character.Kind.PLAYER and not as_gm:
            raise RefusedError("An NPC needs a campaign of which you are a GM.")
        if campaign and kind == Character.Kind.PLAYER:
            check_hero(file.build)
        character = Character(owner=owner, campaign=campaign, kind=kind, hdc=_dumped(file.hdc))
        character.brought_belongings = brought and has_belongings(file.build)
        store(character, None, Draft(build, file.rules))
        if character.is_party_property:
            PartyProperty.objects.create(sheet=character)
        if file.companion_extras:
            keep_extras(character, file.companion_extras)
        character.journal.create(user=owner, what=how, state=JournalEntry.State.SETTLED)
        if file.portrait:
            set_portrait(character, file.portrait)
        if campaign:
            if gifts_in(build):
                record_gifts(character, build)
            if file.build.experience > 0:
                ask_for(character, file.build.experience, how)
            ask_for_companions(character, build, how)
    return character


def begin_character(
    owner: User, file: CharacterFile, campaign: Campaign | None, *, kind: str = Character.Kind.PLAYER
) -> Character:
    """One that is begun from nothing. In a campaign it has the Everyman Skills and a native language."""
    if campaign and kind_of(file.build).person:
        file = replace(file, build=with_everyman(file.build, campaign.rules))
    return create_character(owner, file, campaign, kind=kind)


def as_file(character: Character) -> CharacterFile:
    """As its sheet has it, but with any experience that awaits the GM, and only the house entries that it uses."""
    (file,) = as_files([character])
    return file


def as_files(characters: Sequence[Character]) -> Iterator[CharacterFile]:
    """Several take no more queries than one, unless they have companions or have asked for experience."""
    drafts, portraits = drafts_in_force(characters), portraits_of(characters)
    asking = keepers_asking([each.keeper for each in characters])
    for character in characters:
        draft = drafts[character.pk]
        if character.keeper.pk in asking:
            draft = replace(draft, build=with_requested_experience(character, draft.build))
        yield _file_of(character, draft, portraits.get(character.pk, b""))


def _file_of(character: Character, draft: Draft, portrait: bytes) -> CharacterFile:
    build = without_shares(draft.build)
    rules = only_used(draft.rules, build) if character.campaign else draft.rules
    if character.kind == Character.Kind.COMPANION:  # the purse is its keeper's
        build = replace(build, profile=replace(build.profile, purse=Purse()))
    rows = rows_of(character.keeper, build)
    portraits = portraits_of(rows.values())
    extras = {
        ref: CompanionExtras(portrait=portraits.get(row.pk, b""), hdc=_originals(row))
        for ref, row in rows.items()
        if row.hdc or row.pk in portraits
    }
    return CharacterFile(
        build=build, rules=rules, portrait=portrait, hdc=_originals(character), companion_extras=extras
    )


def copy_character(character: Character, user: User) -> Character:
    file = as_file(character)
    profile = replace(file.build.profile, name=f"{(character.name or str(character))[:200]} (copy)")
    copied = replace(file, build=replace(file.build, profile=profile))
    how = f"Copied from {character}"
    return create_character(user, copied, character.campaign, kind=character.kind, how=how, brought=True)


def delete_character(character: Character) -> None:
    """The rows are kept, so that it can be brought back."""
    with locked_campaign(character.campaign) if character.campaign else nullcontext(), locked(character) as current:
        current.revisions.filter(state=Revision.State.WAITING).update(state=Revision.State.WITHDRAWN)
        forget_notices(current)
        current.deleted_at = timezone.now()
        current.save(update_fields=["deleted_at"])
        if campaign := current.campaign:
            remove_characters(campaign, [current], current.owner)
            if current.answers_to_a_gm:
                tell_gms(campaign, f"{current.owner} deleted {current}, of {campaign}.", but=[current.owner])
            if current.is_party_property:
                tell(shareholders(current), f"The GM deleted {current}. Your share in it is still among your Perks.")


def bring_back(character: Character) -> None:
    with locked(character) as current:
        current.deleted_at = None
        current.version += 1  # open screens at the table follow it
        current.save(update_fields=["deleted_at", "version"])
        if (campaign := current.campaign) and current.answers_to_a_gm:
            tell_gms(campaign, f"{current.owner} brought {current} back to {campaign}.", but=[current.owner])


def delete_for_good(character: Character, user: User, deleted_at: datetime) -> bool:
    """With all that is its own. False if it is gone already, or has been brought back since `deleted_at`."""
    with locked_campaign(character.campaign) if character.campaign else transaction.atomic():
        found = deleted_characters(user).select_for_update().filter(pk=character.pk, deleted_at=deleted_at).first()
        if found is None:
            return False
        Notice.objects.filter(path__startswith=found.get_absolute_url()).delete()
        found.delete()
        return True


def set_portrait(character: Character, jpeg: bytes) -> None:
    if jpeg:
        Portrait.objects.update_or_create(character=character, defaults={"jpeg": jpeg})
    else:
        Portrait.objects.filter(character=character).delete()


def set_shared(character: Character, *, shared: bool) -> None:
    """Asking again, as from a page left open, keeps the link that has already been handed out."""
    found = Character.objects.filter(pk=character.pk)
    if shared:
        found.filter(share_token="").update(share_token=new_token())
    else:
        found.update(share_token="")
