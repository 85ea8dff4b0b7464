import smtplib
import socket
import ssl
from datetime import timedelta
from ipaddress import ip_network

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from builder.models import User
from builder.presenters import reach
from narosia_site.records.models import SiteRecord
from tests.cast import PASSWORD, text_of

LAPTOP, PUBLIC = "http://192.168.1.5:8000", "https://table.example"


@pytest.fixture
def owner(signed_in, gm):
    return signed_in(gm)


def page(client, **headers):
    return text_of(client.get(reverse("site"), **headers))


def test_only_the_owner_has_a_link_to_it(owner, signed_in, player):
    link = f'href="{reverse("site")}"'
    assert [link in client.get("/").text for client in (owner, signed_in(player))] == [True, False]


@pytest.mark.django_db(transaction=True)
def test_the_download_is_a_backup_that_restores_and_is_never_cached(owner, player, tmp_path):
    assert "No backup is on record" in page(owner)
    answer = owner.post(reverse("site"), {"password": PASSWORD})
    assert "no-store" in answer["Cache-Control"]
    assert answer["Content-Disposition"].startswith("attachment")
    (tmp_path / "site").write_bytes(answer.getvalue())
    assert "Last downloaded" in page(owner)
    player.delete()
    call_command("restore", tmp_path / "site", "--overwrite")
    assert User.objects.filter(username="player").exists()


def test_it_names_the_settings_file_where_there_is_one(owner, settings, tmp_path):
    settings.SETTINGS_FILE = tmp_path / "settings.txt"
    assert str(settings.SETTINGS_FILE) in page(owner)
    settings.SETTINGS_FILE = None
    assert "Settings are environment variables" in page(owner)


def test_wrong_passwords_get_no_backup_and_lock_out_the_right_one(owner):
    assert "That is not your password" in text_of(owner.post(reverse("site"), {"password": "guess"}))
    for _ in range(7):
        owner.post(reverse("site"), {"password": "guess"})
    assert owner.post(reverse("site"), {"password": PASSWORD}).status_code == 429


@pytest.mark.django_db(transaction=True)
def test_a_backup_by_command_counts_and_an_old_one_is_pointed_out(owner, tmp_path):
    call_command("backup", tmp_path / "site")
    assert ("Last backup" in page(owner), "more than a week ago" in page(owner)) == (True, False)
    SiteRecord.objects.update(at=timezone.now() - timedelta(days=8))
    assert "more than a week ago" in page(owner)


def test_mail_is_tested_by_a_message_to_the_owner(owner, settings, mailoutbox):
    assert "Mail is not set up" in page(owner)
    settings.EMAIL_HOST = "in-memory"
    assert "first give your email address" in page(owner)
    User.objects.update(email="gm@table.example")
    assert "has not been tested" in page(owner)
    owner.post(reverse("test-mail"))
    assert [letter.to for letter in mailoutbox] == [["gm@table.example"]]
    assert "took the last test" in page(owner)


@pytest.mark.parametrize(
    ("error", "says"),
    [
        (socket.gaierror(), "No mail server called in-memory"),
        (ConnectionRefusedError(), "takes no connections on port 587"),
        (TimeoutError(), "did not answer"),
        (ssl.SSLCertVerificationError(), "certificate of in-memory is not trusted"),
        (smtplib.SMTPAuthenticationError(535, b"<b>no</b>"), "did not accept the name and password"),
        (smtplib.SMTPNotSupportedError(), "does not offer encryption"),
        (smtplib.SMTPSenderRefused(550, b"no", ""), "will not send mail from narosia@localhost"),
        (smtplib.SMTPRecipientsRefused({}), "will not send mail to your address"),
        (smtplib.SMTPDataError(554, b"looks like spam"), "It said: “looks like spam”"),
    ],
)
def test_a_failed_test_gives_its_cause(owner, settings, monkeypatch, error, says):
    def fail(*_):
        raise error

    settings.EMAIL_HOST = "in-memory"
    User.objects.update(email="gm@table.example")
    monkeypatch.setattr(EmailBackend, "send_messages", fail)
    owner.post(reverse("test-mail"))
    assert says in page(owner)


@pytest.mark.parametrize(
    ("site_url", "listens_on", "opened_at", "forwarded_for", "says"),
    [
        ("", "127.0.0.1", "http://127.0.0.1:8000", "", "No. They work only on this computer"),
        ("", "", "http://localhost:8000", "", "No. They work only on this computer"),
        ("", "0.0.0.0", "http://127.0.0.1:8000", "", "No. Narosia found no network address"),
        ("", "127.0.0.1", "http://127.0.0.1:8000", "9.9.9.9", "No. Narosia does not know its public address"),
        (LAPTOP, "127.0.0.1", "http://127.0.0.1:8000", "", "Probably not. Narosia listens only to this computer"),
        ("http://10.0.0.7:8000", "0.0.0.0", "http://127.0.0.1:8000", "", "Their address is not this computer’s"),
        (LAPTOP, "0.0.0.0", "http://127.0.0.1:8000", "", "At most on your own network"),
        (LAPTOP, "0.0.0.0", LAPTOP, "192.168.1.5", "At most on your own network"),
        (LAPTOP, "0.0.0.0", LAPTOP, "192.168.1.9", "Only on your own network"),
        (PUBLIC, "127.0.0.1", "http://127.0.0.1:8000", "", "nothing shows that this visit came by it"),
        (PUBLIC, "127.0.0.1", PUBLIC, "192.168.1.9", "Their address works for you"),
        (PUBLIC, "127.0.0.1", PUBLIC, "9.9.9.9", "Very likely"),
        (PUBLIC, "0.0.0.0", LAPTOP, "", f"open {PUBLIC} and copy them there"),
        ("http://table.example", "0.0.0.0", "http://table.example", "9.9.9.9", "is not encrypted"),
    ],
)
def test_what_it_says_of_invite_links(
    owner, settings, monkeypatch, site_url, listens_on, opened_at, forwarded_for, says
):
    """These addresses are only written in headers. The test client opens no connection."""
    settings.SITE_URL, settings.LISTENS_ON = site_url, listens_on
    settings.ALLOWED_HOSTS, settings.PROXIES = ["*"], [ip_network("127.0.0.1")]
    monkeypatch.setattr(reach, "_own_addresses", lambda: {"127.0.0.1", "192.168.1.5"})
    scheme, host = opened_at.split("://")
    headers = {"Host": host} | ({"X-Forwarded-For": forwarded_for} if forwarded_for else {})
    assert says in page(owner, headers=headers, secure=scheme == "https")
