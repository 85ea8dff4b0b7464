"""Neither database shrinks its files by itself."""

from typing import Any

from django.db import migrations


def reclaim(apps: object, editor: Any) -> None:
    if editor.connection.vendor == "sqlite":
        editor.execute("VACUUM")
        editor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    else:
        editor.execute("VACUUM FULL builder_journalentry, builder_revision")


class Migration(migrations.Migration):
    atomic = False  # VACUUM cannot run in a transaction
    dependencies = [("builder", "0023_compressed_columns")]

    operations = [migrations.RunPython(reclaim, migrations.RunPython.noop)]
