"""An attack between its Attack Roll and its damage, while a card or the GM may still change it."""

from dataclasses import dataclass, field, replace

from rules.effects.attacks.attack import Attack
from rules.play.combatant import Use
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
        caught = tuple(each for each in self.caught if each.id != combatant)
        return replace(self, caught=caught) if caught and combatant != self.attacker else None
