"""Campaigns, who is in them, and their characters' coming and going."""

from dataclasses import replace

from django.db import transaction

from builder.models import Campaign, Character, Invite, JournalEntry, LedgerEntry, Membership, Notice, Revision, User
from builder.operations.editing import locked
from builder.operations.holding import held_campaign
from builder.operations.ledger import ask_for
from builder.operations.library import stock_with_starter
from builder.operations.notices import tell
from builder.queries import drafts_in_force
from builder.rows import Draft, load_drafts, store
from builder.stored import RULES
from rules.campaign import CampaignRules
from rules.extra_characteristics import carried_over
from rules.fields import MAX_LEVELS, RefusedError
from rules.presets import without_limits


@transaction.atomic
def create_campaign(gm: User, name: str, rules: CampaignRules) -> Campaign:
    campaign = Campaign.objects.create(name=name, stored_rules=RULES.dump(rules))
    campaign.memberships.create(user=gm, is_gm=True)
    make_invite(campaign, gm)
    stock_with_starter(campaign)
    return campaign


def delete_campaign(campaign: Campaign, gm: User) -> None:
    """Every character stays with its owner, the NPCs too."""
    with held_campaign(campaign) as current:
        for character in current.characters.order_by("pk"):
            _release(character, gm)
        Notice.objects.filter(path=current.get_absolute_url()).delete()
        others = User.objects.filter(memberships__campaign=current).exclude(pk=gm.pk)
        tell(others, f"{gm} deleted the campaign {current}. Your characters are still yours.")
        current.delete()


def make_invite(campaign: Campaign, gm: User) -> Invite:
    return campaign.invites.create(made_by=gm)


def revoke_invite(campaign: Campaign, invite: int) -> None:
    campaign.invites.filter(pk=invite).delete()


def join(campaign: Campaign, user: User) -> None:
    with held_campaign(campaign) as current:
        Membership.objects.get_or_create(campaign=current, user=user)


def membership_in(campaign: Campaign, user: User) -> Membership:
    """Asked again under the campaign's lock, since the access check came before it."""
    membership = campaign.memberships.filter(user=user).first()
    if membership is None:
        raise RefusedError(f"{user} is no longer in {campaign}.")
    return membership


def _step_down(campaign: Campaign, gm: User) -> None:
    heir = campaign.memberships.filter(is_gm=True).exclude(user=gm).order_by("pk").first()
    if heir is None:
        raise RefusedError("A campaign needs a GM. Make someone else a GM first, or delete the campaign.")
    campaign.characters.filter(owner=gm).exclude(kind=Character.Kind.PLAYER).update(owner=heir.user)
    campaign.invites.filter(made_by=gm).delete()
    gm.notices.filter(character__campaign=campaign).exclude(character__owner=gm).delete()


def set_role(campaign: Campaign, person: User, by: User, *, is_gm: bool) -> None:
    with held_campaign(campaign) as current:
        membership = membership_in(current, person)
        if membership.is_gm == is_gm:
            return
        if not is_gm:
            _step_down(current, person)
        membership.is_gm = is_gm
        membership.save(update_fields=["is_gm"])
        if person != by:
            role = "GM of" if is_gm else "player in"
            tell([person], f"{by} made you a {role} {current}.", current.get_absolute_url())


def remove_member(campaign: Campaign, person: User, by: User) -> None:
    """They keep their characters. Someone who is put out cannot return by a link that they already hold."""
    with held_campaign(campaign) as current:
        membership = membership_in(current, person)
        if membership.is_gm:
            _step_down(current, person)
        for character in current.characters.filter(owner=person).order_by("pk"):
            _release(character, by)
        membership.delete()
        person.notices.filter(path=current.get_absolute_url()).delete()
        if person != by:
            current.invites.all().delete()
            tell([person], f"{by} removed you from {current}. Your characters are still yours.")


def bring_in(character: Character, campaign: Campaign) -> None:
    with held_campaign(campaign) as joined, locked(character) as current:
        membership_in(joined, current.owner)
        if current.campaign_id:
            raise RefusedError(f"{current} is already in a campaign.")
        current.campaign = joined
        own = load_drafts([current])[current.pk]
        store(current, own, replace(own, build=carried_over(own.build, own.rules, joined.rules)))
        current.journal.create(user=current.owner, what=f"Joined {joined}", state=JournalEntry.State.SETTLED)
        ask_for(current, current.own_experience, "Earned before it joined")


def take_out(character: Character, by: User) -> None:
    if character.campaign is None or not character.answers_to_a_gm:
        raise RefusedError("Only a player character in a campaign can be taken out of it.")
    with held_campaign(character.campaign) as left:
        if left.characters.filter(pk=character.pk).exists():
            _release(character, by)
            if character.owner != by:
                text = f"{by} took {character} out of {left}. It is still yours."
                tell([character.owner], text, character.get_absolute_url())


def _release(character: Character, by: User) -> None:
    """It keeps its numbers: the campaign's costs, its experience and its gifts become its own."""
    with locked(character) as current:
        in_force = drafts_in_force([current])[current.pk]
        current.revisions.filter(state=Revision.State.WAITING).update(state=Revision.State.WITHDRAWN)
        # Experience that it brought, and that the GM has not yet ruled on, goes with it again.
        asked = current.ledger.filter(state=LedgerEntry.State.ASKED)
        experience = min(MAX_LEVELS, in_force.build.experience + sum(entry.points for entry in asked))
        asked.delete()
        current.notices.all().delete()
        current.journal.create(user=by, what=f"Left {current.campaign}", state=JournalEntry.State.SETTLED)
        current.campaign, current.kind = None, Character.Kind.PLAYER
        own = Draft(replace(in_force.build, experience=experience), without_limits(in_force.rules))
        store(current, load_drafts([current])[current.pk], own)
