"""A file goes into a library whole, or not at all."""

from collections.abc import Callable, Iterator
from typing import Any

from builder.models import Campaign, User
from builder.operations.campaign_rules import change_rules
from builder.operations.library import ready_to_add
from builder.operations.locks import before_locking, locked_campaign
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import lacking, with_extras
from rules.campaign.presets import steps_within
from rules.library.changing import items_under
from rules.library.files import LibraryFile
from rules.library.placing import Placement
from rules.library.quick_start.steps import faults_in

_YOUR_OWN = "Import it again with the box ticked to take the file’s."
_MOST_NOTES = 10


def import_library(campaign: Campaign, file: LibraryFile, gm: User, *, over_own: bool) -> tuple[Placement, list[str]]:
    """What came of its items, and a sentence for each rule that it changed or had to leave, or that is not here."""

    def planned(rules: CampaignRules) -> tuple[dict[str, Any], list[str], Callable[[], Placement]]:
        messages = []
        changes = {}
        if added := lacking(file.extra_characteristics, rules):
            rules = with_extras(rules, rules.extra_characteristics, added)
            changes = {name: getattr(rules, name) for name in ("extra_characteristics", "dropped_characteristics")}
            messages.append(f"Extra Characteristics added to the rules: {', '.join(each.name for each in added)}.")
        for change, sentence in (*_steps(file, rules, over_own), *_silver(file, rules, over_own)):
            changes |= change
            messages.append(sentence)
        items, notes = items_under(file.items, file.rules, rules)
        add = ready_to_add(campaign, file._replace(items=items), over_own=over_own)
        return changes, [*messages, *_first_few(notes)], add

    plan = before_locking(planned, campaign.rules)
    with locked_campaign(campaign) as current:
        changes, messages, add = plan(current.rules)
        if changes:
            change_rules(campaign, changes, gm)
        return add(), messages


def _first_few(notes: tuple[str, ...]) -> list[str]:
    more = [f"And {len(notes) - _MOST_NOTES:,} more house rules differ."] if len(notes) > _MOST_NOTES else []
    return [*notes[:_MOST_NOTES], *more]


def _steps(file: LibraryFile, rules: CampaignRules, over_own: bool) -> Iterator[tuple[dict[str, Any], str]]:
    steps = file.quick_start_steps
    if steps is None or steps == rules.quick_start_steps:
        return
    if fault := next((text for _, text in faults_in(steps, rules.total_points)), ""):
        yield {}, f"The file’s steps for Quick Start were left out. {fault}"
    elif over_own or rules.quick_start_steps == steps_within(rules.total_points):
        yield {"quick_start_steps": steps}, "Quick Start’s steps are now the file’s."
    else:
        yield {}, f"Quick Start keeps your own steps. {_YOUR_OWN}"


def _silver(file: LibraryFile, rules: CampaignRules, over_own: bool) -> Iterator[tuple[dict[str, Any], str]]:
    silver, had = file.starting_silver, rules.starting_silver
    if silver is None or silver == had:
        return
    if over_own or had == CampaignRules.starting_silver:
        yield {"starting_silver": silver}, f"Starting silver is now {silver:,}, and was {had:,}."
    else:
        yield {}, f"Starting silver stays at your own {had:,}, not {silver:,}. {_YOUR_OWN}"
