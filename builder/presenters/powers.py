"""The Powers that a character can use now, and what is on or upon it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from builder.forms.play.steps import real_field
from builder.presenters.pictures import POWER_ON, effect_picture
from rules import play
from rules.core.rolling_high import bonus_for
from rules.core.time_chart import span_text
from rules.effects.attacks.attack import Attack
from rules.effects.powers.power import Power
from rules.play import Combatant, Dice, Fight, Use
from rules.play.activation import REQUIRED_ROLL
from rules.play.attacking import TO_HIT
from rules.play.choosing import started_by_attacks
from rules.play.combatant import Underway
from rules.play.companions.choosing import on_offer
from rules.play.companions.summoning import tasks_text
from rules.play.condition import Called
from rules.play.defending import roll_needed
from rules.play.giving import adjustment_dice
from rules.play.imposing import effect_numbers
from rules.play.lasting.effect import LastingEffect
from rules.play.lasting.entangle import Entangle
from rules.play.lasting.flash import SIGHT, Flash
from rules.play.lasting.holds import Disarmed, Grab
from rules.play.lasting.mental import MentalEffect
from rules.play.lasting.states import Prone
from rules.play.power_costs import active_in_use, end_for_share, end_to_start, share_used
from rules.play.preparing import PreparedPool
from rules.play.side_effects import SIDE_EFFECT
from rules.play.slots import claims, multipower_slot, unprepared
from rules.play.usable import power_behind

Choices = list[tuple[str, str]]
_ROLL_NAMES = {REQUIRED_ROLL: "Its roll", TO_HIT: "To hit", SIDE_EFFECT: "Side Effect"}
_ACTIONS = {"zero": "no time", "half": "Half Phase", "full": "Full Phase", "attack": "ends the Phase"}


@dataclass(frozen=True)
class PowerButton:
    power: Power
    facts: str
    why_not: str
    targets: Choices  # empty if it needs none
    many_targets: bool
    adjustable: Choices  # empty if there is no choice
    real_dice: Choices  # each field's name and label
    most_points: int  # of a variable slot
    sheets: Choices  # the forms or creatures to choose among
    sentence: str = ""  # what it does; a fight has only its write-up

    @property
    def changes_form(self) -> bool:
        return self.power.calling is not None and self.power.calling.kind == "form"


@dataclass(frozen=True)
class Chip:
    """A Power that is on, or a lasting effect."""

    label: str
    detail: str
    running: str = ""  # the id of the Power that is on
    effect: int = 0  # the id of the lasting effect
    way_out: str = ""  # what its bearer can do about it
    numbers: tuple[tuple[str, str, int], ...] = ()  # that the GM can correct
    buttons: tuple[tuple[str, str], ...] = ()  # of a form or a companion: what each does, and its label
    key: str = ""  # what those buttons act on
    picture: str = POWER_ON

    @property
    def rolled(self) -> bool:
        """Whether its way out takes dice."""
        return self.way_out not in ("", "stand-up", "let-go", "pick-up")


@dataclass(frozen=True)
class Powers:
    buttons: list[PowerButton]
    gear: list[PowerButton]  # rope, torches and the like, which the GM narrates
    multipowers: list[tuple[str, int, int]]  # the name, the points in use, and the reserve
    pools: list[PreparedPool]

    def __bool__(self) -> bool:
        return bool(self.buttons or self.gear or self.pools)


def time_text(power: Power, *, in_fight: bool) -> str:
    delay = power.delay
    if delay.seconds:
        return f"takes {span_text(delay.seconds)}"
    if not in_fight:
        return ""
    if delay.next_phase:
        return "takes an Extra Phase"
    return _ACTIONS["full" if delay.full_phase else power.action]


def roll_text(who: Combatant, power: Power, active: int, *, high: bool) -> str:
    if not power.roll:
        return ""
    needed = roll_needed(power.roll, who.figures, active)
    if needed is None:
        return f"needs {power.roll.name}"
    return f"roll {bonus_for(needed, power.roll.kind):+}" if high else f"roll {needed}-"


def facts_of(who: Combatant, power: Power, *, high: bool, in_fight: bool) -> str:
    """What it takes to use, in a few words, at the size that a plain press would give it."""
    share = share_used(who, power, Use(power=power.id))
    active = active_in_use(who, power, share)
    size = f"at {active} of {power.active} points" if active != power.active else ""
    end = f"{end_to_start(who, power, Use(power=power.id))} END" if power.end else ""
    if power.upkeep:
        end = f"{end_for_share(power.upkeep, share)} END a Phase"
    left = who.status.supplies
    charges = (f"{left[key]} left" for key, each in who.fighter.charges.items() if set(power.parts) & set(each.used_by))
    facts = (size, roll_text(who, power, active, high=high), end, *charges, time_text(power, in_fight=in_fight))
    return " · ".join(filter(None, facts))


def _targets(who: Combatant, power: Power, own_id: str, others: Choices) -> Choices:
    if power.only_on == "self" and (power.does != "narrate" or power.gear or power.stays_on):
        return []
    if power.only_on == "others":
        return others
    return [(own_id, "No one else" if power.does == "narrate" else who.name), *others] if others else []


def _adjustable(who: Combatant, power: Power) -> Choices:
    for adjuster in power.adjusters:
        offered = play.adjustable(who, adjuster)
        if len(offered) > adjuster.at_once == 1:
            return list(offered.items())
    return []


def _real_dice(dice: Mapping[str, Dice]) -> Choices:
    return [(real_field(name), f"{_ROLL_NAMES.get(name, 'Effect')}, {each}") for name, each in dice.items()]


def _attack_dice(fight: Fight, who: Combatant, underway: Underway, attack: Attack) -> Choices:
    """A spray, and a Selective or Nonselective area, has a roll against each target."""
    names = [REQUIRED_ROLL] if underway.unpaid and power_behind(who, attack).roll else []
    names += [] if attack.sprays else [TO_HIT]
    targets = underway.use.targets if underway.use and attack.rolls_at_each else ()
    return _real_dice(dict.fromkeys(names, play.THREE_DICE)) + [
        (real_field(f"{TO_HIT} {each.id}"), f"To hit {each.name}, {play.THREE_DICE}")
        for each in fight.combatants
        if each.id in targets
    ]


def real_dice_to_finish(fight: Fight, who: Combatant) -> Choices:
    """For what is under way, whose own roll was made as it began."""
    underway = who.underway
    if underway and underway.attack:
        return _attack_dice(fight, who, underway, underway.attack)
    if underway and underway.use and (power := who.fighter.powers_by_id.get(underway.use.power)):
        return _real_dice({name: dice for name, (_, dice) in adjustment_dice(who, power, underway.use).items()})
    return []


def _button(who: Combatant, power: Power, own_id: str, others: Choices, *, high: bool) -> PowerButton:
    slot = multipower_slot(who.fighter, power)
    return PowerButton(
        power=power,
        facts=facts_of(who, power, high=high, in_fight=bool(who.id)),
        why_not=play.why_not_usable(who, power),
        targets=_targets(who, power, own_id, others),
        many_targets=power.does != "narrate" and power.recipients != 1,
        adjustable=_adjustable(who, power),
        real_dice=_real_dice(play.dice_for(who, Use(power=power.id))),
        most_points=slot.claim if slot and slot.variable else 0,
        sheets=[(each.id, each.name) for each in on_offer(who, power)],
    )


def _multipowers(who: Combatant) -> Iterator[tuple[str, int, int]]:
    held = claims(who.fighter, who.condition, who.claimed)
    slots = {slot for power in who.fighter.powers if (slot := multipower_slot(who.fighter, power))}
    for framework, name, room in sorted({(slot.framework, slot.framework_name, slot.room) for slot in slots}):
        yield name, sum(held.get(slot.id, 0) for slot in slots if slot.framework == framework), room


def powers_of(
    who: Combatant, own_id: str, others: Choices, *, high: bool, sentences: Mapping[str, str] | None = None
) -> Powers:
    """All but attacks. What is on is among the chips, and a pool's spell is offered only while it is prepared."""
    left_out = {each.id for each in unprepared(who.fighter, who.condition)} | started_by_attacks(who)
    left_out |= {running.power for running, power in who.running if power.does == "switch" and not running.granted}
    usable = (each for each in who.fighter.powers if each.does not in ("passive", "attack") and each.id not in left_out)
    buttons: list[PowerButton] = []
    gear: list[PowerButton] = []
    for power in usable:
        plain = power.gear and not (power.changes or power.adjusters or power.conditional or power.regeneration)
        button = _button(who, power, own_id, others, high=high)
        if sentences:
            button = replace(button, sentence=sentences.get(power.id, ""))
        if button.sheets or not button.changes_form:
            (gear if plain and not power.calling else buttons).append(button)
    return Powers(buttons, gear, list(_multipowers(who)), play.prepared_pools(who))


