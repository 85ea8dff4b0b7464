"""From a Build to its Sheet: costs, then effects, then checks."""

from collections.abc import Iterable, Iterator
from functools import cache

from rules.build import SECTION_NAMES, SECTIONS, Build, Profile, Section, kind_name
from rules.build.switching import switched_on
from rules.campaign import CampaignRules
from rules.campaign.kind_rules import rules_for
from rules.catalogue.effects.actions import ChargesEffect
from rules.catalogue.effects.figures import FrameworkEffect
from rules.catalogue.fresh import with_every_characteristic
from rules.checks.breaches import campaign_findings, general_findings
from rules.checks.caps import Totals, cap_findings, measures_of
from rules.checks.companions import Owner
from rules.checks.magic.faults import magic_faults
from rules.checks.remarks import gravest_mark, moved_limits, remarks
from rules.core.memo import remembered
from rules.core.quantity import RollUnit
from rules.costs.budget import count_points
from rules.costs.declared import modifier_effects
from rules.costs.own_values import own_values
from rules.costs.pricing import Priced, price_build
from rules.effects.attacks.arsenal import arsenal_of
from rules.effects.attacks.rows import attack_rows, attackers_of
from rules.effects.combat.casting import CastingRolls, unrolled_skill
from rules.effects.equipment.gear import is_custom_power, keeping_of
from rules.effects.equipment.load import load_of
from rules.effects.own_figures import own_figures
from rules.effects.placed import placed
from rules.effects.rolls import Roll, roll_of
from rules.effects.scope import Addend
from rules.effects.sources import owned
from rules.effects.standing_bonuses import StandingBonuses, standing_bonuses, with_bonuses
from rules.sheet.characteristics import characteristic_rows
from rules.sheet.companions import with_companions
from rules.sheet.shapes import Equipment, Part, Row, Sheet, SlotKind, Trait
from rules.sheet.steps import cost_steps, roll_steps, rolls_of
from rules.wording import title, write_up


def make_sheet(build: Build, rules: CampaignRules) -> Sheet:
    # A companion is of its own kind, so its rules follow from the campaign's.
    campaigns, rules = rules, rules_for(build, rules)
    build = with_every_characteristic(switched_on(build), rules.ruleset)
    priced = price_build(build, rules)
    bought = own_values(build, rules.ruleset)
    figures = own_figures(priced, bought)
    values = figures.values
    points = count_points(priced, rules, build.experience)
    sharper = {"per": values.perception}
    rolled_on = (values.had(values.always) | sharper, values.had(values.most) | sharper)
    everything = list(placed(priced))
    bonuses = standing_bonuses(everything)
    casting = CastingRolls(priced, rolled_on[0], bonuses)
    by_section: dict[Section, list[Priced]] = {section: [] for section in SECTIONS}
    for item in priced:
        by_section[item.ability.section].append(item)

    def part(section: Section, items: list[Priced]) -> Part:
        return Part(
            section=section,
            name=SECTION_NAMES[section],
            points=sum(item.paid for item in items),
            rows=lambda: tuple(_rows(items, rolled_on, casting, bonuses)),
        )

    own = by_section["characteristics"]
    arsenal = arsenal_of(everything, rules)
    attackers = cache(lambda: attackers_of(arsenal, values, values.while_using(owned(priced))))
    totals = Totals(build, everything, arsenal, rules)
    magic = list(magic_faults(everything, casting, rules))
    strength = values.had(values.most).get("str")
    sheet = Sheet(
        catalogue=rules.ruleset,
        priced=priced,
        profile=build.profile,
        traits=tuple(_traits(build.profile, rules)),
        load=lambda: load_of(build.abilities, strength, encumbers=rules.ruleset.kind.creature),
        points=points,
        characteristics=lambda: characteristic_rows(own, bought, values, figures.combat, rules),
        parts=tuple(part(section, items) for section, items in by_section.items()),
        combat=lambda: figures.combat,
        at_rest=lambda: figures.at_rest,
        attacks=lambda: attack_rows(arsenal, attackers()),
        arsenal=arsenal,
        attackers=attackers,
        measures=lambda: measures_of(totals),
        findings=(
            *general_findings(priced, points),
            *cap_findings(totals),
            *campaign_findings(priced, rules),
            *(finding for finding, _ in magic),
        ),
        mends={finding.key: mends for finding, mends in magic},
        review=lambda: (*remarks(everything, rules), *moved_limits(build.profile, own, rules)),
    )
    return with_companions(sheet, Owner(build, campaigns, priced), make_sheet)


def _traits(profile: Profile, rules: CampaignRules) -> Iterator[Trait]:
    """A kind that is taken several times, as Characteristic Sets are, says little of who someone is."""
    wanted = {kind: step.picks for step in rules.quick_start_steps for kind in step.kinds}
    place = {kind: number for number, kind in enumerate(wanted)}
    picks = [pick for pick in profile.picks if pick.template and wanted.get(pick.kind, 1) == 1]
    for pick in sorted(picks, key=lambda pick: place.get(pick.kind, len(place))):
        yield Trait(kind_name(pick.kind), pick.name, pick.unofficial)
    if profile.patron.strip():
        yield Trait("Patron", profile.patron.strip())


def _rows(
    items: Iterable[Priced],
    rolled_on: tuple[dict[str, int], dict[str, int]],
    casting: CastingRolls,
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
    ability = item.ability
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
        text=lambda: "" if _only_a_name(item) else write_up(item, bought),
        notes=ability.notes,
        depth=depth,
        part=item.is_part,
        active=item.active,
        real=item.real,
        cost=item.cost,
        slot=_slot(item),
        end=item.end,
        charges=charges,
        roll=first.target if first else None,
        rolls=rolls_of(first, second, kind) or rolls_of(cast, cast, kind),
        spell=item.is_spell,
        no_roll="" if cast else _why_no_roll(item),
        carried=ability.carried,
        equipment=_equipment(item),
        origin=ability.origin.name if ability.origin else "",
        unofficial=_is_unofficial(item),
        caution=lambda: gravest_mark(item),
        unpriced=ability.unpriced,
        working=lambda: (*cost_steps(item), *roll_steps(first, second), *roll_steps(cast, cast)),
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
    return Equipment(
        quantity=ability.quantity,
        weight_kg=ability.weight_kg,
        price=ability.price,
        keeping=keeping_of(ability, item.catalogue) if not item.is_part or not ability.carried else "carried",
        packed=ability.packed,
    )


def _is_unofficial(item: Priced) -> bool:
    """The starter library's Stealth is the game's own, though it came by way of that library."""
    origin = item.ability.origin
    return bool(origin and origin.unofficial and origin.name.casefold() != item.entry.name.casefold())
