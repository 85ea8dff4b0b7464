"""A character's own figures: Characteristics, defenses, movement and senses. Most abilities bear on none of them."""

from collections.abc import Iterable
from functools import cached_property
from typing import get_args

from rules.catalogue.effects.figures import FigureEffect
from rules.core.memo import remembered
from rules.costs.pricing import Priced
from rules.effects.characteristics import values_of
from rules.effects.combat import Combat, combat_of
from rules.effects.placed import effects_of, placed
from rules.effects.powers.at_rest import AtRest, at_rest
from rules.effects.sources import on_the_sheet


class OwnFigures:
    def __init__(self, priced: tuple[Priced, ...], bought: dict[str, int]) -> None:
        self._priced, self._sources = priced, on_the_sheet(priced)
        self.values = values_of(bought, self._sources)

    @cached_property
    def combat(self) -> Combat:
        return combat_of(self._priced, self._sources, self.values)

    @cached_property
    def at_rest(self) -> AtRest | None:
        return at_rest(placed(self._priced), self._sources, self.values)


@remembered
def _bears_on_figures(item: Priced) -> bool:
    if item.ability.section == "characteristics" or item.entry.kind == "characteristic":
        return True
    return effects_of(item).has_any(get_args(FigureEffect)) or any(map(_bears_on_figures, item.members))


def own_figures(priced: Iterable[Priced], bought: dict[str, int]) -> OwnFigures:
    """The same object through a change to an ability that bears on none. `bought` is from `own_values`."""
    bearing = tuple(filter(_bears_on_figures, priced))
    return _own_figures(bearing[0], bearing, bought)


@remembered
def _own_figures(kept_on: Priced, priced: tuple[Priced, ...], bought: dict[str, int]) -> OwnFigures:
    return OwnFigures(priced, bought)
