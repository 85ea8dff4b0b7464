"""Which row of the starting silver table a Perk's words name."""

import re
from dataclasses import replace

from rules.build import Ability, bought
from rules.catalogue import Catalogue, adder_entry
from rules.catalogue.effects.figures import StartingSilverEffect
from rules.catalogue.tables import tables
from rules.costs.terms import adder_name


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def guess_silver_source(ability: Ability, catalogue: Catalogue) -> Ability:
    entry = catalogue.abilities.get(ability.key)
    effect = entry.effect(StartingSilverEffect) if entry else None
    if not entry or not effect or effect.source:
        return ability
    adders = [adder_name(adder_entry(entry.adders, each.key), each) for each in bought(ability.adders)]
    said = _letters(" ".join([ability.name, ability.label, ability.subject, *adders]))
    source = next((row.key for row in tables().starting_silver if _letters(row.name) in said), "")
    return replace(ability, silver_source=source)
