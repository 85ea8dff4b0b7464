"""Who is on each side, and how each of them fares against each on the other."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.encounters.blows import blows_of
from rules.encounters.matchups import Matchup, matchup_of
from rules.encounters.readiness import made_ready
from rules.play import Combatant, Condition, Fighter
from rules.play.success import Side


@dataclass(frozen=True)
class Contender:
    """One sheet in the fight, with all who share it."""

    fighter: Fighter
    side: Side
    copies: int = 1
    prepared: dict[str, tuple[str, ...]] = field(default_factory=dict)  # as in a Condition
    companion: bool = False

    @property
    def unhurt(self) -> Combatant:
        return Combatant(
            id="", ref="", side=self.side, fighter=self.fighter, condition=Condition(prepared=self.prepared)
        )


class Lineup:
    """A member is known by its place in `members`. The options are those of the campaign's table."""

    def __init__(self, members: Sequence[Contender], *, hit_locations: bool = True, knockback: bool = False) -> None:
        self.members, self.hit_locations, self.knockback = tuple(members), hit_locations, knockback
        self.heroes = [at for at, each in enumerate(members) if each.side != "foe"]  # with their allies
        self.foes = [at for at, each in enumerate(members) if each.side == "foe"]
        self.ready = [made_ready(each.unhurt) for each in members]
        self.crewed = {at for at in range(len(members)) if self._needs_crew(at)}
        self._blows = [blows_of(who) for who in self.ready]
        self._matchups: dict[tuple[int, int], list[Matchup]] = {}

    @property
    def size(self) -> int:
        return sum(each.copies for each in self.members)

    def name(self, member: int) -> str:
        return self.members[member].fighter.name

    def opponents(self, member: int) -> list[int]:
        return self.heroes if self.members[member].side == "foe" else self.foes

    def _needs_crew(self, member: int) -> bool:
        """A vehicle or a base fights only while people on its side stand, unless there are none to begin with."""
        side = self.foes if member in self.foes else self.heroes
        return not self._is_creature(member) and any(map(self._is_creature, side))

    def _is_creature(self, member: int) -> bool:
        return self.members[member].fighter.kind.creature

    def matchups(self, attacker: int, target: int) -> list[Matchup]:
        """One for each of the attacker's blows. The first drops the target soonest."""
        if (attacker, target) not in self._matchups:
            own, other = self.ready[attacker].figures, self.ready[target].figures
            found = (matchup_of(each, own, other, locations=self.hit_locations) for each in self._blows[attacker])
            self._matchups[attacker, target] = sorted(found, key=lambda each: (-each.share, each.blow.attack.total_end))
        return self._matchups[attacker, target]

    def best(self, attacker: int, target: int) -> Matchup | None:
        """None: the attacker has no blow at all."""
        return next(iter(self.matchups(attacker, target)), None)
