from dataclasses import dataclass, field

from rules.build.abilities import Ability
from rules.build.profile import Profile
from rules.core.fields import Levels, strict


@strict
@dataclass(frozen=True, kw_only=True)
class Build:
    profile: Profile = field(default_factory=Profile)
    experience: Levels = 0
    abilities: tuple[Ability, ...] = ()
