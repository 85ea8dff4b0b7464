import os
import runpy
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from narosia_site import data_folder
from narosia_site import settings as site_settings
from tests.commands.running import narosia
from tests.load.servers import spare_port


@pytest.fixture
def settings_with(monkeypatch):
    def load(**given):
        for name, value in given.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(site_settings.__file__)

    return load


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("NAROSIA_URL", "table.example"),
        ("NAROSIA_URL", "https://table.example/narosia"),
        ("NAROSIA_URL", "https://table.example:http"),
        ("NAROSIA_URL", "https://me:hunter2@table.example"),
        ("NAROSIA_HOSTS", "*"),
        ("NAROSIA_HOSTS", "table.example:8000"),
        ("NAROSIA_PROXIES", "nginx"),
        ("NAROSIA_SMTP_PORT", "smtp"),
        ("NAROSIA_TIME_ZONE", "Middle/Earth"),
        ("NAROSIA_DEBUG", "perhaps"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/narosia"),
        ("DATABASE_URL", "postgres://me:hunter2/x@localhost/narosia"),
        ("DATABASE_URL", "postgres://localhost"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("DATABASE_URL", "narosia.db"),
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(settings_with, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        settings_with(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_the_address_is_read_as_a_browser_spells_it(settings_with):
    found = settings_with(NAROSIA_URL=" HTTPS://Täble.Example:443/ ")
    assert (found["CSRF_TRUSTED_ORIGINS"], found["ALLOWED_HOSTS"][-1]) == (
        ["https://xn--tble-loa.example"],
        "xn--tble-loa.example",
    )


def test_a_plain_address_trusts_no_proxy_and_keeps_cookies_usable(settings_with):
    found = settings_with(NAROSIA_URL="http://table.example:8000")
    assert (found["PROXIES"], "SESSION_COOKIE_SECURE" in found) == ([], False)


@pytest.fixture
def settings_file(tmp_path, monkeypatch):
    monkeypatch.setenv("NAROSIA_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    return tmp_path / "settings.txt"


def test_the_first_start_leaves_a_file_to_fill_in_and_later_starts_keep_it(settings_with, settings_file):
    data_folder.prepare()
    assert (settings_with()["EMAIL_HOST"], settings_with()["EMAIL_PORT"]) == ("", 587)
    settings_file.write_text(settings_file.read_text().replace("SMTP_HOST=", "SMTP_HOST=smtp.table.example"))
    data_folder.prepare()
    assert settings_with()["EMAIL_HOST"] == "smtp.table.example"


@pytest.mark.parametrize(
    ("line", "password"),
    [
        ("NAROSIA_SMTP_PASSWORD=abcd efgh ijkl", "abcd efgh ijkl"),
        ("\ufeffNAROSIA_SMTP_PASSWORD = p$ss\\w=rd \r\n\r\n", "p$ss\\w=rd"),
        ("NAROSIA_SMTP_PASSWORD='salt #1'", "salt #1"),
    ],
)
def test_the_file_is_read_as_it_is_typed_and_saved(settings_with, settings_file, line, password):
    settings_file.write_bytes(line.encode())
    assert settings_with()["EMAIL_HOST_PASSWORD"] == password


def test_the_environment_wins_over_the_file_unless_it_is_blank(settings_with, settings_file):
    settings_file.write_text(
        "NAROSIA_SMTP_HOST=file.example\nNAROSIA_SMTP_PORT=465\nNAROSIA_HOSTS=a.example, b.example"
    )
    found = settings_with(NAROSIA_SMTP_HOST="environment.example", NAROSIA_SMTP_PORT="")
    assert (found["EMAIL_HOST"], found["EMAIL_PORT"]) == ("environment.example", 465)
    assert found["ALLOWED_HOSTS"][-2:] == ["a.example", "b.example"]
    assert settings_with(DATABASE_URL="sqlite:////site.sqlite3")["EMAIL_PORT"] == 587


@pytest.mark.parametrize(
    ("saved", "says"),
    [
        (b"NAROSIA_SMTP_PORT=hunter2", "NAROSIA_SMTP_PORT must be a port"),
        (b"NAROSIA_SMTP_PASWORD=hunter2", "NAROSIA_SMTP_PASWORD is not a setting"),
        (b"narosia_smtp_password=hunter2", "capitals"),
        (b"DATABASE_URL=postgres://me:hunter2@localhost/narosia", "only in the environment"),
        ("NAROSIA_SMTP_PASSWORD=hunter2".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_fault_in_the_file_is_named_with_the_file(settings_with, settings_file, saved, says):
    settings_file.write_bytes(saved)
    with pytest.raises(ImproperlyConfigured, match=says) as refusal:
        settings_with()
    assert (str(settings_file) in str(refusal.value), "hunter2" in str(refusal.value)) == (True, False)


def test_one_setting_makes_the_deployment_check_clean(tmp_path):
    done = narosia(tmp_path, "check", "--deploy", NAROSIA_URL="https://table.example")
    assert (done.stdout, done.stderr) == ("System check identified no issues (0 silenced).\n", "")


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"NAROSIA_TIME_ZONE": "Middle/Earth"}, "NAROSIA_TIME_ZONE"),
        ({"NAROSIA_SECRET_KEY": "changeme"}, "at least 50"),
        ({"NAROSIA_URL": "https://table.example", "NAROSIA_DEBUG": "1"}, "NAROSIA_DEBUG"),
        ({"DATABASE_URL": "postgres://me:hunter2@127.0.0.1:{}/tales"}, "database tales cannot be used"),
    ],
)
def test_a_server_that_cannot_start_says_why_in_one_line(tmp_path, settings, says):
    settings = {name: value.format(spare_port()) for name, value in settings.items()}
    done = narosia(tmp_path, "--no-browser", "--port", "0", **settings)
    assert (done.returncode, done.stderr.count("\n"), says in done.stderr) == (1, 1, True)
    assert "hunter2" not in done.stderr


def test_those_who_start_together_agree_on_a_secret_even_without_hard_links(tmp_path, monkeypatch):
    monkeypatch.setenv("NAROSIA_DATA_DIR", str(tmp_path))
    for name in ("NAROSIA_SECRET_KEY", "DATABASE_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delattr(os, "link")
    (tmp_path / "secret").touch(0o644)
    (tmp_path / "narosia.sqlite3").touch(0o644)

    def start(_):
        data_folder.prepare()
        return data_folder.secret()

    with ThreadPoolExecutor(8) as pool:
        (secret,) = set(pool.map(start, range(8)))
    assert len(secret) >= 50
    assert {path.stat().st_mode & 0o077 for path in tmp_path.iterdir()} == {0}


def test_with_a_database_url_every_server_has_the_same_secret_and_no_data_folder(tmp_path):
    url = f"sqlite:///{tmp_path}/site.sqlite3"
    first, second = (narosia(tmp_path, "owner-link", DATABASE_URL=url, NAROSIA_DATA_DIR=name) for name in "ab")
    assert first.stdout == second.stdout != ""
    assert (first.stderr.count("\n"), "kept in the database" in first.stderr, second.stderr) == (1, True, "")
    assert [path for path in tmp_path.iterdir() if path.is_dir() or path.stat().st_mode & 0o077] == []
