"""Giving the party a ship, and putting points into it, as its GM and its players do."""

from django.urls import reverse

from builder.models import Character
from builder.operations import approval
from builder.queries.approval import approval_status
from builder.queries.drift import drift_of, seen_digest
from tests.cast import Editor, text_of


def try_ship(client, campaign, start="vehicle", **values):
    return client.post(reverse("new-property", args=[campaign.pk]), {"start": start} | values)


def new_ship(client, campaign, name="Gull", **values):
    """Returns the GM's editor of it."""
    response = try_ship(client, campaign, name=name, **values)
    assert response.status_code == 302, text_of(response)
    return Editor(client, Character.objects.filter(kind=Character.Kind.PROPERTY).latest("pk"))


def address(name, ship, *more):
    return reverse(name, args=[ship.character.campaign_id, ship.character.pk, *more])


def put_in(hero, ship, cost, /, **values):
    """`hero` is its player's editor."""
    posted = {"hero": hero.character.pk, "cost": cost} | values
    return hero.client.post(address("add-share", ship), posted, follow=True)


def approve(hero, gm):
    hero.do("submit")
    status = approval_status(hero.character)
    seen = seen_digest(status.findings.open, drift_of(status))
    approval.approve(hero.character, status.waiting.number, gm, reason="Agreed", seen=seen)


def let_edit(ship, person, *, may=True):
    member = person.memberships.get(campaign=ship.character.campaign_id).pk
    return ship.client.post(address("set-editor", ship, member), {"may_edit": ""} if may else {})
