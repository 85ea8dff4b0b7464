"""Backup and restore, on whichever database the tests are run with."""

import gc
import gzip
import json
import signal
import weakref
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.apps import apps
from django.conf import global_settings
from django.core.management import call_command
from django.db import IntegrityError, OperationalError, connection, connections
from django.urls import reverse
from django.utils import timezone

from builder.models import (
    Character,
    ItemWorkbench,
    JournalEntry,
    Move,
    PartyProperty,
    PasteWorkbench,
    ResetRequest,
    Stash,
    User,
)
from builder.models.companions import Companion
from builder.models.encounters import Encounter, EncounterNpc, EncounterRun
from builder.models.play import LogEntry, Snapshot
from builder.queries.approval import approval_status
from builder.transfer.backups import file, restoring, tables
from narosia_site import interrupts
from rules.formats import native
from rules.sheet import make_sheet
from tests import fixtures
from tests.cast import Editor, text_of
from tests.commands.running import narosia
from tests.companions import follower
from tests.web.test_routes import everything_stored

pytestmark = pytest.mark.django_db(transaction=True)
LATEST = fixtures.BACKUPS[-1]
# test_release_0_2_0.py has that release's workbenches.
NOT_IN_OLDER_BACKUPS = {
    *(Companion, Encounter, EncounterNpc, EncounterRun, Move, PartyProperty, Stash),
    *(Snapshot, ResetRequest, ItemWorkbench, PasteWorkbench),
}


def lines_of(path):
    return gzip.decompress(path.read_bytes()).splitlines(keepends=True)


def contents(path):
    return [json.loads(line) for line in lines_of(path)[1:]]


def assert_is_wren(sheet):
    """STR 30 costs 20 and DEX 13 costs 6. Blast 8d6 is 40 × 1¼ = 50 Active, and 50 ÷ 1½ = 33."""
    lance = next(row for row in sheet.rows() if row.name == "Sea Lance")
    assert (sheet.profile.name, lance.active, lance.cost) == ("Wrén of the Ægir", 50, 33)
    assert sheet.points.spent == 20 + 6 + 33 + 3


@pytest.mark.parametrize("path", fixtures.NATIVE_FILES, ids=lambda path: path.name)
def test_every_native_file_that_was_ever_released_opens_whole(path):
    found = native.read(path.read_bytes())
    assert_is_wren(make_sheet(found.build, found.rules))
    assert (found.build.experience, found.portrait[:2]) == (3, b"\xff\xd8")


