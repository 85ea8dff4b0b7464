"""Gives each pick the entries that it holds back, which version 0.2.0 read from the library whenever it needed them."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from builder.stored import PROFILE, Stored
from rules.library import Item, starter_library
from rules.library.held_back import with_entries_as_taken


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows_of(model: str) -> Any:
        return apps.get_model("builder", model).objects.using(schema_editor.connection.alias)

    stored_item = Stored(Item)

    # A character may have come from another campaign. The digest in its pick shows that it took that very entry.
    @lru_cache(maxsize=512)
    def items_with_id(item_id: str) -> list[Item]:
        texts = set(rows_of("LibraryItem").filter(ref=item_id).values_list("stored", flat=True))
        starters = [item for item in starter_library() if item.id == item_id]
        return starters + [stored_item.load(json.loads(text)) for text in sorted(texts)]

    def filled(stored_picks: Any) -> Any:
        if not stored_picks:
            return stored_picks
        profile = PROFILE.load({"picks": stored_picks})
        picks = tuple(with_entries_as_taken(pick, items_with_id) for pick in profile.picks)
        return PROFILE.dump(replace(profile, picks=picks))["picks"]

    def in_profile(profile: dict[str, Any]) -> dict[str, Any]:
        return profile | {"picks": filled(profile["picks"])} if "picks" in profile else profile

    def in_build_or_sheet(stored: dict[str, Any]) -> dict[str, Any]:
        return stored | {"profile": in_profile(stored["profile"])} if "profile" in stored else stored

    def in_changes(changes: dict[str, Any]) -> dict[str, Any]:
        if "profile picks" not in changes:
            return changes
        return changes | {"profile picks": [filled(side) for side in changes["profile picks"]]}

    for model, column, change in (
        ("Character", "profile", in_profile),
        ("JournalEntry", "changes", in_changes),
        ("Revision", "stored_build", in_build_or_sheet),
        ("Revision", "stored_sheet", in_build_or_sheet),
    ):
        for pk, old in rows_of(model).values_list("pk", column).iterator(100):
            if (new := change(old)) != old:
                rows_of(model).filter(pk=pk).update(**{column: new})


class Migration(migrations.Migration):
    dependencies = [
        ("builder", "0003_waivers_by_attack"),
    ]

    operations = [
        migrations.RunPython(fill_in),
    ]
