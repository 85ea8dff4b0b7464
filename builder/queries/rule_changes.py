"""What a change to a campaign's rules would do to each character, and to its waiting and approved revisions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from builder.models import Character, Revision
from builder.queries.approval import ApprovalStatus, approval_statuses, revisions_in_full
from builder.queries.drafts import Ledgers, with_funds
from builder.storage.rows import Draft
from rules.build.companions import throughout
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import with_extra_characteristics
from rules.campaign.house_changes import house_entry
from rules.campaign.npcs import for_npc
from rules.checks.findings import Finding
from rules.review.diff import Difference, compare
from rules.sheet import Sheet, make_sheet
from rules.wording.house_rules import entry_text


@dataclass(frozen=True)
class RuleChange:
    character: Character
    revision: Revision | None  # None: the draft
    figures: tuple[Difference, ...]
    gained: tuple[Finding, ...]  # new, or of another size
    worse: tuple[Finding, ...]  # those of them that are new or larger
    lost: tuple[Finding, ...]


def preview_rule_changes(characters: QuerySet[Character], rules: CampaignRules) -> list[RuleChange]:
    """For each draft that these rules would touch, and each waiting or approved revision that differs from it."""
    everyone = approval_statuses(characters.order_by("-kind", "name", "pk"))
    ledgers = Ledgers([status.character for status in everyone])
    in_full = revisions_in_full(revision for status in everyone for revision in _other_versions(status))
    changes = []
    for status in everyone:
        changes.append(_rule_change(status, None, status.draft, rules))
        for revision in (in_full[each.pk] for each in _other_versions(status)):
            today = ledgers.apply_to(status.character, Draft(revision.build, revision.rules))
            changes.append(_rule_change(status, revision, today, rules))
    return [change for change in changes if change.figures or change.gained or change.lost]


def _other_versions(status: ApprovalStatus) -> list[Revision]:
    return [each for each in (status.waiting, status.approved) if each and each.fingerprint != status.fingerprint]


def _rule_change(status: ApprovalStatus, revision: Revision | None, old: Draft, rules: CampaignRules) -> RuleChange:
    rules = for_npc(rules) if old.rules.npc else replace(rules, in_campaign=old.rules.in_campaign)
    new = Draft(throughout(old.build, lambda each: with_extra_characteristics(each, rules)), rules)
    if old.funds:
        new = with_funds(new, old.funds)
    old_sheet, new_sheet = make_sheet(old.build, old.rules), make_sheet(new.build, new.rules)
    waivers = status.waivers_for(revision)
    was_open, is_open = waivers.split(old_sheet.findings).open, waivers.split(new_sheet.findings).open
    had, has = {each.key: each.by for each in was_open}, {each.key for each in is_open}
    return RuleChange(
        status.character,
        revision,
        tuple(_figures(old, old_sheet, new, new_sheet)),
        tuple(each for each in is_open if had.get(each.key) != each.by),
        tuple(each for each in is_open if each.key not in had or each.by > had[each.key]),
        tuple(each for each in was_open if each.key not in has),
    )


def _house_effects(sheet: Sheet, old: CampaignRules, new: CampaignRules) -> Iterator[Difference]:
    """What a house entry does can change while every cost and write-up stays the same."""
    held = {key for row in sheet.rows() for key in (row.key, *row.priced.has)}
    for key in sorted(held):
        before, after = house_entry(old, key), house_entry(new, key)
        if before and after and before.entry().effects != after.entry().effects:
            yield Difference(after.name, entry_text(before, old.ruleset), entry_text(after, new.ruleset))


def _figures(old: Draft, old_sheet: Sheet, new: Draft, new_sheet: Sheet) -> Iterator[Difference]:
    diff = compare(old.build, old_sheet, new.build, new_sheet)
    yield from (each for each in diff.budget if each.key in ("available", "spent", "left"))
    for change in diff.changes:
        if not change.details or (change.section == "characteristics" and change.before != change.after):
            yield Difference(change.title, change.value_before, change.value_after)
        yield from (Difference(f"{change.title}: {each.name}", each.before, each.after) for each in change.details)
    yield from _house_effects(old_sheet, old.rules, new.rules)
    old_builds = {each.id: each.build for each in old.build.companions}
    new_builds = {each.id: each.build for each in new.build.companions}
    for had, has in zip(old_sheet.companions, new_sheet.companions, strict=True):
        then, today = Draft(old_builds[had.id], old.rules), Draft(new_builds[has.id], new.rules)
        for each in _figures(then, had.sheet, today, has.sheet):
            yield replace(each, name=f"{has.name}: {each.name}")
    if old.rules.str_per_end != new.rules.str_per_end:
        for was, now in zip(old_sheet.attacks, new_sheet.attacks, strict=True):
            if was.end != now.end:
                yield Difference(f"{was.name}: END", str(was.end), str(now.end))
