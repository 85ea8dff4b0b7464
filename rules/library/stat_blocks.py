"""Stat blocks as whole creatures, with the equipment that they name found in a library."""

import re
from dataclasses import replace

from rules.build import Ability, Build
from rules.campaign import CampaignRules
from rules.catalogue.fresh import with_every_characteristic
from rules.effects.equipment.gear import is_custom_power, pieces, with_quantity
from rules.formats.write_up import StatBlock, read_stat_blocks
from rules.library.copies import take
from rules.library.items import REQUIRED, Item, Library
from rules.library.picks import copies_of
from rules.wording.words import key


def read_creatures(text: str, rules: CampaignRules, library: Library) -> list[tuple[Build, StatBlock]]:
    """Each creature, with what its reader should be told. Its equipment costs it no money."""
    stock = _by_name(library, rules)
    return [_equipped(block, stock, rules) for block in read_stat_blocks(text, rules)]


def _spelling(name: str) -> str:
    """The same for `Torches` and `torch`, and for `Long Sword` and `longsword`."""
    return "".join(word.removesuffix("e") for word in key(re.sub(r"(?i)(?<=kni)ves\b", "fe", name)))


def _by_name(library: Library, rules: CampaignRules) -> dict[str, Item]:
    """`Rope` finds `Rope, 15 m` too, unless there are two ropes."""
    items = [each for each in library.values() if each.kind == "equipment" and each.within(REQUIRED, rules.ruleset)]
    short: dict[str, list[Item]] = {}
    for item in items:
        short.setdefault(_spelling(re.split(r"[,(]", item.name)[0]), []).append(item)
    stock = {name: found[0] for name, found in short.items() if len(found) == 1}
    return stock | {_spelling(item.name): item for item in items}


def _is_only_named(ability: Ability, rules: CampaignRules) -> bool:
    said = ability.label or ability.price or ability.weight_kg or ability.modifiers or ability.members or ability.notes
    return ability.section == "equipment" and not said and is_custom_power(rules.ruleset.abilities[ability.key])


def _equipped(block: StatBlock, stock: dict[str, Item], rules: CampaignRules) -> tuple[Build, StatBlock]:
    kept, found = [], []
    for entry in block.entries:
        if _is_only_named(entry.ability, rules) and (item := stock.get(_spelling(entry.ability.name))):
            found.append((item, entry.ability.quantity))
        elif not entry.alternative:
            kept.append(entry)
    block = replace(block, entries=tuple(kept))
    build = with_every_characteristic(block.build, rules.ruleset)
    for item, quantity in found:
        build = take(build, item, rules)
        for piece in pieces(copies_of(build, build.profile.picks[-1])) if quantity > 1 else ():
            build = with_quantity(build, piece.id, quantity)
    return build, block
