import sys
from contextlib import ExitStack
from typing import Any

from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from builder.transfer.backups import file, tables
from narosia_site.starting import one_at_a_time
from rules.core.fields import RefusedError


class Command(migrate.Command):
    """Takes the place of Django's own, so that no command migrates SQLite without a backup."""

    def handle(self, *args: Any, **options: Any) -> None:
        with one_at_a_time():
            try:
                in_use = tables.nodes(tables.applied_migrations(connection))
            except RefusedError as cause:
                sys.exit(f"The database {connection.settings_dict['NAME']} cannot be used: {cause}.")
            executor = MigrationExecutor(connection)
            has_work = options["app_label"] or executor.migration_plan(executor.loader.graph.leaf_nodes())
            only_looking = options["plan"] or options["check_unapplied"]
            if in_use and has_work and not only_looking:
                self.stderr.write("Upgrading the database. With a long campaign, this takes some minutes.", str)
                if connection.vendor == "sqlite":
                    self.stderr.write(f"The data from before this upgrade is in {file.keep_copy('upgrade')}", str)
            if has_work or options["verbosity"]:
                with ExitStack() as self._this_migration:
                    super().handle(*args, **options)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        """Django commits some migrations before it records them. One stopped in between could never be run again."""
        if action == "apply_start" and migration.atomic:
            # SQLite's checks can be turned off only outside a transaction. Django makes them itself at the end.
            self._this_migration.enter_context(connection.constraint_checks_disabled())
            self._this_migration.enter_context(transaction.atomic())
        elif action == "apply_success":
            self._this_migration.close()
        super().migration_progress_callback(action, migration, fake)
