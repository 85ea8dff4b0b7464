"""How hurt and how tired a character is. Each function takes the Fighter with nothing on, and its Condition."""

from dataclasses import dataclass
from typing import Literal

from rules.catalogue.sheet_kinds import SheetKind
from rules.core.fields import MAX_LEVELS, RefusedError
from rules.core.frozen import replace
from rules.core.rounding import increments
from rules.play.condition import Condition, Running, Wound
from rules.play.damage import Harm
from rules.play.dice import Dice, Die, throw
from rules.play.fighter import Fighter
from rules.play.figures import figures_in_play, power_of

Pace = Literal["phase", "turn", "minute", "gm"]


@dataclass(frozen=True, kw_only=True)
class Status:
    """The current values."""

    stun: int
    end: int
    body: int
    supplies: dict[str, int]
    stunned: bool
    knocked_out: bool
    dying: bool
    dead: bool
    destroyed: bool = False  # dead, of what was never alive

    @property
    def _fate(self) -> str:
        return "destroyed" if self.destroyed else "dead"

    def is_hurt_since(self, before: "Status") -> bool:
        return self.stun < before.stun or self.body < before.body

    def check_alive(self, name: str) -> None:
        if self.dead:
            raise RefusedError(f"{name} is {self._fate}.")

    @property
    def states(self) -> tuple[str, ...]:
        """In words."""
        if self.dead:
            return (self._fate,)
        states = []
        if self.stunned:
            states.append("Stunned")
        if self.knocked_out:
            states.append("Knocked Out")
        if self.dying:
            states.append("dying")
        return tuple(states)

    @property
    def pace(self) -> Pace:
        """How often a Recovery comes."""
        if self.stun >= -10:
            return "phase"
        if self.stun >= -20:
            return "turn"
        if self.stun >= -30:
            return "minute"
        return "gm"


def fatal_loss(body: int, kind: SheetKind) -> int:
    """The BODY lost at which one who has that much is dead."""
    return max(1, body if kind.destroyed_at_zero else 2 * body)


def status(condition: Condition, fighter: Fighter) -> Status:
    figures = figures_in_play(fighter, condition)
    stun, body = figures.stun - condition.stun_lost, figures.body - condition.body_lost
    dead = fighter.body - body >= fatal_loss(fighter.body, fighter.kind)
    return Status(
        stun=stun,
        end=max(0, figures.end - condition.end_lost),
        body=body,
        supplies={
            key: max(0, each.full - condition.charges_used.get(key, 0)) for key, each in fighter.supplies.items()
        },
        stunned=condition.stunned,
        knocked_out=stun <= 0 and fighter.takes_stun,
        dying=body <= 0 and not dead and fighter.kind.person,
        dead=dead,
        destroyed=dead and fighter.kind.destroyed_at_zero,
    )


def lose(condition: Condition, fighter: Fighter, what: Literal["stun", "end", "body"], amount: int) -> Condition:
    """What an Aid gave goes first."""
    lasting = condition.lasting
    for aid in (each for each in lasting.adjustments if each.what == what and not each.lowers):
        if spent := min(amount, aid.amount(fighter)):
            lasting = lasting.swapped(aid, replace(aid, spent=aid.spent + spent))
            amount -= spent
    match what:
        case "stun":
            return replace(condition, lasting=lasting, stun_lost=condition.stun_lost + amount)
        case "end":
            return replace(condition, lasting=lasting, end_lost=condition.end_lost + amount)
    return replace(condition, lasting=lasting, body_lost=condition.body_lost + amount)


def open_wounds(condition: Condition) -> list[Wound]:
    """No more than the BODY that is still lost. The oldest have healed first."""
    found, left = [], condition.body_lost
    for wound in reversed(condition.wounds):
        if body := min(left, wound.body):
            found.append(Wound(wound.kinds, body))
            left -= body
    return found[::-1]


def _needs_concentration(fighter: Fighter, running: Running) -> bool:
    power = power_of(fighter, running)
    return power is not None and power.concentrates_throughout


def hurt(condition: Condition, fighter: Fighter, harm: Harm, kinds: tuple[str, ...] = ()) -> Condition:
    """Take what one attack, of those kinds of damage, got past the defenses. That breaks Concentration."""
    if not (harm.stun or harm.body):
        return condition
    after = lose(lose(condition, fighter, "stun", harm.stun), fighter, "body", harm.body)
    wounds = {each.kinds: each.body for each in open_wounds(condition)}
    if kinds and (body := after.body_lost - condition.body_lost):
        wounds[kinds] = wounds.pop(kinds, 0) + body
    broken = {each.id for each in after.on if _needs_concentration(fighter, each)}
    return replace(
        after,
        wounds=tuple(Wound(*each) for each in wounds.items()),
        on=tuple(each for each in after.on if each.id not in broken),
        stunned=condition.stunned or stuns(harm.stun, figures_in_play(fighter, condition)),
        stable=condition.stable and not harm.body,
    )


