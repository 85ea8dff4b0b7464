"""What an ability's text says about attacks: a weapon's group, what a bonus applies to, a spell's Skill."""

import re
from dataclasses import replace

from rules.build import Ability, Modifier, Scope, bought
from rules.build.guesses import with_values
from rules.catalogue import Catalogue, Entry
from rules.catalogue.effects.actions import (
    AddedDcEffect,
    AttackBonus,
    AttackEffect,
    LinkedEffect,
    NakedAdvantageEffect,
    RequiredRollEffect,
    SkillLevelsEffect,
    WeaponEffect,
    WeaponFamiliarityEffect,
)
from rules.catalogue.effects.attacking import RangeLevelsEffect
from rules.catalogue.tables import tables
from rules.costs.chosen_effects import chosen_effect
from rules.formats.guessing.scopes import AbilityFinder, attack_classes_in
from rules.formats.guessing.weapons import groups_called, str_minimum_in, weapon_group_in
from rules.formats.guessing.words import phrases, words

_STATED_DC = re.compile(r"\+ ?(\d{1,3}) ?(?:DCs?\b|damage class)", re.IGNORECASE)
_MASTER = re.compile(r"\b([^\W\d_]{1,20}) ?master\W{0,4}(\d{1,3})", re.IGNORECASE)


def guess_actions(ability: Ability, holder: Ability | None, finder: AbilityFinder) -> Ability:
    catalogue = finder.catalogue
    entry = catalogue.abilities[ability.key]
    modifiers = tuple(_modifier(each, ability, entry, finder) for each in ability.modifiers)
    ability = with_values(ability, modifiers=modifiers)
    attack = entry.effect(AttackEffect)
    if attack and attack.defense in ("pd", "ed") and entry.kind == "power":
        return replace(
            ability, defense=_defense(ability), weapon_group=_weapon_group(ability, attack, holder, catalogue)
        )
    if entry.maneuver and entry.maneuver.damage == "flash":
        groups = (each.key for each in tables().sense_groups if words(each.key) & words(ability.subject))
        return replace(ability, flashed_sense=next(groups, ""))
    if (talent := chosen_effect(entry, ability, AddedDcEffect)) and not talent.per_level:
        return _custom_talent(ability, finder)
    return with_values(ability, applies_to=_applies_to(ability, entry, finder))


def _defense(attack: Ability) -> str:
    said = words(attack.subject)
    if said & words("ED energy"):
        return "ed"
    return "pd" if said & words("PD physical") else ""


def _weapon_group(ability: Ability, attack: AttackEffect, holder: Ability | None, catalogue: Catalogue) -> str:
    """A Blast or a spell called Fire Lance is no lance."""
    entry = catalogue.abilities[ability.key]
    whole = holder if holder and (catalogue.abilities[holder.key].holds == "parts" or holder.price) else None
    modifiers = (*ability.modifiers, *(whole.modifiers if whole else ()))
    if ability.spell or any(each.key == "spell" for each in modifiers):
        return ""
    real = ability.section == "equipment" or any(
        catalogue.modifier_entry(entry, each.key).effect(WeaponEffect) for each in modifiers
    )
    if not (real or attack.adds_str or attack.damage == "killing"):
        return ""
    return weapon_group_in(ability.name or ability.label) or (weapon_group_in(whole.name) if whole else "")


def _custom_talent(talent: Ability, finder: AbilityFinder) -> Ability:
    """Melee Master +3 and Blade Master +3 add damage, and Chess Master +3 does not."""
    text = f"{talent.name} {talent.label}"
    ranges = tuple(each for each in attack_classes_in(text) if each in ("hth", "ranged"))
    scope, added = Scope(classes=ranges), 0
    if master := _MASTER.search(text):
        scope = scope or Scope(weapon_groups=groups_called(master[1]), classes=attack_classes_in(master[1]))
        if scope:
            added = int(master[2])
    if stated := _STATED_DC.search(text):
        added = int(stated[1])
    if talent.amounts.get("dc"):
        added = 0
    elif not added:
        return talent
    return replace(talent, added_dc=added, applies_to=scope or finder.attacks(phrases(talent)))


def _applies_to(ability: Ability, entry: Entry, finder: AbilityFinder) -> Scope:
    if entry.effect(WeaponFamiliarityEffect):
        groups = (weapon_group_in(adder.label) for adder in bought(ability.adders) if adder.key == "custom")
        return Scope(weapon_groups=tuple(dict.fromkeys(filter(None, groups))))
    if entry.effect(NakedAdvantageEffect):
        return finder.powers(phrases(ability), but=ability.id)
    if (skill_levels := chosen_effect(entry, ability, SkillLevelsEffect)) and skill_levels.covers == "picked":
        return finder.skills(phrases(ability))
    bonus = chosen_effect(entry, ability, AttackBonus)
    if not bonus or not bonus.picked:
        return Scope()
    if bonus.unless_picked:
        return Scope(classes=("normal",)) if "normal" in words(ability.option_text) else Scope()
    if isinstance(bonus, RangeLevelsEffect):  # their own text is about the penalty
        ability = replace(ability, option_text="", subject="", name="", label="")
    return _attacks_named(ability, finder)


def _attacks_named(level: Ability, finder: AbilityFinder) -> Scope:
    """An adder with the very name of an attack means that one alone, as it does in Foundry VTT."""
    scope, others = Scope(), []
    for adder in bought(level.adders):
        if adder.key == "custom" and (called := finder.attacks_called(adder.label)):
            scope |= called
        else:
            others.append(adder)
    rest = replace(level, adders=tuple(others), name="", label="") if scope else level
    return scope | finder.attacks(phrases(rest))


def _modifier(modifier: Modifier, ability: Ability, owner: Entry, finder: AbilityFinder) -> Modifier:
    entry = finder.catalogue.modifier_entry(owner, modifier.key)
    if entry.effect(LinkedEffect):
        partner = modifier.hdc.attributes.get("LINKED_ID", "") if modifier.hdc and not modifier.subject else ""
        texts = (modifier.subject, modifier.option_text, modifier.comment)
        scope = Scope(abilities=(partner,)) if finder.has(partner) else finder.powers(texts, but=ability.id)
        return replace(modifier, applies_to=scope)
    if (roll := chosen_effect(entry, modifier, RequiredRollEffect)) and roll.on == "skill":
        return replace(modifier, applies_to=finder.skill_to_roll(modifier.comment or modifier.option_text))
    if entry.effect(WeaponEffect):
        return modifier
    return replace(modifier, str_minimum=str_minimum_in(modifier))
