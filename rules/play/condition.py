"""How hurt and how tired a character is. It is kept as what has been lost, so it survives a changed build."""

from dataclasses import dataclass, field, replace
from typing import Literal

from rules.core.fields import MAX_LEVELS, RefusedError
from rules.core.rounding import increments
from rules.play.damage import Harm
from rules.play.dice import Dice, Die, throw
from rules.play.fighter import Fighter

TURNS_IN_A_MINUTE = 5
TURN, MINUTE, HOUR, DAY, WEEK, MONTH = 12, 60, 3600, 86_400, 604_800, 2_592_000  # in seconds
REST_SPANS = {"a Turn": TURN, "a minute": MINUTE, "an hour": HOUR, "a day": DAY, "a week": WEEK, "a month": MONTH}

Pace = Literal["phase", "turn", "minute", "gm"]


@dataclass(frozen=True, kw_only=True)
class Condition:
    stun_lost: int = 0
    end_lost: int = 0
    body_lost: int = 0
    charges_used: dict[str, int] = field(default_factory=dict)  # and the END drawn from each Reserve
    stunned: bool = False
    stable: bool = False  # no longer bleeding, though BODY is 0 or less
    mending: int = 0  # toward the next point of BODY, in seconds of rest times REC


@dataclass(frozen=True)
class Vitals:
    """What stays with a character between fights."""

    condition: Condition
    boost: int = 0  # what a card adds to the next roll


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

    @property
    def states(self) -> tuple[str, ...]:
        if self.dead:
            return ("dead",)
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


def status(condition: Condition, fighter: Fighter) -> Status:
    stun, body = fighter.stun - condition.stun_lost, fighter.body - condition.body_lost
    dead = condition.body_lost > 0 and body <= -fighter.body
    return Status(
        stun=stun,
        end=max(0, fighter.end - condition.end_lost),
        body=body,
        supplies={
            key: max(0, each.full - condition.charges_used.get(key, 0)) for key, each in fighter.supplies.items()
        },
        stunned=condition.stunned,
        knocked_out=stun <= 0 and fighter.takes_stun,
        dying=body <= 0 and not dead,
        dead=dead,
    )


def hurt(condition: Condition, fighter: Fighter, harm: Harm) -> Condition:
    """Take what one attack got past the defenses."""
    return replace(
        condition,
        stun_lost=condition.stun_lost + harm.stun,
        body_lost=condition.body_lost + harm.body,
        stunned=condition.stunned or stuns(harm.stun, fighter),
        stable=condition.stable and not harm.body,
    )


def stuns(stun: int, fighter: Fighter) -> bool:
    return fighter.can_be_stunned and stun > max(0, fighter.con)


def recover(condition: Condition, fighter: Fighter, times: int = 1) -> Condition:
    """Take a Recovery now. Whether one is due is for the fight, or the GM, to say."""
    if status(condition, fighter).dead:
        raise RefusedError(f"{fighter.name} is dead.")
    back = times * fighter.rec
    end_lost = min(condition.end_lost, fighter.end)
    return replace(condition, stun_lost=max(0, condition.stun_lost - back), end_lost=max(0, end_lost - back))


def spend_end(condition: Condition, fighter: Fighter, end: int, die: Die) -> Condition:
    """With none left, each 2 END or part of 2 costs 1d6 STUN."""
    if end < 0:
        raise RefusedError("The END spent cannot be less than 0.")
    left = status(condition, fighter).end
    stun = throw(Dice(increments(max(0, end - left), 2)), die).total
    if fighter.takes_stun:
        condition = replace(condition, stun_lost=condition.stun_lost + stun)
    return replace(condition, end_lost=condition.end_lost + min(end, left))


def use_charge(condition: Condition, fighter: Fighter, ability: str) -> Condition:
    """Nothing changes for an ability that has no Charges."""
    for key, charges in fighter.charges.items():
        if ability in charges.used_by:
            if not (left := status(condition, fighter).supplies[key]):
                raise RefusedError(f"{charges.name} has no Charges left.")
            return set_current(condition, fighter, key, left - 1)
    return condition


def draw_on(condition: Condition, fighter: Fighter, reserve: str, end: int) -> Condition:
    """An Endurance Reserve gives no more than it has."""
    if reserve not in fighter.reserves:
        raise RefusedError(f"{fighter.name} has no such Endurance Reserve.")
    if end > (left := status(condition, fighter).supplies[reserve]):
        raise RefusedError(f"That takes {end} END, and {fighter.reserves[reserve].name} has {left}.")
    return set_current(condition, fighter, reserve, left - end)


def refill(condition: Condition, fighter: Fighter, turns: int = 1) -> Condition:
    """Each Endurance Reserve recovers once a Turn, even if its owner is Knocked Out."""
    for key, reserve in fighter.reserves.items():
        if (left := status(condition, fighter).supplies[key]) < reserve.full:
            condition = set_current(condition, fighter, key, min(reserve.full, left + turns * reserve.rec))
    return condition


def bleed(condition: Condition, fighter: Fighter) -> Condition:
    """A dying character loses 1 BODY each Turn, until the bleeding is stopped."""
    if status(condition, fighter).dying and not condition.stable:
        return replace(condition, body_lost=condition.body_lost + 1)
    return condition


def rest(condition: Condition, fighter: Fighter, seconds: int) -> Condition:
    """Every Recovery that fits in the time, and REC in BODY a month."""
    current = status(condition, fighter)
    if current.dead:
        raise RefusedError(f"{fighter.name} is dead.")
    if current.dying and not condition.stable:
        raise RefusedError(f"{fighter.name} is dying and would bleed to death: stop the bleeding first.")
    if seconds < TURN:
        raise RefusedError("A rest lasts at least a Turn.")
    turns = seconds // TURN
    condition = refill(condition, fighter, turns)
    while fighter.rec and (pace := status(condition, fighter).pace) in ("turn", "minute"):
        turns -= 1 if pace == "turn" else TURNS_IN_A_MINUTE
        if turns < 0:
            break
        condition = recover(condition, fighter)
    if turns > 0 and status(condition, fighter).pace == "phase":
        phases = turns * fighter.spd
        if phases and condition.stunned and not current.knocked_out:
            phases -= 1  # spent recovering from being Stunned
        condition = replace(recover(condition, fighter, phases + turns), stunned=False)
    healed, mending = divmod(condition.mending + seconds * fighter.rec, MONTH)
    body_lost = max(0, condition.body_lost - healed)
    stable = condition.stable and body_lost >= fighter.body
    return replace(condition, body_lost=body_lost, mending=mending if body_lost else 0, stable=stable)


def set_current(condition: Condition, fighter: Fighter, what: str, value: int) -> Condition:
    """`what` is `stun`, `end`, `body`, `stunned`, `stable`, or a key of the fighter's supplies."""
    if what == "stunned":
        return replace(condition, stunned=bool(value))
    if what == "stable":
        return replace(condition, stable=bool(value))
    full = {"stun": fighter.stun, "end": fighter.end, "body": fighter.body}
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
    return replace(condition, charges_used=condition.charges_used | {what: lost})
