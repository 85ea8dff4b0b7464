"""Campaigns, who is in them, and their characters' coming and going."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.db import connection, transaction

from builder.models import (
    Campaign,
    Character,
    Companion,
    Invite,
    ItemWorkbench,
    JournalEntry,
    Membership,
    Notice,
    PasteWorkbench,
    User,
)
from builder.models.play import Snapshot, Table
from builder.operations.earlier_awards import record_gifts
from builder.operations.ledger import ask_for, ask_for_companions
from builder.operations.library import prepare_items, stock
from builder.operations.locks import locked, locked_campaign
from builder.operations.notices import tell
from builder.operations.pastes import carry_workbench
from builder.operations.play.leaving import remove_characters, remove_hand
from builder.operations.releasing import prepare_release
from builder.queries.access import membership_in
from builder.storage.formats import RULES
from builder.storage.rows import Draft, load_drafts, store
from rules.campaign import CampaignRules
from rules.catalogue.sheet_kinds import check_hero
from rules.catalogue.validation import check_build
from rules.core.fields import RefusedError
from rules.formats.carrying import carried_over
from rules.library import Item
from rules.library.files import every_starter
from rules.treasure.holdings import has_belongings


def create_campaign(gm: User, name: str, rules: CampaignRules, library: Sequence[Item] | None = None) -> Campaign:
    """With the starter library, unless it is given another."""
    prepare_items(library or (), rules.ruleset)
    with transaction.atomic():
        campaign = Campaign.objects.create(name=name, stored_rules=RULES.dump(rules))
        campaign.memberships.create(user=gm, is_gm=True)
        make_invite(campaign, gm)
        stock(campaign, every_starter() if library is None else library)
    return campaign


def delete_campaign(campaign: Campaign, gm: User) -> None:
    """Every character stays with its owner, and so do the NPCs and the party's property."""
    release = prepare_release(campaign, campaign.characters.standing_alone())
    with locked_campaign(campaign) as current:
        everyone = list(current.characters.standing_alone().only("kind", "campaign"))
        remove_characters(current, everyone, gm)
        release(current, everyone, gm)
        Notice.objects.filter(path=current.get_absolute_url()).delete()
        others = User.objects.filter(memberships__campaign=current).exclude(pk=gm.pk)
        tell(others, f"{gm} deleted the campaign {current}. Your characters are still yours.")
        _delete_log(current)
        current.delete()


def _delete_log(campaign: Campaign) -> None:
    """The SQL is by hand, as Django would first load each of tens of thousands of entries."""
    for table in Table.objects.filter(campaign=campaign).values_list("pk", flat=True):
        Snapshot.objects.filter(entry__table=table).delete()
        with connection.cursor() as cursor:
            cursor.execute("DELETE FROM builder_logentry WHERE table_id = %s", [table])


def make_invite(campaign: Campaign, gm: User) -> Invite:
    return campaign.invites.create(made_by=gm)


def revoke_invite(campaign: Campaign, invite: int) -> None:
    campaign.invites.filter(pk=invite).delete()


def join(campaign: Campaign, user: User) -> None:
    with locked_campaign(campaign) as current:
        Membership.objects.get_or_create(campaign=current, user=user)


def tell_gms(campaign: Campaign, text: str, *, but: Iterable[User]) -> None:
    """With no link, since opening the campaign's page would clear the news unread."""
    gms = User.objects.filter(memberships__campaign=campaign, memberships__is_gm=True)
    tell(gms.exclude(pk__in=[each.pk for each in but]), text)


def _step_down(campaign: Campaign, gm: User) -> None:
    heir = campaign.memberships.filter(is_gm=True).exclude(user=gm).order_by("pk").first()
    if heir is None:
        raise RefusedError("A campaign needs a GM. Make someone else a GM first, or delete the campaign.")
    the_campaigns = campaign.characters.filter(kind__in=[Character.Kind.NPC, Character.Kind.PROPERTY])
    the_campaigns.filter(owner=gm).update(owner=heir.user)
    Companion.objects.filter(owner=gm, keeper__owner=heir.user).update(owner=heir.user)
    ItemWorkbench.objects.filter(owner=gm, item__campaign=campaign).update(owner=heir.user)
    # A paste belongs to whoever owns what it was pasted for.
    PasteWorkbench.objects.filter(owner=gm, pasted_for__owner=heir.user).update(owner=heir.user)
    # The former GM has seen the share links, and could go on reading the NPCs through them.
    the_campaigns.update(share_token="")
    campaign.characters.filter(gm_editor__user=gm).update(gm_editor=None)
    campaign.invites.filter(made_by=gm).delete()
    gm.notices.filter(character__campaign=campaign).exclude(character__owner=gm).delete()


