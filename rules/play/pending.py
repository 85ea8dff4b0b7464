"""An attack between its Attack Roll and its damage, while a card or the GM may still change it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from rules.effects.attacks.attack import Attack
from rules.play.combatant import Underway, Use
from rules.play.success import Check


@dataclass(frozen=True, kw_only=True)
class Caught:
    """The target, or one of those in an area."""

    id: str
    # As for a Hit, by the id of the attack or of one that is Linked to it.
    conditions: dict[str, tuple[str, ...]] = field(default_factory=dict)
    metres: int = 0  # from the middle of an Explosion
    spared: bool = False  # by a roll of their own, or by a Dive For Cover
    conscious: bool = False  # as the first damage landed. All of an attack's hits land at once, so none is doubled
    check: Check | None = None  # the roll against them, in a Selective or Nonselective area

    @property
    def missed(self) -> bool:
        return self.check is not None and not self.check.success


@dataclass(frozen=True, kw_only=True)
class Pending:
    attacker: str
    caught: tuple[Caught, ...]
    attack: Attack
    check: Check  # of an area, against the spot
    astray: int = 0  # the metres by which an area missed its spot
    direction: int = 1  # of that, as a die's face
    extra_dc: int = 0
    use: Use | None = None
    block: Check | None = None  # the target's
    # Once the first damage is rolled: the further hits of Autofire and Linked attacks, which follow `attack`.
    to_come: tuple[Attack, ...] | None = None
    repeat: Attack | None = None  # the rest of a Multiple Attack
    others: "tuple[Pending, ...]" = ()  # at the other targets of a spray, each rolled already

    @property
    def target(self) -> str:
        return self.caught[0].id

    @property
    def struck(self) -> list[Caught]:
        return [each for each in self.caught if not each.spared]

    @property
    def blocked(self) -> bool:
        return self.block is not None and self.block.success and not self.check.success

    def without(self, combatant: str) -> "Pending | None":
        if combatant == self.attacker:
            return None
        caught = tuple(each for each in self.caught if each.id != combatant)
        others = tuple(each for each in self.others if each.target != combatant)
        return replace(self, caught=caught, others=others) if caught else first_of(others)

    def next_blow(self, now: int, names: Mapping[str, str]) -> Underway | None:
        """A hit leaves the next of a Multiple Attack ready to be made. `names` are by id."""
        if not (self.repeat and self.use and self.check.success):
            return None
        following = tuple(filter(None, self.use.then[:1]))
        use = replace(self.use, targets=following or self.use.targets, then=self.use.then[1:])
        named = ", ".join(names[each] for each in use.targets if each in names)
        name = f"the attack on {named}" if named else "the next attack"
        return Underway(name=name, at=now, ready=True, use=use, attack=self.repeat, unpaid=True)


def first_of(sprayed: Iterable[Pending]) -> Pending | None:
    """With the rest as its `others`. Hits come first, as the next action puts a miss away."""
    every = [one for each in sprayed for one in (replace(each, others=()), *each.others)]
    every.sort(key=lambda each: not each.check.success)
    return replace(every[0], others=tuple(every[1:])) if every else None
