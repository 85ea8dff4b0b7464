"""What pays for a companion, and on what terms."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.catalogue.effects.using import ActionLength
from rules.catalogue.model import Data
from rules.core.fields import Number

RoleKey = Literal["follower", "form", "duplicate", "summoned", "vehicle"]


@dataclass(frozen=True, kw_only=True)
class Role:
    """What a companion is to its owner."""

    noun: str
    plural: str
    is_property: bool = False  # a vehicle or a base, whose own staff and vehicles are divided by 5 only once
    is_the_owner: bool = False  # in another shape or body, so it can begin as a copy
    is_a_copy: bool = False  # it bears the cost of the Power, and has its owner's Matching Complications and maxima
    is_called: bool = False  # it is in play only once its Power has been used
    earns_experience: bool = False
    one_kind: bool = False  # the number counts how many come at once, and not how many sheets there are
    ceiling: Literal["", "below", "equal"] = ""  # how its points may compare with its owner's


ROLES: dict[RoleKey, Role] = {
    "follower": Role(noun="Follower", plural="Followers", earns_experience=True, ceiling="below"),
    "form": Role(noun="form", plural="forms", is_the_owner=True, is_called=True, ceiling="equal"),
    "duplicate": Role(
        noun="Duplicate", plural="Duplicates", is_the_owner=True, is_a_copy=True, is_called=True, ceiling="equal"
    ),
    "summoned": Role(noun="summoned creature", plural="summoned creatures", is_called=True, one_kind=True),
    "vehicle": Role(noun="vehicle or base", plural="vehicles or bases", is_property=True, earns_experience=True),
}


class CompanionEffect(Data):
    """Someone or something with a build of its own. Its points are the amount `points`, or else the levels."""

    type: Literal["companion"]
    kind: RoleKey

    @property
    def role(self) -> Role:
        return ROLES[self.kind]


class CompanionNumberEffect(Data):
    """On an adder, each of whose levels doubles the number. Without one, the number is the amount `number`."""

    type: Literal["companion-number"]


class CompanionVarietyEffect(Data):
    """On a modifier that lets companions differ."""

    type: Literal["companion-variety"]
    respent: Number = Fraction(0)  # the share of a Duplicate's points that may be spent otherwise than its owner's
    any_kind: bool = False  # a Summon may have several sheets


class CompanionTermsEffect(Data):
    """On an adder or a modifier that changes how companions are called, obeyed or taken back."""

    type: Literal["companion-terms"]
    action: ActionLength | None = None
    kept_up: bool = False  # it costs END for as long as it lasts
    doubles: Literal["", "tasks", "at-once"] = ""  # with each level
    ego_per_task: int = 0  # of the summoner's, for the tasks that need no contest
    will: int = 0  # added to the creature's EGO Roll
    travels: bool = False  # it comes by its own means, when the GM says
    recombining: ActionLength | None = None
    recombines: bool = True
    averages: bool = True


CompanionEffects = CompanionEffect | CompanionNumberEffect | CompanionVarietyEffect | CompanionTermsEffect
