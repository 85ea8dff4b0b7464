"""Ways to act on the Treasure page, shared by the web tests."""

import secrets
from collections import Counter

from django.urls import reverse

from builder.models import Character
from builder.operations.characters import create_character
from builder.queries.treasure import holdings_of, stash_of
from rules.build import Build, Profile
from rules.formats.file import CharacterFile
from rules.treasure.holdings import movable
from rules.treasure.selling import offer_for
from tests.cast import text_of


def hero(owner, campaign, name):
    return create_character(owner, CharacterFile(build=Build(profile=Profile(name=name))), campaign)


def key_of(holder):
    return holder.pk if holder else "stash"


class Treasurer:
    """Sends what one person's Treasure page sends, and returns the text of the answer. None stands for the Stash."""

    def __init__(self, client, campaign):
        self.client, self.campaign = client, campaign

    def page(self):
        return self.client.get(reverse("treasure", args=[self.campaign.pk]))

    def post(self, name, **values):
        url = reverse(name, args=[self.campaign.pk])
        return text_of(self.client.post(url, {"token": secrets.token_hex(4)} | values, follow=True))

    def give(self, *heroes, coins="", items=None, **values):
        lots = {"parcel-lots-TOTAL_FORMS": len(items or {}), "parcel-lots-INITIAL_FORMS": 0}
        for number, (item, count) in enumerate((items or {}).items()):
            lots |= {f"parcel-lots-{number}-item": item, f"parcel-lots-{number}-count": count}
        return self.post("give-treasure", to=list(map(key_of, heroes)), **{"parcel-coins": coins}, **lots, **values)

    def pass_coins(self, giver, coins, *receivers, **values):
        return self.post("pass-coins", giver=key_of(giver), coins=coins, to=list(map(key_of, receivers)), **values)

    def move(self, do, giver, what, **values):
        """`what` is a piece's name, or the piece as an older page showed it."""
        piece = self.piece(giver, what) if isinstance(what, str) else what
        offer = offer_for(piece, stash_of(self.campaign).sale_percent)
        sent = {"do": do, "giver": key_of(giver), "piece": piece.id, "count": 1, "offer_seen": offer}
        return self.post("move-piece", **sent | values)

    def pass_piece(self, giver, what, receiver, **values):
        return self.move("pass", giver, what, to=key_of(receiver), **values)

    def sell(self, seller, what, **values):
        return self.move("sell", seller, what, **values)

    def holding(self, holder):
        if holder is None:
            return stash_of(self.campaign).holding
        return holdings_of([Character.objects.get(pk=holder.pk)])[holder]

    def purse(self, holder):
        return str(self.holding(holder).build.profile.purse)

    def pieces(self, holder):
        return list(movable(self.holding(holder).build.abilities))

    def piece(self, holder, name):
        return next(each for each in self.pieces(holder) if each.name == name)

    def gear(self, holder):
        return sum((Counter({each.name: each.quantity}) for each in self.pieces(holder)), Counter())
