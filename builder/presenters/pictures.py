"""The pictures of a fight: of conditions, and of those whose sheets a player may not read."""

from builder.models import Character
from builder.storage.formats import PROFILE
from rules.library.pictures.choosing import plain_emblem
from rules.library.pictures.table import known
from rules.play.lasting.adjustments import Adjustment, Healed
from rules.play.lasting.effect import LastingEffect
from rules.play.lasting.entangle import Entangle
from rules.play.lasting.flash import Flash
from rules.play.lasting.holds import Disarmed, Grab
from rules.play.lasting.mental import MentalEffect
from rules.play.lasting.recurring import Exposure, Recurring
from rules.play.lasting.states import Awe, Jam, Prone
from rules.play.success import Side

POWER_ON = "magic"
# By the members of `Status.states`.
STATE_PICTURES = {
    "Stunned": "stunned",
    "Knocked Out": "asleep",
    "dying": "wound",
    "dead": "skull",
    "destroyed": "cracked-shield",
}
_EFFECT_PICTURES: dict[type[LastingEffect], str] = {
    Adjustment: "magic",
    Awe: "crown",
    Disarmed: "sword",
    Entangle: "chains",
    Exposure: "wound",
    Flash: "blinded",
    Grab: "grabbed",
    Healed: "heart",
    Jam: "cracked-shield",
    MentalEffect: "mind",
    Prone: "falling",
    Recurring: "wound",
}


def effect_picture(effect: LastingEffect) -> str:
    return _EFFECT_PICTURES.get(type(effect), "hourglass")


def unrevealing_emblem(side: Side, character: Character | None) -> str:
    """An NPC's own could give away a disguise, and a hero's default would tell its archetype."""
    if side == "player" and character:
        profile = PROFILE.load(character.profile)
        return known(profile.emblem) or plain_emblem(profile)
    return "swords" if side == "foe" else "shield"
