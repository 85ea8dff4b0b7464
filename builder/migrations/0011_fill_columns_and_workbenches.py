"""Moves data into the new columns and tables. A workbench keeps its Character row, and so its abilities and journal."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

COLUMNS = {"Ability": ["name", "option"], "Modifier": ["option"]}


def fill_columns(apps: Any, editor: object) -> None:
    for model, names in COLUMNS.items():
        rows = apps.get_model("builder", model).objects
        for pk, details in list(rows.filter(details__has_any_keys=names).values_list("pk", "details")):
            columns = {name: details.pop(name, "") for name in names}
            rows.filter(pk=pk).update(details=details, **columns)


def empty_columns(apps: Any, editor: object) -> None:
    for model, names in COLUMNS.items():
        rows = apps.get_model("builder", model).objects
        for row in list(rows.exclude(**dict.fromkeys(names, ""))):
            columns = {name: getattr(row, name) for name in names if getattr(row, name)}
            rows.filter(pk=row.pk).update(details=row.details | columns)


def link_containers(apps: Any, editor: object) -> None:
    abilities = apps.get_model("builder", "Ability").objects
    container = abilities.filter(character=OuterRef("character"), ref=OuterRef("container_ref"))
    members = abilities.exclude(container_ref="")
    members.update(container=Subquery(container.values("pk")))
    # A row whose container had gone was never read. With no container, it would appear on the sheet.
    members.filter(container=None).delete()


def unlink_containers(apps: Any, editor: object) -> None:
    abilities = apps.get_model("builder", "Ability").objects
    container = abilities.filter(pk=OuterRef("container"))
    abilities.exclude(container=None).update(container_ref=Subquery(container.values("ref")))


def fill_workbenches(apps: Any, editor: object) -> None:
    characters = apps.get_model("builder", "Character").objects
    items, pastes = apps.get_model("builder", "ItemWorkbench"), apps.get_model("builder", "PasteWorkbench")
    # `raw` writes only the subclass's table, and leaves the Character row as it is.
    for each in characters.exclude(old_item=None):
        items(pk=each.pk, item_id=each.old_item_id).save_base(raw=True)
    for each in characters.exclude(old_pasted_for=None):
        pastes(pk=each.pk, pasted_for_id=each.old_pasted_for_id, as_pasted=each.old_as_pasted).save_base(raw=True)
    characters.exclude(old_pasted_for=None).update(kind="paste")


def empty_workbenches(apps: Any, editor: object) -> None:
    characters = apps.get_model("builder", "Character").objects
    for each in apps.get_model("builder", "ItemWorkbench").objects.all():
        characters.filter(pk=each.pk).update(old_item=each.item_id)
    for each in apps.get_model("builder", "PasteWorkbench").objects.all():
        characters.filter(pk=each.pk).update(
            kind="item", old_pasted_for=each.pasted_for_id, old_as_pasted=each.as_pasted
        )


class Migration(migrations.Migration):
    dependencies = [("builder", "0010_workbench_models")]

    operations = [
        migrations.RunPython(fill_columns, empty_columns),
        migrations.RunPython(link_containers, unlink_containers),
        migrations.RunPython(fill_workbenches, empty_workbenches),
    ]
