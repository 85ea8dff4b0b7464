"""Using a Power, in a fight or out of one: the one way in behind Cast and Use."""

from dataclasses import replace

from rules.core.fields import MAX_LINE, RefusedError
from rules.effects.attacks.attack import Attack
from rules.effects.powers.power import Power
from rules.play.actions import HALVES, acting_anywhere, check_not_busy, close_missed_attack
from rules.play.activation import REQUIRED_ROLL, start
from rules.play.attacking import TO_HIT, with_stance
from rules.play.bonuses_off import without_bonuses_off
from rules.play.changes import with_attack_shares
from rules.play.choosing import is_lost
from rules.play.combatant import FULL, Combatant, Use
from rules.play.companions.choosing import check_calling
from rules.play.dice import THREE_DICE, Dice, Die, Roller
from rules.play.fight import Fight, FightStep, LogLine, public_line, update_combatant
from rules.play.figures import adjusted_share
from rules.play.giving import adjustment_dice
from rules.play.going_off import carry_on, delay_of, go_off
from rules.play.open_roll import Casting
from rules.play.power_costs import active_of_whole, share_used
from rules.play.side_effects import SIDE_EFFECT, side_effect_dice
from rules.play.underway import reloaded
from rules.play.usable import power_behind, power_called, started_with, why_not_usable

_MENTAL_LEVELS = 4


def _plain_attack(who: Combatant, power: Power, use: Use) -> Attack:
    """With no maneuver or level, and one shot."""
    figures = who.figures
    if power.slot:  # the points that it is given may not be those that are free
        share = share_used(who, power, use) * adjusted_share(who.fighter, who.condition, power)
        off = tuple(key for key in figures.unavailable if key != power.id)
        as_bought = without_bonuses_off(replace(figures, arsenal=who.fighter.arsenal, unavailable=off))
        figures = with_attack_shares(as_bought, {power.id: share})
    return replace(figures.attack(power.id), shots=1)


def _check_choices(fight: Fight, who: Combatant, power: Power, use: Use, attack: Attack | None) -> None:
    targets = [fight[each] for each in use.targets]
    if len(set(use.targets)) < len(targets):
        raise RefusedError("Choose each target once.")
    if not 0 <= use.level < _MENTAL_LEVELS or len(use.words) > MAX_LINE:
        raise RefusedError(f"Declare a level from EGO to EGO + 30, in at most {MAX_LINE:,} characters.")
    on_self = who.id in use.targets or not targets
    if attack and attack.covers_area:
        return
    if attack and attack.sprays and len(targets) > attack.shots:
        raise RefusedError(f"{attack.shots} shots can be sprayed at no more than {attack.shots} targets.")
    if power.does == "attack":
        if who.id in use.targets:
            raise RefusedError("Choose someone else as the target.")
        if len(targets) > 1 and not (attack and attack.sprays):
            raise RefusedError("Choose one target.")
    elif power.does != "narrate":
        if power.only_on == "self" and set(use.targets) - {who.id}:
            raise RefusedError(f"{power.name} works only on {who.name}.")
        if power.only_on == "others" and on_self:
            raise RefusedError(f"{power.name} works only on others. Choose whom.")
        if power.recipients and len(targets) > power.recipients:
            raise RefusedError(f"{power.name} works on at most {power.recipients} at once.")


def _cast(fight: Fight, who: Combatant, power: Power, casting: Casting, roller: Roller) -> FightStep:
    rest = started_with(who, power)
    who, lines, check = start(who, power, casting.use, roller, attack=casting.attack, rest=rest, high=fight.high)
    fight, log = update_combatant(fight, who, lines)
    return carry_on(fight, who.id, casting, check, roller, log)


def use_power(fight: Fight, combatant: str, use: Use, roller: Roller, attack: Attack | None = None) -> FightStep:
    """Spend its action, pay for it, make its roll and suffer its Side Effects. If it worked, it takes effect.

    An attack is rolled to hit, and waits in `fight.pending` for its damage. `attack` is that from `chosen_attack`;
    left out, it is the plain one. With Extra Time, the Power is left under way for `finish_use`.
    Outside a fight, as in a `gathering`, no Phase is spent, and Extra Time passes for everyone there.
    """
    fight = close_missed_attack(fight)
    power = power_behind(fight[combatant], attack) if attack else power_called(fight[combatant], use.power)
    delay = delay_of(power, attack)
    who = acting_anywhere(fight, combatant, FULL if delay.full_phase else HALVES[power.action])
    if delay.waits:
        check_not_busy(who)
    if cause := why_not_usable(who, power):
        raise RefusedError(cause)
    if power.does == "attack":
        attack = attack or _plain_attack(who, power, use)
        if attack.ocv is None:
            raise RefusedError(f"{attack.name} makes no Attack Roll.")
        who = with_stance(who, attack)
    _check_choices(fight, who, power, use, attack)
    check_calling(who, power, use)
    if power.slot and power.slot.variable:
        use = replace(use, points=int(power.slot.claim * share_used(who, power, use)) or None)
    casting = Casting(use=replace(use, power=power.id), attack=attack, waits=delay.waits)
    return _cast(fight, who, power, casting, roller)


