"""Caps that apply to each thing bought: Active Points, Skill rolls and Complications."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rules.checks.caps.measure import Tally
from rules.core.memo import remembered
from rules.costs.pricing import Priced
from rules.effects.placed import Placed, placed
from rules.effects.rolls import roll_of
from rules.effects.scope import Addend, Group, addends_of
from rules.effects.skills import rolled_skills, skill_bonuses, title_with_subject
from rules.effects.standing_bonuses import standing_bonuses
from rules.wording import title


def _power_class(item: Priced) -> str:
    entry = item.entry
    if entry.kind not in ("power", "characteristic") and "defense" not in entry.types:
        return ""
    if item.ability.section == "characteristics" or entry.pricing == "heading":
        return ""
    if "defense" in entry.types:
        return "defense"
    return "attack" if entry.is_attack else "other"


def active_points(everything: Sequence[Placed], *, armour_counts: bool) -> dict[str, list[Tally]]:
    """By `attack`, `defense` and `other`. The like parts of a compound Power are added together."""
    found: dict[str, list[Tally]] = {"attack": [], "defense": [], "other": []}
    for item in (place.item for place in everything if not place.above):
        for kind, tally in _active_tallies(item, armour_counts):
            found[kind].append(tally)
    return found


@remembered
def _active_tallies(outermost: Priced, armour_counts: bool) -> list[tuple[str, Tally]]:
    wholes: dict[tuple[str, str], tuple[Priced, list[Priced]]] = {}
    for place in placed([outermost]):
        item = place.item
        kind = _power_class(item)
        if kind and (kind != "defense" or item.ability.section != "equipment" or armour_counts):
            whole = place.whole or item
            wholes.setdefault((kind, whole.ability.id), (whole, []))[1].append(item)
    return [(kind, _active_tally(whole, parts)) for (kind, _), (whole, parts) in wholes.items()]


def _active_tally(whole: Priced, parts: list[Priced]) -> Tally:
    addends = [Addend(item.active_without_parts, title(item), item.ability.id) for item in parts]
    return Tally(addends, title(whole), whole.ability.id)


def skill_rolls(everything: Sequence[Placed], values: dict[str, int]) -> Iterator[Tally]:
    """Each Skill with its bonuses, and the Skill Levels and the tools that could go to it."""
    skills = rolled_skills(everything)
    standing = standing_bonuses(everything, left_behind_too=True)
    for place, groups in zip(skills, skill_bonuses(everything, skills), strict=True):
        item = place.item
        if roll := roll_of(item.entry, item.ability, values):
            yield _skill_tally(item, roll.target, standing.get(item.ability.id, []), groups)


@remembered
def _skill_tally(item: Priced, roll: int, standing: list[Addend], groups: tuple[Group, ...]) -> Tally:
    name = title_with_subject(item)
    return Tally([Addend(roll, name, item.ability.id), *standing, *addends_of(groups)], name, item.ability.id)


def complications(everything: Sequence[Placed]) -> tuple[list[Tally], list[Tally]]:
    """Each Complication, and each category of them."""
    each: list[Tally] = []
    categories: dict[tuple[str, str], list[Addend]] = defaultdict(list)
    for item in (place.item for place in everything):
        if item.ability.section == "complications" and not item.entry.is_list:
            addend = Addend(item.cost, title_with_subject(item), item.ability.id)
            each.append(Tally([addend], addend.name, item.ability.id))
            categories[item.entry.key, item.entry.name].append(addend)
    return each, [Tally(addends, name, key) for (key, name), addends in categories.items()]
