"""From a Build to its Sheet: costs, then effects, then checks."""

from collections.abc import Iterable, Iterator

from rules.build import SECTION_NAMES, SECTIONS, Build, Profile, kind_name
from rules.build.switching import switched_on
from rules.campaign import CampaignRules
from rules.campaign.campaign_rules import extra_key
from rules.campaign.extra_characteristics import extra_characteristic
from rules.catalogue.effects.actions import ChargesEffect
from rules.catalogue.effects.figures import FrameworkEffect, MovementEffect
from rules.catalogue.fresh import with_every_characteristic
from rules.checks.breaches import campaign_findings, general_findings
from rules.checks.caps import hold_to_limits
from rules.checks.magic.faults import magic_faults
from rules.checks.remarks import marks, moved_limits, remarks
from rules.core.memo import remembered
from rules.core.numbers import plain, signed
from rules.core.quantity import Quantity, RollUnit
from rules.costs.budget import count_points
from rules.costs.declared import modifier_effects
from rules.costs.own_values import own_values
from rules.costs.pricing import Priced, price_build
from rules.costs.working import Step
from rules.effects.attacks.arsenal import arsenal_of
from rules.effects.attacks.rows import attack_rows, attackers_of
from rules.effects.bonuses import sum_of
from rules.effects.characteristics import Bonus, Values, values_of
from rules.effects.combat import combat_of
from rules.effects.combat.casting import Casting, unrolled_skill
from rules.effects.combat.figure import bonus_text
from rules.effects.equipment.gear import is_custom_power, keeping_of
from rules.effects.equipment.load import load_of
from rules.effects.placed import placed
from rules.effects.rolls import Roll, characteristic_roll, roll_of
from rules.effects.scope import Addend
from rules.effects.sources import on_the_sheet, owned
from rules.effects.standing_bonuses import StandingBonuses, standing_bonuses, with_bonuses
from rules.sheet.shapes import CharacteristicRow, Equipment, Part, RollStep, Row, Sheet, SlotKind, Trait
from rules.wording import modifier_text, title, write_up


def make_sheet(build: Build, rules: CampaignRules) -> Sheet:
    build = with_every_characteristic(switched_on(build), rules.ruleset)
    priced = price_build(build, rules)
    bought, sources = own_values(build, rules.ruleset), on_the_sheet(priced)
    values = values_of(bought, sources)
    points = count_points(priced, rules, build.experience)
    sharper = {"per": values.perception}
    rolled_on = (values.first | sharper, values.second | sharper)
    everything = list(placed(priced))
    bonuses = standing_bonuses(everything)
    casting = Casting(priced, rolled_on[0], bonuses)
    parts = []
    for section in SECTIONS:
        items = [item for item in priced if item.ability.section == section]
        rows = tuple(_rows(items, rolled_on, casting, bonuses))
        parts.append(Part(section=section, name=SECTION_NAMES[section], points=sum(i.paid for i in items), rows=rows))
    own = [item for item in priced if item.ability.section == "characteristics"]
    arsenal = arsenal_of(everything, rules)
    attackers = attackers_of(arsenal, values, values.while_using(owned(priced)))
    measures, breaches = hold_to_limits(build, everything, arsenal, rules)
    magic = list(magic_faults(everything, casting, rules))
    return Sheet(
        catalogue=rules.ruleset,
        profile=build.profile,
        traits=tuple(_traits(build.profile, rules)),
        load=load_of(build.abilities, values.second["str"]),
        points=points,
        characteristics=tuple(_characteristic_row(item, bought, values, rules) for item in own),
        parts=tuple(parts),
        combat=combat_of(priced, sources, values),
        attacks=attack_rows(arsenal, attackers),
        arsenal=arsenal,
        attackers=attackers,
        measures=measures,
        findings=(
            *general_findings(priced, points),
            *breaches,
            *campaign_findings(priced, rules),
            *(finding for finding, _ in magic),
        ),
        mends={finding.key: mends for finding, mends in magic},
        review=(*remarks(everything, rules), *moved_limits(build.profile, own, rules)),
    )


def _traits(profile: Profile, rules: CampaignRules) -> Iterator[Trait]:
    """A kind that is taken several times, as Characteristic Sets are, says little of who someone is."""
    wanted = {kind: step.picks for step in rules.quick_start_steps for kind in step.kinds}
    place = {kind: number for number, kind in enumerate(wanted)}
    picks = [pick for pick in profile.picks if pick.template and wanted.get(pick.kind, 1) == 1]
    for pick in sorted(picks, key=lambda pick: place.get(pick.kind, len(place))):
        yield Trait(kind_name(pick.kind), pick.name, pick.unofficial)
    if profile.patron.strip():
        yield Trait("Patron", profile.patron.strip())


def _rolls(first: Roll | None, second: Roll | None, kind: RollUnit) -> Quantity | None:
    return Quantity(first.target, second.target, kind) if first and second else None


def _roll_steps(first: Roll | None, second: Roll | None) -> list[Step]:
    if not first or not second:
        return []
    steps: list[Step] = [RollStep("Roll", first.working)]
    return steps if first.target == second.target else [*steps, RollStep("Roll with Powers", second.working)]


def _working(item: Priced) -> list[Step]:
    """The steps of the cost, after those of any modifier whose value took some arithmetic."""
    worked = [each for each in item.modifiers if each.working != plain(each.value)]
    system = [Step("Magic system", item.magic.name)] if item.magic else []
    return [*system, *(Step(modifier_text(each), each.working) for each in worked), *item.working]


