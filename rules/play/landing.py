"""What the dice of a hit do to the one it struck: damage, or an effect that lasts."""

from dataclasses import replace
from typing import NamedTuple

from rules.effects.attacks.damage import Damage
from rules.play.adjusting import AdjustmentPoints, adjust
from rules.play.combatant import Combatant
from rules.play.damage import Harm, Mitigation, harm_of, through_defenses
from rules.play.damage_working import mitigation_working
from rules.play.defending import defending, why_untouched
from rules.play.dice import Throw
from rules.play.effect_dice import effect_taken, effect_through
from rules.play.fight import LogLine, Outcome, line_hiding_npc, public_line
from rules.play.fighter import Fighter
from rules.play.figures import at_work
from rules.play.health import hurt
from rules.play.lasting.entangle import entangle_of, struck
from rules.play.lasting.flash import Flash
from rules.play.lasting.mental import MentalEffect, breakout_penalty
from rules.play.lasting.recurring import Hit, Recurring


class Landed(NamedTuple):
    who: Combatant
    taken: str  # sentences that hold their numbers, and so are the GM's alone for an NPC
    lines: list[LogLine]  # to follow those


def target_of(foe: Combatant, conditions: tuple[str, ...], *, conscious: bool = False) -> Fighter:
    """The figures that meet a hit. `conscious` is as for Caught."""
    return defending(foe.figures, conditions, knocked_out=foe.status.knocked_out and not conscious)


def thrown_so_far(earlier: Throw | None, thrown: Throw) -> Throw:
    if earlier is None:
        return thrown
    return Throw(thrown.dice, (), earlier.total + thrown.total, (earlier.count or 0) + (thrown.count or 0))


def _strike_entangle(foe: Combatant, damage: Damage, body: int) -> tuple[Combatant, int, list[LogLine]]:
    """With how much it keeps from the captive."""
    entangle = next((each for each in foe.condition.lasting.entangles if each.struck != "never"), None)
    if not entangle or damage.defense not in ("pd", "ed"):
        return foe, 0, []
    left, through, stopped = struck(entangle, damage, body)
    text = f"The Entangle on {foe.name} is struck first"
    line = LogLine(f"{text}, and loses {min(through, entangle.body)} BODY.", f"{text}.")
    return foe.swapping(entangle, left), stopped if entangle.struck == "first" else 0, [line]


def _absorb(foe: Combatant, damage: Damage, body: int) -> Outcome:
    lines = []
    for power, share in list(at_work(foe.fighter, foe.condition)):
        for adjuster in (each for each in power.adjusters if each.absorbs == damage.defense):
            rolled = min(body, int(adjuster.body * share))
            foe, said = adjust(
                foe, AdjustmentPoints(adjuster=adjuster, rolled=rolled, most=adjuster.most, source=power.id)
            )
            lines += [line_hiding_npc(foe, f"{power.name} absorbs {rolled} BODY. {said}")] if said else []
    return foe, lines


def _wound(
    foe: Combatant,
    target: Fighter,
    hit: Hit,
    damage: Damage,
    thrown: Throw,
    earlier: Throw | None,
    *,
    inside_entangle: bool,
) -> Landed:
    body = harm_of(damage, thrown, hit.location).body
    screened = 0
    lines: list[LogLine] = []
    if not inside_entangle:
        foe, screened, lines = _strike_entangle(foe, damage, body)
    split = hit.attack.reduced_penetration
    taken = through_defenses(
        damage, thrown_so_far(earlier, thrown), target, hit.location, hit.special, screened, split=split
    )
    if earlier:
        before = through_defenses(damage, earlier, target, hit.location, hit.special, split=split)
        taken = Harm(max(0, taken.stun - before.stun), max(0, taken.body - before.body))
    foe = replace(foe, condition=hurt(foe.condition, foe.fighter, taken, hit.attack.damage_kinds))
    current = foe.status
    said = f"{taken.stun} STUN and {taken.body} BODY get through, leaving STUN {current.stun} and BODY {current.body}."
    if not target.has("stun"):
        said = f"{taken.body} BODY gets through, leaving BODY {current.body}."
    foe, absorbed = _absorb(foe, damage, body)
    working = mitigation_working(Mitigation(damage, target, hit.location, hit.special, screened, split=split))
    return Landed(foe, f"{working} {said}".strip(), lines + absorbed)


def flashed(foe: Combatant, group: str, segments: int, by: str = "") -> Outcome:
    """Of two Flashes on one Sense Group, the longer counts."""
    if segments <= 0:
        return foe, []
    if earlier := next((each for each in foe.condition.lasting.flashes if each.group == group), None):
        return foe.swapping(earlier, replace(earlier, remaining=max(segments, earlier.remaining or 0))), []
    flash = Flash(group=group, remaining=segments, by=by)
    return foe.under(flash), [line_hiding_npc(foe, f"{foe.name} is {flash.label[0].lower()}{flash.label[1:]}.")]


