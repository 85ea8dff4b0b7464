"""What a Power does to its target, or for its user."""

from collections.abc import Iterator, Sequence

from rules.catalogue import Catalogue
from rules.catalogue.effects.actions import AttackEffect, DamageEffect
from rules.core.text import listed
from rules.core.time_chart import interval_text, span_text
from rules.costs.declared import modifier_effects
from rules.costs.pricing import Priced
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import Damage, dice_text
from rules.effects.powers.adjuster import SIMPLIFIED, Adjuster
from rules.effects.powers.damage_kinds import MAGIC
from rules.effects.powers.power import FigureChange, Power
from rules.play.lasting.adjustments import DEFENSIVE, FADE
from rules.sentences.declared import ability_text, count_text
from rules.sentences.reach import Reach
from rules.wording.quantities import rolls_text

_DEFENSES = {"pd": "PD", "ed": "ED", "mental": "Mental Defense", "power": "Power Defense", "flash": "Flash Defense"}
_GAINS = {
    "resistant_pd": "resistance to {amount} of your PD",
    "resistant_ed": "resistance to {amount} of your ED",
    "mental": "{amount:+} Mental Defense",
    "power": "{amount:+} Power Defense",
    "knockback": "{amount}m less Knockback",
    "flash": "{amount:+} Flash Defense for {sort}",
    "negation": "{amount} DC off {sort} attacks",
    "reduction": "{amount}% off {sort} damage",
    "perception": "{amount:+} to Perception",
    "initiative": "{amount:+} DEX for acting first",
    "targeting": "a sense that you can aim with",
}


def _name(key: str, catalogue: Catalogue) -> str:
    entry = catalogue.abilities.get(key)
    return entry.name if entry else key


def _gain(change: FigureChange, catalogue: Catalogue) -> str:
    if change.figure in _GAINS:
        return " ".join(_GAINS[change.figure].format(amount=change.amount, sort=change.sort).split())
    entry = catalogue.abilities.get(change.figure)
    unit = "m" if entry and "movement" in entry.types else ""
    if change.sort == "movement":
        return f"{change.amount}m of {_name(change.figure, catalogue)}"
    return f"{change.amount:+}{unit} {'resistant ' if change.resistant else ''}{_name(change.figure, catalogue)}"


def _gains(changes: Sequence[FigureChange], only_against: str, catalogue: Catalogue) -> str:
    text = f"Gives {listed([_gain(each, catalogue) for each in changes])}"
    if locations := next((each.locations for each in changes if each.locations), ()):
        text += f" on Hit Locations {rolls_text(locations)}"
    return f"{text}, only against “{only_against}”." if only_against else f"{text}."


def _defense(item: Priced, damage: Damage) -> str:
    if damage.defense != "special":
        return _DEFENSES.get(damage.defense, "")
    named = (each.modifier for each, effect in modifier_effects(item, DamageEffect) if effect.defense == "special")
    words = next((each.subject or each.comment for each in named), "")
    return f"“{words}”" if words else "the defense agreed with the GM"


def _against(item: Priced, damage: Damage) -> str:
    if not (defense := _defense(item, damage)):
        return ""
    if damage.all_or_nothing:
        return f", unless stopped outright by {defense}"
    return f", against {defense}"


def _adjusted(adjuster: Adjuster, item: Priced) -> str:
    names = [_name(key, item.catalogue) for key in adjuster.adjusts if key != SIMPLIFIED]
    if not names:
        return f"“{item.ability.subject}”" if item.ability.subject else "the ability picked for it"
    if len(names) <= adjuster.at_once:
        return listed(names)
    return f"{'one' if adjuster.at_once == 1 else adjuster.at_once} of {listed(names)}"


def _is_defensive(key: str, catalogue: Catalogue) -> bool:
    entry = catalogue.abilities.get(key)
    return key in DEFENSIVE or (entry is not None and entry.kind == "power" and "defense" in entry.types)


def _adjusting(item: Priced, adjuster: Adjuster, whom: str, dice: str, against: str = "") -> Iterator[str]:
    what, every = _adjusted(adjuster, item), interval_text(adjuster.fades_every)
    halved = [key for key in adjuster.adjusts if _is_defensive(key, item.catalogue)]
    all_halved = bool(halved) and len(halved) == len(adjuster.adjusts)
    if halved and not all_halved and adjuster.change != "dispel":
        what += f" (half as much of {listed([_name(key, item.catalogue) for key in halved])})"
    worth = f"{'half of ' if all_halved else ''}{dice} Character Points’ worth"
    match adjuster.change:
        case "lower":
            yield f"Takes {worth} of {what} from {whom}{against}."
            yield f"{FADE} points come back {every}."
        case "raise":
            yield f"Gives {whom} {worth} of {what}."
            if not adjuster.only_restores:
                yield f"{FADE} points fade {every}."
        case "restore":
            if SIMPLIFIED in adjuster.adjusts:
                yield f"Heals {whom} of the STUN and BODY that {dice} of Normal Damage would do."
            else:
                yield f"Gives {whom} back {worth} of {what}."
            yield f"Within {span_text(adjuster.reuse_after)}, only a better roll heals them more."
        case "dispel":
            rolled = f"{dice}{against}," if against else dice
            yield f"Ends {what} on {whom} if {rolled} reaches its Active Points."
        case "absorb":
            sort = {"pd": "physical ", "ed": "energy ", "": ""}[adjuster.absorbs]
            points = "half as many Character Points" if all_halved else "Character Points"
            yield f"Turns up to {adjuster.body} BODY of each {sort}hit on you into {points} of {what}."
            yield f"It holds {adjuster.most} at most, and stops no damage. {FADE} points fade {every}."


