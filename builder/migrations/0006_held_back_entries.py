"""Gives each pick the entries that it holds back, which version 0.2.0 read from the library whenever it needed them."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from builder.storage.formats import BUILD, ITEM, PROFILE
from builder.storage.patches import dump_changes, load_changes
from rules.build import Pick, Profile
from rules.campaign import standard_ruleset
from rules.library import Item, starter_library
from rules.library.held_back import with_entries_as_taken


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows_of(model: str) -> Any:
        return apps.get_model("builder", model).objects.using(schema_editor.connection.alias)

    # A character may have come from another campaign. The digest in its pick shows that it took that very entry.
    @lru_cache(maxsize=512)
    def items_with_id(item_id: str) -> list[Item]:
        texts = set(rows_of("LibraryItem").filter(ref=item_id).values_list("stored", flat=True))
        starters = [item for item in starter_library() if item.id == item_id]
        return starters + [ITEM.load(json.loads(text)) for text in sorted(texts)]

    def filled(picks: tuple[Pick, ...]) -> tuple[Pick, ...]:
        return tuple(with_entries_as_taken(pick, items_with_id, standard_ruleset()) for pick in picks)

    def with_picks_filled(profile: Profile) -> Profile:
        return replace(profile, picks=filled(profile.picks))

    def in_profile(stored: dict[str, Any]) -> dict[str, Any]:
        return PROFILE.dump(with_picks_filled(PROFILE.load(stored))) if "picks" in stored else stored

    def in_build(stored: dict[str, Any]) -> dict[str, Any]:
        if "picks" not in stored.get("profile", {}):
            return stored
        build = BUILD.load(stored)
        return BUILD.dump(replace(build, profile=with_picks_filled(build.profile)))

    def in_changes(stored: dict[str, Any]) -> dict[str, Any]:
        if "profile picks" not in stored:
            return stored
        changes = load_changes(stored)
        before, after = changes.get("profile picks", ((), ()))
        return dump_changes(changes | {"profile picks": (filled(before), filled(after))})

    for model, column, change in (
        ("Character", "profile", in_profile),
        ("JournalEntry", "changes", in_changes),
        ("Revision", "stored_build", in_build),
    ):
        for pk, old in rows_of(model).values_list("pk", column).iterator(100):
            if (new := change(old)) != old:
                rows_of(model).filter(pk=pk).update(**{column: new})


class Migration(migrations.Migration):
    dependencies = [
        ("builder", "0005_waivers_by_attack"),
    ]

    operations = [
        migrations.RunPython(fill_in),
    ]
