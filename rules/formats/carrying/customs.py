"""A house entry as a custom ability or modifier, for rules that lack it, and back again."""

from dataclasses import replace
from fractions import Fraction

from rules.build import Ability, FormerEntry, Modifier
from rules.campaign.house_entries import HouseEntry, HouseModifier, HouseSkill
from rules.catalogue import Catalogue, option_of
from rules.core.fields import MAX_LEVELS, MAX_PROSE
from rules.costs.base import PRICINGS, Context
from rules.costs.terms import own_terms
from rules.costs.working import total
from rules.effects.rolls import roll_of
from rules.wording.house_rules import entry_text


def _with_words(notes: str, words: str) -> str:
    return "\n\n".join(filter(None, (notes, words)))[:MAX_PROSE]


def _without_words(notes: str, words: str) -> str:
    return "" if notes == words else notes.removesuffix(f"\n\n{words}")


def custom_key(house: HouseEntry) -> str:
    if isinstance(house, HouseModifier):
        return "custom"
    return "custom-skill" if isinstance(house, HouseSkill) else f"custom-{house.kind}"


def as_custom_ability(ability: Ability, house: HouseEntry, context: Context, *, applied_to: bool) -> Ability:
    """At the cost and the roll that it has in `context`."""
    entry = context.catalogue.abilities[ability.key]
    base = PRICINGS[entry.pricing](entry, replace(ability, adders=()), context)
    cost = total(base.terms)
    if not (cost or base.may_be_free or ability.adders):
        cost = Fraction(1)  # nothing bought costs less, but a custom entry may
    cost = max(Fraction(-MAX_LEVELS), min(cost, Fraction(MAX_LEVELS)))
    roll = roll_of(entry, ability, context.own_values)
    bought = f"Levels bought: {ability.levels}." if entry.takes_levels and ability.levels and not roll else ""
    words = " ".join(filter(None, (house.summary, entry_text(house, context.catalogue), bought)))
    former = FormerEntry(
        key=house.key,
        name=house.name,
        label=ability.label,
        levels=ability.levels,
        training=ability.training,
        base=ability.base,
        per_level=ability.per_level,
        cost=cost,
        words=words,
        applied_to=applied_to,
    )
    whole = cost.denominator == 1 and cost >= 0
    return replace(
        ability,
        key=custom_key(house),
        label=ability.label or house.name,
        notes=_with_words(ability.notes, words),
        levels=int(cost) if whole else 0,
        base=None if whole else cost,
        per_level=None,
        level_size=None,
        training="full",
        amounts={"roll": max(0, min(roll.target, MAX_LEVELS))} if roll else {},
        former=former,
    )


def as_custom_modifier(modifier: Modifier, house: HouseModifier) -> Modifier:
    entry = house.entry()
    option, value = option_of(entry, modifier), total(own_terms(entry, modifier))
    former = FormerEntry(
        key=house.key,
        name=house.name,
        label=modifier.label,
        option=modifier.option,
        option_name=option.name if option else "",
        base=modifier.base,
        cost=value if modifier.value is None else modifier.value,
        words=house.summary,
    )
    return replace(
        modifier,
        key="custom",
        label=modifier.label or house.name,
        option="",
        option_text=modifier.option_text or former.option_name,
        notes=_with_words(modifier.notes, house.summary),
        levels=0,
        base=value,
        per_level=None,
        former=former,
    )


def is_as_carried(choice: Ability | Modifier, catalogue: Catalogue) -> bool:
    """One whose name or cost the player has since changed is the player's own."""
    former = choice.former
    if former is None or choice.label != (former.label or former.name):
        return False
    if isinstance(choice, Modifier):
        return choice.key == "custom" and (choice.base if choice.value is None else choice.value) == former.cost
    return total(own_terms(catalogue.abilities[choice.key], choice)) == former.cost


def restored_ability(ability: Ability, former: FormerEntry, key: str) -> Ability:
    return replace(
        ability,
        key=key,
        label=former.label,
        notes=_without_words(ability.notes, former.words),
        levels=former.levels,
        training=former.training,
        base=former.base,
        per_level=former.per_level,
        amounts={},
        former=None,
    )


def restored_modifier(modifier: Modifier, former: FormerEntry, key: str, option: str) -> Modifier:
    return replace(
        modifier,
        key=key,
        option=option,
        label=former.label,
        option_text="" if modifier.option_text == former.option_name else modifier.option_text,
        notes=_without_words(modifier.notes, former.words),
        base=former.base,
        former=None,
    )
