"""Gives the starter items their pictures in the libraries that were made before there were any."""

import json

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from builder.models.campaigns import new_token
from rules.library.files import every_starter


def add_pictures(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    campaigns = apps.get_model("builder", "Campaign").objects.using(database)
    rows = apps.get_model("builder", "LibraryItem").objects.using(database)
    starters = {item.id: item for item in every_starter() if item.picture}
    for pk in list(campaigns.values_list("pk", flat=True)):
        changed = []
        for row in rows.filter(campaign=pk, ref__in=starters):
            stored, starter = json.loads(row.stored), starters[row.ref]
            if stored.get("kind") == starter.kind and "picture" not in stored:
                row.stored = json.dumps(stored | {"picture": starter.picture}, separators=(",", ":"))
                changed.append(row)
        rows.bulk_update(changed, ["stored"])
        campaigns.filter(pk=pk).update(library_stamp=new_token())


class Migration(migrations.Migration):
    dependencies = [
        ("builder", "0019_brought_into_encounters"),
    ]

    operations = [
        migrations.RunPython(add_pictures, migrations.RunPython.noop),
    ]
