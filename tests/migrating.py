"""For tests of migrations, which need `django_db(transaction=True)`."""

from contextlib import contextmanager

from django.db import connection
from django.db.migrations.executor import MigrationExecutor


@contextmanager
def migrated_back_to(name):
    """Yields the models as they were after that migration. The later ones run again at the end of the block."""
    executor, target = MigrationExecutor(connection), ("builder", name)
    executor.migrate([target])
    try:
        yield executor.loader.project_state(target).apps
    finally:
        MigrationExecutor(connection).migrate(executor.loader.graph.leaf_nodes())
