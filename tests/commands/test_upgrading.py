"""Today's data, met by a later version: this one with a migration added."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests import fixtures
from tests.commands.running import ROOT, narosia, serving

SETTINGS = """
from narosia_site.settings import *
MIGRATION_MODULES = {"builder": "later_migrations"}
"""
MIGRATION = """
from django.db import migrations, models

def give_mottoes(apps, editor):
    apps.get_model("builder", "Campaign").objects.update(motto=models.F("name"))

class Migration(migrations.Migration):
    dependencies = [("builder", "%s")]
    operations = [
        migrations.AddField("campaign", "motto", models.TextField(default="")),
        migrations.RunPython(give_mottoes),
        migrations.RenameField("comment", "text", "words"),
        migrations.CreateModel("Banner", [("name", models.TextField(db_index=True))]),
    ]
"""
# Django records a migration that makes an index only after it has committed it.
STOPPED_BEFORE_THE_RECORD = """
import os
from django.db.migrations.executor import MigrationExecutor
MigrationExecutor.record_migration = lambda *_: os._exit(9)
"""
UPGRADED = [("The Salt Road", "Mind the tide")]


@pytest.fixture
def later(tmp_path):
    folder = shutil.copytree(ROOT / "builder/migrations", tmp_path / "later_migrations")
    (folder / "9999_later.py").write_text(MIGRATION % max(folder.glob("0*.py")).stem)
    (tmp_path / "later_settings.py").write_text(SETTINGS)
    return {"DJANGO_SETTINGS_MODULE": "later_settings"}


def mottoes_and_comments(folder):
    with closing(sqlite3.connect(folder / "narosia.sqlite3")) as database:
        return database.execute("SELECT motto, words FROM builder_campaign, builder_comment").fetchall()


def test_serve_backs_up_before_it_migrates_and_the_later_version_restores_that_backup(tmp_path, later):
    assert narosia(tmp_path, "restore", fixtures.BACKUPS[-1]).stderr == ""
    with serving(tmp_path, **later):
        (kept,) = (tmp_path / "data").glob("before-upgrade-*")
    assert (mottoes_and_comments(tmp_path / "data"), kept.stat().st_mode & 0o777) == (UPGRADED, 0o600)

    assert narosia(tmp_path, "restore", kept, **later, NAROSIA_DATA_DIR="elsewhere").stderr == ""
    assert mottoes_and_comments(tmp_path / "elsewhere") == UPGRADED

    older = narosia(tmp_path, "--no-browser", "--port", "0")
    assert (older.returncode, older.stderr.count("\n"), "later version" in older.stderr) == (1, 1, True)


def test_an_upgrade_that_is_killed_at_the_last_moment_can_be_started_again(tmp_path, later):
    assert narosia(tmp_path, "restore", fixtures.BACKUPS[-1]).stderr == ""
    (tmp_path / "killed_settings.py").write_text(SETTINGS + STOPPED_BEFORE_THE_RECORD)
    assert narosia(tmp_path, "migrate", DJANGO_SETTINGS_MODULE="killed_settings").returncode == 9
    assert narosia(tmp_path, "migrate", **later).returncode == 0
    assert mottoes_and_comments(tmp_path / "data") == UPGRADED


def test_a_database_with_no_site_is_not_backed_up(tmp_path):
    done = narosia(tmp_path, "backup", "site.narosia")
    assert ("it holds no site" in done.stderr, (tmp_path / "site.narosia").exists()) == (True, False)


def test_a_damaged_database_is_left_alone_and_the_way_back_is_named(tmp_path):
    (tmp_path / "data").mkdir()
    (database := tmp_path / "data/narosia.sqlite3").write_bytes(b"damage" * 1000)
    done = narosia(tmp_path, "--no-browser", "--port", "0")
    assert "is damaged. Move its folder aside, and then restore a backup" in done.stderr
    assert database.read_bytes() == b"damage" * 1000
