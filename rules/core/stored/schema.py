"""A schema records the fields and defaults of every stored dataclass, as they were in one version.

Stored JSON leaves out what equals its schema's default, so the dataclasses' own defaults are free to change.
"""

import json
from collections.abc import Callable, Iterable
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal, TypedDict, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter

VERSION = 2

Json = dict[str, Any]
Shape = Literal["one", "list", "dict"]


class Field(TypedDict, total=False):
    default: Any  # absent where it is required
    holds: tuple[Shape, str]  # the name of the dataclass in it


Schema = dict[str, dict[str, Field]]


@cache
def recorded(version: int) -> Schema:
    schema: Schema = json.loads((files("rules.core.stored") / "schemas" / f"{version}.json").read_bytes())
    return schema


def _held(annotation: Any) -> tuple[Shape, type] | None:
    if isinstance(annotation, type) and is_dataclass(annotation):
        return "one", annotation
    inner = next(filter(None, map(_held, get_args(annotation))), None)
    shapes: dict[object, Shape] = {tuple: "list", list: "list", dict: "dict"}
    if inner and get_origin(annotation) in shapes:
        return shapes[get_origin(annotation)], inner[1]
    return inner


def _as_json(default: object, annotation: Any) -> Any:
    # An adapter is slow to make, and most defaults need none.
    if default is None or isinstance(default, str | int) or default in ((), {}):
        return default
    return TypeAdapter(annotation).dump_python(default, mode="json")


def describe(kinds: Iterable[type]) -> Schema:
    """The schema of these dataclasses and of all that they hold, as the code has them now."""
    schema: Schema = {}
    pending, seen = list(kinds), dict[str, type]()
    while pending:
        kind = pending.pop()
        if seen.setdefault(kind.__name__, kind) is not kind:
            raise TypeError(f"Two stored dataclasses are called {kind.__name__}")
        if kind.__name__ in schema:
            continue
        schema[kind.__name__], hints = {}, get_type_hints(kind, include_extras=True)
        for each in fields(kind):
            field = schema[kind.__name__][each.name] = {}
            default = each.default if each.default_factory is MISSING else each.default_factory()
            if default is not MISSING:
                field["default"] = _as_json(default, hints[each.name])
            if held := _held(hints[each.name]):
                field["holds"] = held[0], held[1].__name__
                pending.append(held[1])
    # Through JSON, so that it equals a recorded one.
    return dict(sorted(json.loads(json.dumps(schema)).items()))


class Tree:
    """Works through JSON that has one schema."""

    def __init__(self, schema: Schema) -> None:
        self.defaults = {
            kind: {name: field["default"] for name, field in own.items() if "default" in field}
            for kind, own in schema.items()
        }
        self._bare_defaults: dict[str, Json] = {}
        self._holders = {
            kind: [(name, *field["holds"]) for name, field in own.items() if "holds" in field]
            for kind, own in schema.items()
        }

    def inside(self, data: Json, kind: str, change: Callable[[Any, str], Any]) -> Json:
        """With `change` applied to each dataclass directly in it. What is misshapen is left for validation to name."""
        changed = dict(data)
        for name, shape, held in self._holders.get(kind, ()):
            value = data.get(name)
            if shape == "list" and isinstance(value, list):
                changed[name] = [change(each, held) for each in value]
            elif shape == "dict" and isinstance(value, dict):
                changed[name] = {key: change(each, held) for key, each in value.items()}
            elif shape == "one" and value is not None:
                changed[name] = change(value, held)
        return changed

    def without_defaults(self, data: Json, kind: str) -> Json:
        # What it holds goes first, so that a field added to that does not make it differ from its default.
        if kind not in self._bare_defaults:
            self._bare_defaults[kind] = self.inside(self.defaults.get(kind, {}), kind, self.without_defaults)
        defaults, data = self._bare_defaults[kind], self.inside(data, kind, self.without_defaults)
        return {name: value for name, value in data.items() if defaults.get(name, MISSING) != value}


@cache
def tree_of(version: int) -> Tree:
    return Tree(recorded(version))


@cache
def first_tree() -> Tree:
    """With the default that each field had in the first version to have it."""
    schema: Schema = {}
    for version in range(1, VERSION + 1):
        for kind, own in recorded(version).items():
            schema[kind] = own | schema.get(kind, {})
    return Tree(schema)
