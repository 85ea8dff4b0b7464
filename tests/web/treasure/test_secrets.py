"""A player sees the Stash and their own heroes, and nothing of what others hold or are given."""

import re
from io import BytesIO
from zipfile import ZipFile

from django.core.management import call_command
from django.urls import reverse

from builder.models import Character
from builder.models.play import Table
from builder.operations.characters import create_character
from builder.transfer.takeout import archive
from rules.build import Build, Profile
from rules.formats.file import CharacterFile
from tests.cast import text_of
from tests.desk import Desk
from tests.web.test_routes import everything_stored

_DIFFERENT_EVERY_TIME = re.compile(r'<time.*?</time>|token" value="[^"]*"|"X-CSRFToken[^}]*', re.DOTALL | re.IGNORECASE)


def download(user):
    with ZipFile(BytesIO(archive(user).read())) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def test_a_player_is_sent_the_same_whatever_others_are_given(as_gm, as_wren, as_bran, wren, bran, gm, campaign):
    Table.objects.create(campaign=campaign)
    as_gm.give(coins="5", items={"torch": 1})

    def seen():
        pages = (as_wren.page(), as_wren.client.get(reverse("home")))
        texts = [_DIFFERENT_EVERY_TIME.sub("", page.content.decode()) for page in pages]
        return texts, download(wren.owner), Table.objects.get().public_version

    before = seen()
    villain = CharacterFile(build=Build(profile=Profile(name="The Drowned King")))
    Desk(as_gm.client, create_character(gm, villain, campaign, kind=Character.Kind.NPC)).post(
        "grant", text="900 gold\nGreatsword", reason="His hoard"
    )
    as_gm.give(bran, coins="77 gold", items={"dagger": 1}, reason="For betraying Wren")
    assert seen() == before
    as_bran.sell(bran, "Dagger")
    assert seen() == before
    assert all(words in text_of(as_gm.page()) for words in ("For betraying Wren", "His hoard", "Bran sold Dagger"))


def test_a_poll_answers_only_when_something_that_the_player_may_see_has_moved(as_gm, as_wren, wren, bran):
    def poll(seen):
        address = reverse("treasure", args=[wren.campaign_id])
        return as_wren.client.get(address, {"seen": seen}, headers={"HX-Request": "true"})

    seen = as_wren.page().context["version"]
    as_gm.give(bran, coins="77 gold")
    assert poll(seen).status_code == 204
    as_gm.give(items={"spyglass": 1})
    assert "Spyglass" in text_of(poll(seen))


def test_the_download_has_the_stash_and_the_persons_own_moves(as_gm, wren):
    as_gm.give(items={"spyglass": 1}, reason="The wreck")
    as_gm.give(wren, coins="5", reason="The toll")
    files = download(wren.owner)
    assert b"Spyglass" in files["records/stash.jsonl"]
    assert [b"The wreck" in files["records/move.jsonl"], b"The toll" in files["records/move.jsonl"]] == [True, True]


def test_a_backup_has_the_stash_and_every_move(transactional_db, as_gm, as_wren, wren, tmp_path):
    as_gm.give(coins="5 gold", items={"spyglass": 2})
    before = everything_stored()
    call_command("backup", tmp_path / "site.narosia")
    as_wren.pass_piece(None, "Spyglass", wren)
    call_command("restore", tmp_path / "site.narosia", "--overwrite")
    assert everything_stored() == before
    assert (as_gm.purse(None), as_gm.gear(None)) == ("5 gold", {"Spyglass": 2})
