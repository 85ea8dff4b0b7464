"""Pasted stat blocks, read as a campaign's NPCs or as characters of no campaign."""

from dataclasses import replace

from builder.models import Campaign
from builder.queries.libraries import campaign_library
from rules.build import Build
from rules.campaign import CampaignRules
from rules.campaign.npcs import for_npc
from rules.formats.write_up import StatBlock
from rules.library.stat_blocks import read_creatures


def rules_of_creatures(campaign: Campaign | None) -> CampaignRules:
    return for_npc(campaign.rules) if campaign else CampaignRules()


def creatures_in(text: str, campaign: Campaign | None) -> list[tuple[Build, StatBlock]]:
    creatures = read_creatures(text, rules_of_creatures(campaign), campaign_library(campaign))
    return [(_named(build), block) for build, block in creatures]


def _named(build: Build) -> Build:
    return replace(build, profile=replace(build.profile, name=build.profile.name or "Pasted creature"))
