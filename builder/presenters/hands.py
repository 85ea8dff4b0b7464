"""A game night as one person may see it: their own cards, and how many the others hold."""

from dataclasses import dataclass

from builder.models import Membership, User
from builder.operations.play.cards import Target, people_in_play, targets
from builder.operations.play.scene import Scene
from rules import play
from rules.play import Card, Hand
from rules.play.cards import DISCARDS, CardEffect


@dataclass(frozen=True)
class HeldCard:
    card: Card
    story: CardEffect
    rules: CardEffect
    targets: list[Target]


@dataclass(frozen=True)
class Cards:
    under_way: bool
    hand: Hand | None
    drawn: int  # by one who draws and then discards
    held: list[HeldCard]
    others: list[tuple[User, int | None]]  # None until a hand is taken
    absent: list[User]
    people: list[Target]
    stories: dict[str, CardEffect]
    rules: dict[str, CardEffect]
    kryptonite: dict[str, str]


def cards_for(scene: Scene) -> Cards | None:
    if not scene.rules.cards:
        return None
    hands = scene.night.hands if scene.night else {}
    hand, named = hands.get(str(scene.user.pk)), play.effects(scene.table.card_names)
    members = Membership.objects.filter(campaign=scene.table.campaign_id).exclude(user=scene.user)
    # Only the GM who starts the night has a hand, and no GM counts as a player.
    others = [
        (each.user, hands.get(str(each.user_id)))
        for each in members.select_related("user").order_by("user__username")
        if not each.is_gm or str(each.user_id) in hands
    ]
    held = hand.cards if hand else ()
    return Cards(
        under_way=scene.night is not None,
        hand=hand,
        drawn=hand.size + DISCARDS if hand else 0,
        held=[HeldCard(card, named[card.story], named[card.rules], targets(scene, card)) for card in held],
        others=[(person, len(theirs.cards) if theirs.taken else None) for person, theirs in others if theirs],
        absent=[person for person, theirs in others if theirs is None],
        people=people_in_play(scene) if held else [],
        stories={key: named[key] for key in play.STORY_EFFECTS},
        rules={key: named[key] for key in play.RULES_EFFECTS},
        kryptonite=play.KRYPTONITE,
    )
