"""Ways to prepare and run an encounter, shared by its tests."""

import re
from uuid import uuid4

from django.urls import reverse

from builder.models.encounters import Encounter
from tests.cast import text_of


def parcel(coins="", *items):
    rows = {f"parcel-lots-{at}-item": item for at, item in enumerate(items)}
    return {"parcel-coins": coins, "parcel-lots-TOTAL_FORMS": len(items), "parcel-lots-INITIAL_FORMS": 0} | rows


class Prepared:
    """Sends what an encounter's pages send."""

    def __init__(self, client, campaign, name="Ambush"):
        self.client, self.campaign = client, campaign
        client.post(reverse("encounters", args=[campaign.pk]), {"name": name})
        self.pk = Encounter.objects.latest("pk").pk

    @property
    def stored(self):
        return Encounter.objects.get(pk=self.pk)

    def url(self, name="encounter", *args):
        return reverse(name, args=[self.campaign.pk, self.pk, *args])

    def sees(self):
        return text_of(self.client.get(self.url()))

    def post(self, route, *args, **values):
        return text_of(self.client.post(self.url(f"encounter-{route}", *args), values, follow=True))

    def add(self, npc, count=1, **values):
        key = f"creature:{npc}" if isinstance(npc, str) else f"npc:{npc.pk}"
        return self.post("add", **{"npc": key, "count": count, "token": uuid4().hex} | values)

    def describe(self, coins="", *items, **values):
        saved = {"name": self.stored.name, "version": self.stored.version}
        return self.post("details", **saved | parcel(coins, *items) | values)

    def start(self, **values):
        return self.post("start", **{"token": uuid4().hex} | values)

    def give(self, heroes, coins="", *items, **values):
        run = self.stored.runs.first()
        return self.post(
            "rewards", run.pk, heroes=[each.pk for each in heroes], reason="The ford", **parcel(coins, *items), **values
        )

    def try_some(self, **form):
        """The answer, and what it carries to the next request."""
        answer = self.client.post(self.url("encounter-try"), {"seed": 1} | form)
        more = re.search(r'name="so_far" value="([^"]+)"', answer.content.decode())
        return text_of(answer), more and more[1]

    def try_it(self, **form):
        text, so_far = self.try_some(**form)
        while so_far:
            text, so_far = self.try_some(**form | {"so_far": so_far})
        return text
