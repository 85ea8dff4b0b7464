"""From Base Cost to what the character pays, for one ability and all that it holds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from rules.build import Ability, Build, Modifier, bought, walk
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import shown_label
from rules.campaign.kind_rules import rules_for
from rules.campaign.magic import MagicSystem
from rules.campaign.template_maxima import TemplateMaxima, taken_by
from rules.catalogue import Catalogue, Entry
from rules.catalogue.model import by_kind
from rules.core.frozen import dataclass
from rules.core.memo import remembered
from rules.core.numbers import plain
from rules.core.rounding import doublings, round_cost
from rules.costs.base import PRICINGS, Base, Context, skill_characteristic
from rules.costs.chosen_effects import chosen_effects
from rules.costs.endurance import end_cost, naturally_uses_end, removes_end
from rules.costs.house_working import house_rule_steps
from rules.costs.modifiers import ModifierSetting, Valued, advantages_of, limitations_of, setting_of, value_of
from rules.costs.own_values import defense_cost_multiplier, own_values
from rules.costs.spells import is_marked_as_spell, magic_system_of, spell_divisor
from rules.costs.terms import rate
from rules.costs.working import Step, flat, rounded, summed, total

_FIXED_SLOT_DIVISOR = 10
_VARIABLE_SLOT_DIVISOR = 5
_NO_SWITCHES = CampaignRules()


@dataclass(frozen=True)
class Priced:
    ability: Ability
    entry: Entry
    catalogue: Catalogue  # the one that priced it
    label: str  # the ability's label as it is shown
    base: Fraction
    active: int
    real: int
    cost: int  # what the character pays for it; a container's members are not included, its parts are
    end: int
    modifiers: tuple[Valued, ...]  # its own, then those it inherits
    working: tuple[Step, ...]
    members: "tuple[Priced, ...]" = ()
    container: Entry | None = None
    magic: MagicSystem | None = None  # the system that it is a spell of
    multiplied: bool = False  # the ability's cost multiplier is in `cost`

    @cached_property
    def is_spell(self) -> bool:
        return self.magic is not None or is_marked_as_spell(self.ability, self.modifiers, self.catalogue)

    @property
    def is_part(self) -> bool:
        """Whether it is priced and written out within what holds it."""
        return self.container is not None and self.container.holds != "members"

    @property
    def paid(self) -> int:
        """Its cost with its members'."""
        return self.cost + (sum(member.paid for member in self.members) if self.entry.holds == "members" else 0)

    @property
    def active_without_parts(self) -> int:
        return self.active - (0 if self.entry.holds == "members" else sum(part.active for part in self.members))

    @cached_property
    def has(self) -> dict[str, Valued]:
        """Its modifiers by their entry's key."""
        return {each.entry.key: each for each in self.modifiers}

    @cached_property
    def own_effects(self) -> dict[type, Any]:
        return by_kind(chosen_effects(self.entry, self.ability))

    @cached_property
    def modifier_effects(self) -> dict[type, list[tuple[Valued, Any]]]:
        found: dict[type, list[tuple[Valued, Any]]] = {}
        for valued in self.modifiers:
            for effect in chosen_effects(valued.entry, valued.modifier):
                found.setdefault(type(effect), []).append((valued, effect))
        return found


def every(priced: Iterable[Priced]) -> Iterator[Priced]:
    """Every priced ability, each container before what it holds."""
    for item in priced:
        yield item
        if item.members:
            yield from every(item.members)


def price_build(build: Build, rules: CampaignRules) -> tuple[Priced, ...]:
    rules = rules_for(build, rules)
    return _price_build(build, rules, rules.ruleset)


