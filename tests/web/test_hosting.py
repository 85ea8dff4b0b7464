import gzip
import logging
import re
from ipaddress import ip_network

import pytest
import segno
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.templatetags.static import static
from django.test import Client
from django.urls import reverse

from builder.models.campaigns import new_token
from narosia_site import assets
from narosia_site.logs import Formatter
from narosia_site.middleware import client_address
from tests.cast import text_of
from tests.web.test_routes import ROUTES


def failing(error):
    def execute(*_):
        raise error

    return connection.execute_wrapper(execute)


def logged(caplog):
    return "\n".join(Formatter().format(record) for record in caplog.records)


def test_health_answers_any_host_without_https_and_follows_the_database(client, db, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/health/", HTTP_HOST="127.0.0.9").status_code == 200
    with failing(OperationalError("gone")):
        assert client.get("/health/").status_code == 503


def test_a_lost_database_is_a_503_and_one_line_in_the_log(signed_in, player, caplog):
    client = signed_in(player)
    client.raise_request_exception = False
    with failing(OperationalError("the server went away\nand more")):
        page = client.get("/")
    assert (page.status_code, "not answering" in text_of(page)) == (503, True)
    assert logged(caplog) == "Service Unavailable: /: the server went away"


def test_a_refused_host_is_logged_with_the_setting_that_lets_it_in(client, db, caplog):
    assert client.get("/", HTTP_HOST="elsewhere.example").status_code == 400
    assert logged(caplog).endswith("add 'elsewhere.example' to NAROSIA_HOSTS.")


def test_a_fault_is_logged_with_its_traceback_but_without_the_secret_link(campaign, caplog):
    invite = campaign.invites.get()
    with failing(ZeroDivisionError("a bug")):
        assert Client(raise_request_exception=False).get(invite.get_absolute_url()).status_code == 500
    assert re.search(r"/invite/\.\.\..*Traceback.*a bug", logged(caplog), re.S)
    assert invite.token not in logged(caplog)


@pytest.mark.parametrize("route", [route for route in ROUTES.values() if ":token>" in route])
def test_no_secret_link_reaches_the_log(route):
    token = new_token()
    path = "/" + re.sub("<[^>]*>", token, route)
    for spelling in (path, path.replace("/", "%2F")):
        assert token not in Formatter().format(logging.makeLogRecord({"msg": f"Forbidden: {spelling}"}))


def test_no_path_is_passed_on_as_a_referer(client, campaign):
    assert client.get(campaign.invites.get().get_absolute_url())["Referrer-Policy"] == "strict-origin"


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("192.0.2.1", "192.0.2.9", "192.0.2.1"),
        ("10.0.0.1", "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        ("10.0.0.1", "192.0.2.9, 192.0.2.1, 10.0.0.2", "192.0.2.1"),
        ("10.0.0.1", "10.0.0.2, 192.0.2.1", "192.0.2.1"),
        ("::ffff:10.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("10.0.0.1", "192.0.2.9, rubbish", "10.0.0.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
    ],
)
def test_the_client_is_the_first_hop_that_is_not_our_proxy(rf, settings, peer, forwarded, client):
    settings.PROXIES = [ip_network("10.0.0.0/24")]
    assert client_address(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == client


def test_a_large_body_is_refused_unread(client, signed_in, player):
    def status(sender, length, **more):
        # The stated length is far more than is there, so reading it would fail.
        return sender.post(reverse("import"), CONTENT_LENGTH=str(length), **more).status_code

    assert status(client, 100_000) == 413
    assert status(client, 100_000, HTTP_HX_REQUEST="true") == 401
    assert status(signed_in(player), 50 * 2**20 + 1) == 413
    assert status(client, "-1") == 400


def test_a_file_sent_with_an_expired_sign_in_is_not_called_too_large(client, db):
    said = client.post(reverse("import"), CONTENT_LENGTH="100000").content.decode()
    assert "You are not signed in" in said
    assert "too large" not in said


@pytest.mark.parametrize(
    ("data", "headers", "says"),
    [
        ({"files": [SimpleUploadedFile(f"{n}.hdc", b"") for n in range(101)]}, {}, "no more than 100 files"),
        ({"tick": [""] * 5001}, {}, "may send 5,000 fields"),
        ({"text": "a" * 3 * 2**20}, {}, "may send 2.5 MB of text"),
        ({}, {"HTTP_HOST": "elsewhere.example"}, "does not answer to that address"),
    ],
)
def test_a_refused_request_is_told_its_own_cause(player, data, headers, says):
    client = Client(enforce_csrf_checks=True)
    client.force_login(player)
    client.get(reverse("import"))
    page = client.post(reverse("import"), data, **headers)
    assert (page.status_code, says in text_of(page)) == (400, True)


def test_static_files_are_compressed_and_kept_for_good(client):
    sheet = client.get(static("css/base.css"), HTTP_ACCEPT_ENCODING="gzip")
    assert gzip.decompress(sheet.getvalue()) == (assets.ROOT / "static/css/base.css").read_bytes()
    assert "immutable" in sheet["Cache-Control"]


def test_the_address_of_static_files_changes_with_any_of_them(tmp_path, monkeypatch):
    monkeypatch.setattr(assets, "ROOT", tmp_path)
    (tmp_path / "static/js").mkdir(parents=True)
    editions = []
    for text in ("one", "two", "one"):
        (tmp_path / "static/js/imported.js").write_text(text)
        editions.append(assets.edition())
    assert editions[0] == editions[2] != editions[1]


def test_the_invites_qr_code_names_an_address_that_phones_can_reach(signed_in, gm, campaign, settings):
    def page():
        return signed_in(gm).get(campaign.get_absolute_url(), HTTP_HOST="127.0.0.1:8000").content.decode()

    assert "Only this computer" in page()
    settings.SITE_URL = "http://laptop.example:8000"
    code = segno.make_qr(settings.SITE_URL + campaign.invites.get().get_absolute_url()).svg_inline()
    assert re.search(' d="[^"]+"', code)[0] in page()
