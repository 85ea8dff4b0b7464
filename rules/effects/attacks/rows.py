"""Each attack in this character's hands, as the sheet prints it and as it is rolled."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.campaign import CampaignRules
from rules.core.memo import remembered
from rules.core.numbers import plain
from rules.core.rounding import round_cost
from rules.costs.working import Step
from rules.effects.attacks.arsenal import Armed, Arsenal, odd_strength, shortfall, strength_dc
from rules.effects.attacks.damage import POINTS_PER_DC, Damage, dice_text, raised
from rules.effects.attacks.strikes import Source, Strike
from rules.effects.characteristics import Values
from rules.effects.scope import Addend, addends_of, sum_text, total_of


@dataclass(frozen=True, kw_only=True)
class Attack:
    """Its figures have every Power on and no levels assigned, since a player moves those each Phase."""

    id: str  # the ability's; STR's for the bare Strike
    name: str
    source: Source
    ocv: int | None  # None: it makes no Attack Roll
    dcv: int
    levels: int  # how many can go to OCV, DCV or damage
    uses_omcv: bool  # `ocv` is then the OMCV
    against_dmcv: bool
    damage_text: str  # `1½d6 Killing`
    damage: Damage | None  # None: it has no dice of its own
    dc: int
    end: int  # with the END for the STR used
    range: str  # empty for hand-to-hand
    carried: bool
    notes: tuple[str, ...]
    warnings: tuple[str, ...]  # those of the notes that say the character cannot use it well
    working: tuple[Step, ...]


def attack_rows(arsenal: Arsenal, values: Values, rules: CampaignRules) -> tuple[Attack, ...]:
    stats = values.second | {"ocv": values.own["ocv"] + sum(bonus.amount for bonus in arsenal.general(values, "ocv"))}
    used = {key: stats[key] for key in ("str", "ocv", "omcv", "dcv")}
    # The rest of the arsenal, which does not change when another attack does.
    shared = replace(arsenal, attacks=[])
    return tuple(_row(armed.strike, armed, shared, used, rules) for armed in arsenal.attacks if not armed.strike.thrown)


@remembered
def _row(strike: Strike, armed: Armed, arsenal: Arsenal, stats: dict[str, int], rules: CampaignRules) -> Attack:
    maneuver = strike.maneuver
    strength = max(0, stats["str"])
    to_hit = "omcv" if strike.uses_omcv else "ocv"
    ocv = [
        Addend(stats[to_hit], to_hit.upper()),
        Addend((maneuver and maneuver.ocv) or 0, strike.name),
        Addend(-shortfall(strike, strength), "STR Minimum"),
        *addends_of(armed.accuracy),
    ]
    dcv = [Addend(stats["dcv"], "DCV"), Addend(maneuver.dcv if maneuver else 0, strike.name)]
    from_str = strength_dc(strike, strength)
    added = [
        Addend(from_str, f"STR {strength}{f', minimum {strike.str_minimum}' if strike.str_minimum else ''}"),
        *addends_of([group for group in armed.talents if not group.assumed]),
        *addends_of(arsenal.extra_dc[maneuver.ranged] if maneuver and maneuver.damage else []),
    ]
    more = sum(each.amount for each in added)
    rolls = not maneuver or maneuver.ocv is not None
    working = [Step(to_hit.upper(), sum_text(ocv))] * rolls + [Step("DCV", sum_text(dcv))]
    damage = None
    if strike.damage:
        odd = 0 if strike.damage.kind == "killing" else odd_strength(strike, strength)
        points = Fraction(POINTS_PER_DC * more + odd) / (1 + strike.advantages)
        damage = raised(strike.damage, points, strike.per_die)
        own = [Addend(strike.dc, dice_text(strike.damage))] * (strike.source != "str")
        working.append(Step("Damage Classes", sum_text(own + added)))
        if more and strike.advantages:
            working.append(
                Step("Dice", f"the {more} DC added are divided by 1 + {plain(strike.advantages)} of Advantages")
            )
    used = _strength_used(strike, strength, from_str)
    end_for_str = max(1, round_cost(Fraction(used, rules.str_per_end))) if used else 0
    if end_for_str:
        working.append(Step("END", sum_text([Addend(end_for_str, f"{used} STR"), Addend(strike.end, strike.name)])))
    warnings = tuple(_warnings(strike, arsenal, strength))
    return Attack(
        id=strike.id,
        name=strike.name,
        source=strike.source,
        ocv=sum(each.amount for each in ocv) if rolls else None,
        dcv=sum(each.amount for each in dcv),
        levels=total_of(armed.levels),
        uses_omcv=strike.uses_omcv,
        against_dmcv=strike.against_dmcv,
        damage_text=f"{dice_text(damage)} {strike.effect}" if damage else _diceless(strike, strength, more - from_str),
        damage=damage,
        dc=max(0, strike.dc + more) if damage else 0,
        end=strike.end + end_for_str,
        range=strike.range,
        carried=strike.carried,
        notes=(*["Not carried"] * (not strike.carried), *warnings, *_notes(armed)),
        warnings=warnings,
        working=tuple(working),
    )


def _strength_used(strike: Strike, strength: int, from_str: int) -> int:
    if strike.str_minimum is None:
        return strength if strike.adds_str else 0
    return min(strength, strike.str_minimum + POINTS_PER_DC * max(0, from_str))


def _diceless(strike: Strike, strength: int, extra: int) -> str:
    maneuver = strike.maneuver
    if maneuver and maneuver.damage == "str":
        return f"{strength + POINTS_PER_DC * (maneuver.dc + extra)} STR"
    if maneuver and maneuver.damage == "weapon":
        return f"Weapon {maneuver.dc + extra:+} DC" if maneuver.dc + extra else "Weapon"
    return ""


def _warnings(strike: Strike, arsenal: Arsenal, strength: int) -> Iterator[str]:
    if short := shortfall(strike, strength):
        yield f"STR {strength} is under its minimum of {strike.str_minimum}: -{short} OCV" + (
            "" if strike.fixed_damage else f", -{short} DC"
        )
    if strike.source == "weapon" and arsenal.familiarities.missing(strike.family):
        yield "No Weapon Familiarity"


def _notes(armed: Armed) -> Iterator[str]:
    strike, damage = armed.strike, armed.strike.damage
    if damage and damage.armor_piercing:
        yield "Armor Piercing"
    if damage and damage.penetrating:
        yield "Penetrating"
    if damage and damage.stun_multiplier:
        yield f"{damage.stun_multiplier:+} STUN Multiplier"
    if maneuver := strike.maneuver:
        yield from (tag.replace("-", " ").capitalize() for tag in maneuver.tags if tag != "strike")
        if maneuver.velocity_divisor:
            yield f"+1d6 for each {maneuver.velocity_divisor}m of velocity"
        if maneuver.range_bonus:
            yield f"{maneuver.range_bonus:+} against range"
    if armed.levels:
        yield "Levels: " + ", ".join(
            each.name if each.name.startswith("+") else f"+{each.amount} {each.name}"
            for each in addends_of(armed.levels)
        )
    for each in addends_of([*armed.occasional, *(group for group in armed.talents if group.assumed)]):
        yield f"+{each.amount} DC when it applies ({each.name.removesuffix(', assumed to apply')})"
