import shutil
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from builder.transfer.backups import daily, file
from tests.cast import text_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(daily, "folder", lambda: tmp_path / "backups")
    monkeypatch.setattr(daily, "failure", "")
    return daily.folder()


@pytest.fixture
def run_on(folder, monkeypatch):
    """Looks once, so many days after noon on 1 March, and gives the days for which there are backups."""
    monkeypatch.setattr(file, "tables_at", lambda _: [])  # slow to find, and no matter here

    def run(day):
        monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 3, 1, 12, tzinfo=UTC) + timedelta(day))
        daily.make_if_due()
        return sorted(path.name[11:16] for path in folder.glob("daily-2026-*"))

    return run


def test_a_daily_backup_is_private_and_restores(folder, character):
    daily.make_if_due()
    (path,) = folder.iterdir()
    assert (folder.stat().st_mode & 0o777, path.stat().st_mode & 0o777) == (0o700, 0o600)
    type(character).objects.all().delete()
    call_command("restore", path, "--overwrite")
    assert type(character).objects.get().pk == character.pk


def test_one_is_made_each_day_and_the_last_seven_are_kept_however_old(run_on, gm):
    assert run_on(0) == run_on(0.4) == ["03-01"]
    assert run_on(0.6) == ["03-01", "03-02"]
    for fortnight in range(1, 6):
        run_on(14 * fortnight)
    assert run_on(84) == ["03-02", "03-15", "03-29", "04-12", "04-26", "05-10", "05-24"]


def test_a_site_with_no_accounts_gets_none(run_on):
    assert run_on(0) == []


def test_no_file_is_deleted_but_its_own(run_on, folder, gm):
    run_on(0)
    shutil.copy(next(folder.iterdir()), folder / "daily-2020-01-01-000000.narosia")
    file.write(folder / "daily-2020-01-02-000000.narosia")
    (folder / "daily-2020-01-03-000000.narosia").write_text("Dear diary")
    (folder / "daily-2020-01-04-000000.narosia").mkdir()
    (folder / ".daily-2026-02-28-120000.narosia.abcd1234").write_text("cut short")
    for day in range(1, 9):
        days = run_on(day)
    assert (len(days), len(list(folder.glob("daily-2020-*"))), len(list(folder.iterdir()))) == (7, 4, 11)


def test_a_failure_deletes_nothing_and_is_on_the_site_page_until_one_works(run_on, gm, signed_in, monkeypatch):
    def disk_full(*_, **__):
        raise OSError(28, "No space left on device")

    week = [run_on(day) for day in range(7)][-1]
    with monkeypatch.context() as patch:
        patch.setattr(file, "write_into", disk_full)
        assert run_on(7) == week
    assert "The daily backup failed: the disk is full" in text_of(signed_in(gm).get(reverse("site")))
    assert run_on(7.1) == [*week[1:], "03-08"]
    page = text_of(signed_in(gm).get(reverse("site")))
    assert ("failed" in page, "8 Mar 2026, 14:24" in page) == (False, True)
