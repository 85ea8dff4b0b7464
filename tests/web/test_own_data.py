"""Downloading all one's data, and deleting one's account."""

import json
from io import BytesIO
from zipfile import ZipFile

from django.apps import apps
from django.db import models
from django.urls import reverse

from builder.models import Campaign, Character, Comment, User
from builder.models.play import Table
from builder.operations import approval, ledger
from builder.operations.campaigns import create_campaign, join
from builder.operations.characters import as_file, create_character, delete_character, set_shared
from builder.transfer import takeout
from rules.build import Build, Profile
from rules.campaign.presets import NAROSIA
from rules.checks.findings import digest
from rules.formats import native
from rules.formats.file import CharacterFile
from rules.library import read_library
from tests.cast import PASSWORD, text_of
from tests.web.test_routes import everything_stored


def named(name, owner, campaign=None, **how):
    return create_character(owner, CharacterFile(build=Build(profile=Profile(name=name))), campaign, **how)


def downloaded(client):
    with ZipFile(BytesIO(client.get(reverse("download-data")).getvalue())) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def delete(client, password=PASSWORD):
    return text_of(client.post(reverse("delete-account"), {"password": password}, follow=True))


def test_the_download_has_a_rule_for_every_model(player):
    models = apps.get_app_config("builder").get_models()
    assert takeout.row_filters(player).keys() == {each._meta.model_name for each in models if not each._meta.proxy}


def test_the_download_holds_their_characters_and_history_and_nothing_secret(editor, gm, player, fellow, campaign):
    editor.set_values(STR=17)
    editor.do("submit")
    approval.comment(editor.character, gm, "Mind the tide")
    ledger.award([editor.character], gm, 3, "The crossing")
    set_shared(editor.character, shared=True)
    delete_character(named("../Old", player))
    named("The Hidden Eel", gm, campaign, kind=Character.Kind.NPC)
    named("Another's Hero", fellow, campaign)

    files, wren = downloaded(editor.client), Character.objects.get(name="Wren")
    assert native.read(files[f"characters/wren-{wren.pk}.json"]) == as_file(wren)
    assert [name.partition("-")[0] for name in files if name.startswith("deleted")] == ["deleted characters/old"]
    assert json.loads(files["records/user.jsonl"])["username"] == "player"
    assert json.loads(files["records/revision.jsonl"])["state"] == "waiting"
    assert json.loads(files["records/comment.jsonl"])["text"] == "Mind the tide"
    assert json.loads(files["records/ledgerentry.jsonl"])["points"] == 3
    everything = b"".join(files.values()).decode()
    withheld = ("Hidden Eel", "Another's", player.password, wren.share_token, campaign.invites.get().token)
    assert [each for each in withheld if each in everything] == []


def test_a_gms_download_holds_the_library_and_npcs_but_not_the_players_characters(signed_in, gm, campaign, character):
    named("The Hidden Eel", gm, campaign, kind=Character.Kind.NPC)
    files = downloaded(signed_in(gm))
    assert files["records/libraryitem.jsonl"].count(b"\n") == campaign.library.count() > 0
    [library] = (name for name in files if name.startswith("libraries/"))
    assert len(read_library(library, files[library])[0]) == campaign.library.count()
    assert json.loads(files["records/character.jsonl"])["name"] == "The Hidden Eel"


def test_a_roll_is_downloaded_as_its_roller_may_read_it(signed_in, gm, player, campaign):
    table = Table.objects.get_or_create(campaign=campaign)[0]
    for user in (gm, player):
        table.log.create(user=user, lines=["Misses DCV 9"], public_lines=["Misses"])
    texts = [json.loads(downloaded(signed_in(user))["records/logentry.jsonl"])["text"] for user in (gm, player)]
    assert texts == [["Misses DCV 9"], ["Misses"]]


def test_only_what_is_known_to_be_a_persons_own_is_deleted_with_them():
    """A new link to a user must outlive them (SET_NULL), or be handed on in `delete_account` and named here."""
    links = [each for each in User._meta.get_fields(include_hidden=True) if each.auto_created and each.is_relation]
    going = {each.related_model.__name__ for each in links if each.on_delete is not models.SET_NULL}
    assert going == {"Character", "Invite", "Membership", "Notice", "User_groups", "User_user_permissions"}


def test_deleting_an_account_takes_the_password_and_then_all_that_is_theirs(editor, player, campaign):
    editor.do("submit")
    named("Solo's NPC", player, create_campaign(player, "Solo", NAROSIA.rules), kind=Character.Kind.NPC)
    before = everything_stored()
    assert "not your password" in delete(editor.client, "wrong")
    assert everything_stored() == before
    assert "are deleted" in delete(editor.client)
    assert (list(Campaign.objects.all()), Character.objects.count()) == ([campaign], 0)
    assert [each.username for each in User.objects.all()] == ["gm"]


def test_a_gm_who_goes_leaves_the_campaign_whole(signed_in, second_gm, gm, campaign, editor):
    npc = named("Eel", second_gm, campaign, kind=Character.Kind.NPC)
    editor.do("submit")
    approval.comment(editor.character, second_gm, "Mind the tide")
    approval.approve(editor.character, 1, second_gm, reason="Fine", seen=digest(editor.status.findings.open))
    ledger.award([editor.character], second_gm, 3, "The crossing")
    library = list(campaign.library.values())
    assert "are deleted" in delete(signed_in(second_gm))
    npc.refresh_from_db()
    assert (npc.owner, npc.campaign, list(campaign.library.values())) == (gm, campaign, library)
    assert (Comment.objects.get().text, editor.status.draft.build.experience) == ("Mind the tide", 3)
    assert editor.character.revisions.get().state == "approved"
    for page in ("review", "ledger", "history"):
        assert "None" not in text_of(editor.client.get(reverse(page, args=[editor.character.pk]))).split()


def test_the_only_gm_of_other_people_cannot_go(signed_in, stranger, player, campaign):
    join(campaign, stranger)
    join(create_campaign(stranger, "Elsewhere", NAROSIA.rules), player)
    client = signed_in(stranger)
    before = everything_stored()
    assert "You are the only GM of Elsewhere" in delete(client)
    assert everything_stored() == before


def test_the_owner_goes_only_after_handing_the_site_over(signed_in, gm, second_gm):
    client = signed_in(gm)
    assert "Hand it over first" in delete(client)
    client.post(reverse("hand-over"), {"heir": second_gm.pk, "password": "wrong"})
    assert User.objects.get(is_owner=True) == gm
    client.post(reverse("hand-over"), {"heir": second_gm.pk, "password": PASSWORD})
    assert "are deleted" in delete(client)
    assert list(User.objects.values_list("username", "is_owner")) == [("stranger", True)]
