"""A sheet of any kind, with nothing bought."""

from rules.build import Build, Profile, SheetKindKey
from rules.campaign.campaign_rules import CampaignRules
from rules.catalogue.fresh import with_every_characteristic


def fresh_build(kind: SheetKindKey, rules: CampaignRules, name: str = "", player: str = "") -> Build:
    return with_every_characteristic(Build(profile=Profile(name=name, player=player, sheet_kind=kind)), rules.ruleset)
