"""Companions as the Play tab lists them, and as the GM adds them to a fight."""

from dataclasses import dataclass

from django.urls import reverse

from builder.models import Character
from builder.operations.play.companions import comes_unasked, outside_the_fight, sides_in_fight
from builder.operations.play.scene import Scene
from builder.presenters.tracker import Gauge, gauges
from builder.queries.roster import Member


def play_address(member: Member) -> str:
    return reverse("play", args=[member.row.pk], query={"copy": member.key} if member.key else None)


@dataclass(frozen=True)
class RetinueLine:
    name: str
    address: str
    states: tuple[str, ...]
    gauges: list[Gauge]


def retinue(scene: Scene, character: Character, own_ref: str) -> list[RetinueLine]:
    """All of its keeper's companions but itself, so that each is one tap from any other."""
    members = (each for each in scene.members([character.keeper]) if each.ref != own_ref and not each.caller_id)
    everyone = ((each, scene.combatant_for(each.ref)) for each in members)
    return [RetinueLine(who.name, play_address(each), who.status.states, gauges(who)) for each, who in everyone]


def awaiting_approval(scene: Scene, character: Character) -> list[str]:
    return [str(each) for each in scene.roster.not_in_play(character)]


@dataclass(frozen=True)
class Offer:
    ref: str
    name: str
    ticked: bool


def offers_with_keepers(scene: Scene, keepers: list[Character]) -> list[tuple[Character, list[Offer]]]:
    offers: dict[Character, list[Offer]] = {each: [] for each in keepers}
    for each in scene.members(keepers):
        if not each.caller_id:
            offers[each.row.keeper].append(Offer(each.ref, each.name, comes_unasked(scene, each)))
    return list(offers.items())


def left_out(scene: Scene) -> list[Member]:
    """The companions of those in the fight that are not in it themselves."""
    return list(outside_the_fight(scene, sides_in_fight(scene)))
