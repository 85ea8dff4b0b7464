"""Mail through a real SMTP server on loopback, which takes it only encrypted and from someone signed in."""

import runpy
import ssl
from contextlib import ExitStack
from email import message_from_bytes, policy
from types import SimpleNamespace

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from builder.accounts import mail
from builder.models import User
from narosia_site import settings as site_settings
from tests.load.servers import spare_port
from tests.web.test_mail import delivered

STARTTLS, TLS = 587, 465
USER, PASSWORD = "gm@table.example", " tide & salt "

pytestmark = [
    pytest.mark.parametrize("usual_port", [STARTTLS, TLS]),
    # aiosmtpd's own, about a name that it uses itself and about TLS that it did not start.
    pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH while not requiring TLS"),
]


class Mailbox:
    def __init__(self):
        self.sign_ins, self.letters = [], []

    def sign_in(self, server, session, envelope, mechanism, given):
        self.sign_ins.append((given.login.decode(), given.password.decode()))
        return AuthResult(success=self.sign_ins[-1] == (USER, PASSWORD), handled=False)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        message = message_from_bytes(envelope.content, policy=policy.default)
        self.letters.append(SimpleNamespace(sender=envelope.mail_from, to=envelope.rcpt_tos, message=message))
        return "250 OK"


@pytest.fixture
def send(usual_port, settings, monkeypatch, tmp_path, db, django_capture_on_commit_callbacks):
    """Sends one letter, with the settings that a host would give, and returns the server's Mailbox."""
    authority, running = trustme.CA(), ExitStack()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    def send_one(*, signed_by=authority, name="127.0.0.1", password=PASSWORD, encrypts=True):
        context, mailbox = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Mailbox()
        signed_by.issue_cert(name).configure_cert(context)
        options = {"authenticator": mailbox.sign_in, "auth_required": True, "auth_require_tls": False}
        if encrypts and usual_port == TLS:
            options["ssl_context"] = context
        elif encrypts:
            options |= {"tls_context": context, "require_starttls": True}
        server = Controller(
            mailbox, "127.0.0.1", spare_port(), server_hostname="localhost", ready_timeout=30, **options
        )
        server.start()
        running.callback(server.stop)

        for key, value in {"HOST": "127.0.0.1", "PORT": usual_port, "USER": USER, "PASSWORD": password}.items():
            monkeypatch.setenv(f"NAROSIA_SMTP_{key}", str(value))
        for key, value in runpy.run_path(site_settings.__file__).items():
            if "EMAIL" in key:
                setattr(settings, key, value)
        settings.EMAIL_BACKEND, settings.EMAIL_PORT = "django.core.mail.backends.smtp.EmailBackend", server.port
        with django_capture_on_commit_callbacks(execute=True):
            mail.send([User(email="player@table.example")], "Zoë is approved")
        delivered()
        return mailbox

    with running:
        yield send_one


def test_a_letter_arrives(send):
    (letter,) = send().letters
    assert (letter.sender, letter.to) == (USER, ["player@table.example"])
    assert letter.message["Subject"] == "Narosia: Zoë is approved"
    assert letter.message.get_content().startswith("Zoë is approved")


def test_a_wrong_password_is_logged_without_being_repeated(send, caplog):
    assert send(password="hunter2").letters == []
    (line,) = [record.getMessage() for record in caplog.records if record.name == mail.__name__]
    assert ("credentials invalid" in line, "hunter2" in line) == (True, False)


@pytest.mark.parametrize(
    ("server", "says"),
    [
        ({"signed_by": trustme.CA()}, "certificate verify failed"),
        ({"name": "elsewhere.example"}, "mismatch"),
        ({"encrypts": False}, "was not sent"),
    ],
)
def test_a_server_that_cannot_be_trusted_gets_neither_the_password_nor_the_letter(send, caplog, server, says):
    mailbox = send(**server)
    assert (mailbox.sign_ins, mailbox.letters) == ([], [])
    assert says in caplog.text