@pytest.mark.parametrize("path", fixtures.BACKUPS, ids=lambda path: path.name)
def test_every_backup_that_was_ever_released_opens_whole(path, client, settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    call_command("restore", path)
    models = [model for model in apps.get_app_config("builder").get_models() if not model._meta.proxy]
    empty = {model for model in models if not model.objects.exists()}
    assert empty <= (set() if path == LATEST else NOT_IN_OLDER_BACKUPS)
    wren = Character.objects.get(owner__username="player", kind=Character.Kind.PLAYER)
    assert_is_wren(approval_status(wren).sheet)
    revision = wren.revisions.get()
    assert (revision.state, revision.decided_by.username, revision.sheet.points.spent) == ("approved", "gm", 56)
    assert make_sheet(revision.build, revision.rules).points.spent == 56
    assert (wren.comments.get().text, wren.ledger.get().points) == ("Mind the tide", 3)
    assert {each.reason for each in wren.waivers.all() if each.finding} == {"Born strong"}
    assert any("player rolls" in line for entry in LogEntry.objects.all() for line in entry.public_lines)
    assert client.post(reverse("login"), {"username": "player", "password": fixtures.PASSWORD}).status_code == 302
    for page in ("sheet", "editor", "history", "review", "ledger", "portrait", "play"):
        assert client.get(reverse(page, args=[wren.pk])).status_code == 200
    for workbench in PasteWorkbench.objects.filter(pasted_for=wren):
        assert "Riding" in text_of(Editor(client, workbench).page())
    editor = Editor(client, wren)
    editor.do("undo")
    editor.write("Climbing")  # new rows need the sequences to be past the restored ones
    assert editor.sheet.points.spent == 56 + 3


def test_a_backup_covers_every_model():
    covered = {table._meta.db_table for table in tables.tables_at(tables.applied_migrations(connection))}
    assert covered >= {model._meta.db_table for model in apps.get_app_config("builder").get_models()}


def test_a_site_goes_to_sqlite_and_comes_back_the_same(tmp_path, client):
    call_command("restore", LATEST)
    JournalEntry.objects.update(at=timezone.now() - timedelta(days=900), was='\u2028 "½" \\ \n 🐚')
    before, out, back = everything_stored(), tmp_path / "out.narosia", tmp_path / "back.narosia"
    call_command("backup", out)
    assert out.stat().st_mode & 0o777 == 0o600
    assert [narosia(tmp_path, *command).stderr for command in (("restore", out), ("backup", back))] == ["", ""]
    client.force_login(User.objects.create_user("latecomer"))
    with pytest.raises(SystemExit, match=r"already holds data.*--overwrite"):
        call_command("restore", back)
    call_command("restore", back, "--overwrite")
    assert everything_stored() == before
    assert client.get("/").status_code == 302


def test_companions_come_back_with_their_owner_and_its_undo(tmp_path, editor):
    _, squire = follower(editor, "Squire")
    perk, dog = follower(squire, "Dog", 20)
    dog.set_values(DEX=15)
    editor.do("submit")
    squire.arrange(perk, "remove")
    before, out, back = everything_stored(), tmp_path / "out.narosia", tmp_path / "back.narosia"
    call_command("backup", out)
    assert [narosia(tmp_path, *command).stderr for command in (("restore", out), ("backup", back))] == ["", ""]
    call_command("restore", back, "--overwrite")
    assert everything_stored() == before
    editor.client.force_login(editor.character.owner)
    editor.do("undo")
    assert dog.characteristic("DEX").own == 15


def damaged_copies(path):
    whole, lines = path.read_bytes(), lines_of(path)
    heading = json.loads(lines[0])
    yield b"", "not a Narosia backup"
    yield b"SQLite format 3\0", "not a Narosia backup"
    yield gzip.compress(b"notes"), "not a Narosia backup"
    yield whole[: len(whole) // 2], "damaged"
    yield whole[:-8] + bytes(4) + whole[-4:], "damaged"
    yield gzip.compress(b"".join(lines[:-1])), "damaged"
    yield gzip.compress(b"".join(line for line in lines if b'"player@table.example"' not in line)), "damaged"
    yield gzip.compress(json.dumps(heading | {"migrations": ["9999_later"]}).encode()), "later version"


def test_a_damaged_file_is_named_and_changes_nothing(tmp_path, character):
    before, path = everything_stored(), tmp_path / "bad.narosia"
    for data, cause in damaged_copies(LATEST):
        path.write_bytes(data)
        with pytest.raises(SystemExit, match=f"bad.narosia was not restored: .*{cause}"):
            call_command("restore", path, "--overwrite")
    assert everything_stored() == before


def test_a_restore_that_fails_at_its_last_step_changes_nothing(character, monkeypatch):
    def refuse(*_):
        raise IntegrityError("at the last step")

    before = everything_stored()
    monkeypatch.setattr(connection.ops, "sequence_reset_sql", refuse)
    with pytest.raises(SystemExit, match=r"at the last step\. The old data is intact"):
        call_command("restore", LATEST, "--overwrite")
    assert everything_stored() == before


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")  # which would be a traceback
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_restore_that_is_interrupted_says_that_the_old_data_is_intact(character, monkeypatch, number):
    def insert_until_the_site_is_half_filled(database, table, rows):
        if database is site and table.__name__ == "Character":
            next(rows)
            signal.raise_signal(number)
        tables.insert(database, table, rows)

    before, site = everything_stored(), connections["default"]
    monkeypatch.setattr(restoring, "insert", insert_until_the_site_is_half_filled)
    with pytest.raises(SystemExit, match=r"^\S+ was not restored: it was interrupted\. The old data is intact\.$"):
        call_command("restore", LATEST, "--overwrite")
    gc.collect()
    assert everything_stored() == before


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_an_interrupt_that_python_drops_in_a_finalizer_still_stops_the_commit():
    with interrupts.allowed():
        collected = set()
        weakref.finalize(collected, signal.raise_signal, signal.SIGINT)
        del collected
        with pytest.raises(KeyboardInterrupt):
            interrupts.last_chance()


def test_once_a_restore_commits_nothing_says_that_the_old_data_is_intact(character, monkeypatch, capsys):
    def commit_and_then(trouble):
        def commit():
            type(site).commit(site)
            trouble()

        monkeypatch.setattr(site, "commit", commit)

    def lose_the_connection():
        raise OperationalError("the connection was lost")

    site = connections["default"]
    monkeypatch.setattr(restoring, "call_command", lambda *_, **__: None)  # so that the only commit is the last
    commit_and_then(lambda: signal.raise_signal(signal.SIGINT))
    call_command("restore", LATEST, "--overwrite")
    assert "The site is restored" in capsys.readouterr().out
    commit_and_then(lose_the_connection)
    with pytest.raises(SystemExit, match="either all of the old data or all of the new"):
        call_command("restore", LATEST, "--overwrite")
    monkeypatch.undo()


def test_a_backup_that_fails_leaves_the_last_one_and_no_scraps(tmp_path, character, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "site.narosia"
    call_command("backup", path)
    last = path.read_bytes()
    monkeypatch.setattr(file, "rows_of", disk_full)
    with pytest.raises(SystemExit, match=r"site\.narosia: No space"):
        call_command("backup", path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], last)


def test_a_backup_replaces_no_other_kind_of_file(tmp_path):
    (tmp_path / "notes.txt").write_text("Dear diary")
    with pytest.raises(SystemExit, match="not an earlier backup"):
        call_command("backup", tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "Dear diary"


def test_a_backup_shows_one_moment_and_keeps_no_writer_waiting(tmp_path, editor, monkeypatch):
    def edit():
        editor.write("Climbing")
        connections.close_all()

    def rows_between_edits(table):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(edit).result()
        return tables.rows_of(table)

    call_command("backup", tmp_path / "quiet")
    monkeypatch.setattr(file, "rows_of", rows_between_edits)
    call_command("backup", tmp_path / "busy")
    assert contents(tmp_path / "busy") == contents(tmp_path / "quiet")
    assert editor.sheet.points.spent > 0