def dice_for(who: Combatant, use: Use) -> dict[str, Dice]:
    """The rolls that its user may throw with real dice, by their names in a Roller. Not all of them come up."""
    power = power_called(who, use.power)
    found = {REQUIRED_ROLL: THREE_DICE} if power.roll else {}
    if power.does == "attack":
        found[TO_HIT] = THREE_DICE
    found |= {name: dice for name, (_, dice) in adjustment_dice(who, power, use).items()}
    active = active_of_whole(who, power, use)
    if len(power.side_effects) == 1 and (dice := side_effect_dice(power.side_effects[0], active)):
        found[SIDE_EFFECT] = dice
    return found


def roll_to_hit(
    fight: Fight,
    attacker: str,
    attack: str,
    target: str,
    rolled: int,
    die: Die,
    *,
    modifier: int = 0,
    extra_dc: int = 0,
    dcv: int = 0,
    reserve: str = "",
) -> FightStep:
    """`use_power` for a plain attack whose 3d6 have been `rolled`. `die` is for any other roll.

    `dcv` is added to the attacker's until their next Phase, as from levels or a maneuver. 0 keeps what was set.
    """
    if not fight.turn:
        raise RefusedError("The fight has not begun.")
    who, roller = fight[attacker], Roller(die, {TO_HIT: f"total {rolled}"})
    if power_called(who, attack).does != "attack":
        raise RefusedError(f"{who.name} has no such attack.")
    use = Use(power=attack, targets=(target,), reserve=reserve, to_hit=modifier, extra_dc=extra_dc)
    if dcv:
        fight = fight.with_combatant(replace(who, dcv_modifier=dcv))
    if who.underway and who.underway.ready and who.underway.attack and who.underway.attack.id == attack:
        return finish_use(fight, attacker, roller, targets=(target,))
    return use_power(fight, attacker, use, roller)


def finish_use(fight: Fight, combatant: str, roller: Roller, *, targets: tuple[str, ...] | None = None) -> FightStep:
    """Once what is under way is `ready`. `targets` replace those that were chosen at the start."""
    fight = close_missed_attack(fight)
    who = fight[combatant]
    underway = who.underway
    if not underway or not underway.ready:
        raise RefusedError(f"{who.name} has nothing that is ready to take effect.")
    who = replace(who, underway=None)
    # The later attacks of a Multiple Attack belong to an action that has been spent already.
    if (underway.attack or underway.reloading) and not (who.holding or underway.unpaid):
        who = replace(who, left=0)
    if not underway.use:
        return reloaded(fight, who, underway.reloading)
    power = power_behind(who, underway.attack) if underway.attack else who.fighter.powers_by_id.get(underway.use.power)
    present = {each.id for each in fight.combatants}
    chosen = tuple(each for each in underway.use.targets if each in present) if targets is None else targets
    then = tuple(each if each in present else "" for each in underway.use.then)
    if underway.unpaid and not chosen:  # its target has left, so it goes to the next who was named
        chosen = tuple(filter(None, then))[:1]
    if power is None or (underway.use.targets and not chosen) or (underway.attack and is_lost(who, underway.attack)):
        return update_combatant(fight, who, [public_line(f"What {who.name} began comes to nothing.")])
    use = replace(underway.use, targets=chosen, then=then)
    _check_choices(fight, who, power, use, underway.attack)
    casting = Casting(use=use, attack=underway.attack)
    if underway.unpaid:
        return _cast(fight, who, power, casting, roller)
    text = f"{who.name} finishes {underway.name}."
    line = LogLine(text, f"{who.name} finishes." if who.npc else text)
    fight, more = go_off(fight.with_combatant(who), combatant, casting, roller)
    return FightStep(fight, (line, *more))
