"""Current STUN, END, BODY, Charges and Reserves, changed by hand."""

from collections.abc import Callable
from dataclasses import replace

from builder.models import Character
from builder.operations.play.performing import die
from builder.operations.play.scene import Scene
from rules import play
from rules.core.fields import RefusedError
from rules.play import Combatant, Condition, Fighter, Harm
from rules.play.actions import stun_end_and_body
from rules.play.fight import line_hiding_npc

# Gives the new condition, and what happened in words that follow the character's name.
ConditionChange = Callable[[Combatant], tuple[Condition, str]]


def adjust(scene: Scene, who: Combatant, change: ConditionChange) -> None:
    condition, words = change(who)
    after = replace(who, condition=condition)
    text = f"{who.name} {words}: {stun_end_and_body(after)}."
    scene.update(who, after, [line_hiding_npc(who, text)])


def adjust_character(scene: Scene, character: Character, fighter: Fighter, change: ConditionChange) -> None:
    who = scene.combatant(character, fighter)
    scene.entry.character = character
    adjust(scene, who, change)


def _figure(who: Combatant, what: str) -> tuple[str, int, int]:
    """Its name, and its current and full values."""
    current, fighter = who.status, who.figures
    if what in ("stun", "end", "body"):
        return what.upper(), getattr(current, what), getattr(fighter, what)
    if not (supply := fighter.supplies.get(what)):
        raise RefusedError("Choose STUN, END, BODY, Charges or an Endurance Reserve.")
    return (
        f"of the {'Charges' if what in fighter.charges else 'END'} of {supply.name}",
        current.supplies[what],
        supply.full,
    )


def change_amount(who: Combatant, what: str, how: str, amount: int) -> tuple[Condition, str]:
    """STUN that is lost counts as one blow, which may Stun, and END that is not there costs STUN."""
    name, current, full = _figure(who, what)
    condition, fighter = who.condition, who.fighter
    if how == "set":
        return play.set_current(condition, fighter, what, amount), f"now has {amount} {name}"
    if amount < 1:
        raise RefusedError("Give an amount of 1 or more.")
    if how == "regain":
        back = min(amount, full - current)
        return play.set_current(condition, fighter, what, current + back), f"regains {back} {name}"
    if what == "end":
        return play.spend_end(condition, fighter, amount, die), f"spends {amount} END"
    if what in ("stun", "body"):
        harm = Harm(stun=amount, body=0) if what == "stun" else Harm(stun=0, body=amount)
        return play.hurt(condition, fighter, harm), f"loses {amount} {name}"
    return play.set_current(condition, fighter, what, current - amount), f"uses {amount} {name}"


def _check_not_in_fight(who: Combatant) -> None:
    if who.id:
        raise RefusedError(f"{who.name} is in a fight, where a Recovery takes a Phase.")


def recovery(who: Combatant) -> tuple[Condition, str]:
    _check_not_in_fight(who)
    return play.recover(who.condition, who.fighter), "takes a Recovery"


def come_round(who: Combatant) -> tuple[Condition, str]:
    return replace(who.condition, stunned=False), "shakes it off"


def stop_bleeding(who: Combatant) -> tuple[Condition, str]:
    return replace(who.condition, stable=True), "stops bleeding"


def restore(who: Combatant) -> tuple[Condition, str]:
    return play.restored(who.condition), "is back to full"