def _price_build(build: Build, rules: CampaignRules, catalogue: Catalogue) -> tuple[Priced, ...]:
    entries = catalogue.abilities
    trained = (ability for ability in walk(build.abilities) if ability.training not in ("everyman", "levels-only"))
    free = Counter(filter(None, (entries[ability.key].free_familiarity for ability in trained)))
    own, multiplier = own_values(build, catalogue), defense_cost_multiplier(build, catalogue)
    templates = taken_by(build.profile, rules.template_maxima)
    found = []
    # Each is told only what it can depend on, so that its price is remembered through any other change.
    for ability in build.abilities:
        covered, takes_free = _dependencies(ability, catalogue, rules.skill_maximum is not None)
        owned = {key: own[key] for key in covered if key in own} if covered else None
        priced, left = _price_outermost(
            ability, rules, catalogue, multiplier, owned, free if takes_free else None, templates
        )
        free = left if takes_free else free
        found.append(priced)
    return tuple(found)


@remembered
def _dependencies(ability: Ability, catalogue: Catalogue, skill_maxima: bool) -> tuple[set[str], bool]:
    """The Characteristics that its cost depends on, and whether it can take a Familiarity that a Skill gives."""
    covered, takes_free = set(), False
    for each in walk([ability]):
        entry = catalogue.abilities[each.key]
        if each.covers_base:
            covered.add(each.key)
        if skill_maxima:
            covered.add(skill_characteristic(entry, each))
        if entry.takes_free_familiarity:
            takes_free = True
    covered &= {*catalogue.characteristics, *catalogue.extras}
    return covered, takes_free


@remembered
def _price_outermost(
    ability: Ability,
    rules: CampaignRules,
    catalogue: Catalogue,
    defense_multiplier: int,
    owned: dict[str, int] | None,
    free: Counter[str] | None,
    templates: tuple[TemplateMaxima, ...],
) -> tuple[Priced, Counter[str]]:
    """With the free Familiarities that it leaves."""
    context = Context(rules, catalogue, owned or {}, defense_multiplier, Counter(free), templates)
    return _price(ability, context, None, ()), context.free_familiarities


def price_alone(ability: Ability, rules: CampaignRules) -> Priced:
    """Price one ability for a character who has nothing else."""
    return price_build(Build(abilities=(ability,)), rules)[0]


def list_price(ability: Ability, catalogue: Catalogue) -> Priced:
    """Price one ability by its entry alone, without a campaign's maxima, divisor or other switches."""
    return _price_build(Build(abilities=(ability,)), _NO_SWITCHES, catalogue)[0]


def _price(
    ability: Ability,
    context: Context,
    container: Entry | None,
    passed_down: tuple[Valued, ...],
    magic: MagicSystem | None = None,
) -> Priced:
    entry = context.catalogue.abilities[ability.key]
    modifiers = _modifiers(entry, ability, passed_down, context)
    applied = applied_to_base(entry, modifiers)
    house_steps = house_rule_steps(entry, ability, context)
    base = PRICINGS[entry.pricing](entry, ability, context)
    points, steps = _base_points(entry, base, applied, context)
    active, real = _active_and_real(entry, ability, base, points, applied, context, steps)
    end, end_steps = end_cost(entry, ability, points, applied, context)
    if entry.pricing == "naked-advantage" and any(map(removes_end, modifiers)):
        end, end_steps = 0, []

    shared = _passed_on(entry, modifiers) if entry.holds == "members" or entry.pricing == "heading" else passed_down
    magic = magic_system_of(ability, modifiers, magic, context.rules)
    members = tuple(_price(member, context, entry, shared, magic) for member in ability.members)
    cost = real
    if members and entry.holds != "members":
        steps.append(Step("Parts", summed([flat(each) for each in (real, *(part.real for part in members)) if each])))
        active += sum(part.active for part in members)
        real += sum(part.real for part in members)
        cost += sum(part.paid for part in members)
        end += sum(part.end for part in members)
    divisor = spell_divisor(ability, modifiers, container, magic, context.rules)
    cost = _payable(ability, cost, divisor, container, context, steps)
    if ability.granted or (container and container.pricing == "pool"):
        members = tuple(_free(member) for member in members)
    return Priced(
        ability=ability,
        entry=entry,
        catalogue=context.catalogue,
        label=shown_label(ability, context.rules),
        base=points,
        active=active,
        real=real,
        cost=cost,
        end=end,
        modifiers=modifiers,
        working=(*steps, *end_steps, *house_steps),
        members=members,
        container=container,
        magic=magic,
        multiplied=context.rules.multipliers_allowed and cost > 0 and ability.multiplier != 1,
    )


