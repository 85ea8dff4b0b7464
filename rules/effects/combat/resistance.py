"""Which part of PD and ED is Resistant, for the sheet and for the cap alike."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rules.catalogue.effects.figures import ResistantEffect
from rules.costs.declared import own_effect
from rules.effects.bonuses import Bonus, is_resistant, sum_of, together
from rules.effects.sources import Source

PHYSICAL = ("pd", "ed")


class Resistance:
    def __init__(self, sources: Iterable[Source], own: Mapping[str, int]) -> None:
        self._own = {key: own.get(key, 0) for key in PHYSICAL}
        resistant = [each for each in sources if is_resistant(each.item) and not each.only_against]
        # What is always on goes first, so that it keeps its share of the first figure.
        self._sources = sorted(resistant, key=lambda source: not source.always)

    def at_best(self, offered: Mapping[str, Sequence[Bonus]]) -> tuple[dict[str, list[Bonus]], dict[str, list[Bonus]]]:
        """For each of PD and ED: the bonuses that are on when the most is Resistant, and what makes up that part."""
        on = {key: together(offered[key], resistant_first=True) for key in PHYSICAL}
        found, soft = {}, {}
        for key in PHYSICAL:
            found[key] = [*self._of_own(key), *(bonus for bonus in on[key] if bonus.resistant)]
            soft[key] = max(0, self._own[key] + sum_of(on[key]) - sum_of(found[key]))
        for naked in (each for each in self._sources if each.item.entry.pricing == "naked-advantage"):
            ability = naked.item.ability
            sides = sorted((key for key in PHYSICAL if ability.defense in ("", key)), key=soft.__getitem__)
            left = ability.levels
            # Shared evenly; what the lower defense cannot use goes to the other.
            for done, key in enumerate(sides):
                if (share := min(soft[key], left // (len(sides) - done))) > 0:
                    found[key].append(Bonus(key, share, naked))
                    soft[key], left = soft[key] - share, left - share
        # Resistant that covers other defense may itself be a slot.
        return on, {key: together(found[key]) if self._in_slots(found[key]) else found[key] for key in PHYSICAL}

    @staticmethod
    def _in_slots(parts: list[Bonus]) -> bool:
        return any(part.giver.slot and not part.resistant for part in parts)

    def _of_own(self, key: str) -> Iterator[Bonus]:
        """Resistant may be bought on the Characteristic itself, for all of it or only for the points bought."""
        left = self._own[key]
        for source in (each for each in self._sources if each.item.entry.key == key):
            ability = source.item.ability
            bought = ability.levels if ability.section == "characteristics" else 0
            by_nature = ability.section == "characteristics" and own_effect(source.item, ResistantEffect)
            if (share := left if ability.covers_base or by_nature else min(left, bought)) > 0:
                left -= share
                yield Bonus(key, share, source)
