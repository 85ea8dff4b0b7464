"""The editor's fields for spells."""

from collections.abc import Iterator

from django import forms

from builder.forms.choices import Place
from builder.forms.controls import Control
from builder.forms.fields import OptionalText
from builder.storage.rows import Draft
from rules.build import Ability
from rules.campaign import CampaignRules
from rules.campaign.magic import NO_SYSTEM, system_with_key
from rules.checks.magic.spells import as_spell
from rules.core.memo import remembered
from rules.costs.pricing import Priced


class NewSpellForm(forms.Form):
    field = OptionalText()  # the key of the magic system
    value = OptionalText()  # the key of the Power


@remembered
def spell_powers(rules: CampaignRules) -> tuple[tuple[str, str], ...]:
    """The key and the name of each Power that a new spell can be built on."""
    entries = (each for each in rules.ruleset.abilities.values() if each.key not in rules.banned)
    parts = {each.comes_with for each in rules.ruleset.abilities.values()}
    powers = (each for each in entries if each.kind in ("power", "framework") and each.key not in parts)
    return tuple((each.key, each.name) for each in sorted(powers, key=lambda each: each.name))


def magic_controls(place: Place[Ability], priced: Priced, rules: CampaignRules) -> Iterator[Control]:
    ability, is_part = place.choice, priced.container and priced.container.holds == "parts"
    if not rules.magic_systems or ability.section != "powers" or is_part:
        return

    def put(key: str) -> Draft:
        if system := system_with_key(rules.magic_systems, key):
            return place.save(as_spell(ability, priced, system, rules))
        return place.set(spell=False, magic_system=NO_SYSTEM)

    key, hint = priced.magic.key if priced.magic else "", ""
    if key and key != ability.magic_system and priced.container:
        hint = "It follows the Skill that it rolls, or what holds it, until you pick."
    elif key and key != ability.magic_system and not place.made_by_gm:
        hint = "Guessed from its Limitations. Correct it if it is wrong."
    choices = [("", "None"), *((each.key, each.name) for each in rules.magic_systems)]
    yield Control("magic_system", "Magic system", "select", key, put, choices, hint=hint)