def heal_body(condition: Condition, body: int, not_against: tuple[str, ...] = ()) -> Condition:
    """Heal BODY, except what was lost to those kinds of damage. Any at all stops the bleeding."""
    wounds = open_wounds(condition)
    beyond = [each for each in wounds if set(each.kinds) & set(not_against)]
    body = min(body, condition.body_lost - sum(each.body for each in beyond))
    if body <= 0:
        return condition
    # Those that it cannot mend go last, and so are the last to count as healed.
    wounds = [each for each in wounds if each not in beyond] + beyond
    mended = replace(condition, body_lost=condition.body_lost - body, wounds=tuple(wounds))
    return replace(mended, wounds=tuple(open_wounds(mended)), stable=mended.body_lost > 0)


def stuns(stun: int, figures: Fighter) -> bool:
    return figures.can_be_stunned and stun > max(0, figures.con)


def woken(before: Condition, after: Condition, fighter: Fighter) -> Condition:
    """One who comes round has as much END as STUN."""
    if status(before, fighter).knocked_out and not (current := status(after, fighter)).knocked_out:
        return replace(after, end_lost=max(0, figures_in_play(fighter, after).end - current.stun))
    return after


def _recovered(condition: Condition, figures: Fighter, times: int) -> Condition:
    back, end_lost = times * figures.rec, min(condition.end_lost, figures.end)
    return replace(condition, stun_lost=max(0, condition.stun_lost - back), end_lost=max(0, end_lost - back))


def recover(condition: Condition, fighter: Fighter, times: int = 1) -> Condition:
    """Take a Recovery now. Whether one is due is for the fight, or the GM, to say."""
    current, figures = status(condition, fighter), figures_in_play(fighter, condition)
    current.check_alive(fighter.name)
    for key in (key for key, reserve in fighter.reserves.items() if reserve.personal):
        condition = refill(condition, fighter, key, times)
    if current.knocked_out and figures.rec:
        to_wake = increments(1 - current.stun, figures.rec)
        if times >= to_wake:
            condition = woken(condition, _recovered(condition, figures, to_wake), fighter)
            times -= to_wake
    return _recovered(condition, figures, times)


def spend_end(condition: Condition, fighter: Fighter, end: int, die: Die) -> Condition:
    """With none left, each 2 END or part of 2 costs 1d6 STUN."""
    if end < 0:
        raise RefusedError("The END spent cannot be less than 0.")
    if not end:
        return condition
    left = status(condition, fighter).end
    stun = throw(Dice(increments(max(0, end - left), 2)), die).total
    if stun and fighter.takes_stun:
        condition = lose(condition, fighter, "stun", stun)
    return lose(condition, fighter, "end", min(end, left))


def refill(condition: Condition, fighter: Fighter, key: str, times: int) -> Condition:
    """Recoveries of one Endurance Reserve."""
    reserve, used = fighter.reserves[key], condition.charges_used.get(key, 0)
    if not used or (reserve.limited and key not in condition.refilling):
        return condition
    used = max(0, min(used, reserve.full) - times * reserve.rec)
    return replace(condition, charges_used=condition.charges_used | {key: used})


def bleed(condition: Condition, fighter: Fighter) -> Condition:
    """A dying character loses 1 BODY each Turn, until the bleeding is stopped."""
    if not condition.stable and status(condition, fighter).dying:
        return replace(condition, body_lost=condition.body_lost + 1)
    return condition


def restored(condition: Condition) -> Condition:
    """Unhurt, with every supply full and nothing on. What is prepared stays, as do its form and its companions."""
    return Condition(
        prepared=condition.prepared,
        spell_lists=condition.spell_lists,
        refilling=condition.refilling,
        choices=condition.choices,
        form=condition.form,
        form_kept_by=condition.form_kept_by,
        called=condition.called,
    )


def set_current(condition: Condition, fighter: Fighter, what: str, value: int) -> Condition:
    """`what` is `stun`, `end`, `body`, `stunned`, `stable`, or a key of the fighter's supplies."""
    if what == "stunned":
        return replace(condition, stunned=bool(value))
    if what == "stable":
        return replace(condition, stable=bool(value))
    figures = figures_in_play(fighter, condition)
    full = {"stun": figures.stun, "end": figures.end, "body": figures.body}
    if what not in full and what not in fighter.supplies:
        raise RefusedError(f"{fighter.name} has no “{what[:40]}” to change.")
    supply = fighter.supplies.get(what)
    name, most = (supply.name, supply.full) if supply else (what.upper(), full[what])
    least = -MAX_LEVELS if what in ("stun", "body") else 0
    if value > most:
        raise RefusedError(f"{name} cannot be more than the full {most}.")
    if value < least:
        raise RefusedError(f"{name} cannot be less than {least}.")
    lost = most - value
    match what:
        case "stun":
            return replace(condition, stun_lost=lost)
        case "end":
            return replace(condition, end_lost=lost)
        case "body":
            return replace(condition, body_lost=lost, stable=condition.stable and value <= 0)
    unloaded = tuple(key for key in condition.unloaded if key != what)
    return replace(condition, charges_used=condition.charges_used | {what: lost}, unloaded=unloaded)
