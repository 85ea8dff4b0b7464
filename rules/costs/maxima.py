"""What is bought above a Characteristic's maximum, or above the Skill maximum, costs double."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from rules.build import Ability
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import extra_characteristic
from rules.campaign.template_maxima import TemplateMaxima, moved_maximum
from rules.catalogue import Entry
from rules.core.rounding import increments, round_benefit
from rules.costs.terms import rate
from rules.costs.working import Term, flat


def characteristic_target(value: int) -> int:
    """The roll of a Characteristic of this value."""
    return 9 + round_benefit(Fraction(value, 5))


def every_maximum(rules: CampaignRules) -> dict[str, int]:
    """Those of the Extra Characteristics too."""
    return rules.maxima | {each.key: each.maximum for each in rules.extra_characteristics if each.maximum is not None}


def maxima_with(taken: Sequence[TemplateMaxima], rules: CampaignRules) -> dict[str, int]:
    """The campaign's Characteristic Maxima, for a character with these templates."""
    return {key: moved_maximum(maximum, key, taken) for key, maximum in every_maximum(rules).items()}


def above_the_maximum(
    entry: Entry, ability: Ability, rules: CampaignRules, taken: Sequence[TemplateMaxima]
) -> list[Term]:
    extra = extra_characteristic(ability, rules)
    key, start = (extra.key, extra.start) if extra else (entry.key, entry.start)
    maximum = maxima_with(taken, rules).get(key)
    if maximum is None or ability.section != "characteristics":
        return []
    over = min(ability.levels, start + ability.levels - maximum)
    if over <= 0:
        return []
    per_level, size = rate(entry, ability)
    templates = " and ".join(each.name for each in taken if each.changes.get(key))
    whose = f" ({maximum} for {templates}, a house rule)" if templates else ""
    return [flat(increments(over, size) * per_level, f"the {over} above the maximum{whose}, which cost double")]


def above_the_skill_maximum(
    entry: Entry, ability: Ability, rolls_on: str, per_level: Fraction, maximum: int | None, values: Mapping[str, int]
) -> list[Term]:
    """`values` are the Characteristics as bought. Only bought levels are ever doubled."""
    if maximum is None or ability.training != "full":
        return []
    start = characteristic_target(values[rolls_on]) if rolls_on in values else entry.general_roll
    over = min(ability.levels, start + ability.levels - maximum)
    if over <= 0:
        return []
    return [flat(over * per_level, f"the +{over} above the Skill maximum of {maximum}-, which costs double")]
