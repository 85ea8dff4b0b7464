import errno
import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection
from django.urls import reverse

from builder.transfer.backups import scratch
from narosia_site import disk
from narosia_site.records.models import SiteRecord
from tests.cast import PASSWORD, text_of
from tests.web.test_backups import LATEST, contents
from tests.web.test_routes import everything_stored

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite's file is ours to fill"),
]


@pytest.fixture
def fill_up():
    """The database may not grow, and has no spare pages."""

    def limit(pages):
        connection.cursor().execute(f"PRAGMA max_page_count={pages}")

    def fill():
        connection.cursor().execute("VACUUM")
        limit(1)
        return lambda: limit(2**30)

    yield fill
    limit(2**30)


def test_health_and_the_site_page_say_that_the_disk_is_full(signed_in, gm, monkeypatch):
    def no_room(**_):
        raise OSError(errno.EDQUOT, "Disk quota exceeded")

    client = signed_in(gm)
    assert client.get("/health/").status_code == 200
    monkeypatch.setattr(disk, "TemporaryFile", no_room)
    assert (client.get("/health/").status_code, client.get("/health/").text) == (503, "the disk is full\n")
    assert "The disk is full" in text_of(client.get(reverse("site")))


def test_an_edit_is_told_that_the_disk_is_full_and_lands_once_there_is_room(editor, fill_up):
    story = "Born at sea. " * 700
    editor.client.raise_request_exception = False
    make_room = fill_up()
    refused = editor.post("change", ability="", field="background", value=story, token="tab.1")
    assert (refused.status_code, "disk is full" in text_of(refused)) == (507, True)
    make_room()
    assert editor.post("change", ability="", field="background", value=story, token="tab.1").status_code == 200
    assert editor.sheet.profile.background.strip() == story.strip()


def test_a_backup_is_downloaded_though_there_is_no_room_to_note_it(signed_in, gm, monkeypatch):
    def no_room(*_):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(SiteRecord, "note", no_room)
    answer = signed_in(gm).post(reverse("site"), {"password": PASSWORD})
    assert gm.username.encode() in gzip.decompress(answer.getvalue())


def test_a_restore_onto_a_full_disk_says_so_and_leaves_all_as_it_was(gm, fill_up):
    folder = Path(connection.settings_dict["NAME"]).parent
    before = everything_stored(), set(folder.glob("before-*"))
    fill_up()
    with pytest.raises(SystemExit, match=r"the disk is full\. The old data is intact\.$"):
        call_command("restore", LATEST.parent / "full-0.2.0/site.narosia", "--overwrite")
    assert (everything_stored(), set(folder.glob("before-*"))) == before


def test_a_database_that_cannot_be_opened_in_place_is_backed_up_with_its_latest_edits(gm, tmp_path):
    (data := tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "live", isolation_level=None)) as live:
        connection.connection.backup(live)
        live.execute("UPDATE builder_user SET email = 'only@the.wal'")
        for ending in ("", "-wal"):
            (data / f"site{ending}").write_bytes((tmp_path / f"live{ending}").read_bytes())
    (data / "site-shm").symlink_to("nowhere/at/all")  # stops even root, as a read-only folder would not
    with scratch.database(data / "site") as stuck, scratch.as_default(stuck):
        call_command("backup", tmp_path / "out.narosia")
    assert "only@the.wal" in str(contents(tmp_path / "out.narosia"))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "live", "out.narosia"]
