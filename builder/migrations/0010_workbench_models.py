from typing import Any

from django.db import migrations, models


def parent_link() -> tuple[str, Any]:
    return "character_ptr", models.OneToOneField(
        "builder.character", models.CASCADE, auto_created=True, parent_link=True, primary_key=True, serialize=False
    )


KINDS = [("player", "Player character"), ("npc", "NPC"), ("item", "Library item"), ("paste", "Pasted write-ups")]


class Migration(migrations.Migration):
    dependencies = [("builder", "0009_ability_columns")]

    operations = [
        # A subclass cannot have a field of the same name as its parent's.
        migrations.RenameField("character", "item", "old_item"),
        migrations.RenameField("character", "pasted_for", "old_pasted_for"),
        migrations.RenameField("character", "as_pasted", "old_as_pasted"),
        migrations.AlterField("character", "kind", models.CharField(max_length=10, choices=KINDS, default="player")),
        migrations.CreateModel(
            "ItemWorkbench",
            fields=[
                parent_link(),
                ("item", models.OneToOneField("builder.libraryitem", models.CASCADE, related_name="workbench")),
            ],
            bases=("builder.character",),
        ),
        migrations.CreateModel(
            "PasteWorkbench",
            fields=[
                parent_link(),
                (
                    "pasted_for",
                    models.OneToOneField("builder.character", models.CASCADE, related_name="paste_workbench"),
                ),
                (
                    "as_pasted",
                    models.JSONField(default=dict, help_text="By ability: its text, then the remarks on it."),
                ),
            ],
            bases=("builder.character",),
        ),
    ]
