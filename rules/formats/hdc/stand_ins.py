"""Abilities that HERO Designer has no form for, put in terms that cost the same there.

A last line in an ability's notes says what it was. Notes outlast a save in HERO Designer, so an import can undo it all.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.build import Ability, Adder, Build, Section, edits, walk
from rules.build.edits import each_changed
from rules.build.switching import switched_on
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import extra_characteristic, is_unbought
from rules.campaign.template_maxima import taken_by
from rules.catalogue import CUSTOM_KEYS, Catalogue
from rules.catalogue.validation import check_build
from rules.costs.maxima import maxima_with
from rules.costs.pricing import every, list_price, price_build
from rules.costs.spells import spell_divisor
from rules.costs.terms import own_terms
from rules.costs.working import total
from rules.formats.guessing import with_guesses
from rules.formats.hdc.house_costs import with_house_costs
from rules.formats.hdc.template_writing import WrittenTemplate
from rules.wording import title

_MARK = "Narosia: "
_FLAGS = {"granted": "granted by the GM", "spell": "a spell", "packed": "carried, not worn"}
_IN_DOUBT = "cost in doubt: "
_CHARACTERISTIC = re.compile(r"([+-]\d{1,6}) to a Characteristic(, as a Power)?")
_ADDED_DC = re.compile(r"adds (\d{1,6}) DC")
_MOST_MARKS = len(_FLAGS) + 2
_REFUND = "Granted by the GM"
_REFUNDED_AMONG: tuple[Section, ...] = ("skills", "perks", "talents")  # the rest are refunded among the Powers


def _divisors(build: Build, rules: CampaignRules) -> dict[str, int]:
    """By id, those above 1. What is switched off is not among the abilities of a file, so it has no multiplier."""
    if rules.spell_divisor == 1 and not rules.magic_systems:
        return {}
    return {
        each.ability.id: divisor
        for each in every(price_build(switched_on(build), rules))
        if (divisor := spell_divisor(each.ability, each.modifiers, each.container, each.magic, rules)) > 1
    }


def with_stand_ins(build: Build, rules: CampaignRules, template: WrittenTemplate) -> tuple[Build, CampaignRules]:
    """With the rules under which HERO Designer prices the result."""
    build = each_changed(replace(build, abilities=tuple(_refunded(build, rules))), _marked)
    divisors = _divisors(build, rules)
    divides = bool(divisors) or rules.spell_divisor > 1
    if divides:

        def multiplied(ability: Ability) -> Ability:
            multiplier = ability.multiplier if rules.multipliers_allowed else Fraction(1)
            return replace(ability, multiplier=multiplier / divisors.get(ability.id, 1))

        build = each_changed(build, multiplied)

    def is_defined(ability: Ability) -> bool:
        return ability.label.casefold() in template.extra_ids

    kept = tuple(each for each in build.abilities if is_defined(each) or each.hdc or not is_unbought(each))
    build = each_changed(
        replace(build, abilities=kept), lambda each: each if is_defined(each) else _as_custom_power(each, rules)
    )
    maxima = maxima_with(taken_by(build.profile, rules.template_maxima), rules)
    there = replace(
        rules,
        spell_divisor=1,
        magic_systems=(),
        multipliers_allowed=rules.multipliers_allowed or divides,
        changed_costs=template.costs,
        maxima={key: maxima[key] for key in rules.maxima},
        extra_characteristics=tuple(
            replace(each, maximum=maxima.get(each.key)) for each in rules.extra_characteristics
        ),
        template_maxima=(),
    )
    if template.costs != rules.changed_costs:
        build = with_house_costs(build, rules, there)
    return build, there


def _refund(points: Fraction | int) -> Adder:
    return Adder(key="custom", label=_REFUND, base=Fraction(-points))


def _refunded(build: Build, rules: CampaignRules) -> Iterator[Ability]:
    """A refund is an entry of its own, because an adder on the gift would lower its Active Points and END too."""
    if not any(ability.granted for ability in walk(build.abilities)):
        yield from build.abilities
        return
    in_full = price_build(each_changed(build, lambda ability: replace(ability, granted=False)), rules)
    for ours, theirs in zip(price_build(build, rules), in_full, strict=True):
        ability = ours.ability
        yield _worthless(ability, rules.ruleset) if ability.section == "complications" else ability
        if ability.section != "complications" and ours.paid != theirs.paid:
            section = ability.section if ability.section in _REFUNDED_AMONG else "powers"
            yield Ability(
                id=f"{ability.id}-refund",
                section=section,
                key=CUSTOM_KEYS[section],
                label=_REFUND,
                name=title(ours),
                base=Fraction(0),
                adders=(_refund(theirs.paid - ours.paid),),
            )


def _worthless(complication: Ability, catalogue: Catalogue, in_a_gift: bool = False) -> Ability:
    """No Complication is worth less than 0, so a granted one carries its own refund."""
    given = in_a_gift or complication.granted
    points = list_price(replace(complication, modifiers=(), members=()), catalogue).base if given else 0
    return replace(
        complication,
        adders=(*complication.adders, _refund(points)) if points else complication.adders,
        members=tuple(_worthless(member, catalogue, given) for member in complication.members),
    )


def _noted(ability: Ability, marks: Iterable[str]) -> str:
    return "\n".join([*filter(None, [ability.notes]), *(_MARK + mark for mark in marks)])


def _marked(ability: Ability) -> Ability:
    marks = [mark for name, mark in _FLAGS.items() if getattr(ability, name)]
    if ability.key == "custom-talent" and ability.amounts.get("dc", 0) > 0:
        marks.append(f"adds {ability.amounts['dc']} DC")
    # The doubts of an import arise again from what it kept.
    if ability.unpriced and not ability.hdc:
        marks.append(_IN_DOUBT + " ".join(ability.unpriced.split()))
    carried = ability.carried and not ability.packed
    return replace(ability, notes=_noted(ability, marks), granted=False, carried=carried) if marks else ability


def _as_custom_power(ability: Ability, rules: CampaignRules) -> Ability:
    if ability.key != "custom-characteristic" or ability.hdc:
        return ability
    if extra := extra_characteristic(ability, rules):
        ability = replace(ability, per_level=extra.cost * extra.step, level_size=extra.step)
    mark = f"{ability.levels:+} to a Characteristic"
    if ability.section != "characteristics":
        mark += ", as a Power"
    return replace(
        edits.in_section(ability, "powers") if ability.section == "characteristics" else ability,
        key="custom-power",
        notes=_noted(ability, [mark]),
        base=total(own_terms(rules.ruleset.abilities[ability.key], ability)),
        levels=0,
        per_level=None,
        level_size=None,
    )


def without_stand_ins(build: Build, rules: CampaignRules) -> Build:
    """`rules` hold the spell divisor and the magic systems that the export had, if any."""
    build = each_changed(build, _unmarked)
    if any(ability.granted for ability in walk(build.abilities)):
        kept = tuple(each for each in build.abilities if each.label != _REFUND or not _has_refund(each))
        build = each_changed(replace(build, abilities=kept), _without_refund)
    if rules.spell_divisor == 1 and not rules.magic_systems:
        return build
    check_build(build, rules.ruleset)  # before anything is priced
    # A spell's system follows from the Skill that it rolls.
    divisors = _divisors(replace(build, abilities=with_guesses(build.abilities, rules.ruleset)), rules)
    return each_changed(
        build, lambda ability: replace(ability, multiplier=ability.multiplier * divisors.get(ability.id, 1))
    )


def _has_refund(ability: Ability) -> bool:
    return any(adder.label == _REFUND for adder in ability.adders)


def _without_refund(ability: Ability) -> Ability:
    return replace(ability, adders=tuple(adder for adder in ability.adders if adder.label != _REFUND))


def _unmarked(ability: Ability) -> Ability:
    lines = ability.notes.rsplit("\n", _MOST_MARKS)
    while lines and lines[-1].startswith(_MARK) and (fields := _meaning(lines[-1].removeprefix(_MARK), ability)):
        lines.pop()
        ability = replace(ability, **fields)
    # A Characteristic goes back to its own section, unless it is in a list.
    members = tuple(edits.in_section(member, ability.section) for member in ability.members)
    return replace(ability, notes="\n".join(lines), members=members)


def _meaning(mark: str, ability: Ability) -> dict[str, Any]:
    if flag := next((name for name, text in _FLAGS.items() if text == mark), ""):
        return {flag: True, "carried": ability.carried or flag == "packed"}
    if mark.startswith(_IN_DOUBT):
        return {"unpriced": mark.removeprefix(_IN_DOUBT)}
    if ability.key == "custom-talent" and (match := _ADDED_DC.fullmatch(mark)):
        return {"amounts": ability.amounts | {"dc": int(match[1])}}
    if ability.key != "custom-power" or not (match := _CHARACTERISTIC.fullmatch(mark)):
        return {}
    levels, cost = int(match[1]), Fraction(1) if ability.base is None else ability.base
    figures = {"base": None, "per_level": cost / levels} if levels else {"base": cost}
    section = ability.section if match[2] else "characteristics"
    return {"key": "custom-characteristic", "section": section, "levels": levels, **figures}
