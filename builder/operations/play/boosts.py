"""What a card has added to someone's next roll, as the Dice box offers and spends it."""

from dataclasses import dataclass, replace

from builder.operations.play.refs import is_copy, is_secret
from builder.operations.play.scene import Scene
from builder.queries.roster import split_ref
from rules.core.fields import RefusedError


@dataclass(frozen=True)
class Boost:
    key: str
    name: str
    amount: int
    ref: str  # of the character
    copy: str = ""  # the id of its copy in the fight
    npc: bool = False


def boosts(scene: Scene) -> list[Boost]:
    """Those of this person's own characters and, for a GM, of the NPCs."""
    found = []
    for ref, vitals in scene.vitals.items():
        character = scene.roster.everyone[split_ref(ref)[0]]
        npc = is_secret(character)
        if vitals.boost and (scene.gm if npc else scene.plays(character)):
            found.append(Boost(f"character:{ref}", str(character), vitals.boost, ref, npc=npc))
    for who in scene.fight.combatants:
        if who.boost and scene.gm and is_copy(who):
            found.append(Boost(f"combatant:{who.id}", who.name, who.boost, who.ref, who.id, npc=True))
    return found


def spend_boost(scene: Scene, key: str) -> int:
    boost = next((each for each in boosts(scene) if each.key == key), None)
    if boost is None:
        raise RefusedError("That card's bonus has already been used.")
    if boost.copy:
        scene.fight = scene.fight.with_combatant(replace(scene.fight[boost.copy], boost=0))
    else:
        scene.vitals[boost.ref] = replace(scene.vitals[boost.ref], boost=0)
        scene.bring_up_to_date()
    return boost.amount
