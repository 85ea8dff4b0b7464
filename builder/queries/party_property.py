"""The party's vehicles and bases, and what has been put into them."""

import json
from collections.abc import Iterable

from django.db.models import F, Max, QuerySet

from builder.models import Campaign, Character, PartyProperty, Revision, User
from rules.build.shares import points_put_in
from rules.costs.party_property import Contribution, Funds


def property_of(campaign: Campaign | int) -> QuerySet[PartyProperty]:
    """With what has been deleted, which a share may still name."""
    return PartyProperty.objects.filter(sheet__campaign=campaign).select_related("sheet").order_by("sheet__name", "pk")


def _approved_with_shares(campaigns: Iterable[int | None]) -> list[Revision]:
    """The standing revision of each hero who is still there, if it holds a share."""
    approved = Revision.objects.filter(
        state=Revision.State.APPROVED,
        campaign__in=campaigns,
        character__campaign=F("campaign"),
        character__deleted_at=None,
    )
    latest = approved.order_by().values("character").annotate(latest=Max("pk")).values("latest")
    found = Revision.objects.filter(pk__in=latest).select_related("character").defer("stored_rules", "stored_figures")
    ordered = found.order_by("character__name", "character")
    # Decoding a Build is slow, so those that cannot have one are left out first.
    return [each for each in ordered if '"share_in"' in json.dumps(each.stored_build)]


def funds_of(sheets: Iterable[Character]) -> dict[int, Funds]:
    """By pk, in two queries. A share counts as the GM last approved it."""
    campaigns = {each.pk: each.campaign_id for each in sheets}
    revisions = _approved_with_shares(set(campaigns.values()))
    funds = {}
    for terms in PartyProperty.objects.filter(pk__in=campaigns):
        contributions = tuple(
            Contribution(str(each.character), points, each.build.experience)
            for each in revisions
            if each.campaign_id == campaigns[terms.pk] and (points := points_put_in(each.build, terms.key))
        )
        funds[terms.pk] = Funds(contributions, terms.from_gm, terms.matching_complications)
    return funds


def shareholders(sheet: Character) -> set[User]:
    """The players whose shares in it count."""
    key = sheet.party_property.key
    return {
        each.character.owner for each in _approved_with_shares([sheet.campaign_id]) if points_put_in(each.build, key)
    }
