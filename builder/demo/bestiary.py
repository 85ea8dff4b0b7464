"""The creatures that the sample campaign's GM has shown to the players."""

from builder.models import Campaign
from builder.operations.bestiary import set_access

_COMPANIONS = ("creature-cat", "creature-owl", "creature-hawk", "creature-riding-horse", "creature-warhorse")
_MET = ("creature-giant-crab", "creature-town-guard")


def show_creatures(campaign: Campaign) -> None:
    set_access(campaign, campaign.library.filter(ref__in=_COMPANIONS), "companion")
    set_access(campaign, campaign.library.filter(ref__in=_MET), "seen")
