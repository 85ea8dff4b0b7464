from dataclasses import dataclass, field

from rules.build.abilities import Ability
from rules.build.profile import Profile
from rules.core.fields import Count, Key, Levels, strict


@strict
@dataclass(frozen=True, kw_only=True)
class Build:
    profile: Profile = field(default_factory=Profile)
    experience: Levels = 0
    abilities: tuple[Ability, ...] = ()
    companions: "tuple[Companion, ...]" = ()


@strict
@dataclass(frozen=True, kw_only=True)
class Companion:
    """A Follower, a summoned creature, a form, a Duplicate, a vehicle or a base, with a sheet of its own."""

    id: Key  # no other companion of the same character has it, however deep
    ability: Key  # the id of its owner's ability that pays for it
    matching_complications: Count = 0
    build: Build = field(default_factory=Build)

    def __str__(self) -> str:
        return self.build.profile.name.strip() or "Unnamed companion"
