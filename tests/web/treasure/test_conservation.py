"""What has changed hands stays so, whatever is then done to either side."""

import os
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from threading import Barrier

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse

from builder.models import Character
from builder.operations import approval, treasure
from builder.operations.campaigns import bring_in, take_out
from builder.operations.characters import bring_back, delete_character
from builder.operations.editing import Edit, edit
from builder.operations.undo import undo_or_redo
from builder.queries.libraries import campaign_library
from builder.storage.rows import Draft
from rules.build import Purse
from rules.build.companions import every_build
from rules.build.edits import raised
from rules.core.fields import RefusedError
from rules.effects.equipment import silver_in
from rules.library import buy, picks_of
from rules.library.quick_start.choosing import give_up
from rules.treasure import Lot, Parcel
from rules.treasure.holdings import movable
from rules.treasure.selling import offer_for
from tests.cast import Editor, text_of
from tests.companions import build_sheet, follower
from tests.desk import Desk
from tests.rules.making import buy as buy_ability

PRICES = {"dagger": 8, "torch": Fraction(1, 10), "mace": 20}


def change(character, how):
    edit(character, character.owner, lambda draft: Edit(Draft(how(draft.build, draft.rules), draft.rules), "Shopped"))


def give_back(character, item):
    change(character, lambda build, rules: give_up(build, next(p.id for p in picks_of(build) if p.item == item), rules))


def test_undo_cannot_refund_what_was_passed_on(editor, as_wren, wren, bran):
    editor.do("take", item="longsword")
    as_wren.pass_piece(wren, "Longsword", bran)
    assert "cannot be undone" in text_of(editor.post("undo"))
    assert (as_wren.purse(wren), as_wren.gear(wren), as_wren.gear(bran)) == ("205 silver", {}, {"Longsword": 1})


def test_undo_passes_over_a_move_to_the_edit_before_it(editor, as_gm, wren):
    editor.set_values(STR=15)
    as_gm.give(wren, coins="10", items={"mace": 1})
    editor.do("undo")
    assert (editor.sheet.points.spent, as_gm.purse(wren), as_gm.gear(wren)) == (0, "10 silver", {"Mace": 1})


def test_restoring_a_revision_neither_brings_back_nor_loses(editor, own, as_gm, as_wren, wren, bran):
    editor.do("take", item="longsword")
    as_gm.give(wren, items={"dagger": 3})
    editor.do("submit")
    editor.set_values(STR=15)
    as_wren.sell(wren, "Longsword")
    as_wren.pass_piece(wren, "Dagger", bran, count=2)
    as_gm.give(wren, items={"torch": 1})
    approval.price_again(wren, 1)
    for number in (2, 1):
        own.post("restore", number)
        assert (as_gm.gear(wren), as_gm.purse(wren)) == ({"Dagger": 1, "Torch": 1}, "227 silver, 5 copper")
    assert editor.sheet.points.spent == 0


def test_restoring_pays_again_for_what_was_given_back(editor, own, as_wren, wren):
    editor.do("take", item="longsword")
    editor.do("submit")
    give_back(wren, "longsword")
    assert "For equipment, you paid 45 silver." in text_of(own.post("restore", 1))
    assert (as_wren.gear(wren), as_wren.purse(wren)) == ({"Longsword": 1}, "205 silver")
    give_back(wren, "longsword")
    assert as_wren.purse(wren) == "250 silver"


def test_restoring_refunds_what_was_bought_since_and_not_used_up(editor, own, as_wren, wren):
    editor.do("take", item="mace")
    editor.do("submit")
    for item in ("mace", "mace", "dagger"):
        editor.do("take", item=item)
    editor.do("count", ability=as_wren.piece(wren, "Mace").id, by=-1)
    assert "you got 28 silver back" in text_of(own.post("restore", 1))
    assert (as_wren.gear(wren), as_wren.purse(wren)) == ({"Mace": 1}, "210 silver")
    editor.do("undo")
    assert (as_wren.gear(wren), as_wren.purse(wren)) == ({"Mace": 2, "Dagger": 1}, "182 silver")


def test_restoring_is_refused_once_the_refund_has_been_passed_on(editor, own, as_wren, wren, bran):
    editor.do("take", item="longsword")
    editor.do("submit")
    give_back(wren, "longsword")
    as_wren.pass_coins(wren, "240", bran)
    assert "costs 45 silver, and the purse holds 10 silver" in text_of(own.post("restore", 1))
    assert (as_wren.gear(wren), as_wren.purse(wren)) == ({}, "10 silver")


def test_restoring_refunds_the_gear_of_a_companion_that_it_removes(editor, own, as_wren, wren):
    editor.do("submit")
    follower(editor)[1].do("take", item="mace")
    assert as_wren.purse(wren) == "230 silver"
    own.post("restore", 1)
    assert as_wren.purse(wren) == "250 silver"


