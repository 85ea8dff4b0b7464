"""Making and filing a campaign's NPCs."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.db.models import Sum

from builder.models import Campaign, Character, LedgerEntry, User
from builder.operations.characters import create_character
from builder.operations.editing import Edit, edit
from builder.operations.locks import locked_campaign
from builder.queries.campaigns import party_characters
from builder.queries.libraries import campaign_library
from builder.queries.npcs import names_in_use
from builder.storage.rows import Draft
from rules.build.tags import read_tags, tidy_tags
from rules.formats.file import CharacterFile
from rules.library import Item
from rules.library.quick_start.npcs import Heroes, Strength, surprise_npc, with_name


def _heroes(campaign: Campaign) -> Heroes:
    party = party_characters(campaign)
    awards = campaign.ledger.filter(character__in=party, state=LedgerEntry.State.COUNTS)
    count, experience = party.count(), awards.aggregate(all=Sum("points"))["all"] or 0
    return Heroes(count, experience // max(1, count))


def make_surprise(campaign: Campaign, gm: User, role: Item | None, strength: Strength, name: str = "") -> Character:
    seed = secrets.randbits(64)
    # This can take most of a second, so only the name is chosen under the lock.
    build = surprise_npc(seed, campaign_library(campaign), campaign.rules, role, strength, _heroes(campaign))
    with locked_campaign(campaign) as current:
        file = CharacterFile(build=with_name(build, name, names_in_use(current), seed), rules=campaign.rules)
        return create_character(gm, file, current, kind=Character.Kind.NPC, how="Surprise me")


def file_npcs(
    campaign: Campaign,
    npcs: Iterable[Character],
    gm: User,
    *,
    group: str | None,
    add: Sequence[str] = (),
    remove: Sequence[str] = (),
) -> None:
    """All of them or none. With None for a `group`, each stays in its own. Each one's Undo takes it back."""

    def change(draft: Draft) -> Edit:
        profile = draft.build.profile
        tags = read_tags(",".join(each for each in (*tidy_tags(profile.tags), *add) if each not in remove))
        profile = replace(profile, group=profile.group if group is None else group, tags=tags)
        return Edit(draft.with_changes(profile=profile), "Changed its group or tags")

    with locked_campaign(campaign):
        for npc in sorted(npcs, key=lambda each: each.pk):
            edit(npc, gm, change)