def applied_to_base(entry: Entry, modifiers: tuple[Valued, ...]) -> tuple[Valued, ...]:
    """A naked Advantage's open modifiers are the thing bought, so they are already in its Base Cost."""
    naked = entry.pricing == "naked-advantage"
    return tuple(each for each in modifiers if each.inherited or each.modifier.private) if naked else modifiers


def _free(priced: Priced) -> Priced:
    return replace(priced, cost=0, members=tuple(map(_free, priced.members)))


def _modifiers(entry: Entry, ability: Ability, passed_down: tuple[Valued, ...], context: Context) -> tuple[Valued, ...]:
    if not ability.modifiers and not passed_down:
        return ()
    own = [(context.catalogue.modifier_entry(entry, modifier.key), modifier) for modifier in ability.modifiers]
    had = {_identity(kind, modifier) for kind, modifier in own}
    inherited = [each for each in passed_down if _identity(each.entry, each.modifier) not in had]
    # A list or a compound Power leaves END to each member.
    uses_end = naturally_uses_end(entry, ability) or (bool(entry.holds) and entry.pricing == "heading")
    chosen = [*own, *((each.entry, each.modifier) for each in inherited)]
    setting = setting_of(chosen, context.catalogue, uses_end=uses_end, power=entry)
    if entry.has_reserve:
        setting = replace(setting, charges_save_no_end=True)
    return (
        *(value_of(kind, modifier, setting) for kind, modifier in own),
        *(_inherited(each, setting, context) for each in inherited),
    )


def _inherited(valued: Valued, setting: ModifierSetting, context: Context) -> Valued:
    owes_surcharge = valued.modifier.derives_surcharge and setting.non_standard_autofire
    if valued.settled and not owes_surcharge:
        return valued
    key = (id(valued.modifier), setting)
    if key not in context.inherited:
        context.inherited[key] = replace(value_of(valued.entry, valued.modifier, setting), inherited=True)
    return context.inherited[key]


def _identity(entry: Entry, modifier: Modifier) -> tuple[str, ...]:
    """Two modifiers of a repeatable kind, such as Limited Power, are the same only if they say the same."""
    if entry.repeatable:
        return (entry.key, modifier.option, modifier.label, modifier.option_text, modifier.subject, modifier.comment)
    return (entry.key,)


def _passed_on(entry: Entry, modifiers: tuple[Valued, ...]) -> tuple[Valued, ...]:
    shared = [each for each in modifiers if not each.modifier.private and "vpp" not in each.entry.types]
    if entry.pricing == "heading":
        return tuple(shared)
    # A framework's modifiers keep the value they have on it: its Charges are no Advantage on a slot either.
    return tuple(replace(each, inherited=True, settled=True) for each in shared)


def _base_points(
    entry: Entry, base: Base, applied: tuple[Valued, ...], context: Context
) -> tuple[Fraction, list[Step]]:
    if entry.pricing == "heading":
        return Fraction(0), []
    points = total(base.terms)
    text = summed(base.terms, points)
    factors = [(1 + each.value, each.entry.name) for each in applied if each.entry.multiplies]
    if "defense" in entry.types:
        factors.append((Fraction(context.defense_cost_multiplier), "a character who takes no STUN"))
    for factor, why in factors:
        if factor != 1:
            points *= factor
            text += f"; × {plain(factor)} for {why} = {plain(points)}"
    if entry.kind == "complication" and points < 0:
        points, text = Fraction(0), f"{text}, but at least 0"
    return points, [Step("Base", text)]


