"""Gives the starter creatures, hidden from the players, to the campaigns that were made before the Bestiary."""

import json

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from builder.models.campaigns import new_token
from builder.queries.libraries import MAX_STORED, encoded
from rules.library.files import MAX_ITEMS, starter_creatures


def add_creatures(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """They are added as removed items where there is no room, or where the GM has removed all that is unofficial."""
    database = schema_editor.connection.alias
    campaigns = apps.get_model("builder", "Campaign").objects.using(database)
    model = apps.get_model("builder", "LibraryItem")
    for pk in list(campaigns.values_list("pk", flat=True)):
        rows = model.objects.using(database).filter(campaign=pk)
        refs = set(rows.values_list("ref", flat=True))
        new = {item.id: encoded(item) for item in starter_creatures() if item.id not in refs}
        held = list(rows.filter(removed=False).values_list("stored", flat=True))
        after = [*held, *new.values()]
        fits = len(after) <= MAX_ITEMS and sum(map(len, after)) <= MAX_STORED
        wanted = any(json.loads(text).get("unofficial") for text in held)
        rows.bulk_create(
            model(campaign_id=pk, ref=ref, stored=text, removed=not (fits and wanted)) for ref, text in new.items()
        )
        campaigns.filter(pk=pk).update(library_stamp=new_token())


class Migration(migrations.Migration):
    dependencies = [
        ("builder", "0015_companions"),
    ]

    operations = [
        migrations.CreateModel(
            name="CreatureWorkbench",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("builder.itemworkbench",),
        ),
        migrations.AlterField(
            model_name="character",
            name="kind",
            field=models.CharField(
                choices=[
                    ("player", "Player character"),
                    ("npc", "NPC"),
                    ("companion", "Companion"),
                    ("item", "Library item"),
                    ("creature", "Creature"),
                    ("paste", "Pasted write-ups"),
                ],
                default="player",
                max_length=10,
            ),
        ),
        migrations.RunPython(add_creatures, migrations.RunPython.noop),
    ]
