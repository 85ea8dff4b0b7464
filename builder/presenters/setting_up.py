"""Whom the GM may add to the fight."""

from collections.abc import Collection
from typing import Any

from builder.models import Character
from builder.operations.play.refs import is_secret, ref_of
from builder.operations.play.scene import Scene
from builder.presenters.filing import Filed, matching
from builder.presenters.retinue import left_out, offers_with_keepers

MOST_NPCS = 20


def _filed(npc: Character) -> Filed[Character]:
    return Filed(npc, npc.name, npc.profile.get("group", ""), npc.profile.get("tags", ()), "")


def setting_up(scene: Scene, query: str, counted: Collection[str]) -> dict[str, Any]:
    """Of the NPCs that `query` finds, the latest to be changed. Those whose refs are `counted` stay on the list."""
    in_fight = {who.ref for who in scene.fight.combatants}
    party = [each for ref, each in scene.characters.items() if ref not in in_fight and not is_secret(each)]
    npcs = [each for each in scene.characters.values() if is_secret(each)]
    found = sorted(npcs, key=lambda each: each.changed_at, reverse=True)
    if query:
        found = [each.thing for each in matching(map(_filed, found), query)]
    refs = {*map(ref_of, found[:MOST_NPCS]), *counted}
    listed = [each for ref, each in scene.characters.items() if ref in refs and is_secret(each)]
    scene.roster.read_keepers([*party, *listed])
    return {
        "heroes": offers_with_keepers(scene, [each for each in party if each.kind == Character.Kind.PLAYER]),
        "party_property": offers_with_keepers(scene, [each for each in party if each.is_party_property]),
        "npcs": offers_with_keepers(scene, listed),
        "npcs_found": len(found),
        "npcs_unlisted": sum(ref_of(each) not in refs for each in found[MOST_NPCS:]),
        "npc_search": bool(query) or len(npcs) > MOST_NPCS,
        "left_out": left_out(scene),
    }
