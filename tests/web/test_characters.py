"""Making, copying, sharing and deleting characters, and their portraits."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image
from pypdf import PdfReader

from builder.models import Character
from tests.cast import Editor, text_of

TRICKY = '<b>x</b> #panic() $x$ {{7*7}} "q" \\ ; --'


def create(client, **fields):
    form = {"name": "Ash", "total_points": 150, "matching_complications": 50} | fields
    return client.post(reverse("new-character"), form)


def test_a_lone_character_has_the_budget_its_player_chose(signed_in, stranger):
    client = signed_in(stranger)
    create(client, total_points=175, matching_complications=0)
    editor = Editor(client, stranger.characters.get())
    assert editor.sheet.points.available == 175
    editor.set("", "experience", 5)
    assert editor.sheet.points.available == 180
    assert editor.post("submit").status_code == 422


@pytest.mark.parametrize("typed", [999, ""])
def test_a_campaigns_budget_overrides_the_form(signed_in, player, campaign, typed):
    create(signed_in(player), campaign=campaign.pk, total_points=typed)
    assert Editor(None, player.characters.get()).sheet.points.total == 150


def test_a_stranger_cannot_create_a_character_in_a_campaign(signed_in, stranger, campaign):
    assert create(signed_in(stranger), campaign=campaign.pk).status_code == 200
    assert not Character.objects.exists()


def test_a_copy_costs_what_its_original_does_and_is_apart_from_it(editor):
    editor.write("Blast 8d6; OAF (-1)")
    editor.client.post(reverse("copy", args=[editor.character.pk]))
    copy = Editor(editor.client, Character.objects.get(name="Wren (copy)"))
    copy.set_values(STR=15)
    assert (editor.sheet.points.spent, copy.sheet.points.spent) == (20, 25)


def test_a_deleted_character_can_be_brought_back_whole(editor):
    editor.set_values(STR=15)
    editor.client.post(reverse("delete", args=[editor.character.pk]))
    assert editor.page().status_code == 404
    editor.client.post(reverse("bring-back", args=[editor.character.pk]))
    assert "5 spent" in text_of(editor.page())


def test_a_share_link_reads_until_it_is_revoked(client, editor):
    share = reverse("share", args=[editor.character.pk])
    editor.client.post(share, {"shared": "1"})
    link = reverse("shared", args=[Character.objects.get().share_token])
    editor.client.post(share, {"shared": "1"})
    assert "Wren" in text_of(client.get(link))
    assert client.get(link + "sheet.pdf").content.startswith(b"%PDF")
    editor.client.post(share)
    assert client.get(link).status_code == 404


def upload_portrait(editor, data):
    url = reverse("set-portrait", args=[editor.character.pk])
    return editor.client.post(url, {"portrait": SimpleUploadedFile("me", data)}, follow=True)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_portrait_is_turned_as_the_phone_meant_and_loses_its_hidden_data(editor, kind):
    exif, picture = Image.Exif(), BytesIO()
    exif[0x0112] = 6  # to be turned a quarter
    Image.new("RGB", (40, 20)).save(picture, kind, exif=exif)
    upload_portrait(editor, picture.getvalue())
    served = Image.open(BytesIO(editor.client.get(reverse("portrait", args=[editor.character.pk])).content))
    assert (served.format, served.size, dict(served.getexif())) == ("JPEG", (20, 40), {})


def test_a_large_photograph_is_taken_and_made_small(editor):
    photograph = BytesIO()
    Image.new("L", (8000, 6000)).save(photograph, "JPEG")
    upload_portrait(editor, photograph.getvalue())
    served = editor.client.get(reverse("portrait", args=[editor.character.pk])).content
    assert Image.open(BytesIO(served)).size == (900, 675)


def test_what_is_no_picture_or_far_too_large_is_refused(editor):
    huge = BytesIO()
    Image.new("1", (5000, 5000)).save(huge, "PNG")
    assert "million pixels" in text_of(upload_portrait(editor, huge.getvalue()))
    assert "not a PNG" in text_of(upload_portrait(editor, b"<svg onload='x'/>"))


def test_users_text_stays_text_everywhere(editor):
    editor.set("", "name", TRICKY)
    editor.set("", "background", TRICKY)
    blast = editor.add("blast")
    editor.set(blast, "name", TRICKY)
    pk = editor.character.pk
    pages = ["/", f"/characters/{pk}/edit/?open={blast}", f"/characters/{pk}/edit/?section=about"]
    for url in pages + [reverse(name, args=[pk]) for name in ("sheet", "review", "history", "stat-block")]:
        response = editor.client.get(url)
        assert "<b>x</b>" not in response.content.decode(), url
        assert "{{7*7}}" in text_of(response), url
    pdf = editor.client.get(reverse("pdf", args=[pk]))
    assert "#panic() $x$ {{7*7}}" in " ".join(PdfReader(BytesIO(pdf.content)).pages[0].extract_text().split())
    assert pdf["Content-Disposition"] == 'attachment; filename="bxb-panic-x-77-q.pdf"'
    assert "\\<b\\>x" in editor.client.get(reverse("stat-block", args=[pk])).context["blocks"][0][1][1][2]
