"""A campaign's house entries, changed costs and maxima in words."""

from collections.abc import Iterator
from fractions import Fraction

from rules.campaign import CampaignRules, ExtraCharacteristic
from rules.campaign.extra_characteristics import characteristic_names
from rules.campaign.house_entries import HouseEntry, HouseModifier, HouseSkill, HouseTalent
from rules.campaign.talent_effects import TalentEffect
from rules.campaign.template_maxima import TemplateMaxima, moved_maximum
from rules.catalogue import Catalogue, Entry
from rules.core.numbers import plain, signed
from rules.core.text import capitalized, plural
from rules.costs.changeable import CostFigure, changed_figures, standard_entry
from rules.costs.maxima import every_maximum
from rules.wording.templates import in_print

SKILL_GROUP_NAMES = {
    "knowledge": "a Knowledge Skill",
    "professional": "a Professional Skill",
    "science": "a Science Skill",
    "area": "an Area Knowledge",
}
ATTACK_NAMES = {
    "hth": "hand-to-hand attacks",
    "ranged": "ranged attacks",
    "weapons": "weapons",
    "unarmed": "unarmed attacks",
    "spells": "spells",
    "mental": "mental attacks",
}
DEFENSE_NAMES = {
    "pd-ed": "PD and ED",
    "resistant": "Resistant PD and ED",
    "resistant-pd": "Resistant PD",
    "resistant-ed": "Resistant ED",
    "mental": "Mental Defense",
    "power": "Power Defense",
}
# By what the catalogue calls the levels: one of them, and several.
_UNITS = {
    "Dice": ("d6", "d6"),
    "Metres": ("metre", "m"),
    "Points": ("point", " points"),
    "Bonus to the roll": ("+1", " to the roll"),
    "Doublings": ("doubling", " doublings"),
}


def _points(cost: Fraction) -> str:
    return f"{plain(cost)} {plural('point', cost)}"


def _characteristic_name(key: str, catalogue: Catalogue) -> str:
    """Empty for one that the GM has dropped."""
    entry = catalogue.characteristics.get(key) or catalogue.extras.get(key)
    return entry.name if entry else ""


def _skill_text(skill: HouseSkill, catalogue: Catalogue) -> str:
    rolls_on = _characteristic_name(skill.characteristic, catalogue)
    roll = f"on {rolls_on}" if rolls_on else f"at {skill.roll}-"
    group = f" It counts as {SKILL_GROUP_NAMES[skill.group]}." if skill.group else ""
    return f"A Skill {roll}: {_points(skill.base)}, and {plain(skill.per_level)} for each +1.{group}"


def _modifier_text(modifier: HouseModifier) -> str:
    values = ", ".join(f"{each.name} ({signed(each.value)})" for each in modifier.offered) or signed(modifier.value)
    if modifier.kind == "limitation":
        return f"A Limitation: {values}."
    return f"An Advantage: {values}. It {'counts' if modifier.raises_dc else 'does not count'} toward Damage Classes."


def _effect_text(effect: TalentEffect, catalogue: Catalogue) -> str:
    attacks = ATTACK_NAMES.get(effect.attacks or "", effect.attacks) or "the attacks that you pick"
    skills = ", ".join(catalogue.abilities[key].name for key in effect.skills if key in catalogue.abilities)
    texts = {
        "dc": f"DC with {attacks}",
        "ocv": f"OCV with {attacks}",
        "levels": f"Combat Skill {plural('Level', effect.amount)} with {attacks}",
        "skills": f"to {skills or 'the Skills that you pick'}",
        "perception": "to Perception",
        "initiative": "DEX to act first",
        "characteristic": _characteristic_name(effect.characteristic, catalogue) or "to a Characteristic that is gone",
        "defense": DEFENSE_NAMES[effect.defense],
    }
    return f"+{effect.amount} {texts[effect.kind]}"


def _talent_text(talent: HouseTalent, catalogue: Catalogue) -> str:
    one_level = talent.most_levels == 1 or not (talent.per_level or talent.effect)
    if one_level:
        cost = _points(talent.base + talent.per_level)
    else:
        cost = f"{_points(talent.per_level)} a level" + (f", plus {plain(talent.base)}" if talent.base else "")
        cost += f", up to {talent.most_levels} levels" if talent.most_levels else ""
    gives = f" {'It' if one_level else 'Each'} gives {_effect_text(talent.effect, catalogue)}." if talent.effect else ""
    return f"A {talent.kind.title()}: {cost}.{gives}"


def entry_text(entry: HouseEntry, catalogue: Catalogue) -> str:
    """What it is, costs and does. Its summary is the GM's, and is not part of this."""
    if isinstance(entry, HouseSkill):
        return _skill_text(entry, catalogue)
    if isinstance(entry, HouseModifier):
        return _modifier_text(entry)
    return _talent_text(entry, catalogue)


def extra_text(extra: ExtraCharacteristic) -> str:
    cost = f"{plain(extra.cost * extra.step)} {'a point' if extra.step == 1 else f'for each {extra.step} points'}"
    maximum = "" if extra.maximum is None else f", maximum {extra.maximum}"
    return f"{extra.name} (from {extra.start}, {cost}{maximum})"


def figure_name(figure: CostFigure) -> str:
    """`Cost for each d6`, or `Resurrection: cost`."""
    name = "value" if figure.is_value else "cost"
    if figure.name == "start":
        name = "starting value"
    elif figure.name == "per_level":
        one, several = _UNITS.get(figure.unit, ("level", " levels"))
        name += f" for each {one}" if figure.step == 1 else f" for each {figure.step}{several}"
    return f"{in_print(', '.join(figure.of))}: {name}" if figure.of else capitalized(name)


def figure_text(figure: CostFigure, number: Fraction) -> str:
    return signed(number) if figure.is_value else plain(number)


def changed_costs_text(rules: CampaignRules) -> Iterator[tuple[Entry, str]]:
    """Each standard entry that has a changed figure, and the changes."""
    for key, is_modifier in dict.fromkeys((each.key, each.is_modifier) for each in rules.changed_costs):
        if entry := standard_entry(key, is_modifier=is_modifier):
            changes = [
                f"{figure_name(figure)} is {figure_text(figure, number)}, not {figure_text(figure, figure.standard)}."
                for figure, number in changed_figures(entry, rules.changed_costs).items()
            ]
            yield entry, " ".join(changes)


def template_maxima_text(template: TemplateMaxima, rules: CampaignRules) -> str:
    changes, maxima = [], every_maximum(rules)
    for key, name in characteristic_names(rules).items():
        if change := template.changes.get(key):
            maximum = f" (to {moved_maximum(maxima[key], key, [template])})" if key in maxima else ""
            changes.append(f"{name} {change:+}{maximum}")
    return f"{'Maxima and caps' if template.moves_caps else 'Maxima'} move: {', '.join(changes)}."
