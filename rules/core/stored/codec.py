from collections.abc import Callable, Mapping
from dataclasses import MISSING
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from rules.core.stored.schema import VERSION, Json, Tree, describe, first_tree, tree_of
from rules.core.stored.upgrades import UPGRADES

T = TypeVar("T")

STAMP = "@version"


def version_of(stored: Json) -> int:
    """Version 1 had no stamp."""
    version: int = stored.get(STAMP, 1)
    return version


class _Upgrade:
    """From one schema to the next. It spells out each default that the next would read differently."""

    def __init__(self, old: Tree, new: Tree, changes: Mapping[str, Callable[[Json], Json]]) -> None:
        self._old, self._changes = old, changes
        self._spelled_out = {}
        for kind in old.defaults.keys() & (new.defaults.keys() | changes.keys()):
            kept = {} if kind in changes else new.defaults[kind]
            differing = {name: value for name, value in old.defaults[kind].items() if kept.get(name, MISSING) != value}
            if differing:
                self._spelled_out[kind] = differing

    def apply(self, data: Any, kind: str) -> Any:
        if not isinstance(data, dict) or not (self._spelled_out or self._changes):
            return data
        data = self._old.inside(self._spelled_out.get(kind, {}) | data, kind, self.apply)
        return self._changes[kind](data) if kind in self._changes else data


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    """Each takes up to several megabytes, so it is made once, and only if it is needed."""
    return TypeAdapter(kind)


class Stored(Generic[T]):
    """One dataclass to JSON, and back from the JSON of any version."""

    def __init__(self, kind: type[T]) -> None:
        self.kind = kind

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        kind: type = self.kind
        return _adapter(kind)

    def dump(self, value: T) -> Json:
        return {STAMP: VERSION, **self.unstamped(value)}

    def load(self, stored: Json) -> T:
        return self.validated(self.upgraded(stored))

    def validated(self, upgraded: Json) -> T:
        return self.adapter.validate_python(upgraded)

    def unstamped(self, value: T) -> Json:
        """For a file or a record that states the version once, for all that it holds."""
        return tree_of(VERSION).without_defaults(self.adapter.dump_python(value, mode="json"), self.kind.__name__)

    def to_digest(self, value: T) -> Json:
        """Digests are stored too, so this stays the same when a later version adds a field or changes a default."""
        return first_tree().without_defaults(self.adapter.dump_python(value, mode="json"), self.kind.__name__)

    def upgraded(self, stored: Json, version: int | None = None) -> Json:
        """As today's dataclass reads it. `version` is for JSON that bears no stamp of its own."""
        data = {name: value for name, value in stored.items() if name != STAMP}
        for upgrade in self._upgrades[(version or version_of(stored)) - 1 :]:
            data = upgrade.apply(data, self.kind.__name__)
        return data

    @cached_property
    def _upgrades(self) -> list[_Upgrade]:
        """The last leads from the newest schema to the code, and does nothing while the two agree."""
        between = [_Upgrade(tree_of(old), tree_of(old + 1), UPGRADES[old]) for old in range(1, VERSION)]
        return [*between, _Upgrade(tree_of(VERSION), Tree(describe([self.kind])), {})]
