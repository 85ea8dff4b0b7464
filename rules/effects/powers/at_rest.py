"""PD and ED with nothing switched on, which is how a fight begins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rules.effects.bonuses import is_resistant
from rules.effects.characteristics import Values
from rules.effects.combat.defenses import Defense, Defenses
from rules.effects.combat.resistance import PHYSICAL
from rules.effects.placed import Placed
from rules.effects.powers.making import is_passive
from rules.effects.powers.on_hit import is_magic
from rules.effects.sources import Source


@dataclass(frozen=True)
class AtRest:
    pd: Defense
    ed: Defense
    only_spells: bool  # whether all that is off is a spell


def at_rest(everything: Iterable[Placed], sources: Sequence[Source], values: Values) -> AtRest | None:
    """None if nothing that adds to them has to be switched on."""
    givers = {bonus.giver.id: bonus.giver for key in PHYSICAL for bonus in values.offered(key)}
    givers |= {
        each.id: each for each in sources if each.item.entry.pricing == "naked-advantage" and is_resistant(each.item)
    }
    if not givers:
        return None
    places = (place for place in everything if place.item.ability.id in givers)
    off = {
        place.item.ability.id: place
        for place in places
        if not is_passive(place, givers[place.item.ability.id], instant=False)
    }
    if not off:
        return None
    left_on = replace(values, bonuses=[bonus for bonus in values.bonuses if bonus.giver.id not in off])
    pd, ed = Defenses([each for each in sources if each.id not in off], left_on).physical(left_on)
    return AtRest(pd, ed, all(map(is_magic, off.values())))
