"""Characters that begin in Quick Start, or are made by it whole."""

import secrets
from dataclasses import replace

from builder.models import Campaign, Character, User
from builder.operations.characters import create_character
from builder.queries.libraries import campaign_library
from builder.storage.rows import Draft
from rules.build import Build, Profile
from rules.campaign.extra_characteristics import with_extra_characteristics
from rules.campaign.presets import NAROSIA, without_limits
from rules.formats.file import CharacterFile
from rules.library.quick_start import begin, surprise

LONE_RULES = replace(without_limits(NAROSIA.rules), magic_systems=())


def surprised(draft: Draft, campaign: Campaign | None, only: str = "") -> Build:
    """This can take most of a second, so do not call it under a lock."""
    rules = draft.rules
    if rules.npc:  # which has no budget to fill, so it is filled as a hero would be
        rules = campaign.rules if campaign else replace(rules, npc=False)
    elif rules == LONE_RULES:  # it keeps to the suggested caps, so that a campaign can take it as it is
        rules = replace(NAROSIA.rules, in_campaign=False, magic_systems=())
    return surprise(secrets.randbits(64), draft.build, campaign_library(campaign), rules, only)


def start(owner: User, campaign: Campaign | None, *, whole: bool) -> Character:
    """With `whole`, every choice is made at random."""
    rules = campaign.rules if campaign else LONE_RULES
    profile = Profile(player=owner.username)
    build = begin(with_extra_characteristics(Build(profile=profile), rules), rules)
    if whole:
        build = surprised(Draft(build, rules), campaign)
    file = CharacterFile(build=build, rules=LONE_RULES)
    return create_character(owner, file, campaign, how="Surprise me" if whole else "Began Quick Start")