@pytest.mark.parametrize("do", ["pass", "sell"])
def test_a_piece_with_a_companions_sheet_stays_with_its_owner(do, editor, as_wren, wren):
    whistle = buy_ability("follower", name="Whistle", section="equipment", price=Fraction(10))
    change(wren, lambda build, _: replace(build, abilities=(*build.abilities, whistle)))
    build_sheet(editor, as_wren.piece(wren, "Whistle").id, "Hound")
    assert "That would lose" in as_wren.move(do, wren, "Whistle", to="stash")
    assert (as_wren.gear(wren), as_wren.purse(wren), as_wren.gear(None)) == ({"Whistle": 1}, "", {})
    assert [each.name for _, each in editor.sheet.every_companion()] == ["Hound"]


def test_a_receipt_goes_with_what_was_sold(editor, as_wren, wren):
    for _ in range(2):
        editor.do("take", item="mace")
    as_wren.sell(wren, "Mace")
    editor.do("count", ability=as_wren.piece(wren, "Mace").id, by=1)
    for _ in range(2):
        give_back(wren, "mace")
    assert as_wren.purse(wren) == "240 silver"  # 250 - 40, then 10 for the sale and 20 for the one left


def test_an_editor_left_open_does_not_write_over_a_move(editor, as_gm, as_wren, wren, bran):
    as_gm.give(wren, coins="10", items={"torch": 1})
    torch = as_gm.piece(wren, "Torch")
    as_wren.pass_coins(wren, "4", bran)
    as_wren.pass_piece(wren, torch, bran)
    assert editor.post("change", field="purse.silver", was="10", value="11").status_code == 409
    assert editor.post("count", ability=torch.id, by=1).status_code == 422
    assert (as_gm.purse(wren), as_gm.gear(wren)) == ("6 silver", {})


@pytest.mark.parametrize("how", ["copy", "import", "copy elsewhere"])
def test_a_double_cannot_enrich_the_party_until_it_is_approved(how, own, as_gm, as_wren, wren, campaign):
    as_gm.give(wren, coins="100", items={"mace": 1})
    if how == "copy":
        own.post("copy")
    else:
        file = own.get("export-json")
        upload = SimpleUploadedFile("wren.json", file.getvalue())
        own.client.post(reverse("import"), {"uploads": [upload], "campaign": campaign.pk if how == "import" else ""})
    double = Character.objects.latest("pk")
    if double.campaign is None:
        bring_in(double, campaign)
    assert not as_gm.piece(double, "Mace").treasure
    assert "once the GM has approved" in as_wren.pass_piece(double, "Mace", wren)
    as_wren.pass_coins(double, "100", wren)
    assert (as_gm.purse(wren), as_gm.gear(wren)) == ("100 silver", {"Mace": 1})
    Editor(own.client, double).do("submit")
    Desk(as_gm.client, double).approve(1)
    as_wren.pass_coins(double, "100", wren)
    assert as_gm.purse(wren) == "200 silver"


@pytest.mark.parametrize("away", ["take-out", "delete"])
def test_a_hero_who_is_away_neither_gives_nor_gets(away, own, as_gm, as_wren, as_bran, wren, bran, campaign):
    as_gm.give(wren, items={"mace": 2})
    as_wren.pass_piece(wren, "Mace", bran)
    own.client.post(reverse(away, args=[wren.pk]))
    assert "has left the campaign" in as_bran.pass_piece(bran, "Mace", wren)
    assert "has left the campaign" in as_wren.pass_piece(wren, "Mace", bran)
    if away == "delete":
        bring_back(wren)
    else:
        bring_in(wren, campaign)
    assert [(each.quantity, each.treasure) for hero in (wren, bran) for each in as_gm.pieces(hero)] == [(1, True)] * 2


