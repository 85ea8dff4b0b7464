"""Compresses revisions and the journal, and trims the journal's entries."""

from collections.abc import Callable
from typing import Any

from django.db import migrations, models
from django.db.migrations.operations.base import Operation

from builder.storage.compressed import CompressedJSONField
from builder.storage.patches import trimmed
from rules.core.stored.schema import Json

BATCH = 100
COLUMNS: dict[str, dict[str, dict[str, Any]]] = {
    "journalentry": {"changes": {"default": dict}},
    "revision": {
        "stored_build": {},
        "stored_rules": {},
        "stored_figures": {"help_text": "The cost of each ability, and the findings."},
    },
}


def copy(editor: Any, model: Any, sources: list[str], targets: list[str], change: Callable[[Json], Json]) -> None:
    """In SQL, as the ORM would take minutes over a long journal."""
    fields, database = [model._meta.get_field(name) for name in targets], editor.connection
    sql = f"UPDATE {model._meta.db_table} SET {', '.join(f'{name} = %s' for name in targets)} WHERE id = %s"
    rows, last = model.objects.order_by("pk").values_list("pk", *sources), 0
    while batch := list(rows.filter(pk__gt=last)[:BATCH]):
        prepared = [
            [*(field.get_db_prep_save(change(value), database) for field, value in zip(fields, row, strict=True)), pk]
            for pk, *row in batch
        ]
        with database.cursor() as cursor:
            cursor.executemany(sql, prepared)
        last = batch[-1][0]


def compress(apps: Any, editor: Any) -> None:
    for model, names in COLUMNS.items():
        change = trimmed if model == "journalentry" else dict
        copy(editor, apps.get_model("builder", model), [f"plain_{name}" for name in names], list(names), change)


def expand(apps: Any, editor: Any) -> None:
    for model, names in COLUMNS.items():
        copy(editor, apps.get_model("builder", model), list(names), [f"plain_{name}" for name in names], dict)


def beside(model: str, name: str) -> list[Operation]:
    # Going backwards needs a default, to add the plain column again.
    default = migrations.AlterField(model, name, models.JSONField(default=dict))
    return [
        migrations.SeparateDatabaseAndState(state_operations=[default]),
        migrations.RenameField(model, name, f"plain_{name}"),
        migrations.AddField(model, name, CompressedJSONField(null=True)),
    ]


EVERY = [(model, name, options) for model, names in COLUMNS.items() for name, options in names.items()]


class Migration(migrations.Migration):
    dependencies = [("builder", "0022_indexes_for_old_campaigns")]

    operations = [
        *(operation for model, name, _ in EVERY for operation in beside(model, name)),
        migrations.RunPython(compress, expand),
        *(migrations.RemoveField(model, f"plain_{name}") for model, name, _ in EVERY),
        *(migrations.AlterField(model, name, CompressedJSONField(**options)) for model, name, options in EVERY),
    ]
