"""Base Cost. Each function here is a `pricing` that catalogue entries name."""

from collections import Counter
from collections.abc import Callable
from dataclasses import field, replace
from fractions import Fraction

from rules.build import Ability, Adder, bought
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import extra_characteristic
from rules.campaign.template_maxima import TemplateMaxima
from rules.catalogue import Catalogue, Entry, adder_entry, adders_of
from rules.catalogue.effects.lasting import EntangleTermsEffect
from rules.catalogue.tables import tables
from rules.core.frozen import dataclass
from rules.core.numbers import plain, signed
from rules.core.rounding import doublings, increments, round_cost
from rules.costs.maxima import above_the_maximum, above_the_skill_maximum
from rules.costs.modifiers import ModifierSetting, Valued, advantages_of, setting_of, value_of
from rules.costs.terms import adder_name, adder_terms, filed, flat_figure, levels_term, own_terms, standard_terms
from rules.costs.working import Term, flat, total

BEINGS = ("beings", "follower")  # the pricings of what is built on points of its own
POINTS_PER_COST = 5  # of those
_PER_DOUBLING = 5
_TRAINING_COSTS = {"everyman": 0, "familiarity": 1, "proficiency": 2}
_NATIVE_FLUENCY = 4


@dataclass(frozen=True)
class Context:
    """What one ability's cost can depend on in the rest of the character."""

    rules: CampaignRules
    catalogue: Catalogue
    own_values: dict[str, int] = field(default_factory=dict)  # Characteristics, before Powers
    defense_cost_multiplier: int = 1
    free_familiarities: Counter[str] = field(default_factory=Counter)  # spent as Transport Familiarities are priced
    templates: tuple[TemplateMaxima, ...] = ()  # those of the character's that move its maxima
    # A list's modifier is valued once for all the members that give it the same setting.
    inherited: dict[tuple[int, ModifierSetting], Valued] = field(default_factory=dict)


@dataclass(frozen=True)
class Base:
    terms: list[Term]
    may_be_free: bool = False  # exempt from the least cost of 1
    unmodified: int = 0  # points that no modifier touches


def skill_characteristic(entry: Entry, ability: Ability) -> str:
    """A house Skill rolls on what the GM now says, whatever it rolled on when it was taken."""
    listed = next(iter(entry.rolls), "general")
    return listed if entry.house else ability.characteristic or listed


def _standard(entry: Entry, ability: Ability, context: Context) -> Base:
    terms = standard_terms(entry, ability) + _amount_terms(entry, ability)
    if entry.at_least is not None and total(terms) < entry.at_least:
        terms = [flat(entry.at_least, "the least it can cost")]
    return Base(terms, may_be_free=entry.may_be_free or entry.custom or entry.kind == "complication")


def _amount_terms(entry: Entry, ability: Ability) -> list[Term]:
    paid = ((amount, ability.amounts.get(amount.key, 0) * amount.per_level) for amount in entry.amounts)
    return [flat(cost, amount.name) for amount, cost in paid if cost]


def _adders(entry: Entry, ability: Ability) -> list[Term]:
    return adder_terms(adders_of(entry, ability), ability.adders)


def _heading(entry: Entry, ability: Ability, context: Context) -> Base:
    return Base([], may_be_free=True)


def _characteristic(entry: Entry, ability: Ability, context: Context) -> Base:
    if extra := extra_characteristic(ability, context.rules):
        ability = replace(ability, per_level=extra.cost * extra.step, level_size=extra.step)
    terms = standard_terms(entry, ability) + above_the_maximum(entry, ability, context.rules, context.templates)
    return Base(terms, may_be_free=ability.levels <= 0)


def _skill_figures(entry: Entry, ability: Ability, context: Context) -> tuple[Fraction, list[Term]]:
    """The flat cost of a rolled Skill, and the cost of its levels."""
    rolls_on = skill_characteristic(entry, ability)
    listed = entry.rolls.get(rolls_on) or next(iter(entry.rolls.values()))
    per_level = listed.per_level if ability.per_level is None else ability.per_level
    doubled = above_the_skill_maximum(
        entry, ability, rolls_on, per_level, context.rules.skill_maximum, context.own_values
    )
    return listed.base if ability.base is None else ability.base, [levels_term(ability.levels, per_level), *doubled]