def set_role(campaign: Campaign, person: User, by: User, *, is_gm: bool) -> None:
    with locked_campaign(campaign) as current:
        membership = membership_in(current, person)
        if membership.is_gm == is_gm:
            raise RefusedError(f"Nothing was changed, as {person} was already a {'GM' if is_gm else 'player'}.")
        if not is_gm:
            _step_down(current, person)
        membership.is_gm = is_gm
        membership.save(update_fields=["is_gm"])
        if person != by:
            role = "GM of" if is_gm else "player in"
            tell([person], f"{by} made you a {role} {current}.", current.get_absolute_url())


def end_membership(campaign: Campaign, person: User, by: User) -> list[Character]:
    """The caller holds the campaign's lock, and releases or deletes the characters that this returns."""
    membership = membership_in(campaign, person)
    if membership.is_gm:
        _step_down(campaign, person)
    theirs = list(campaign.characters.standing_alone().filter(owner=person).order_by("pk"))
    remove_characters(campaign, theirs, by)
    remove_hand(campaign, person, by)
    membership.delete()
    person.notices.filter(path=campaign.get_absolute_url()).delete()
    return theirs


def remove_member(campaign: Campaign, person: User, by: User) -> None:
    """They keep their heroes. Removing someone else revokes every invitation, so that no old link lets them back."""
    release = prepare_release(campaign, campaign.characters.filter(owner=person, kind=Character.Kind.PLAYER))
    with locked_campaign(campaign) as current:
        theirs = end_membership(current, person, by)
        release(current, theirs, by)
        if person == by:
            tell_gms(current, f"{person} left {current}.", but=[by])
        else:
            current.invites.all().delete()
            tell([person], f"{by} removed you from {current}. Your characters are still yours.")
            tell_gms(current, f"{by} removed {person} from {current}.", but=[by])


def _take_along(character: Character, source: CampaignRules, target: CampaignRules) -> None:
    """Its companions and waiting pastes follow it into a campaign."""
    character.companions.update(campaign=character.campaign)
    for each in (character, *character.companions.all()):
        carry_workbench(each, source, target)


def bring_in(character: Character, campaign: Campaign) -> tuple[str, ...]:
    """Returns notes on the house rules that differ there."""
    with locked_campaign(campaign) as joined, locked(character) as current:
        membership_in(joined, current.owner)
        if current.campaign_id:
            raise RefusedError(f"{current} is already in a campaign.")
        current.campaign = joined
        own = load_drafts([current])[current.pk]
        check_hero(own.build)
        current.brought_belongings = has_belongings(own.build)
        moved = carried_over(own.build, own.rules, joined.rules)
        check_build(moved.build, joined.rules.ruleset, current.hdc)
        current.save()
        store(current, own, replace(own, build=moved.build))
        _take_along(current, own.rules, joined.rules)
        # Undo would bring back what these edits hold, in terms of house entries that the campaign may lack.
        if moved.build != own.build or not set(own.rules.house_entries) <= set(joined.rules.house_entries):
            current.journal.update(state=JournalEntry.State.SETTLED)
        current.journal.create(user=current.owner, what=f"Joined {joined}", state=JournalEntry.State.SETTLED)
        record_gifts(current, load_drafts([current])[current.pk].build, own.build)
        ask_for(current, current.own_experience, "Earned before it joined")
        ask_for_companions(current, own.build, "Earned before it joined")
    return moved.notes


def take_out(character: Character, by: User) -> Draft:
    """Returns its draft as it is after leaving."""
    if character.campaign is None or not character.answers_to_a_gm:
        raise RefusedError("Only a player character in a campaign can be taken out of it.")
    release = prepare_release(character.campaign, character.campaign.characters.filter(pk=character.pk))
    with locked_campaign(character.campaign) as left:
        if not left.characters.filter(pk=character.pk).exists():
            raise RefusedError(f"{character} has already left {left}.")
        remove_characters(left, [character], by)
        own = release(left, [character], by)[character.pk]
        text = f"{by} took {character} out of {left}."
        if character.owner != by:
            tell([character.owner], f"{text} It is still yours.", character.get_absolute_url())
        tell_gms(left, text, but=[by, character.owner])
    return own
