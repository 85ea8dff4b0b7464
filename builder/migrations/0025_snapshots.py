"""Moves what the table's Undo puts back out of the log's own rows."""

from typing import Any

from django.db import migrations, models


def move_out(apps: Any, editor: object) -> None:
    steps = apps.get_model("builder", "LogEntry").objects.filter(undoable=True)
    for pk, before in steps.values_list("pk", "before").iterator(100):
        apps.get_model("builder", "Snapshot").objects.create(entry_id=pk, stored=before)


def move_back(apps: Any, editor: object) -> None:
    for snapshot in apps.get_model("builder", "Snapshot").objects.iterator(100):
        apps.get_model("builder", "LogEntry").objects.filter(pk=snapshot.pk).update(before=snapshot.stored)


class Migration(migrations.Migration):
    dependencies = [("builder", "0024_reclaim_space")]

    operations = [
        migrations.CreateModel(
            "Snapshot",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        "builder.logentry", models.CASCADE, primary_key=True, serialize=False, related_name="snapshot"
                    ),
                ),
                ("stored", models.JSONField()),
            ],
        ),
        migrations.RunPython(move_out, move_back),
        migrations.RemoveField("logentry", "before"),
        migrations.AlterField(
            "logentry", "undoable", models.BooleanField(default=False, help_text="It has a Snapshot.")
        ),
    ]
