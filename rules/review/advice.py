"""Quiet hints for whoever is building. Unlike a finding, none of them is a breach of any rule."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from rules.build import Ability, Build, Choice, walk
from rules.build.switching import switched_on
from rules.campaign import CampaignRules
from rules.campaign.kind_rules import rules_for
from rules.catalogue import Catalogue, Entry, adder_entry, adders_of
from rules.catalogue.effects.figures import EndReserveEffect
from rules.checks.caps.characteristics import characteristic_cap
from rules.core.memo import remembered
from rules.core.numbers import decimal
from rules.core.rounding import increments
from rules.core.text import listed
from rules.costs.base import entangle_defenses, protection_levels
from rules.costs.declared import own_effect
from rules.costs.pricing import every, price_alone
from rules.costs.terms import adder_name, rate
from rules.effects.rolls import characteristic_roll, roll_of
from rules.play.success import chance
from rules.sheet import Sheet
from rules.wording import title

_MOST_OF_A_KIND = 8
_MOST_NAMED = 4
_USUAL_SPD = 3


@dataclass(frozen=True)
class Advice:
    text: str
    ability: str  # the id of the ability or Characteristic that it concerns


def advice(build: Build, rules: CampaignRules, sheet: Sheet) -> list[Advice]:
    build, rules = switched_on(build), rules_for(build, rules)
    always = {
        row.key: int(row.value.always) for row in sheet.characteristics if row.key in sheet.catalogue.characteristics
    }
    found = [
        *_unfilled_characteristics(build, rules, sheet),
        *islice(_unfilled_abilities(build, rules.ruleset), _MOST_OF_A_KIND),
        *_one_short(build, rules, sheet, always),
        *(_too_little_end(sheet) if sheet.has("end") else islice(_costing_end(sheet), _MOST_OF_A_KIND)),
    ]
    # Every character starts slow and unarmoured, so these wait until the build has taken shape.
    if sheet.kind.person and not rules.npc and sheet.points.spent > 0 and 2 * sheet.points.spent >= rules.total_points:
        found += _gaps(build, rules, sheet)
    return found


def _filled(entry: Entry, choice: Choice) -> int:
    """The most levels that cost the same as those bought."""
    per_level, size = rate(entry, choice)
    return increments(choice.levels, size) * size if per_level > 0 else choice.levels


def _unfilled_characteristics(build: Build, rules: CampaignRules, sheet: Sheet) -> Iterator[Advice]:
    rows = {row.id: row for row in sheet.characteristics}
    for ability in build.abilities:
        entry, row = rules.ruleset.characteristics.get(ability.key), rows.get(ability.id)
        if not entry or not row or not (spare := _filled(entry, ability) - ability.levels):
            continue
        # Past a campaign's maximum the same step may cost more.
        if price_alone(replace(ability, levels=ability.levels + spare), rules).cost == price_alone(ability, rules).cost:
            unit = "m" if row.value.unit == "metres" else ""
            yield Advice(
                f"{row.name} {row.own}{unit} costs the same as {row.name} {row.own + spare}{unit}, because it is "
                f"bought {rate(entry, ability)[1]}{unit} at a time. You can add {spare}{unit} for free.",
                row.id,
            )


def _unfilled_abilities(build: Build, catalogue: Catalogue) -> Iterator[Advice]:
    for ability in walk(build.abilities):
        if ability.section not in ("characteristics", "complications", "equipment") and not ability.granted:
            yield from _unfilled(ability, catalogue)


@remembered
def _unfilled(ability: Ability, catalogue: Catalogue) -> list[Advice]:
    return list(_unfilled_steps(ability, catalogue))


def _unfilled_steps(ability: Ability, catalogue: Catalogue) -> Iterator[Advice]:
    entry = catalogue.abilities[ability.key]
    whole = replace(ability, levels=protection_levels(entry, ability)) if entry.pricing == "protection" else ability
    name = ability.name or ability.label or entry.name
    parts: list[tuple[Entry, Choice, str]] = [(entry, whole, name)]
    together = entangle_defenses(entry, ability)  # they fill a step between them
    for adder in ability.adders:
        if adder not in together:
            kind = adder_entry(adders_of(entry, ability), adder.key)
            parts.append((kind, adder, f"{name}, {adder_name(kind, adder)}"))
    for kind, choice, name in parts:
        if choice.levels > 0 and (filled := _filled(kind, choice)) > choice.levels:
            yield Advice(
                f"{name}: {choice.levels} costs the same as {filled}, because it is bought "
                f"{rate(kind, choice)[1]} at a time. You can add {filled - choice.levels} for free.",
                ability.id,
            )


def _percent(share: Fraction) -> str:
    return f"{decimal(100 * share, 1)}%"


def _first_few(names: list[str]) -> str:
    if len(names) > _MOST_NAMED + 1:
        names = [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"]
    return listed(names)


def _lifted(ability: Ability, values: dict[str, int], key: str, catalogue: Catalogue) -> bool:
    entry = catalogue.abilities[ability.key]
    now, then = (roll_of(entry, ability, each) for each in (values, values | {key: values[key] + 1}))
    return bool(now and then and then.target > now.target)


def _one_short(build: Build, rules: CampaignRules, sheet: Sheet, values: dict[str, int]) -> Iterator[Advice]:
    for row in sheet.characteristics:
        if row.roll is None or row.key not in values:
            continue
        better = characteristic_roll(values[row.key] + 1).target
        if chance(better) <= chance(row.roll):
            continue
        cap = characteristic_cap(row.key, build, rules)
        if cap is None or values[row.key] < cap:
            skills = (item for item in every(sheet.priced) if item.ability.section == "skills")
            lifted = [title(item) for item in skills if _lifted(item.ability, values, row.key, rules.ruleset)]
            if row.key == "int":
                lifted.insert(0, "Perception")
            written = "" if rules.roll_high else f" from {row.roll}- to {better}-"
            yield Advice(
                f"One more {row.name} ({row.own} to {row.own + 1}) improves its roll{written}: it would succeed "
                f"{_percent(chance(better))} of the time instead of {_percent(chance(row.roll))}."
                + (f" It also lifts {_first_few(lifted)}." if lifted else ""),
                row.id,
            )


def _has_reserve(sheet: Sheet) -> bool:
    return any(own_effect(item, EndReserveEffect) for item in every(sheet.priced))


def _too_little_end(sheet: Sheet) -> Iterator[Advice]:
    attacks = (each for each in sheet.attacks if each.damage and each.carried)
    best = max(attacks, key=lambda each: (each.dc, -each.end), default=None)
    phases, end = len(sheet.combat.phases_with_powers), sheet.combat.full["end"]
    if best and best.end and best.end * phases > end and not _has_reserve(sheet):
        yield Advice(
            f"{best.name}, your strongest attack, costs {best.end} END a use, or {best.end * phases} in a Turn of "
            f"attacking, and you have {end}. Once END runs out, effort costs STUN. More END is cheap.",
            best.id,
        )


def _costing_end(sheet: Sheet) -> Iterator[Advice]:
    """For a kind of sheet that has no END."""
    if not _has_reserve(sheet):
        for row in (each for each in sheet.rows() if each.end and not each.part):
            yield Advice(
                f"{row.title} costs {row.end} END a use, and {sheet.kind.a_noun} has no END. "
                "Give it Charges or Reduced Endurance, or buy an Endurance Reserve.",
                row.id,
            )


def _gaps(build: Build, rules: CampaignRules, sheet: Sheet) -> Iterator[Advice]:
    ids = {row.key: row.id for row in sheet.characteristics}
    protection = sheet.combat.protection
    if not protection.pd.resistant and not protection.ed.resistant:
        yield Advice(
            "You have no Resistant Defense, so blades, arrows and claws do their full BODY to you. "
            "Armour, Combat Luck or Resistant Protection would give you some.",
            ids["pd"],
        )
    spd = next(int(row.value.most) for row in sheet.characteristics if row.key == "spd")
    cap = characteristic_cap("spd", build, rules)
    if spd < _USUAL_SPD and (cap is None or spd < cap):
        times = {1: "act once", 2: "act twice"}.get(spd, "never act")
        yield Advice(f"At SPD {spd} you {times} in a Turn. Most adventurers have SPD 3 or more.", ids["spd"])
