"""`narosia restore` with no file, as a launcher runs it."""

import io

import pytest
from django.core.management import call_command
from django.db import connection

from builder.models import Character
from builder.transfer.backups import daily, file
from narosia_site.starting import serving_lock

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has backups of its own"),
]


@pytest.fixture
def restore(tmp_path, monkeypatch):
    """The connection stays open on the tests' database, and its backups go in `tmp_path`."""
    connection.ensure_connection()
    monkeypatch.setitem(connection.settings_dict, "NAME", str(tmp_path / "narosia.sqlite3"))

    def run(typed):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        call_command("restore")

    return run


def test_it_goes_back_to_a_daily_backup_and_then_to_what_that_replaced(character, restore, capsys):
    daily.make_if_due()
    Character.objects.update(name="Later")
    restore("1\n Yes\n")
    assert Character.objects.get().name == character.name
    restore("1\nyes\n")
    assert "(before a restore)\n  2  " in capsys.readouterr().out
    assert Character.objects.get().name == "Later"


@pytest.mark.parametrize("typed", ["", "\n", "1\n", "1\n\n", "1\nno\n", "2\nyes\n\n", "missing.narosia\nyes\n\n"])
def test_nothing_is_restored_without_a_backup_and_a_yes(character, restore, typed):
    daily.make_if_due()
    Character.objects.update(name="Later")
    with pytest.raises(SystemExit, match="Nothing was restored"):
        restore(typed)
    assert Character.objects.get().name == "Later"


@pytest.mark.parametrize("dragged", ["{}/Jo's site (1)", '"{}/Jo\'s site (1)"', r"{}/Jo\'s\ site\ \(1\) "])
def test_a_dragged_file_is_found_however_the_terminal_writes_its_name(db, restore, tmp_path, capsys, dragged):
    file.write(tmp_path / "Jo's site (1)")
    with pytest.raises(SystemExit):
        restore(f"{dragged.format(tmp_path)}\nno\n")
    assert "The whole site will go back to" in capsys.readouterr().out


def test_it_waits_until_narosia_is_stopped(restore):
    with serving_lock(), pytest.raises(SystemExit, match="Narosia is running"):
        restore("1\nyes\n")
