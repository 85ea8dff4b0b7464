"""Spending experience with one tap."""

import re

from django.urls import reverse

from tests.cast import text_of
from tests.desk import Desk


def key_of(editor, label):
    offers = editor.client.get(reverse("suggestions", args=[editor.character.pk])).text
    return re.search(r'data-key="([^"]+)"', offers.partition(label)[2])[1]


def test_they_are_offered_only_with_experience_and_priced_only_on_request(editor, signed_in, gm):
    assert "Ideas for your" not in text_of(editor.page())
    Desk(signed_in(gm), editor.character).award(5)
    page = text_of(editor.page())
    assert "Ideas for your" in page
    assert "+1 DCV" not in page


def test_two_quick_taps_buy_it_once_and_a_changed_price_buys_nothing(editor):
    dcv = key_of(editor, "+1 DCV")
    assert editor.post("buy-suggested", key=dcv, cost=4).status_code == 422
    for _ in range(2):
        editor.do("buy-suggested", key=dcv, cost=5)
    assert editor.characteristic("DCV").own == 4
    assert editor.character.journal.first().what == "Bought +1 DCV"
