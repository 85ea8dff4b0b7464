"""Makes the standard entries from the data files, and checks them as it goes. Only the Ruleset calls it."""

from collections import Counter
from functools import cache
from typing import Any

from rules.catalogue.entry import Entry, entry_from
from rules.catalogue.files import DATA, read

_NOT_ENTRIES = ("shared.toml", "sheet-kinds.toml", "tables.toml")
_INHERITED = ("base", "per_level", "level_size")


def _expand(raw: dict[str, Any]) -> dict[str, Any]:
    """Spell out the shared sets, and hand each option the figures it leaves to its parent."""
    expanded = dict(raw)
    for role in raw.keys() & {"options", "adders", "modifiers"}:
        parts = [
            part for item in raw[role] for part in (read("shared.toml")[item] if isinstance(item, str) else [item])
        ]
        _refuse_repeats([part["key"] for part in parts], f"the {role} of {raw['key']}")
        inherited = {name: raw[name] for name in _INHERITED if name in raw} if role == "options" else {}
        expanded[role] = [_expand(inherited | part) for part in parts]
    return expanded


def _refuse_repeats(keys: list[str], where: str) -> None:
    if repeated := [key for key, count in Counter(keys).items() if count > 1]:
        raise ValueError(f"Keys repeat in {where}: {', '.join(repeated)}")


@cache
def standard_entries() -> tuple[Entry, ...]:
    found: list[Entry] = []
    for name in sorted(path.name for path in DATA.iterdir() if path.name.endswith(".toml")):
        if name not in _NOT_ENTRIES:
            data = read(name)
            found += [
                entry_from(_expand({"key": key, "kind": data["kind"], **raw}))
                for key, raw in data.items()
                if key != "kind"
            ]
    _refuse_repeats([entry.key for entry in found if entry.is_modifier], "the modifiers")
    _refuse_repeats([entry.key for entry in found if not entry.is_modifier], "the abilities")
    return tuple(found)
