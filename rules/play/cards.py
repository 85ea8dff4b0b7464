"""The deck, and the hands of one game night.

Each person takes from a whole deck of their own. In a shared one, every card drawn or missed would tell of other hands.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.core.fields import RefusedError, printable

MAX_PLAYERS = 76  # more, and the GM would draw more than a deck
MAX_NAME = 60
_PLAYER_HAND = 2
DISCARDS = 2


@dataclass(frozen=True)
class CardEffect:
    name: str
    does: str
    when: str = ""


STORY_EFFECTS = {
    "cavalry": CardEffect("Cavalry", "Help arrives."),
    "complications": CardEffect("Complications", "Things get worse."),
    "cosmic-power": CardEffect("Cosmic power", "A power acts in a way nobody expected."),
    "cupids-arrow": CardEffect("Cupid's arrow", "A romance begins, or changes course."),
    "getaway": CardEffect("Getaway", "You escape when capture looked certain."),
    "ive-got-you-now": CardEffect("I've got you now!", "Foes about to get away are caught."),
    "a-clue": CardEffect("Look! A clue!", "You find a lead or a weak spot."),
    "luck-of-the-irish": CardEffect("Luck of the Irish", "Things get better."),
    "media-darling": CardEffect("Media darling", "Admirers gather, and will tell everyone."),
    "rogue-negotiation": CardEffect("Rogue negotiation", "Somebody does something rash."),
    "sonic-screwdriver": CardEffect("Sonic Screwdriver", "You find or rig up just what is needed."),
    "talk-to-me": CardEffect("Talk to me", "Even an enemy is willing to talk."),
    "powers-combined": CardEffect("With our powers combined", "Working together has a surprising result."),
}
RULES_EFFECTS = {
    "get-up": CardEffect(
        "Get up and get moving",
        "Take a Half Phase, which may be an attack, or give a teammate a Full Phase.",
        "At once, in a fight. The order stays as it was.",
    ),
    "i-can-do-this": CardEffect("I can do this", "One 3d6 roll is 3 better.", "Before the dice are rolled."),
    "kryptonite": CardEffect(
        "Kryptonite", "Add 4 DC, Armor Piercing or Penetrating to an attack.", "Once it has hit, before its damage."
    ),
    "missed-me": CardEffect(
        "Missed me!", "Turn a successful 3d6 roll into a failure.", "Before the result takes effect."
    ),
    "success": CardEffect("Success", "Turn a failed 3d6 roll into the narrowest success.", "After the roll."),
    "wake-up": CardEffect(
        "Wake up!",
        "End being Stunned, and add REC to STUN or, if Knocked Out, set STUN to REC.",
        "At any time. The order stays as it was.",
    ),
}


@dataclass(frozen=True, order=True)
class Card:
    story: str  # a key of STORY_EFFECTS
    rules: str  # a key of RULES_EFFECTS

    @property
    def key(self) -> str:
        return f"{self.story}.{self.rules}"


def new_deck() -> list[Card]:
    """Each pair of effects once, unshuffled."""
    return [Card(story, rules) for story in STORY_EFFECTS for rules in RULES_EFFECTS]


def card_of(key: str) -> Card:
    story, _, rules = key.partition(".")
    if story not in STORY_EFFECTS or rules not in RULES_EFFECTS:
        raise RefusedError("There is no such card.")
    return Card(story, rules)


def effects(names: Mapping[str, str]) -> dict[str, CardEffect]:
    """Every effect by key, under the campaign's own name for it. A blank name keeps the usual one."""
    found = STORY_EFFECTS | RULES_EFFECTS
    for key, typed in names.items():
        if key not in found:
            raise RefusedError(f"There is no card effect “{key[:40]}”.")
        name = " ".join(printable(typed).split())
        if len(name) > MAX_NAME:
            raise RefusedError(f"A card's name can have at most {MAX_NAME} characters.")
        found[key] = replace(found[key], name=name or found[key].name)
    return found


@dataclass(frozen=True)
class Hand:
    size: int
    cards: tuple[Card, ...] = ()
    taken: bool = False
    to_discard: int = 0
    played: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Night:
    """All of it is secret but a person's own hand."""

    hands: dict[str, Hand]  # by the caller's name for each person


def start_night(gm: str, players: Iterable[str]) -> Night:
    present = [each for each in dict.fromkeys(players) if each != gm]
    if not 1 <= len(present) <= MAX_PLAYERS:
        raise RefusedError(f"A game night needs between 1 and {MAX_PLAYERS} players.")
    return Night({gm: Hand(len(present))} | dict.fromkeys(present, Hand(_PLAYER_HAND)))


def join_night(night: Night, person: str) -> Night:
    """A latecomer gets a player's hand. The GM's stays as it was."""
    if person in night.hands:
        raise RefusedError("They are already present.")
    return _with(night, person, Hand(_PLAYER_HAND))


def leave_night(night: Night, person: str) -> Night:
    return Night({each: hand for each, hand in night.hands.items() if each != person})


def _hand(night: Night, person: str) -> Hand:
    if person not in night.hands:
        raise RefusedError("Only those present tonight have cards.")
    return night.hands[person]


def _with(night: Night, person: str, hand: Hand) -> Night:
    return Night(night.hands | {person: hand})


def _untaken(night: Night, person: str) -> Hand:
    if (hand := _hand(night, person)).taken:
        raise RefusedError("You have already taken your hand tonight.")
    return hand


def draw_hand(night: Night, person: str, shuffled: Sequence[Card]) -> Night:
    """Draw two more than the hand holds; `discard` comes next."""
    hand = _untaken(night, person)
    return _with(
        night, person, Hand(hand.size, tuple(shuffled[: hand.size + DISCARDS]), taken=True, to_discard=DISCARDS)
    )


def discard(night: Night, person: str, cards: Iterable[Card]) -> Night:
    hand, chosen = _hand(night, person), set(cards)
    if not hand.to_discard:
        raise RefusedError("You have nothing to discard.")
    if len(chosen) != hand.to_discard or not chosen <= set(hand.cards):
        raise RefusedError(f"Choose {hand.to_discard} of the cards that you drew.")
    return _with(night, person, replace(hand, cards=tuple(c for c in hand.cards if c not in chosen), to_discard=0))


def pick_hand(night: Night, person: str, card: Card, shuffled: Sequence[Card]) -> Night:
    """Choose one card, and draw the rest of the hand."""
    hand = _untaken(night, person)
    drawn = [each for each in shuffled if each != card][: hand.size - 1]
    return _with(night, person, Hand(hand.size, (card, *drawn), taken=True))


def play_card(night: Night, person: str, card: Card) -> Night:
    """Take it from the hand, for either of its effects."""
    hand = _hand(night, person)
    if card not in hand.cards:
        raise RefusedError("That card is not in your hand.")
    if hand.to_discard:
        raise RefusedError(f"Discard {hand.to_discard} cards before you play one.")
    kept = tuple(each for each in hand.cards if each != card)
    return _with(night, person, replace(hand, cards=kept, played=(*hand.played, card)))


def give_back(night: Night, person: str, card: Card) -> Night:
    """For a play that the GM overrules."""
    hand = _hand(night, person)
    if card not in hand.played:
        raise RefusedError("That card has not been played from this hand.")
    played = tuple(each for each in hand.played if each != card)
    return _with(night, person, replace(hand, cards=(*hand.cards, card), played=played))