def _active_and_real(
    entry: Entry,
    ability: Ability,
    base: Base,
    points: Fraction,
    applied: tuple[Valued, ...],
    context: Context,
    steps: list[Step],
) -> tuple[int, int]:
    if entry.pricing == "heading":
        return 0, 0
    summing = [each for each in applied if not each.entry.multiplies]
    advantages, limitations = advantages_of(summing), limitations_of(summing)

    # An Advantage never enlarges a refund.
    exact = points * (1 + advantages) if advantages and points > 0 else points
    active = round_cost(exact)
    if advantages and points > 0:
        steps.append(Step("Active", f"{plain(points)} × (1 + {plain(advantages)}) = {rounded(exact, active)}"))
    elif exact != active:
        steps.append(Step("Active", rounded(exact, active)))
    if ability.covers_base and advantages:
        per_level, size = rate(entry, ability)
        owned = context.own_values.get(entry.key, 0)
        if ability.section == "characteristics":
            owned -= max(0, ability.levels)  # those points are in the Base Cost, and so already covered
        owned = max(0, owned)
        extra = round_cost(owned * per_level / size * advantages)
        steps.append(
            Step("Active", f"{active} + {extra} for the {owned} {entry.name} already owned = {active + extra}")
        )
        active += extra

    real = active
    if limitations and active:
        exact = Fraction(active) / (1 + limitations)
        real = round_cost(exact)
        steps.append(Step("Real", f"{active} ÷ (1 + {plain(limitations)}) = {rounded(exact, real)}"))
    refunded = any(adder.key == "custom" and (adder.base or 0) < 0 for adder in bought(ability.adders))
    if real < 1 and (points > 0 or active > 0 or not (base.may_be_free or refunded)):
        active, real = max(active, 1), 1
        steps.append(Step("Real", "nothing bought costs less than 1"))
    if base.unmodified:
        steps.append(Step("Pool", f"{real} + {base.unmodified} for the pool = {real + base.unmodified}"))
    return active + base.unmodified, real + base.unmodified


def _payable(
    ability: Ability,
    cost: int,
    divisor: int,
    container: Entry | None,
    context: Context,
    steps: list[Step],
) -> int:
    """What is paid of the Real Cost, after enhancer, slot, quantity and multiplier, in that order."""

    def pay(exact: Fraction | int, label: str, how: str, least: int = 1) -> None:
        nonlocal cost
        before, cost = cost, max(least, round_cost(exact))
        steps.append(Step(label, f"{before} {how} = {rounded(exact, cost)}"))

    if free := _why_free(ability, container):
        steps.append(Step("Cost", f"0, {free}"))
        return 0
    if container and cost > 0 and container.kind == "enhancer":
        native_tongue = ability.native and context.catalogue.abilities[ability.key].pricing == "language"
        pay(cost - 1, container.name, "- 1", least=0 if native_tongue else 1)
    if container and cost > 0 and container.has_reserve:
        share = _FIXED_SLOT_DIVISOR if ability.fixed_slot else _VARIABLE_SLOT_DIVISOR
        pay(Fraction(cost, share), "Fixed slot" if ability.fixed_slot else "Variable slot", f"÷ {share}")
    if ability.quantity > 1:
        more = 5 * doublings(ability.quantity)
        pay(cost + more, "Quantity", f"+ {more} for having {ability.quantity}", least=cost + more)
    # The spell divisor is a multiplier too, so the two make one step and round once.
    times = ability.multiplier if context.rules.multipliers_allowed else 1
    how = []
    if times != 1:
        how.append(f"× {plain(times)}")
    if divisor != 1:
        how.append(f"÷ {divisor}")
    if cost > 0 and how:
        pay(Fraction(cost * times, divisor), "Multiplier" if divisor == 1 else "Spell", " ".join(how))
    return cost


def _why_free(ability: Ability, container: Entry | None) -> str:
    if ability.section == "equipment":
        return "as equipment is bought with money"
    if ability.granted:
        return "as the GM granted it"
    return "as the pool pays for it" if container and container.pricing == "pool" else ""
