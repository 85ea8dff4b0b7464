"""Caps that apply to each thing bought: Active Points, Skill rolls and Complications."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rules.checks.caps.measure import Tally
from rules.core.memo import remembered
from rules.costs.base import skill_characteristic
from rules.costs.pricing import Priced
from rules.effects.attacks.strikes import Placed
from rules.effects.rolls import roll_of
from rules.effects.scope import Addend, Coverage, Targets, addends_of, phrases, words
from rules.wording import title

_SKILL_GROUPS = {"dex": "DEX agility", "int": "INT intellect", "pre": "PRE interaction"}
_BACKGROUND = ("knowledge", "professional", "science")


@remembered
def _power_class(item: Priced) -> str:
    entry = item.entry
    if entry.kind not in ("power", "characteristic") and "defense" not in entry.types:
        return ""
    if item.ability.section == "characteristics" or entry.key == "compound-power":
        return ""
    if "defense" in entry.types:
        return "defense"
    return "attack" if "attack" in entry.types or entry.key in ("mind-scan", "telepathy") else "other"


def active_points(everything: Sequence[Placed], *, armour_counts: bool) -> dict[str, list[Tally]]:
    """By `attack`, `defense` and `other`. The like parts of a compound Power are added together."""
    wholes: dict[tuple[str, str], tuple[Priced, list[Priced]]] = {}
    for place in everything:
        item = place.item
        kind = _power_class(item)
        if kind and (kind != "defense" or item.ability.section != "equipment" or armour_counts):
            whole = place.whole or item
            wholes.setdefault((kind, whole.ability.id), (whole, []))[1].append(item)
    found: dict[str, list[Tally]] = {"attack": [], "defense": [], "other": []}
    for (kind, _), (whole, parts) in wholes.items():
        found[kind].append(_active_tally(whole, parts))
    return found


@remembered
def _active_tally(whole: Priced, parts: list[Priced]) -> Tally:
    addends = [Addend(item.active_without_parts, title(item), item.ability.id) for item in parts]
    return Tally(addends, title(whole), whole.ability.id)


@remembered
def _skill_words(item: Priced) -> frozenset[str]:
    entry, ability = item.entry, item.ability
    group = _SKILL_GROUPS.get(skill_characteristic(entry, ability), "")
    background = "background" if any(word in entry.key for word in _BACKGROUND) else ""
    return words(" ".join([ability.name, ability.label, ability.subject, entry.name, *entry.also, group, background]))


@remembered
def _name(item: Priced) -> str:
    name, subject = title(item), item.ability.subject
    return name if subject in name else f"{name}: {subject}"


def skill_rolls(everything: Sequence[Placed], values: dict[str, int]) -> Iterator[Tally]:
    """Each Skill with the Skill Levels and the tools that could go to it."""
    items = [place.item for place in everything if place.item.entry.kind == "skill"]
    rolled = ((item, roll_of(item.entry, item.ability, values)) for item in items)
    skills = [(item, roll) for item, roll in rolled if roll and item.ability.training != "levels-only"]
    targets = Targets([_skill_words(item) | {f"={item.entry.key}"} for item, _ in skills])
    coverage = Coverage()
    for item in items:
        ability = item.ability
        addend = Addend(ability.levels, title(item), ability.id)
        if ability.training == "levels-only":
            same = targets.having([f"={ability.key}"])
            coverage.add(addend, same & targets.having(words(ability.subject)) or same)
        elif ability.key != "skill-levels" or "movement" in ability.option:
            continue
        elif ability.option in ("overall", "with-all-non-combat-skills"):
            coverage.add(addend, targets.everything)
        elif ability.option == "with-all-agility-skills":
            coverage.add(addend, targets.having(words("agility")))
        else:
            named = targets.named(phrases(ability))
            coverage.add(addend, named or targets.everything, assumed=not named)
    for (item, roll), groups in zip(skills, coverage.by_target(len(skills)), strict=True):
        name = _name(item)
        yield Tally([Addend(roll.target, name, item.ability.id), *addends_of(groups)], name, item.ability.id)


def complications(everything: Sequence[Placed]) -> tuple[list[Tally], list[Tally]]:
    """Each Complication, and each category of them."""
    each: list[Tally] = []
    categories: dict[tuple[str, str], list[Addend]] = defaultdict(list)
    for item in (place.item for place in everything):
        if item.ability.section == "complications" and item.entry.key != "list":
            addend = Addend(item.cost, _name(item), item.ability.id)
            each.append(Tally([addend], addend.name, item.ability.id))
            categories[item.entry.key, item.entry.name].append(addend)
    return each, [Tally(addends, name, key) for (key, name), addends in categories.items()]
