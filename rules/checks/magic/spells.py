"""What a spell lacks of its system, and the changes that supply it."""

from collections.abc import Callable
from dataclasses import replace

from rules.build import Ability, Modifier
from rules.build.guesses import picked
from rules.campaign import CampaignRules
from rules.campaign.magic import MagicSystem
from rules.campaign.magic_needs import Named, needs_of
from rules.catalogue import Catalogue, Entry
from rules.catalogue.effects.actions import RequiredRollEffect
from rules.catalogue.fresh import new_ability, new_modifier
from rules.costs.pricing import Priced
from rules.effects.combat.casting import skill_rolls_needed


def parts_of(spell: Priced) -> tuple[Priced, ...]:
    """Those of a compound Power, which is nothing by itself."""
    return spell.members if spell.entry.holds == "parts" and spell.entry.pricing == "heading" else ()


def _throughout(spell: Priced, holds: Callable[[Priced], bool]) -> bool:
    parts = parts_of(spell)
    return all(_throughout(part, holds) for part in parts) if parts else holds(spell)


def has(item: Priced, named: Named) -> bool:
    return any(named.is_met_by(each.modifier) for each in item.modifiers)


def missing_modifiers(spell: Priced, system: MagicSystem, rules: CampaignRules) -> list[tuple[Named, ...]]:
    def is_met(any_of: tuple[Named, ...]) -> bool:
        return _throughout(spell, lambda item: any(has(item, each) for each in any_of))

    return [any_of for any_of in needs_of(system, rules).modifiers if not is_met(any_of)]


def lacks_roll(spell: Priced, system: MagicSystem, rules: CampaignRules) -> bool:
    def rolls(item: Priced) -> bool:
        return any(system.is_rolled_by(modifier.applies_to) for modifier, _ in skill_rolls_needed(item))

    return needs_of(system, rules).roll is not None and not _throughout(spell, rolls)


def with_modifier(ability: Ability, named: Named) -> Ability:
    """Where an option is named, one that it or its parts have already is changed to that."""
    ability = _with_added(ability, new_modifier(named.entry), named.entry)
    return _with_option(ability, named.entry.key, named.option.key) if named.option else ability


def _with_option(ability: Ability, key: str, option: str) -> Ability:
    modifiers = (
        replace(each, option=option, option_text="", base=None, value=None)
        if each.key == key and each.option != option
        else each
        for each in ability.modifiers
    )
    members = tuple(_with_option(each, key, option) for each in ability.members)
    return replace(ability, modifiers=tuple(modifiers), members=members)


def _with_added(ability: Ability, modifier: Modifier, entry: Entry) -> Ability:
    # One that a container keeps to itself is passed on, rather than taken twice.
    if any(each.key == entry.key for each in ability.modifiers):
        shared = (replace(each, private=False) if each.key == entry.key else each for each in ability.modifiers)
        return replace(ability, modifiers=tuple(shared))
    return replace(ability, modifiers=(*ability.modifiers, modifier))


def without_modifier(ability: Ability, named: Named) -> Ability:
    return replace(ability, modifiers=tuple(each for each in ability.modifiers if not named.is_met_by(each)))


def _on_skill(modifier: Modifier, roll: Entry, skill: Entry, system: MagicSystem) -> Modifier:
    """A penalty that the player chose is kept. A KS, a PS and an SS each have a cheaper option of their own."""
    options = [each for each in roll.options if (effect := each.effect(RequiredRollEffect)) and effect.on == "skill"]
    if all(each.key != modifier.option for each in options):
        option = next((each for each in options if each.hdc == skill.hdc_alias), options[0])
        modifier = replace(modifier, option=option.key, option_text="", base=None, value=None)
    return picked(replace(modifier, comment=system.subject or skill.name), applies_to=system.skill_scope)


def with_roll(ability: Ability, system: MagicSystem, rules: CampaignRules) -> Ability:
    """Any roll that it or its parts have becomes the system's. Its own stands over one that it inherits."""
    needs = needs_of(system, rules)
    if not (roll := needs.roll) or not (skill := needs.skill):
        return ability

    def tied(each: Ability) -> Ability:
        modifiers = (_on_skill(one, roll, skill, system) if one.key == roll.key else one for one in each.modifiers)
        parts = tuple(map(tied, each.members)) if rules.ruleset.abilities[each.key].holds == "parts" else each.members
        return replace(each, modifiers=tuple(modifiers), members=parts)

    return tied(_with_added(ability, new_modifier(roll), roll))


def as_spell(ability: Ability, priced: Priced, system: MagicSystem, rules: CampaignRules) -> Ability:
    """With all that the system requires and it does not have or inherit. `priced` is the same ability."""
    spell = replace(ability, spell=True, magic_system=system.key)
    if lacks_roll(priced, system, rules):
        spell = with_roll(spell, system, rules)
    for any_of in missing_modifiers(priced, system, rules):
        spell = with_modifier(spell, any_of[0])
    return kept_to_itself(spell, priced.entry, ability)


def kept_to_itself(changed: Ability, entry: Entry, before: Ability) -> Ability:
    """On a naked Advantage, only a private modifier limits it: any other is part of what is bought."""
    if entry.pricing != "naked-advantage":
        return changed
    had = {each.key for each in before.modifiers if not each.private}
    return replace(changed, modifiers=tuple(replace(each, private=each.key not in had) for each in changed.modifiers))


def casting_skill(skill: Entry, system: MagicSystem, catalogue: Catalogue) -> Ability:
    characteristic = system.characteristic if system.characteristic in skill.rolls else ""
    return replace(new_ability(skill.key, catalogue), subject=system.subject, characteristic=characteristic)
