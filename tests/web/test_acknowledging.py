"""The browser is told to forget a form's text only when it was taken."""

from django.test import Client
from django.urls import reverse

from tests.cast import text_of


def is_acknowledged(client, address, **values):
    return "accepted-7k" in client.post(address, values | {"unsent": "7k"}).cookies


def test_a_comment_is_acknowledged_only_if_it_is_saved(desk):
    address = desk.url("comment")
    assert not is_acknowledged(Client(), address, text="Signed out")
    assert not is_acknowledged(desk.client, address, text="About nothing", ability="gone")
    assert is_acknowledged(desk.client, address, text="Well made")


def test_a_refusal_that_redirects_is_not_acknowledged_and_is_still_reported(own):
    assert not is_acknowledged(own.client, own.url("withdraw"))
    assert "nothing was withdrawn" in text_of(own.get("review"))


def test_a_form_sent_while_signed_out_leads_back_to_its_page(client, desk):
    response = client.post(desk.url("comment"), {"posted_from": desk.url("review")})
    assert response["Location"] == f"{reverse('login')}?next={desk.url('review')}"
