"""What turns one version's JSON into the next one's. A new field or a new default needs nothing here."""

from collections.abc import Callable

from rules.core.stored.schema import Json

# By the version that they start from, then by dataclass. Each gets every field, and what it holds is already upgraded.
UPGRADES: dict[int, dict[str, Callable[[Json], Json]]] = {
    1: {},
}