def _binding(attack: Attack, damage: Damage, whom: str) -> str:
    terms = attack.on_hit.entangle
    body = "1 BODY" if terms.one_body else f"the BODY rolled on {dice_text(damage)}"
    defense = "no defense" if terms.no_defense else f"{damage.dice + terms.pd} PD and {damage.dice + terms.ed} ED"
    if terms.against_ego:
        return f"Holds {whom} until they break free with EGO. The bonds have {body}."
    return f"Holds {whom} until they break free. The bonds have {body}, and {defense}."


def _harm(attack: Attack, damage: Damage) -> str:
    if damage.does_body:
        kind = f"{damage.kind.title()} Damage"
    elif damage.kind == "normal":
        kind = "STUN"
    else:
        kind = f"{damage.kind.title()} Damage, STUN only"
    notes = [each for each in attack.damage_kinds if each != MAGIC]
    if attack.adds_str or attack.str_minimum:
        notes.append("with your STR")
    return f"{dice_text(damage)} {kind}" + (f" ({', '.join(notes)})" if notes else "")


def _hit(item: Priced, attack: Attack, damage: Damage, whom: str) -> Iterator[str]:
    dice, against, effect = dice_text(damage), _against(item, damage), item.entry.effect(AttackEffect)
    if adjuster := attack.on_hit.adjuster:
        yield from _adjusting(item, adjuster, whom, dice, against)
    elif attack.blinds:
        senses = listed([each.replace("-", " and ") for each in attack.blinds])
        yield f"Takes {senses} from {whom}, a Segment for each BODY rolled on {dice}{against}."
    elif attack.entangles:
        yield _binding(attack, damage, whom)
    elif effect and effect.levels_are_str:
        yield ability_text(item)
        yield f"It can hit {whom} for {_harm(attack, damage)}{against}."
    elif damage.kind != "effect":
        yield f"Hits {whom} for {_harm(attack, damage)}{against}."
    else:
        yield ability_text(item, dice_told=True)
        yield f"Roll {dice} on {whom}{against}."
        if levels := attack.on_hit.mental_levels:
            yield f"Match their EGO for “{levels[0]}”, or beat it by 30 for “{levels[-1]}”."


def _attacking(item: Priced, attack: Attack, damage: Damage, reach: Reach) -> Iterator[str]:
    yield from _hit(item, attack, damage, reach.whom)
    if attack.area and attack.area.explosion:
        yield "It is weaker further from the middle."
    if attack.rolls_at_each:
        yield "Roll to hit each of them."
    if attack.uses_omcv or attack.against_dmcv:
        yield "It is aimed with {} against {}.".format(*attack.values)
    if attack.shots > 1:
        yield f"Fires up to {attack.shots} shots on one Attack Roll."
    if again := attack.on_hit.over_time:
        yield f"It strikes {count_text(again.increments, 'time')} in all, {span_text(again.every)} apart."


def _granting(power: Power) -> str:
    count = {0: "any number of people", 1: "one person"}.get(power.recipients, f"up to {power.recipients:,} people")
    return f"Works on {count}{', but not on you' if power.only_on == 'others' else ''}."


def _whom_adjusted(power: Power, reach: Reach) -> str:
    if power.only_on == "self":
        return "you"
    if power.only_on == "others" and not reach.area:
        return "someone else"
    return reach.whom


def doing(item: Priced, power: Power, attack: Attack | None, reach: Reach, only_against: str) -> Iterator[str]:
    changes = (*power.changes, *(change for each in power.conditional for change in each.changes))
    if attack and attack.damage:
        yield from _attacking(item, attack, attack.damage, reach)
    elif power.adjusters:
        whom = _whom_adjusted(power, reach)
        yield from _adjusting(item, power.adjusters[0], whom, dice_text(power.adjusters[0].dice))
    else:
        if power.regeneration:
            yield f"Heals {power.regeneration[0].body} BODY {interval_text(power.regeneration[0].every)}."
        elif changes and item.entry.kind != "talent":
            yield _gains(changes, only_against, item.catalogue)
            told = item.entry.plain is None or item.entry.levels_name  # the gains have said what its levels do
            yield item.entry.summary if told and not item.ability.adders else ability_text(item)
        else:
            yield ability_text(item)
        if reach.area:
            yield f"Covers everything {reach.place}."
        if power.only_on != "self":
            yield _granting(power)
    if only_against and not changes:
        yield f"Works only against “{only_against}”."