def _entangled(foe: Combatant, hit: Hit, damage: Damage, body: int) -> Outcome:
    if body <= 0:
        return foe, []
    new = replace(entangle_of(hit.attack.on_hit.entangle, damage.dice, body), by=hit.by, kept_by=hit.kept_by)
    earlier = next(iter(foe.condition.lasting.entangles), None)
    foe = foe.swapping(earlier, earlier.joined(new)) if earlier else foe.under(new)
    return foe, [public_line(f"{foe.name} is Entangled.")]


def _swayed(foe: Combatant, hit: Hit, points: int) -> Outcome:
    name, achieves = hit.attack.power_name, hit.attack.on_hit.mental_levels[hit.level]
    penalty = breakout_penalty(points, foe.figures.ego, hit.level)
    if penalty is None:
        return foe, [public_line(f"{foe.name}'s mind holds.")]
    achieves += f": “{hit.words}”" if hit.words else ""
    foe = foe.under(MentalEffect(name=name, achieves=achieves, penalty=penalty, by=hit.by, kept_by=hit.kept_by))
    return foe, [public_line(f"{name} takes hold of {foe.name}, reaching {achieves}.")]


def _affect(foe: Combatant, hit: Hit, damage: Damage, thrown: Throw, earlier: Throw | None) -> Landed:
    attack, target = hit.attack, target_of(foe, hit.conditions)
    lines: list[LogLine] = []

    def through(dice: Throw | None, group: str) -> int:
        return effect_through(attack, damage, dice, target, hit.special, group) if dice else 0

    figures = {
        group: through(thrown_so_far(earlier, thrown), group) - through(earlier, group)
        for group in attack.blinds or ("",)
    }
    said, points = effect_taken(attack, damage, figures), figures.get("", 0)
    if attack.blinds:
        for group, segments in figures.items():
            foe, log = flashed(foe, group, segments, hit.by)
            lines += log
    elif attack.entangles:
        foe, lines = _entangled(foe, hit, damage, points)
    elif attack.on_hit.mental_levels:
        foe, lines = _swayed(foe, hit, points)
    elif adjuster := attack.on_hit.adjuster:
        kept_by = hit.kept_by if attack.on_hit.maintained else ""
        landed = AdjustmentPoints(
            adjuster=adjuster, rolled=points, source=hit.source, by=hit.by, kept_by=kept_by, chosen=hit.adjusting
        )
        foe, result = adjust(foe, landed)
        said = f"{said} {result}".strip()
    else:
        lines = [public_line("The GM says what that does.")]
    return Landed(foe, said, lines)


def land_again(foe: Combatant, hit: Hit, damage: Damage, thrown: Throw, earlier: Throw | None = None) -> Landed:
    """A later increment, which no Entangle is in the way of. `earlier` is as for Recurring."""
    if damage.kind == "effect":
        return _affect(foe, hit, damage, thrown, earlier)
    return _wound(foe, target_of(foe, hit.conditions), hit, damage, thrown, earlier, inside_entangle=True)


def _is_recurring(foe: Combatant, hit: Hit) -> bool:
    """Whether an earlier use of the same Power is still striking them."""
    return any(each.hit.source == hit.source for each in foe.condition.lasting.recurring)


def _with_later_strikes(foe: Combatant, hit: Hit, thrown: Throw) -> Combatant:
    """Those of Damage Over Time, or of a Constant attack."""
    later = Recurring(hit=hit, by=hit.by, kept_by=hit.kept_by)
    if over_time := hit.attack.on_hit.over_time:
        if over_time.increments < 2:
            return foe
        earlier = thrown if over_time.defenses_once else None
        every = over_time.every
        return foe.under(replace(later, strikes=over_time.increments - 1, every=every, due_in=every, earlier=earlier))
    if hit.attack.on_hit.constant and hit.kept_by and not _is_recurring(foe, hit):
        return foe.under(later)
    return foe


def land(foe: Combatant, hit: Hit, damage: Damage, thrown: Throw, *, conscious: bool = False) -> Landed:
    """`damage` is what Damage Negation has left of the attack's dice, and `thrown` is a throw of that."""
    if cause := why_untouched(hit.attack, foe.figures):
        return Landed(foe, "", [public_line(cause)])
    over_time = hit.attack.on_hit.over_time
    if over_time and over_time.locks_out and _is_recurring(foe, hit):
        return Landed(foe, "It does nothing until its last use has run its course.", [])
    if damage.kind == "effect":
        landed = _affect(foe, hit, damage, thrown, None)
    else:
        target = target_of(foe, hit.conditions, conscious=conscious)
        landed = _wound(foe, target, hit, damage, thrown, None, inside_entangle=False)
    return landed._replace(who=_with_later_strikes(landed.who, hit, thrown))
