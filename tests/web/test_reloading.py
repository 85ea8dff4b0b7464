"""What a POST did is shown on a page that can be fetched again."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from builder.models import Character
from tests.cast import Editor, text_of
from tests.web.test_accounts import choose_password, reset_link


def report_address(client, name, write_ups=b"Blast 8d6"):
    uploads = [SimpleUploadedFile(name, write_ups), SimpleUploadedFile("empty.hdc", b"")]
    return client.post(reverse("import"), {"uploads": uploads})["Location"]


def test_the_import_report_can_be_read_again_and_imports_nothing_more(signed_in, stranger):
    client = signed_in(stranger)
    address = report_address(client, "wren.txt")
    first = text_of(client.get(address))
    assert "1 sheet came in, and 1 did not." in first
    assert all(said in first for said in ("with 40 of 150 points spent", "it is empty"))
    Editor(client, Character.objects.get()).set_values(STR=20)
    assert (text_of(client.get(address)), Character.objects.count()) == (first, 1)


def test_each_import_has_its_own_report_which_nobody_else_can_read(signed_in, stranger, gm):
    client = signed_in(stranger)
    wren, _ = report_address(client, "wren.txt"), report_address(client, "moth.txt")
    assert ("wren.txt" in text_of(client.get(wren)), "moth.txt" in text_of(client.get(wren))) == (True, False)
    other = text_of(signed_in(gm).get(wren))
    assert ("wren.txt" in other, "no longer kept" in other) == (False, True)


def test_a_password_link_is_shown_again_until_it_is_used(signed_in, gm, player):
    owner, address = signed_in(gm), reverse("password-link", args=[player.pk])
    assert "/accounts/reset/" not in owner.get(address).content.decode()
    link = reset_link(owner, "player")
    assert link in owner.get(address).content.decode()
    choose_password(link)
    assert "/accounts/reset/" not in owner.get(address).content.decode()


def test_a_paste_sent_twice_lands_once_but_other_text_from_the_same_page_is_added(editor):
    address = reverse("paste", args=[editor.character.pk])
    for text in ("Blast 8d6", "Blast 8d6", "Stealth"):
        editor.client.post(address, {"text": text, "add": "1", "token": "one-page"})
    assert editor.sheet.points.spent == 40 + 3
