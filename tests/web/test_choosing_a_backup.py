"""`narosia restore` with no file, as a launcher runs it."""

import gzip
import io

import pytest
from django.core.management import call_command
from django.db import connection

from builder.models import Character
from builder.transfer.backups import daily, file, restoring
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


@pytest.mark.parametrize(
    ("name", "dragged"),
    [
        ("Jo's site (1)", "{}/Jo's site (1)"),
        ("Jo's site (1)", '"{}/Jo\'s site (1)"'),
        ("Jo's site (1)", r"{}/Jo\'s\ site\ \(1\) "),
        ("Jo's site (1)", r"'{}/Jo'\''s site (1)' "),
        ("Jo's site (1)", "~/Jo's site (1)"),
        (r"a\b", r"{}/a\b"),
        (r"a\b", r"'{}/a\b'"),
        (r"a\b", r"{}/a\\b"),
        ('the "end"', r"{}/the\ \"end\""),
    ],
)
def test_a_dragged_file_is_found_however_the_terminal_writes_its_name(
    restore, tmp_path, monkeypatch, capsys, name, dragged
):
    monkeypatch.setenv("HOME", str(tmp_path))
    file.write(tmp_path / name)
    with pytest.raises(SystemExit):
        restore(f"{dragged.format(tmp_path)}\nno\n")
    assert "The whole site will go back to" in capsys.readouterr().out


def test_a_wrong_answer_is_told_why(restore, tmp_path, capsys):
    (tmp_path / "notes").write_text("Dear diary")
    with pytest.raises(SystemExit):
        restore(f"8\n{tmp_path}/notes\n~nobody-of-that-name/x\n{'x' * 400}\nit's\n\n")
    said = capsys.readouterr().out
    assert said.index("no backup of that number or name") < said.index("not a Narosia backup")


def test_what_was_first_replaced_stays_in_the_list_however_many_are_tried(character, restore, capsys):
    for _ in range(8):
        file.keep_copy("restore")
    with pytest.raises(SystemExit):
        restore("\n")
    assert capsys.readouterr().out.count("(before a restore)") == 8


def test_a_daily_backup_that_was_renamed_to_keep_it_is_listed(character, restore, capsys):
    daily.make_if_due()
    daily.daily_backups()[0].path.rename(daily.folder() / "Before the dragon.narosia")
    with pytest.raises(SystemExit):
        restore("\n")
    assert "(Before the dragon.narosia)" in capsys.readouterr().out


def test_what_a_server_saves_during_a_restore_is_in_the_copy_that_is_kept(character, restore, tmp_path, monkeypatch):
    def migrate_while_a_player_saves(*_, **__):
        Character.objects.update(name="Saved meanwhile")

    daily.make_if_due()
    monkeypatch.setattr(restoring, "call_command", migrate_while_a_player_saves)
    call_command("restore", daily.daily_backups()[0].path, "--overwrite")
    (kept,) = tmp_path.glob("before-restore-*")
    assert b"Saved meanwhile" in gzip.decompress(kept.read_bytes())


def test_it_waits_until_narosia_is_stopped(restore):
    with serving_lock(), pytest.raises(SystemExit, match="Narosia is running"):
        restore("1\nyes\n")
