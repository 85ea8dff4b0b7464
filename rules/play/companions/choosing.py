"""Which of its sheets a Power can bring into play."""

from rules.core.fields import RefusedError
from rules.effects.powers.calling import CalledSheet
from rules.effects.powers.power import Power
from rules.play.combatant import Combatant, Use


def on_offer(who: Combatant, power: Power) -> list[CalledSheet]:
    """To choose among. Duplicates come in their order, so they offer none."""
    if not power.calling or power.calling.kind == "duplicate":
        return []
    return [each for each in power.calling.sheets if each.id != who.condition.form]


def duplicates_within(who: Combatant, power: Power) -> list[tuple[CalledSheet, int]]:
    """Those that have yet to come out, each with its place among those that share its sheet."""
    out = {(each.sheet, each.place) for each in who.condition.called}
    sheets = power.calling.sheets if power.calling else ()
    return [(each, place) for each in sheets for place in range(1, each.number + 1) if (each.id, place) not in out]


def check_survives(who: Combatant, fatal_loss: int, form: str) -> None:
    if who.condition.body_lost >= fatal_loss:
        raise RefusedError(f"{who.name} has lost {who.condition.body_lost} BODY, which would kill {form}.")


def chosen_sheet(who: Combatant, power: Power, use: Use) -> CalledSheet | None:
    """With no choice made, the first."""
    return next((each for each in on_offer(who, power) if use.sheet in ("", each.id)), None)


def check_calling(who: Combatant, power: Power, use: Use) -> None:
    if not power.calling or power.calling.kind == "duplicate":
        return
    if not (sheet := chosen_sheet(who, power, use)):
        if who.condition.form and use.sheet in ("", who.condition.form):
            raise RefusedError(f"{who.name} is in that form already.")
        raise RefusedError(f"{power.name} no longer has that sheet. Choose again.")
    if power.calling.kind == "form":
        check_survives(who, sheet.fatal_loss, sheet.name)
