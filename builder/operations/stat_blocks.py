"""Makes a character, or an NPC, of each stat block in a text."""

from contextlib import nullcontext
from dataclasses import replace

from django.db import transaction

from builder.models import Campaign, Character, User
from builder.operations.characters import build_to_store, create_character
from builder.operations.locks import locked_campaign
from builder.queries.stat_blocks import creatures_in
from rules.build import Build
from rules.campaign import CampaignRules
from rules.core.progress import with_progress
from rules.formats.carrying import only_used
from rules.formats.file import CharacterFile, check_file


def _as_file(build: Build, campaign: Campaign | None) -> CharacterFile:
    rules = campaign.rules if campaign else CampaignRules()
    # An NPC has no budget for experience to add to.
    build = replace(build, experience=0) if campaign else build
    file = CharacterFile(build=build, rules=only_used(rules, build) if campaign else rules)
    check_file(file, rules.ruleset)
    return file


def make_creatures(user: User, text: str, campaign: Campaign | None, token: str) -> list[Character]:
    """All of them or none, and once however often the token is sent. In a campaign they are NPCs."""
    files = [_as_file(build, campaign) for build, _ in creatures_in(text, campaign)]
    for file in with_progress(files, "Preparing sheet"):
        build_to_store(file, campaign.rules if campaign else None)
    kind = Character.Kind.NPC if campaign else Character.Kind.PLAYER
    with transaction.atomic(), locked_campaign(campaign) if campaign else nullcontext():
        if not campaign:
            User.objects.select_for_update(no_key=True).get(pk=user.pk)
        made = list(Character.objects.filter(owner=user, journal__token=token).order_by("pk")) if token else []
        if made:
            return made
        for file in with_progress(files, "Saving sheet"):
            character = create_character(user, file, campaign, kind=kind, how="Pasted as a stat block")
            character.journal.update(token=token)
            made.append(character)
    return made
