"""An edit as the parts of a Draft that it changed, each with its value before and after."""

from collections.abc import Container
from dataclasses import fields, replace
from typing import Any

from builder.rows import Draft, placed, untouched
from builder.stored import ABILITY, PROFILE, RULES
from rules.build import SECTIONS, Ability, Build, Profile

Changes = dict[str, list[Any]]
BEFORE, AFTER = 0, 1


def _parts(draft: Draft, but: Container[str] = ()) -> dict[str, Any]:
    profile = draft.build.profile
    parts = {f"profile {each.name}": getattr(profile, each.name) for each in fields(Profile)}
    parts |= {"rules": draft.rules, "experience": draft.build.experience}
    for each in placed(draft.build.abilities, but=but):
        parts[f"ability {each.ability.id}"] = each.ability
        order = f"members {each.container}" if each.container else f"section {each.ability.section}"
        parts.setdefault(order, []).append(each.ability.id)
    return parts


def _dump(name: str, value: Any) -> Any:
    kind, _, field = name.partition(" ")
    if value is None:
        return None
    if kind == "profile":
        return PROFILE.dump(Profile(**{field: value})).get(field)
    return ABILITY.dump(value) if kind == "ability" else RULES.dump(value) if kind == "rules" else value


def changes_between(before: Draft, after: Draft) -> Changes:
    same = untouched(before, after)
    old, new = _parts(before, same), _parts(after, same)
    differing = (name for name in old.keys() | new.keys() if old.get(name) != new.get(name))
    return {name: [_dump(name, old.get(name)), _dump(name, new.get(name))] for name in differing}


def merged(earlier: Changes, later: Changes) -> Changes:
    both = earlier | {name: [earlier.get(name, pair)[BEFORE], pair[AFTER]] for name, pair in later.items()}
    return {name: pair for name, pair in both.items() if pair[BEFORE] != pair[AFTER]}


def wound_to(draft: Draft, changes: Changes, side: int) -> Draft:
    """The draft with every changed part as it was BEFORE or AFTER."""
    parts = {name: _dump(name, value) for name, value in _parts(draft).items()}
    parts |= {name: pair[side] for name, pair in changes.items()}

    def listed(order: str) -> tuple[Ability, ...]:
        refs = [ref for ref in parts.get(order) or () if parts.get(f"ability {ref}")]
        return tuple(replace(ABILITY.load(parts[f"ability {ref}"]), members=listed(f"members {ref}")) for ref in refs)

    profile = {each.name: value for each in fields(Profile) if (value := parts[f"profile {each.name}"]) is not None}
    abilities = tuple(ability for section in SECTIONS for ability in listed(f"section {section}"))
    build = Build(profile=PROFILE.load(profile), experience=parts["experience"], abilities=abilities)
    return Draft(build, RULES.load(parts["rules"]))
