"""The controls of an attack, with its sums, for the tracker and for the Play tab."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.template.defaultfilters import pluralize

from builder.forms.play.attacks import split_value
from builder.presenters.powers import Choices, roll_text, time_text
from rules import play
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.choice import AttackChoice, LevelSplit
from rules.effects.attacks.damage import LEVELS_PER_DC
from rules.effects.attacks.faults import LISTS
from rules.effects.attacks.maneuvers import STRIKE
from rules.effects.attacks.options import MOST_METRES, AttackOptions, maneuvers_for, options_for
from rules.effects.attacks.reach import range_penalty
from rules.effects.powers.power import Power
from rules.play import Combatant, Use
from rules.play.attacking import with_stance
from rules.play.choosing import (
    ChosenAttack,
    attack_of,
    attacker_now,
    attacks_at_hand,
    choice_for,
    defenses_for,
    fitted,
    last_choice,
    with_aim,
)
from rules.play.fighter import CHARACTERISTICS
from rules.play.power_costs import active_in_use, end_to_start, share_used
from rules.play.striking import slot_points
from rules.play.supplies import charges_for
from rules.play.usable import power_behind, started_with
from rules.sheet.attack_text import attack_text

SHEET = "sheet"  # stands for a combatant's id in the controls of the Play tab
Picking = tuple[str, ChosenAttack]  # whose controls are being changed, and to what
_MOST_STEPS = 12  # in which levels are offered to DCV or damage
_MOST_BUTTONS = 40
_AGAINST = {"range_levels": "Against range: ", "aim_levels": "Against the placed shot: "}


@dataclass(frozen=True)
class AttackButton:
    key: str
    name: str  # `Cast Fire Bolt`, or a weapon's own
    ocv: str
    facts: str
    why_not: str
    asks: bool  # more has to be chosen before it is rolled at anyone


@dataclass(frozen=True, kw_only=True)
class AttackControls:
    choice: AttackChoice
    attack: Attack
    power: Power
    button: str
    why_not: str
    sums: list[str]
    notes: str
    attacks: Choices
    maneuvers: Choices
    splits: Choices
    split: str
    options: AttackOptions | None  # None: the attack is rolled as it stands
    ticks: list[tuple[str, str, str, bool]]  # the field, the id, the name, and whether it is used
    mental_levels: list[tuple[int, str]]
    adjustable: Choices
    later_attacks: range
    aims: Choices
    off_hands: Choices
    farthest: int  # 0: it has no maximum range


def _key(attack: Attack) -> str:
    return AttackChoice(attack=attack.id, thrown=attack.thrown).key


def _is_power(who: Combatant, attack: Attack) -> bool:
    power = who.fighter.powers_by_id.get(attack.id)
    return power is not None and not power.weapon


def attack_name(attack: Attack) -> str:
    return f"{attack.name}, thrown" if attack.thrown else attack.name


def _button_key(who: Combatant, attack: Attack) -> str:
    """The attacks of a compound Power share a button."""
    return attack.whole if attack.whole and _is_power(who, attack) and not attack.thrown else _key(attack)


def _with_buttons(who: Combatant) -> list[Attack]:
    """One for each button. Of those that share a button, the last that was made, or else the first."""
    last_made = {each.key: at for at, each in enumerate(who.condition.choices)}
    sharing: dict[str, list[Attack]] = {}
    for attack in attacks_at_hand(who):
        sharing.setdefault(_button_key(who, attack), []).append(attack)
    return [max(attacks, key=lambda each: last_made.get(_key(each), -1)) for attacks in sharing.values()]


def _ocv(who: Combatant, attack: Attack, *, high: bool) -> str:
    if attack.ocv is None:
        return ""
    # A grabber's OCV is whole against the one held, who is the usual target.
    foe = next((each.other for each in who.condition.lasting.grabs), "")
    ocv = who.attacks_with(attack, foe=foe)
    return f"{ocv:+}" if high else f"{attack.values[0]} {ocv}"


def _facts(who: Combatant, choice: AttackChoice, attack: Attack, *, high: bool) -> Iterator[str]:
    yield " and ".join(filter(None, (attack_text(each).damage for each in (attack, *attack.linked))))
    power = power_behind(who, attack)
    use, rest = Use(power=power.id, points=slot_points(who, choice)), started_with(who, power)
    end = attack.total_end + (end_to_start(who, rest, use) if rest else 0)
    yield f"{end} END" if end else ""
    if other := attack.off_hand:
        yield f"then {other.name}: {_ocv(who, other, high=high)}, {attack_text(other).damage}, {other.total_end} END"
    yield f"then {rest.upkeep} END a Phase" if rest and rest.upkeep else ""
    yield roll_text(who, power, active_in_use(who, power, share_used(who, power, use)), high=high)
    yield time_text(power, in_fight=bool(who.id)) if power.delay.seconds or power.delay.next_phase else ""
    if supply := charges_for(who.fighter, attack.id):
        yield f"{who.status.supplies[supply]} left"


def _split_name(split: LevelSplit, attack: Attack) -> str:
    parts = ((split.ocv, attack.values[0]), (split.dcv, "DMCV" if attack.uses_omcv else "DCV"), (split.dc, "DC"))
    return ", ".join(f"+{amount} {name}" for amount, name in parts if amount)


def _filled(split: LevelSplit, options: AttackOptions) -> LevelSplit:
    """No level is left idle that could go to OCV."""
    return replace(split, ocv=min(options.most_levels.ocv, options.levels - split.flexible))


def _splits(options: AttackOptions, chosen: LevelSplit) -> Iterator[LevelSplit]:
    step = max(1, options.flexible_levels // _MOST_STEPS)
    for dc in range(0, options.most_levels.dc + 1, step):
        for dcv in range(0, options.flexible_levels - LEVELS_PER_DC * dc + 1, step):
            yield _filled(LevelSplit(dcv=dcv, dc=dc), options)
    yield chosen


def _maneuvers(who: Combatant, choice: AttackChoice) -> Choices:
    """Those that strike at someone. The rest have buttons of their own."""
    if not (arsenal := who.figures.arsenal):
        return []
    apart = {*defenses_for(who)}
    apart |= {each.attack.id for each in arsenal.martial_maneuvers if each.maneuver and each.maneuver.does("escape")}
    return [(key, name) for key, name in maneuvers_for(arsenal, attacker_now(who), choice).items() if key not in apart]


def _or_none(offered: dict[str, str]) -> Choices:
    return [("", "None"), *offered.items()] if offered else []


def _picked(who: Combatant, pick: ChosenAttack | None) -> AttackChoice:
    if pick and any((each.id, each.thrown) == (pick.attack, pick.thrown) for each in attacks_at_hand(who)):
        return fitted(who, pick.choice(who))
    return last_choice(who)


def attack_controls(who: Combatant, of: str, picking: Picking | None, *, high: bool) -> AttackControls | None:
    if not (at_hand := attacks_at_hand(who)):
        return None
    choice = _picked(who, picking[1] if picking and picking[0] == of else None)
    options = None
    maneuvers = _maneuvers(who, choice)
    if arsenal := who.figures.arsenal:
        if choice.maneuver not in dict(maneuvers):
            choice = fitted(who, replace(choice, maneuver=STRIKE))
        options = options_for(arsenal, attacker_now(who), choice)
        choice = replace(choice if of == SHEET else with_aim(who, choice), levels=_filled(choice.levels, options))
    attack = attack_of(who, choice)
    power, text, adjuster = power_behind(who, attack), attack_text(attack), attack.on_hit.adjuster
    splits = _splits(options, choice.levels) if options and options.levels else ()
    sums = (_ocv(who, attack, high=high), f"DCV {with_stance(who, attack).defends_with()}")
    adjusts = adjuster.adjusts if adjuster and adjuster.at_once == 1 else ()
    return AttackControls(
        choice=choice,
        attack=attack,
        power=power,
        button=f"{power.verb} {power.name}" if _is_power(who, attack) else "Attack",
        why_not=play.why_not_usable(who, power),
        sums=list(filter(None, (*sums, *_facts(who, choice, attack, high=high)))),
        notes=" · ".join(text.notes),
        attacks=[
            (_key(each), "Bare hands" if each.source == "str" and who.fighter.kind.creature else attack_name(each))
            for each in at_hand
        ],
        maneuvers=maneuvers,
        splits=list({split_value(each): _split_name(each, attack) for each in splits}.items()),
        split=split_value(choice.levels),
        options=options,
        ticks=[
            (field, key, _AGAINST.get(field, "") + name, key in getattr(choice, field))
            for field in LISTS
            for key, name in (getattr(options, field) if options else {}).items()
        ],
        mental_levels=list(enumerate(attack.on_hit.mental_levels)),
        adjustable=[(key, CHARACTERISTICS[key]) for key in adjusts if key in CHARACTERISTICS],
        later_attacks=range(2, attack.attacks + 1),
        aims=_or_none(options.aim if options else {}),
        off_hands=_or_none(options.off_hand if options else {}),
        farthest=options.metres if options and options.metres < MOST_METRES else 0,
    )


def _button(who: Combatant, bought: Attack, *, high: bool, in_fight: bool) -> AttackButton:
    choice = choice_for(who, bought.id, thrown=bought.thrown)
    attack = attack_of(who, with_aim(who, choice) if in_fight else choice)
    power = power_behind(who, attack)
    style = attack.name if attack.name != bought.name else ""
    levels = f"with {attack.levels} level{pluralize(attack.levels)}" if attack.levels else ""
    reach = f"at {attack.metres}m" if range_penalty(attack, attack.metres) or attack.covers_area else ""
    facts = (style, *_facts(who, choice, attack, high=high), levels, reach)
    return AttackButton(
        key=choice.key,
        name=f"{power.verb} {power.name}" if _is_power(who, bought) and not bought.thrown else attack_name(bought),
        ocv=_ocv(who, attack, high=high),
        facts=" · ".join(filter(None, facts)),
        why_not=play.why_not_usable(who, power),
        asks=attack.covers_area or bool(attack.on_hit.mental_levels),
    )


def other_powers(who: Combatant, controls: AttackControls, *, high: bool) -> list[AttackButton]:
    """A button for each attack Power but the one that the controls show."""
    shown = {_button_key(who, each) for each in attacks_at_hand(who) if _key(each) == controls.choice.key}
    others = [each for each in _with_buttons(who) if _is_power(who, each) and _button_key(who, each) not in shown]
    return [_button(who, each, high=high, in_fight=True) for each in others[:_MOST_BUTTONS]]


def sheet_buttons(who: Combatant, *, high: bool) -> list[AttackButton]:
    """One tap for each attack, made as it last was."""
    buttons = (_button(who, each, high=high, in_fight=False) for each in _with_buttons(who)[:_MOST_BUTTONS])
    return [each for each in buttons if each.ocv]
