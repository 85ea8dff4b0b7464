"""A deleted character goes for good with all that is its own, and the campaign goes on."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections
from django.http import Http404
from django.urls import reverse

from builder.models import Ability, Character, Comment, JournalEntry, LedgerEntry, Notice, Portrait, Revision
from builder.operations import approval
from builder.operations.characters import bring_back, delete_character, set_portrait
from tests.cast import text_of
from tests.companions import follower
from tests.desk import form_on
from tests.encounters import Prepared
from tests.party import Treasurer, hero
from tests.party_property import approve, let_edit, new_ship, put_in
from tests.table import Seat, built, npc
from tests.web.test_routes import everything_stored

TOO_LATE = "already deleted for good, or has been brought back"


def url_of(character):
    return reverse("delete-for-good", args=[character.pk])


def confirmation(client, character):
    """Deletes it, and returns the form of the page that asks."""
    delete_character(character)
    assert url_of(character) in client.get("/").content.decode()
    return form_on(client.get(url_of(character)), None)


def confirm(client, character, form):
    return text_of(client.post(url_of(character), form, follow=True))


def delete_for_good(client, character):
    assert f"{character} is deleted for good" in confirm(client, character, confirmation(client, character))


def test_the_page_names_what_goes_and_only_that_goes(editor, desk, gm, character, fellow, campaign):
    bo = hero(fellow, campaign, "Bo")
    _, owl = follower(editor)
    follower(owl, "Flea", 10)
    for each in (character, owl.character, bo):
        set_portrait(each, b"jpeg")
    desk.award(3)
    approve(editor, gm)
    approval.comment(character, gm, "Mind the tide")
    lines, form = character.journal.count(), confirmation(editor.client, character)
    page = text_of(editor.client.get(url_of(character)))
    named = [f"{lines} lines of History", "1 revision ", "experience", "comments", "portrait", "companions: Flea, Owl"]
    assert [each for each in named if each not in page] == []
    confirm(editor.client, character, form)
    assert list(Character.objects.all()) == [bo]
    for model in (Ability, JournalEntry, Portrait):
        assert set(model.objects.values_list("character", flat=True)) == {bo.pk}
    assert [model for model in (Revision, LedgerEntry, Comment) if model.objects.exists()] == []
    assert "player deleted Wren" in text_of(desk.client.get("/"))


def test_a_character_in_no_campaign_goes_with_its_own_table(signed_in, stranger):
    client, before = signed_in(stranger), everything_stored()
    alone = built(stranger, None, "Sable")
    Seat(client, stranger, None).roll(alone, "DEX")
    delete_for_good(client, alone)
    assert everything_stored() == before


def test_a_second_press_changes_nothing(editor, character):
    form = confirmation(editor.client, character)
    confirm(editor.client, character, form)
    before = everything_stored()
    assert TOO_LATE in confirm(editor.client, character, form)
    assert editor.client.post(reverse("bring-back", args=[character.pk])).status_code == 404
    assert everything_stored() == before


@pytest.mark.parametrize("deleted_again", [False, True])
def test_a_page_left_open_deletes_nothing_once_it_has_been_brought_back(editor, character, deleted_again):
    form = confirmation(editor.client, character)
    bring_back(character)
    if deleted_again:
        delete_character(character)
    before = everything_stored()
    assert TOO_LATE in confirm(editor.client, character, form)
    assert everything_stored() == before


def test_nobody_else_can_send_the_confirmation(signed_in, editor, character, gm, fellow, stranger):
    form = confirmation(editor.client, character)
    for client in map(signed_in, (gm, fellow, stranger)):
        before = everything_stored()
        assert TOO_LATE in confirm(client, character, form)
        assert everything_stored() == before


def test_a_request_that_found_it_just_before_it_went_is_a_404(editor, character):
    delete_for_good(editor.client, character)
    with pytest.raises(Http404):
        bring_back(character)


@pytest.mark.django_db(transaction=True)
def test_two_presses_and_a_bringing_back_at_once_leave_it_whole_or_gone(signed_in, player, editor, character):
    editor.set_values(STR=15)
    form, together = confirmation(editor.client, character), Barrier(3)

    def press(client, url):
        together.wait()
        try:
            return client.post(url, form).status_code
        finally:
            connections.close_all()

    urls = [url_of(character), url_of(character), reverse("bring-back", args=[character.pk])]
    with ThreadPoolExecutor(3) as pool:
        *deleting, bringing = pool.map(press, [signed_in(player) for _ in urls], urls)
    assert deleting == [302, 302]
    if bringing == 302:
        assert "5 spent" in text_of(editor.page())
    else:
        assert (bringing, Character.objects.count()) == (404, 0)


def test_treasure_and_awards_stay_with_the_others(signed_in, editor, desk, gm, character, fellow, campaign):
    bo = hero(fellow, campaign, "Bo")
    theirs, own = Treasurer(desk.client, campaign), Treasurer(editor.client, campaign)
    theirs.give(character, coins="30 silver")
    own.pass_coins(character, "10 silver", bo)
    own.pass_coins(character, "5 silver", None)
    desk.award(3, "The ford")
    moves = list(campaign.moves.values_list("what", flat=True))
    delete_for_good(editor.client, character)
    assert (theirs.purse(bo), theirs.purse(None)) == ("10 silver", "5 silver")
    assert [each in text_of(theirs.page()) for each in moves] == [True] * 3
    assert [each in text_of(Treasurer(signed_in(fellow), campaign).page()) for each in moves] == [True, True, False]
    page = desk.client.get(reverse("award-party", args=[campaign.pk]))
    assert ("Bo" in text_of(page), "The ford" in text_of(page)) == (True, False)


def test_the_fight_and_its_log_go_on_and_can_be_undone(signed_in, gm, player, fellow, campaign):
    head, seat = (Seat(signed_in(each), each, campaign) for each in (gm, player))
    ada, orc = built(player, campaign, "Ada"), npc(gm, campaign, "Orc")
    built(fellow, campaign, "Bo")
    ambush = Prepared(head.client, campaign)
    ambush.add(orc, 2)
    ambush.add(npc(gm, campaign, "Troll"))
    seat.roll(ada, "DEX", "9")
    ambush.start()
    head.do("next")
    delete_for_good(seat.client, ada)
    delete_for_good(head.client, orc)
    assert "Ada rolls" in seat.sees()
    head.do("next")
    assert {who.name for who in head.scene.fight.combatants} == {"Bo", "Troll"}
    while head.scene.last_step():
        head.undo()
        assert {who.name for who in head.scene.fight.combatants} <= {"Bo", "Troll"}
    assert "Orc Deleted or taken out" in ambush.sees()
    assert "Orc has been deleted for good" in ambush.start()
    ambush.post("count", row=ambush.stored.npcs.get(name="Orc").pk, shown=2, count=0)
    ambush.start()
    assert head.scene.begun


def test_a_heros_share_leaves_the_ships_budget(signed_in, editor, gm, character, campaign):
    ship = new_ship(signed_in(gm), campaign, from_gm=20)
    put_in(editor, ship, 10)
    approve(editor, gm)
    assert ship.sheet.points.available == 70
    delete_for_good(editor.client, character)
    assert ship.sheet.points.available == 20


def test_a_ship_leaves_its_shares_as_perks_and_no_news_that_links_to_it(signed_in, editor, gm, player, campaign):
    ship = new_ship(signed_in(gm), campaign)
    let_edit(ship, player)
    put_in(editor, ship, 10)
    approve(editor, gm)
    delete_character(ship.character)
    assert editor.client.get(url_of(ship.character)).status_code == 404
    bring_back(ship.character)
    delete_for_good(ship.client, ship.character)
    (perk,) = editor.sheet.part("perks").rows
    assert "Gull, which has been deleted" in text_of(editor.page(open=perk.id))
    assert (editor.status.state, editor.sheet.points.spent) == ("approved", 10)
    news = Notice.objects.filter(text__contains="Gull").values_list("text", "path")
    assert list(news) == [("The GM deleted Gull. Your share in it is still among your Perks.", "")]
