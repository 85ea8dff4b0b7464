"""Which Powers are spells, the magic system of each, and what its cost is divided by."""

from collections.abc import Iterable, Iterator

from rules.build import Ability, Modifier, Scope
from rules.campaign import CampaignRules
from rules.campaign.magic import NO_SYSTEM, MagicSystem, system_with_key
from rules.catalogue import Catalogue, Entry
from rules.catalogue.effects.actions import RequiredRollEffect
from rules.catalogue.effects.using import SpellEffect
from rules.costs.chosen_effects import chosen_effect
from rules.costs.modifiers import Valued


def is_marked_as_spell(ability: Ability, modifiers: Iterable[Valued], catalogue: Catalogue) -> bool:
    """By the player or by the Spell Limitation, itself or on all its parts."""
    if ability.section != "powers":
        return False
    if ability.spell or any(SpellEffect in each.entry.effects_by_kind for each in modifiers):
        return True
    parts = _parts(ability, catalogue)
    return bool(parts) and all(_is_marked_part(part, catalogue) for part in parts)


def _is_marked_part(part: Ability, catalogue: Catalogue) -> bool:
    entry = catalogue.abilities[part.key]
    return part.spell or any(catalogue.modifier_entry(entry, each.key).effect(SpellEffect) for each in part.modifiers)


def _parts(ability: Ability, catalogue: Catalogue) -> tuple[Ability, ...]:
    return ability.members if catalogue.abilities[ability.key].holds == "parts" else ()


def _skills_rolled(modifiers: Iterable[Modifier], catalogue: Catalogue) -> Iterator[Scope]:
    for modifier in modifiers:
        if modifier.applies_to and (entry := catalogue.modifiers.get(modifier.key)):
            roll = chosen_effect(entry, modifier, RequiredRollEffect)
            if roll and roll.on == "skill":
                yield modifier.applies_to


def _rolled_for(modifiers: Iterable[Modifier], rules: CampaignRules) -> MagicSystem | None:
    scopes = _skills_rolled(modifiers, rules.ruleset)
    return next((each for scope in scopes for each in rules.magic_systems if each.is_rolled_by(scope)), None)


def magic_system_of(
    ability: Ability, modifiers: tuple[Valued, ...], of_container: MagicSystem | None, rules: CampaignRules
) -> MagicSystem | None:
    """The one picked for it, else that of the Skill that it rolls, else that of what holds it, else the only one."""
    if not rules.magic_systems or ability.section != "powers":
        return None
    if picked := system_with_key(rules.magic_systems, ability.magic_system):
        return picked
    # A framework's cost is divided on the strength of its slots, so none of them can opt out.
    if ability.magic_system == NO_SYSTEM:
        return of_container
    if found := _rolled_for((each.modifier for each in modifiers if not each.inherited), rules) or of_container:
        return found
    of_parts = {
        system_with_key(rules.magic_systems, part.magic_system) or _rolled_for(part.modifiers, rules)
        for part in _parts(ability, rules.ruleset)
    }
    if len(of_parts) == 1 and (shared := of_parts.pop()):
        return shared
    rolls_another = any(_skills_rolled((each.modifier for each in modifiers), rules.ruleset))
    if len(rules.magic_systems) > 1 or ability.magic_system or rolls_another:
        return None
    return rules.magic_systems[0] if is_marked_as_spell(ability, modifiers, rules.ruleset) else None


def divisor_of(system: MagicSystem, rules: CampaignRules) -> int:
    return system.divisor or rules.spell_divisor


def spell_divisor(
    ability: Ability,
    modifiers: Iterable[Valued],
    container: Entry | None,
    system: MagicSystem | None,
    rules: CampaignRules,
) -> int:
    # A compound Power is divided whole, not part by part.
    if container and container.holds != "members":
        return 1
    if system:
        return divisor_of(system, rules)
    divided = rules.spell_divisor > 1 and is_marked_as_spell(ability, modifiers, rules.ruleset)
    return rules.spell_divisor if divided else 1
