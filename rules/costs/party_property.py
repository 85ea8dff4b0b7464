"""The budget of a vehicle or a base that belongs to the party."""

from dataclasses import dataclass, replace

from rules.build import Build
from rules.campaign import CampaignRules
from rules.catalogue.effects.companions import ROLES
from rules.core.fields import MAX_LEVELS
from rules.costs.companions import Allowance, owned_rules, staff_deduction


@dataclass(frozen=True)
class Contribution:
    hero: str
    points: int
    experience: int  # the hero's, which raises the caps


@dataclass(frozen=True)
class Funds:
    """What has been put into it."""

    contributions: tuple[Contribution, ...] = ()  # only those that the GM has approved
    from_gm: int = 0
    matching_complications: int = 0

    def allowance(self, build: Build, rules: CampaignRules) -> Allowance:
        """`rules` are the campaign's. The caps are those of the most experienced hero who has a share."""
        given = [(each.points, each.hero) for each in self.contributions]
        if self.from_gm:
            given.append((self.from_gm, "the GM"))
        less, why = staff_deduction(build, rules)
        total = min(MAX_LEVELS, max(0, sum(points for points, _ in given) - less))
        working = " + ".join(f"{points} from {giver}" for points, giver in given) or "Nothing put in"
        if less:
            working += f" - {less} {why}"
        experience = max((each.experience for each in self.contributions), default=0)
        own = replace(
            owned_rules(rules, experience, False),
            in_campaign=True,  # so that its bans hold
            total_points=total,
            matching_complications=min(total, self.matching_complications),
        )
        return Allowance(ROLES["vehicle"], own, f"{working} = {total} Total Points")