def _skill(entry: Entry, ability: Ability, context: Context) -> Base:
    base, levels = _skill_figures(entry, ability, context)
    if ability.training in _TRAINING_COSTS:
        terms = [flat(_TRAINING_COSTS[ability.training], ability.training.title())]
    else:
        terms = levels if ability.training == "levels-only" else [flat(base), *levels]
    return Base(terms + _adders(entry, ability), may_be_free=ability.training == "everyman")


def _categories(entry: Entry, ability: Ability, context: Context) -> Base:
    if ability.training == "everyman":
        return Base([flat(0, "Everyman")], may_be_free=True)
    base, levels = _skill_figures(entry, ability, context)
    if ability.training == "levels-only":
        return Base(levels)
    categories = adder_terms(entry.adders, filed(entry.adders, ability.adders))
    if ability.training == "familiarity":
        return Base([flat(max(1, sum(term.amount > 0 for term in categories)), "Familiarity, at 1 a category")])
    if entry.pricing == "first-category-dearer":
        categories = _cheaper_after_the_first(entry, ability)
    if ability.training == "proficiency":
        return Base(categories or [flat(2, "Proficiency")])
    return Base([*(categories or [flat(3, "no chosen category")]), flat(base) if base else Term(0, ""), *levels])


def _cheaper_after_the_first(entry: Entry, ability: Ability) -> list[Term]:
    terms: list[Term] = []
    for adder in bought(ability.adders):
        kind = adder_entry(entry.adders, adder.key)
        cost = total(own_terms(kind, adder))
        if cost:
            further = cost > 1 and any(term.amount > 0 for term in terms)
            terms.append(flat(cost - 1 if further else cost, adder_name(kind, adder)))
    return terms


def _familiarity(entry: Entry, ability: Ability, context: Context) -> Base:
    if ability.training == "everyman":
        return Base([flat(0, "Everyman")], may_be_free=True)
    free_terms: list[Term] = []

    def if_free(adder: Adder) -> Adder:
        if adder.folder:
            return replace(adder, adders=tuple(map(if_free, adder.adders)))
        kind = adder_entry(entry.adders, adder.key)
        skill = next((each for each in kind.types if context.free_familiarities[each] > 0), None)
        if skill is None or kind.adders or flat_figure(kind.standard or kind, adder) != 1:
            return adder
        context.free_familiarities[skill] -= 1
        free_terms.append(flat(0, f"{adder_name(kind, adder)}, free with {skill.title()}"))
        return replace(adder, base=Fraction(0))

    terms = adder_terms(entry.adders, map(if_free, filed(entry.adders, ability.adders)))
    return Base(
        own_terms(entry, ability) + terms + free_terms, may_be_free=bool(ability.adders) or entry.kind != "skill"
    )


def _language(entry: Entry, ability: Ability, context: Context) -> Base:
    fluency = flat_figure(entry, ability)
    rules = context.rules
    # A native speaker has the same fluency free, whatever the campaign charges for it.
    free = max(option.base for option in entry.options if (option.standard or option).base <= _NATIVE_FLUENCY)
    terms = [flat(max(Fraction(0), fluency - free), "a native tongue") if ability.native else flat(fluency)]
    literacy_free = rules.literacy_free or (ability.native and rules.native_literacy_free)
    paid = [adder for adder in ability.adders if not (literacy_free and adder.key == "literate")]
    return Base(terms + adder_terms(entry.adders, paid), may_be_free=ability.native)


def _reputation(entry: Entry, ability: Ability, context: Context) -> Base:
    reach = [adder for adder in ability.adders if adder.key != "custom"]
    each = max(Fraction(1), total(adder_terms(entry.adders, reach)))
    others = adder_terms(entry.adders, [adder for adder in ability.adders if adder.key == "custom"])
    return Base([levels_term(ability.levels, each), *others])