def _rows(
    items: Iterable[Priced],
    rolled_on: tuple[dict[str, int], dict[str, int]],
    casting: Casting,
    bonuses: StandingBonuses,
    depth: int = 0,
) -> Iterator[Row]:
    for item in items:
        first, second = (roll_of(item.entry, item.ability, values) for values in rolled_on)
        yield _row(item, depth, first, second, casting.roll(item), bonuses.get(item.ability.id, []))
        if item.members:
            yield from _rows(item.members, rolled_on, casting, bonuses, depth + 1)


@remembered
def _row(
    item: Priced, depth: int, first: Roll | None, second: Roll | None, cast: Roll | None, bonuses: list[Addend]
) -> Row:
    ability, container = item.ability, item.container
    # A write-up has the roll as bought, so that it is pasted back at the same cost.
    bought = first.target if first else None
    if first and second:
        first, second = with_bonuses(first, bonuses), with_bonuses(second, bonuses)
    kind: RollUnit = "characteristic" if item.entry.roll in ("characteristic", "perception") else "skill"
    charges = next((each.modifier.levels for each, _ in modifier_effects(item, ChargesEffect)), 0)
    return Row(
        priced=item,
        id=ability.id,
        key=ability.key,
        title=title(item),
        name=ability.name,
        text="" if _only_a_name(item) else write_up(item, bought),
        notes=ability.notes,
        depth=depth,
        part=bool(container and container.holds != "members"),
        active=item.active,
        real=item.real,
        cost=item.cost,
        slot=_slot(item),
        end=item.end,
        charges=charges,
        roll=first.target if first else None,
        rolls=_rolls(first, second, kind) or _rolls(cast, cast, kind),
        spell=item.is_spell,
        no_roll="" if cast else _why_no_roll(item),
        carried=ability.carried,
        equipment=_equipment(item),
        origin=ability.origin.name if ability.origin else "",
        unofficial=bool(ability.origin and ability.origin.unofficial),
        caution=max(marks(item).values(), default=""),
        unpriced=ability.unpriced,
        working=(*_working(item), *_roll_steps(first, second), *_roll_steps(cast, cast)),
    )


def _why_no_roll(item: Priced) -> str:
    if (modifier := unrolled_skill(item)) is None:
        return ""
    if subjects := modifier.applies_to.subjects:
        return f"No roll without the Skill {subjects[0]}"
    return "No roll without its Skill" if modifier.applies_to else "No roll until its Skill is picked"


def _slot(item: Priced) -> SlotKind:
    framework = item.container.effect(FrameworkEffect) if item.container else None
    if framework is None:
        return ""
    if framework.shares == "pool":
        return "pool"
    return "fixed" if item.ability.fixed_slot else "variable"


def _only_a_name(item: Priced) -> bool:
    """A rope is not written up as a Custom Power."""
    ability = item.ability
    plain_gear = ability.section == "equipment" and is_custom_power(item.entry) and not item.base
    return plain_gear and bool(ability.name) and not (ability.label or ability.adders or item.modifiers)


def _equipment(item: Priced) -> Equipment | None:
    ability = item.ability
    if ability.section != "equipment":
        return None
    whole = not item.container or item.container.holds == "members"
    return Equipment(
        quantity=ability.quantity,
        weight_kg=ability.weight_kg,
        price=ability.price,
        keeping=keeping_of(ability, item.catalogue) if whole or not ability.carried else "carried",
        packed=ability.packed,
    )


def _characteristic_row(
    item: Priced, bought: dict[str, int], values: Values, rules: CampaignRules
) -> CharacteristicRow:
    entry, ability = item.entry, item.ability
    extra = extra_characteristic(ability, rules)
    start = extra.start if extra else bought.get(entry.key, ability.levels) - ability.levels
    own = start + ability.levels
    if entry.custom:
        to = extra_key(ability.label)
        figures = (start, own + sum_of(values.stacked(to, always=True)), own + sum_of(values.stacked(to)))
        return _characteristic(item, figures, values.stacked(to), bool(extra and extra.has_roll))
    figures = (start, values.first.get(entry.key, own), values.second.get(entry.key, own))
    return _characteristic(item, figures, values.stacked(entry.key), entry.has_roll)


@remembered
def _characteristic(
    item: Priced, figures: tuple[int, int, int], bonuses: list[Bonus], rolled: bool
) -> CharacteristicRow:
    entry, ability = item.entry, item.ability
    start, first, second = figures
    own = start + ability.levels
    name = item.label if entry.custom and item.label else entry.name
    rolls = [characteristic_roll(value, name) if rolled else None for value in (first, second)]
    added = map(bonus_text, bonuses)
    return CharacteristicRow(
        id=ability.id,
        key=entry.key,
        name=name,
        own=own,
        value=Quantity(first, second, "metres" if entry.effect(MovementEffect) else "points"),
        raised=(first, second) != (own, own),
        roll=rolls[0].target if rolls[0] else None,
        rolls=_rolls(rolls[0], rolls[1], "characteristic"),
        start=start,
        cost=item.paid,
        text=write_up(item) if ability.adders or ability.modifiers else "",
        working=(
            Step("Value", ", ".join([f"{start} to start", f"{signed(ability.levels)} bought", *added])),
            *_working(item),
            *_roll_steps(*rolls),
        ),
    )
