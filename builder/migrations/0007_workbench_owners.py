"""Up to version 0.2.0, a former GM still owned workbenches, and whoever had gone stayed at the table."""

from typing import Any

from django.db import migrations


def hand_over_workbenches(apps: Any, editor: object) -> None:
    characters = apps.get_model("builder", "Character").objects
    gms = apps.get_model("builder", "Membership").objects.filter(is_gm=True).order_by("pk")
    for pk, owner, campaign in list(characters.exclude(item=None).values_list("pk", "owner", "item__campaign")):
        heirs = list(gms.filter(campaign=campaign).values_list("user", flat=True))
        if owner not in heirs:
            characters.filter(pk=pk).update(owner=heirs[0])
    for pk, owner in list(characters.exclude(pasted_for=None).values_list("pk", "pasted_for__owner")):
        characters.filter(pk=pk).update(owner=owner)


def _keep_only(fight: dict[str, Any], refs: set[str]) -> None:
    for who in list(fight.get("combatants", ())):
        if who["ref"].removeprefix("copy of ") in refs:
            continue
        fight["combatants"].remove(who)
        if fight.get("current") == who["id"]:
            del fight["current"]
        if (pending := fight.get("pending")) and who["id"] in (pending["attacker"], pending.get("target")):
            del fight["pending"]


def clear_tables(apps: Any, editor: object) -> None:
    characters = apps.get_model("builder", "Character").objects.filter(deleted_at=None)
    memberships = apps.get_model("builder", "Membership").objects
    for table in apps.get_model("builder", "Table").objects.exclude(campaign=None):
        refs = {str(pk) for pk in characters.filter(campaign=table.campaign_id).values_list("pk", flat=True)}
        members = list(memberships.filter(campaign=table.campaign_id).values_list("user", flat=True))
        _keep_only(table.stored_fight, refs)
        if table.stored_night:
            hands = table.stored_night["hands"]
            table.stored_night["hands"] = {person: hand for person, hand in hands.items() if int(person) in members}
        table.save(update_fields=["stored_fight", "stored_night"])
        for entry in table.log.filter(undoable=True):
            _keep_only(entry.before["fight"], refs)
            entry.save(update_fields=["before"])
        table.log.exclude(card="").exclude(user__in=members).update(card="")


class Migration(migrations.Migration):
    dependencies = [
        ("builder", "0006_held_back_entries"),
    ]

    operations = [
        migrations.RunPython(hand_over_workbenches, migrations.RunPython.noop),
        migrations.RunPython(clear_tables, migrations.RunPython.noop),
    ]
