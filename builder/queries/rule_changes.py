"""What a change to a campaign's rules would do to each character, and to the revisions that the GM answers for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from builder.models import Character, Revision
from builder.queries.approval import ApprovalStatus, approval_statuses, with_contents
from builder.queries.drafts import Ledgers
from builder.storage.rows import Draft
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import with_extra_characteristics
from rules.checks.findings import Finding
from rules.review.diff import Difference, compare
from rules.sheet import Sheet, make_sheet


@dataclass(frozen=True)
class RuleChange:
    character: Character
    revision: Revision | None  # None: the draft
    figures: tuple[Difference, ...]
    gained: tuple[Finding, ...]  # new, or of another size
    worse: tuple[Finding, ...]  # those of them that are new or larger
    lost: tuple[Finding, ...]


def effects_of(characters: QuerySet[Character], rules: CampaignRules) -> list[RuleChange]:
    """For each draft that these rules would touch, and each waiting or approved revision that differs from it."""
    everyone = approval_statuses(characters.order_by("-kind", "name", "pk"))
    ledgers = Ledgers([now.character for now in everyone])
    whole = with_contents(revision for now in everyone for revision in _other_versions(now))
    effects = []
    for now in everyone:
        effects.append(_effect(now, None, now.draft, rules))
        for revision in (whole[each.pk] for each in _other_versions(now)):
            today = ledgers.apply_to(now.character, Draft(revision.build, revision.rules))
            effects.append(_effect(now, revision, today, rules))
    return [effect for effect in effects if effect.figures or effect.gained or effect.lost]


def _other_versions(now: ApprovalStatus) -> list[Revision]:
    return [each for each in (now.waiting, now.approved) if each and each.fingerprint != now.fingerprint]


def _effect(now: ApprovalStatus, revision: Revision | None, old: Draft, rules: CampaignRules) -> RuleChange:
    rules = replace(rules, in_campaign=old.rules.in_campaign)
    new = Draft(with_extra_characteristics(old.build, rules), rules)
    old_sheet, new_sheet = make_sheet(old.build, old.rules), make_sheet(new.build, new.rules)
    waivers = now.waivers_for(revision)
    was_open, is_open = waivers.split(old_sheet.findings).open, waivers.split(new_sheet.findings).open
    had, has = {each.key: each.by for each in was_open}, {each.key for each in is_open}
    return RuleChange(
        now.character,
        revision,
        tuple(_figures(old, old_sheet, new, new_sheet)),
        tuple(each for each in is_open if had.get(each.key) != each.by),
        tuple(each for each in is_open if each.key not in had or each.by > had[each.key]),
        tuple(each for each in was_open if each.key not in has),
    )


def _figures(old: Draft, old_sheet: Sheet, new: Draft, new_sheet: Sheet) -> Iterator[Difference]:
    diff = compare(old.build, old_sheet, new.build, new_sheet)
    yield from (each for each in diff.budget if each.key in ("available", "spent", "left"))
    for change in diff.changes:
        yield from (Difference(f"{change.title}: {each.name}", each.before, each.after) for each in change.details)
        if not change.details:
            yield Difference(change.title, change.before, change.after)
    if old.rules.str_per_end != new.rules.str_per_end:
        for was, now in zip(old_sheet.attacks, new_sheet.attacks, strict=True):
            if was.end != now.end:
                yield Difference(f"{was.name}: END", str(was.end), str(now.end))
