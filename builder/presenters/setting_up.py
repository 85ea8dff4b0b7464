"""Whom the GM may add to the fight."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from builder.models import Campaign, Character
from builder.operations.play.refs import is_secret
from builder.operations.play.scene import Scene
from builder.presenters.retinue import left_out, offers_with_keepers
from builder.queries.npcs import latest_npcs, npc_headings
from builder.queries.searching import Filed, matching

MOST_NPCS = 20


@dataclass(frozen=True)
class NpcsToAdd:
    listed: frozenset[int] = frozenset()  # their keys
    found: int = 0
    unlisted: int = 0  # of those found
    searchable: bool = False


def npcs_to_add(campaign: Campaign, query: str, counted: Collection[str]) -> NpcsToAdd:
    """Of those that `query` finds, the latest to be changed. Those whose refs are `counted` stay on the list."""
    npcs = latest_npcs(campaign)
    every = found = list(npcs.values_list("pk", flat=True))
    if query:
        found = [each.thing for each in matching((Filed(*each) for each in npc_headings(npcs)), query)]
    listed = frozenset([*found[:MOST_NPCS], *(pk for pk in every if str(pk) in counted)])
    return NpcsToAdd(listed, len(found), len(set(found) - listed), searchable=bool(query) or len(every) > MOST_NPCS)


def setting_up(scene: Scene, npcs: NpcsToAdd) -> dict[str, Any]:
    in_fight = {who.ref for who in scene.fight.combatants}
    party = [each for ref, each in scene.characters.items() if ref not in in_fight and not is_secret(each)]
    listed = [each for each in scene.characters.values() if each.pk in npcs.listed]
    scene.roster.read_keepers([*party, *listed])
    return {
        "heroes": offers_with_keepers(scene, [each for each in party if each.kind == Character.Kind.PLAYER]),
        "party_property": offers_with_keepers(scene, [each for each in party if each.is_party_property]),
        "npcs": offers_with_keepers(scene, listed),
        "npcs_found": npcs.found,
        "npcs_unlisted": npcs.unlisted,
        "npc_search": npcs.searchable,
        "left_out": left_out(scene),
    }
