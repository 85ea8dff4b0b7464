"""An award is dated on a day when a game could have been played."""

from datetime import UTC, date, datetime

import pytest
from django.urls import reverse
from django.utils import timezone

from builder.models import LedgerEntry
from tests.cast import text_of


@pytest.mark.parametrize(
    ("day", "why"), [("0026-03-01", "before 1981"), ("1926-03-01", "before 1981"), ("2099-03-01", "yet to come")]
)
def test_an_impossible_day_is_refused_and_what_was_typed_is_kept(desk, campaign, character, day, why):
    form = {"points": 3, "reason": "The ford", "day": day, "characters": [character.pk]}
    for url in (desk.url("award"), reverse("award-party", args=[campaign.pk])):
        page = desk.client.post(url, form)
        assert (why in text_of(page), b'value="The ford"' in page.content) == (True, True)
    assert not LedgerEntry.objects.exists()


def test_an_award_can_be_older_than_the_campaigns_place_on_the_site(desk):
    desk.award(3, day="1994-06-11")
    assert LedgerEntry.objects.get().day == date(1994, 6, 11)


def test_a_gm_east_of_the_server_can_give_their_own_today(desk, monkeypatch):
    """At noon in Greenwich on 1 March, it is 2 March in New Zealand and nowhere 3 March."""
    monkeypatch.setattr(timezone, "now", lambda: datetime(2025, 3, 1, 12, tzinfo=UTC))
    for day in ("2025-03-02", "2025-03-03"):
        desk.award(3, day=day)
    assert LedgerEntry.objects.get().day == date(2025, 3, 2)
