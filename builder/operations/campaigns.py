"""Campaigns and who is in them."""

from django.db import transaction

from builder.models import Campaign, Invite, Membership, User
from builder.stored import RULES
from rules.campaign import CampaignRules


@transaction.atomic
def create_campaign(gm: User, name: str, rules: CampaignRules) -> Campaign:
    campaign = Campaign.objects.create(name=name, stored_rules=RULES.dump(rules))
    campaign.memberships.create(user=gm, is_gm=True)
    make_invite(campaign, gm)
    return campaign


def set_rules(campaign: Campaign, name: str, rules: CampaignRules) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(name=name, stored_rules=RULES.dump(rules))


def make_invite(campaign: Campaign, gm: User) -> Invite:
    return campaign.invites.create(made_by=gm)


def join(campaign: Campaign, user: User) -> None:
    Membership.objects.get_or_create(campaign=campaign, user=user)
