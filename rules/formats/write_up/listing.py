"""A whole character as the lines of a stat block."""

from collections.abc import Iterable, Iterator

from rules.build import SECTION_NAMES, SECTIONS, Build
from rules.campaign import CampaignRules
from rules.characteristics import values_of
from rules.costs.pricing import Priced, price_build
from rules.formats.write_up.writing import named
from rules.numbers import plain
from rules.rolls import perception_bonus, roll_of


def roll_values(build: Build) -> dict[str, int]:
    """What the character's rolls are worked out from, as `read_write_ups` takes it."""
    return values_of(build).first | {"per": perception_bonus(build)}


def stat_lines(build: Build, rules: CampaignRules) -> list[str]:
    """Each ability with its cost, name and END, under the name of its section."""
    priced, values = price_build(build, rules), roll_values(build)
    lines: list[str] = []
    for section in SECTIONS:
        items = [item for item in priced if item.ability.section == section and not _untouched(item)]
        if items:
            lines += [*([""] if lines else []), SECTION_NAMES[section], *_lines(items, values, rules)]
    return lines


def _untouched(item: Priced) -> bool:
    ability = item.ability
    return ability.section == "characteristics" and not (ability.levels or ability.adders or ability.modifiers)


def _lines(items: Iterable[Priced], values: dict[str, int], rules: CampaignRules, under: str = "") -> Iterator[str]:
    for place, item in enumerate(items, 1):
        ability = item.ability
        number = f"{under}{place}" if item.container else ""
        roll = roll_of(item.entry, ability, values)
        marks = {
            " (an empty list)": ability.key == "list" and not ability.members,
            " (granted by the GM)": ability.granted,
            " (a spell)": ability.spell and rules.spell_divisor > 1,
            f" (cost x{plain(ability.multiplier)})": ability.multiplier != 1 and rules.multipliers_allowed,
        }
        text = named(item, roll.target if roll else None) + "".join(mark for mark, made in marks.items() if made)
        yield "  ".join(filter(None, [_cost(item), f"{number}) {text}" if number else text, _end(item)]))
        if item.entry.holds == "members":
            yield from _lines(item.members, values, rules, f"{number}." if number else "")


def _cost(item: Priced) -> str:
    if item.container and item.container.key == "multipower":
        return f"{item.cost}{'f' if item.ability.fixed_slot else 'v'}"
    return "" if item.ability.section == "equipment" or item.entry.key == "list" else str(item.cost)


def _end(item: Priced) -> str:
    charges = [f"[{each.modifier.levels}]" for each in item.modifiers if each.entry.key == "charges"]
    return " ".join([*([str(item.end)] if item.end else []), *charges[:1]])