def _way_out(who: Combatant, effect: LastingEffect) -> str:
    if isinstance(effect, Prone):
        return "stand-up"
    if isinstance(effect, Entangle):
        return "break-out"
    if isinstance(effect, Grab):
        return "let-go" if effect.holds else "escape"
    if isinstance(effect, Disarmed):
        return "pick-up"
    if isinstance(effect, MentalEffect):
        return "breakout"
    if isinstance(effect, Flash) and effect.group == SIGHT and who.id and not who.figures.targeting:
        return "locate"
    return ""


def _companion_chips(who: Combatant) -> Iterator[Chip]:
    if form := who.fighter.form:
        yield Chip(f"In the form of {form.name}", "", buttons=(("change-back", "Change back"),))
    duplicates: dict[str, list[Called]] = {}
    for each in who.condition.called:
        if each.kind == "duplicate":
            duplicates.setdefault(each.power, []).append(each)
            continue
        command = ("spend-task", "Spend a task") if each.tasks else ("contest-wills", "EGO contest")
        buttons = (command, ("dismiss", "Dismiss"))
        owed = f"{'owe' if each.number > 1 else 'owes'} {tasks_text(each.tasks)}"
        yield Chip(each.label, owed, buttons=buttons, key=str(each.id))
    for power, out in duplicates.items():
        recombine = (("recombine", "Recombine"),) if out[0].recombining else ()
        yield Chip("Duplicates", f"{len(out)} out", buttons=recombine, key=power)


def chips_of(who: Combatant) -> list[Chip]:
    """For its player and the GM."""
    chips = list(_companion_chips(who))
    for running, power in who.running:
        details = (
            f"{running.upkeep} END a Phase" if running.upkeep else "",
            "" if running.remaining is None else f"{span_text(running.remaining)} left",
            "for others" if running.on_others else "",
        )
        chips.append(Chip(power.name, ", ".join(filter(None, details)) or "on", running=running.id))
    for effect in who.condition.lasting:
        numbers = tuple((key, name, value) for key, (name, value) in effect_numbers(effect).items())
        detail, way_out = effect.detail(who.fighter), _way_out(who, effect)
        chips.append(
            Chip(
                effect.label, detail, effect=effect.id, way_out=way_out, numbers=numbers, picture=effect_picture(effect)
            )
        )
    return chips