def _beings(entry: Entry, ability: Ability, context: Context) -> Base:
    points, number = ability.amounts.get("points", 0), ability.amounts.get("number", 1)
    each = next((amount.per_level for amount in entry.amounts if amount.key == "points"), 0) or 1
    if entry.pricing == "follower":
        steps = round_cost(Fraction(points, POINTS_PER_COST))
    else:
        steps = increments(points, POINTS_PER_COST)
    built = flat(steps * each, f"{points} points ({plain(each)} per {POINTS_PER_COST})")
    more = flat(_PER_DOUBLING * doublings(number), f"having {number}") if number > 1 else Term(0, "")
    return Base([built, more, *standard_terms(entry, ability)])


def _protection(entry: Entry, ability: Ability, context: Context) -> Base:
    return _standard(entry, replace(ability, levels=protection_levels(entry, ability)), context)


def protection_levels(entry: Entry, ability: Ability) -> int:
    """The points of defense, which are priced together."""
    amounts = (entry.standard or entry).amounts
    return sum(ability.amounts.get(amount.key, 0) for amount in amounts if not amount.per_level)


def entangle_defenses(entry: Entry, ability: Ability) -> list[Adder]:
    """The adders that give an Entangle more PD or ED, which are priced together."""
    found = []
    for adder in ability.adders:
        terms = adder_entry(entry.adders, adder.key).effect(EntangleTermsEffect)
        if terms and (terms.pd_per_level or terms.ed_per_level):
            found.append(adder)
    return found


def _entangle(entry: Entry, ability: Ability, context: Context) -> Base:
    defenses = entangle_defenses(entry, ability)
    if len(defenses) < 2:
        return _standard(entry, ability, context)
    together = replace(defenses[0], levels=sum(adder.levels for adder in defenses), label="Additional PD and ED")
    others = [adder for adder in ability.adders if adder not in defenses]
    return _standard(entry, replace(ability, adders=(together, *others)), context)


def provided(entry: Entry, ability: Ability) -> set[str]:
    """The Sense Modifiers that a sense has free, by nature or through its Sense Group."""
    group = ability.sense_group or entry.sense_group
    return {*entry.provides, *(key for row in tables().sense_groups if row.key == group for key in row.provides)}


def _sense(entry: Entry, ability: Ability, context: Context) -> Base:
    free = provided(entry, ability)
    paid = tuple(adder for adder in ability.adders if adder.key not in free)
    return _standard(entry, replace(ability, adders=paid), context)


def _naked_advantage(entry: Entry, ability: Ability, context: Context) -> Base:
    advantages = _bare_advantages(entry, ability, context.catalogue)
    covered = ability.levels
    active = round_cost(covered * (1 + advantages))
    text = f"{active} Active Points at {signed(advantages)} - {covered} without"
    return Base([Term(active - covered, text), *_adders(entry, ability)])


def _bare_advantages(entry: Entry, ability: Ability, catalogue: Catalogue) -> Fraction:
    bare = [(catalogue.modifier_entry(entry, each.key), each) for each in ability.modifiers if not each.private]
    setting = setting_of(bare, catalogue, uses_end=True, power=entry)
    return advantages_of(value_of(kind, modifier, setting) for kind, modifier in bare)


def _pool(entry: Entry, ability: Ability, context: Context) -> Base:
    return Base(_adders(entry, ability), may_be_free=True, unmodified=round_cost(total(own_terms(entry, ability))))


PRICINGS: dict[str, Callable[[Entry, Ability, Context], Base]] = {
    "standard": _standard,
    "beings": _beings,
    "categories": _categories,
    "characteristic": _characteristic,
    "enhancer": _standard,
    "entangle": _entangle,
    "familiarity": _familiarity,
    "first-category-dearer": _categories,
    "follower": _beings,
    "heading": _heading,
    "language": _language,
    "naked-advantage": _naked_advantage,
    "pool": _pool,
    "protection": _protection,
    "reputation": _reputation,
    "sense": _sense,
    "skill": _skill,
}


def base_cost(entry: Entry, ability: Ability, context: Context) -> Fraction:
    """For comparing two ways to price an ability, so it spends none of the free Familiarities."""
    context = replace(context, free_familiarities=Counter(context.free_familiarities))
    base = PRICINGS[entry.pricing](entry, ability, context)
    return total(base.terms) + base.unmodified
