"""Creatures go into a campaign's Bestiary, and NPCs come out of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from builder.models import Campaign, Character, User
from builder.models.library import LibraryItem
from builder.operations.characters import create_character
from builder.operations.library import ready_to_add, revise
from builder.operations.locks import before_locking, locked_campaign
from builder.queries.npcs import names_in_use
from rules.campaign import CampaignRules
from rules.campaign.npcs import for_npc
from rules.catalogue.validation import check_build
from rules.formats.carrying import carried_over, only_used
from rules.formats.file import CharacterFile
from rules.library import Item
from rules.library.creatures import build_of, creature_from, with_access
from rules.library.files import LibraryFile
from rules.library.items import Access
from rules.library.placing import Placement
from rules.library.quick_start.people import numbered_name
from rules.wording.companions import sheets_text


def add_creatures(
    campaign: Campaign, files: Sequence[CharacterFile], *, over_own: bool = False, over_starter: bool = True
) -> tuple[Placement, tuple[str, ...]]:
    """All of them or none. With notes on what is not as it was."""

    def planned(rules: CampaignRules) -> tuple[list[str], Callable[[], Placement]]:
        moved = [carried_over(replace(file.build, companions=()), for_npc(file.rules), rules) for file in files]
        for each in moved:
            check_build(each.build, rules.ruleset)
        file = LibraryFile([creature_from(each.build) for each in moved])
        add = ready_to_add(campaign, file, over_own=over_own, over_starter=over_starter)
        return [note for each in moved for note in each.notes], add

    plan = before_locking(planned, for_npc(campaign.rules))
    with locked_campaign(campaign) as current:
        notes, add = plan(for_npc(current.rules))
        placement = add()
    left_behind = (
        f"The Bestiary leaves out {sheets_text(file.build.companions)}: a creature has no sheets for its companions."
        for file in files
        if file.build.companions
    )
    return placement, (*left_behind, *dict.fromkeys(notes))


def set_access(campaign: Campaign, rows: Iterable[LibraryItem], access: Access) -> None:
    with locked_campaign(campaign):
        for row in rows:
            revise(row, lambda item: with_access(item, access))


def make_npc(campaign: Campaign, item: Item, gm: User) -> Character:
    """A copy, which no later change to the creature touches. A second Wolf is Wolf 2."""
    with locked_campaign(campaign) as current:
        build = build_of(replace(item, name=numbered_name(item.name, names_in_use(current))), current.rules)
        file = CharacterFile(build=build, rules=only_used(for_npc(current.rules), build))
        return create_character(gm, file, current, kind=Character.Kind.NPC, how=f"Made from the Bestiary’s {item.name}")