class Evening:
    """Things sell for their whole price, so the party's worth changes only with what the GM gives."""

    def __init__(self, chance, looker, gm, heroes):
        self.chance, self.looker, self.gm, self.heroes = chance, looker, gm, heroes
        self.campaign, self.given = looker.campaign, Fraction(0)
        self.done = Counter()

    def worth(self):
        builds = [each for holder in (None, *self.heroes) for each in every_build(self.looker.holding(holder).build)]
        coins = sum(silver_in(each.profile.purse) for each in builds)
        return coins + sum(piece.price * piece.quantity for each in builds for piece in movable(each.abilities))

    def step(self):
        hero = Character.objects.get(pk=self.chance.choice(self.heroes).pk)
        moves = (self.give, self.pass_coins, *[self.pass_piece] * 3, self.sell, *[self.buy] * 2, self.give_back)
        move = self.chance.choice((*moves, *[self.undo] * 2, self.submit, *[self.restore] * 2, self.come_or_go))
        with suppress(RefusedError):
            if move(hero) is not False:
                self.done[move.__name__] += 1

    def sides(self, hero):
        return self.chance.choice([hero, hero, None]), self.chance.choice([None, *self.heroes])

    def some_of(self, holder):
        if not (pieces := self.looker.pieces(holder)):
            raise RefusedError("There is nothing")
        piece = self.chance.choice(pieces)
        return piece, self.chance.randint(1, piece.quantity)

    def give(self, _hero):
        item, count, copper = self.chance.choice(list(PRICES)), self.chance.randint(1, 3), self.chance.randint(0, 99)
        parcel = Parcel(coins=Purse(gold=4, copper=copper), lots=(Lot(item=item, name=item, count=count),))
        heroes = self.chance.sample(self.heroes, self.chance.randint(0, len(self.heroes)))
        treasure.give_parcel(self.campaign, self.gm, parcel, heroes, "")
        self.given += 40 + Fraction(copper, 10) + PRICES[item] * count

    def pass_coins(self, hero):
        coins = Purse(silver=self.chance.randint(0, 9), bits=self.chance.randint(0, 30))
        receivers = self.chance.sample([None, *self.heroes], self.chance.randint(1, 2))
        treasure.pass_coins(self.campaign, hero.owner, self.sides(hero)[0], receivers, coins)

    def pass_piece(self, hero):
        giver, receiver = self.sides(hero)
        piece, count = self.some_of(giver)
        treasure.pass_piece(self.campaign, hero.owner, giver, receiver, piece.id, count)

    def sell(self, hero):
        seller = self.sides(hero)[0]
        piece, count = self.some_of(seller)
        treasure.sell(self.campaign, hero.owner, seller, piece.id, count, offer_for(piece, 100))

    def shopper(self, hero):
        return self.chance.choice([hero, hero, *hero.companions.all()])

    def buy(self, hero):
        item = campaign_library(self.campaign)[self.chance.choice(list(PRICES))]
        change(self.shopper(hero), lambda build, rules: buy(build, item, rules))

    def give_back(self, hero):
        """Only what there is a receipt for: anything else would just be thrown away."""

        def give_it_back(build, rules):
            if not (picks := [each for each in picks_of(build) if each.receipts]):
                raise RefusedError("There is nothing")
            return give_up(build, picks[0].id, rules)

        change(self.shopper(hero), give_it_back)

    def undo(self, hero):
        back = self.chance.random() < 0.7
        entry = hero.next_steps(hero.owner)[0 if back else 1]
        return bool(entry) and undo_or_redo(hero, hero.owner, entry.stamp, back=back)

    def submit(self, hero):
        approval.submit(hero)
        if waiting := hero.revisions.filter(state="waiting").first():
            approval.approve(hero, waiting.number, self.gm)

    def restore(self, hero):
        if not (earlier := list(hero.revisions.all())):
            return False
        change(hero, lambda build, _: replace(build, abilities=raised(build.abilities, "ego", 1)))
        return approval.restore(hero, hero.owner, self.chance.choice(earlier))

    def come_or_go(self, hero):
        if self.chance.random() < 0.5:
            delete_character(hero)
            bring_back(hero)
        else:
            take_out(hero, hero.owner)
            bring_in(hero, self.campaign)


@pytest.mark.parametrize("seed", range(int(os.environ.get("NAROSIA_SEQUENCES", "3"))))
def test_the_party_is_always_worth_what_it_was_given(seed, editor, as_gm, gm, wren, bran, campaign):
    follower(editor)
    wren.journal.all().delete()  # so that Undo keeps the companion
    treasure.set_sale_percent(campaign, 100)
    evening = Evening(random.Random(seed), as_gm, gm, [wren, bran])
    for _ in range(90):
        evening.step()
        assert evening.worth() == evening.given
    assert evening.done["pass_piece"]


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one writer at a time")
def test_two_at_once_take_the_last_one_once_and_cross_without_a_deadlock(transactional_db, as_gm, wren, bran, campaign):
    def together(*actions):
        start = Barrier(len(actions))

        def attempt(action):
            start.wait(30)
            try:
                return action()
            except RefusedError:
                return None
            finally:
                connection.close()

        with ThreadPoolExecutor(len(actions)) as threads:
            return list(threads.map(attempt, actions))

    def take(hero, piece):
        return lambda: treasure.pass_piece(campaign, hero.owner, None, hero, piece, 1)

    def pay(giver, receiver, token):
        return lambda: treasure.pass_coins(campaign, giver.owner, giver, [receiver], Purse(silver=1), token)

    def shop(hero):
        return lambda: change(hero, lambda build, rules: buy(build, campaign_library(campaign)["torch"], rules))

    as_gm.give(wren, bran, coins="100")
    for number in range(8):
        as_gm.give(items={"dagger": 1})
        last = as_gm.piece(None, "Dagger").id
        there, back = pay(wren, bran, f"there {number}"), pay(bran, wren, f"back {number}")
        answers = together(take(wren, last), take(bran, last), there, there, back, shop(wren), shop(bran))
        assert answers[:2].count(None) == 1
    assert as_gm.gear(wren) + as_gm.gear(bran) + as_gm.gear(None) == {"Dagger": 8, "Torch": 16}
    assert [silver_in(as_gm.holding(each).build.profile.purse) for each in (wren, bran)] == [Fraction("49.2")] * 2
