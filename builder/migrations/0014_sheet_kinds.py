"""A computer or an automaton that version 0.2.0 imported as a character becomes what its kept template says."""

from dataclasses import replace
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from builder.storage.formats import BUILD, FIGURES, ORIGINAL, POINTS, PROFILE, RULES
from rules.build import SheetKindKey
from rules.formats.hdc.kinds import kind_kept
from rules.sheet import make_sheet
from rules.sheet.frozen import frozen_figures


def revised(revision: Any, kind: SheetKindKey) -> dict[str, Any]:
    """A revision's new columns. Its frozen costs follow the kind, or the draft would seem to have changed since."""
    build, rules = BUILD.load(revision.stored_build), RULES.load(revision.stored_rules)
    new = replace(build, profile=replace(build.profile, sheet_kind=kind))
    columns = {"stored_build": BUILD.dump(new)}
    before, after = make_sheet(build, rules), make_sheet(new, rules)
    if before.points != after.points:
        figures = replace(FIGURES.load(revision.stored_figures), costs=frozen_figures(after).costs)
        columns |= {"stored_points": POINTS.dump(after.points), "stored_figures": FIGURES.dump(figures)}
    return columns


def set_kinds(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    characters = apps.get_model("builder", "Character").objects.using(database)
    revisions = apps.get_model("builder", "Revision").objects.using(database)
    for pk in list(characters.values_list("pk", flat=True)):
        kept, profile = characters.values_list("hdc", "profile").get(pk=pk)
        kind = kind_kept({tag: ORIGINAL.load(each) for tag, each in kept.items()})
        if kind.person:
            continue
        characters.filter(pk=pk).update(profile=PROFILE.dump(replace(PROFILE.load(profile), sheet_kind=kind.key)))
        for revision in list(revisions.filter(character=pk)):
            revisions.filter(pk=revision.pk).update(**revised(revision, kind.key))


class Migration(migrations.Migration):
    dependencies = [("builder", "0013_treasure")]

    operations = [migrations.RunPython(set_kinds, migrations.RunPython.noop)]
