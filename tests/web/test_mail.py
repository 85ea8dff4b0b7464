import runpy
import threading

import pytest
from django.core.mail.backends.locmem import EmailBackend

from builder.accounts import mail
from builder.models import User
from narosia_site import settings as site_settings


def delivered():
    for thread in threading.enumerate():
        if thread.name == mail.THREAD_NAME:
            thread.join()


@pytest.fixture
def commit(settings, editor, django_capture_on_commit_callbacks):
    """Tests keep mail in memory, so the host's name only switches it on."""
    settings.EMAIL_HOST, settings.SITE_URL = "in-memory", "https://table.example"
    for user in User.objects.all():
        user.email = f"{user.username}@table.example"
        user.save()
    editor.character.refresh_from_db()
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_each_side_is_mailed_with_a_link_that_no_host_header_can_change(commit, desk, editor, mailoutbox):
    editor.set("", "name", "Wren\nBcc: all")
    editor.client.defaults["HTTP_HOST"] = "localhost"
    with commit():
        editor.do("submit")
    delivered()
    with commit():
        desk.post("return", 1, note="Too few troubles")
    delivered()
    assert [letter.recipients() for letter in mailoutbox] == [["gm@table.example"], ["player@table.example"]]
    assert all(f"https://table.example{desk.url('review')}" in letter.body for letter in mailoutbox)
    assert "Too few troubles" in mailoutbox[1].body


def test_no_mail_is_sent_without_a_host(commit, settings, editor, mailoutbox):
    settings.EMAIL_HOST = ""
    with commit():
        editor.do("submit")
    delivered()
    assert mailoutbox == []


def test_a_mail_server_that_hangs_and_then_fails_does_not_touch_the_action(commit, editor, monkeypatch, caplog):
    answered = threading.Event()

    def hang(backend, letters):
        raise OSError("refused after the answer" if answered.wait(10) else "the action waited")

    monkeypatch.setattr(EmailBackend, "send_messages", hang)
    with commit():
        editor.do("submit")
    answered.set()
    delivered()
    assert editor.status.waiting
    assert "refused after the answer" in caplog.text


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({}, ("", 587, True, False)),
        ({"HOST": "mail", "PORT": "465"}, ("mail", 465, False, True)),
        ({"HOST": "mail", "PORT": "25", "PLAIN": "1"}, ("mail", 25, False, False)),
    ],
)
def test_smtp_is_off_by_default_and_encrypted_unless_told_otherwise(monkeypatch, environment, expected):
    for name in ("HOST", "PORT", "PLAIN"):
        monkeypatch.setenv(f"NAROSIA_SMTP_{name}", environment.get(name, ""))
    found = runpy.run_path(site_settings.__file__)
    assert tuple(found[f"EMAIL_{name}"] for name in ("HOST", "PORT", "USE_TLS", "USE_SSL")) == expected
