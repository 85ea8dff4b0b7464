"""Which part of PD and ED is Resistant, for the sheet and for the cap alike."""

import re
from collections.abc import Iterable, Iterator, Mapping

from rules.build import Ability
from rules.costs.pricing import Priced
from rules.effects.characteristics import Bonus

PHYSICAL = ("pd", "ed")
_NAMES = {"pd": {"pd", "rpd", "physical"}, "ed": {"ed", "red", "energy"}}
_OTHER_DEFENSE = re.compile(r"\b(?:mental|power|flash) def", re.IGNORECASE)


def _sides(naked: Ability) -> list[str]:
    """Those that its text names or, if it names no defense at all, both."""
    text = f"{naked.subject} {naked.name} {naked.label}"
    named = [key for key in PHYSICAL if set(re.findall(r"\w+", text.lower())) & _NAMES[key]]
    return named or ([] if _OTHER_DEFENSE.search(text) else list(PHYSICAL))


class Resistance:
    def __init__(self, items: Iterable[Priced], own: Mapping[str, int]) -> None:
        self._own = own
        resistant = [item.ability for item in items if "resistant" in item.has]
        self._ids = {ability.id for ability in resistant}
        # What is always on goes first, so that it keeps its share of the first figure.
        self._abilities = sorted(resistant, key=lambda ability: not _always(ability))

    def parts(self, bonuses: Mapping[str, list[Bonus]]) -> dict[str, list[Bonus]]:
        """What makes up the Resistant part of each, given the bonuses to it."""
        found, soft = {}, {}
        for key in PHYSICAL:
            found[key] = [*self._of_own(key), *(b for b in bonuses[key] if b.resistant or b.source.id in self._ids)]
            total = self._own[key] + sum(bonus.amount for bonus in bonuses[key])
            soft[key] = max(0, total - sum(bonus.amount for bonus in found[key]))
        for naked in (ability for ability in self._abilities if ability.key == "naked-advantage"):
            sides, left = sorted(_sides(naked), key=soft.__getitem__), naked.levels
            # Shared evenly; what the lower defense cannot use goes to the other.
            for done, key in enumerate(sides):
                if (share := min(soft[key], left // (len(sides) - done))) > 0:
                    found[key].append(Bonus(key, share, naked, _always(naked)))
                    soft[key], left = soft[key] - share, left - share
        return found

    def _of_own(self, key: str) -> Iterator[Bonus]:
        """Resistant may be bought on the Characteristic itself, for all of it or only for the points bought."""
        left = self._own[key]
        for ability in (each for each in self._abilities if each.key == key):
            bought = ability.levels if ability.section == "characteristics" else 0
            if (share := left if ability.covers_base else min(left, bought)) > 0:
                left -= share
                yield Bonus(key, share, ability, _always(ability))


def _always(ability: Ability) -> bool:
    return ability.section == "characteristics" or ability.counts == "always"
