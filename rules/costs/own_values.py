"""Each Characteristic as bought, which some costs depend on."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from rules.build import Ability, Build, walk
from rules.campaign.campaign_rules import extra_key
from rules.campaign.extra_characteristics import KEY as EXTRA
from rules.catalogue import Catalogue, option_of
from rules.catalogue.effects.figures import AutomatonEffect
from rules.core.memo import remembered
from rules.core.rounding import round_benefit


@remembered
def defense_cost_multiplier(build: Build, catalogue: Catalogue) -> int:
    """An automaton that takes no STUN starts with less defense and pays more for it."""
    entries = catalogue.abilities
    options = (option_of(entries[each.key], each) for each in walk(build.abilities) if each.option)
    effects = (option.effect(AutomatonEffect) for option in options if option)
    return max((effect.defense_cost_multiplier for effect in effects if effect), default=1)


def start_bonuses_of(abilities: Iterable[Ability], catalogue: Catalogue) -> Counter[str]:
    """What some Characteristics add to the start of others, as a vehicle's Size does to its STR and BODY."""
    found: Counter[str] = Counter()
    if not catalogue.start_bonuses:
        return found
    for ability in abilities:
        if ability.section == "characteristics":
            for key, per_level in catalogue.start_bonuses.get(ability.key, {}).items():
                found[key] += per_level * ability.levels
    return found


@remembered
def _starts(catalogue: Catalogue, divisor: int) -> dict[str, int]:
    starts = {
        key: round_benefit(Fraction(entry.start, divisor)) if "defense" in entry.types else entry.start
        for key, entry in catalogue.characteristics.items()
    }
    return starts | {key: entry.start for key, entry in catalogue.extras.items()}


def own_values(build: Build, catalogue: Catalogue) -> dict[str, int]:
    """Each Characteristic as bought, before Powers."""
    catalogue = catalogue.of(build)
    values = dict(_starts(catalogue, defense_cost_multiplier(build, catalogue)))
    for ability in build.abilities:
        key = extra_key(ability.label) if ability.key == EXTRA else ability.key
        if ability.section == "characteristics" and key in values:
            values[key] += ability.levels
    for key, bonus in start_bonuses_of(build.abilities, catalogue).items():
        values[key] += bonus
    return values
