"""Which attacks a level, a Talent, a naked Advantage or a Linked attack applies to."""

from collections import defaultdict
from collections.abc import Sequence

from rules.build import Scope
from rules.catalogue.effects.actions import AttackBonus
from rules.catalogue.tables import tables
from rules.core.memo import remembered
from rules.effects.attacks.attack import Attack
from rules.effects.placed import Placed
from rules.effects.scope import Indexes, Targets


@remembered
def _as_target(attack: Attack) -> Scope:
    return Scope(
        abilities=(attack.id, *attack.holders),
        entries=(attack.entry,),
        weapon_groups=(attack.weapon_group,),
        classes=attack.classes,
    )


class AttackTargets(Targets):
    def __init__(self, attacks: Sequence[Attack]) -> None:
        super().__init__([_as_target(attack) for attack in attacks])
        self.by_blow: dict[tuple[str, bool], set[int]] = defaultdict(set)
        for index, attack in enumerate(attacks):
            self.by_blow[attack.blow].add(index)
        self._ungrouped_weapons = self.of_classes("weapons") & self.named(Scope(weapon_groups=("",)))

    def siblings(self, place: Placed) -> Indexes:
        """The attacks of the compound Power that it is part of."""
        return self.of_ability(place.whole.ability.id) if place.whole else frozenset()

    def _possibly_named(self, scope: Scope) -> Indexes:
        """A weapon with no group may be in any group. If no attack is marked as a spell, any Power may be one."""
        possible: Indexes = frozenset()
        for group in tables().weapon_groups:
            if group.key in scope.weapon_groups:
                possible |= self._ungrouped_weapons & self.of_classes("ranged" if group.ranged else "hth")
        if "spells" in scope.classes and not self.of_classes("spells"):
            possible |= self.of_classes("powers") - self.of_classes("weapons") - self.of_classes("strength")
        return possible

    def covered(self, place: Placed, bonus: AttackBonus) -> tuple[Indexes, Indexes]:
        """The attacks that a level or a Talent applies to, and those that it is only assumed to apply to."""
        within, scope = self.of_classes(*bonus.within), place.item.ability.applies_to
        if not bonus.picked:
            return within, frozenset()
        if not scope and bonus.unless_picked:
            scope = Scope(classes=(bonus.unless_picked,))
        if scope:
            named = within & self.named(scope)
            return named, (within & self._possibly_named(scope)) - named
        if siblings := within & self.siblings(place):
            return siblings, frozenset()
        return frozenset(), within

    def partners(self, place: Placed, scope: Scope) -> tuple[Indexes, bool]:
        """The attacks that a naked Advantage or a Linked attack goes with, and whether that is only assumed."""
        if scope:
            return self.named(scope), False
        return (self.siblings(place), False) if place.whole else (self.of_classes("harmful"), True)
