"""Whether the rules, the experience or the gifts have changed since a revision was submitted."""

import hashlib
import json
from dataclasses import dataclass, replace

from builder.queries.approval import ApprovalStatus
from builder.queries.drafts import under_todays_rules
from builder.storage.formats import RULES
from rules.campaign import CampaignRules
from rules.checks.findings import Finding, digest
from rules.review.approval import fingerprint
from rules.sheet import Sheet, make_sheet


@dataclass(frozen=True)
class Drift:
    """What has changed in the campaign since a revision was frozen."""

    causes: list[str]
    sheet: Sheet  # the same choices, priced today
    findings: tuple[Finding, ...]  # open today
    digest: str


def _pricing_rules(rules: CampaignRules) -> CampaignRules:
    """The rules with every setting cleared that affects neither costs nor findings."""
    return replace(rules, house_rules="", roll_high=False, cards=False, quick_start_steps=(), starting_silver=0)


def drift_of(status: ApprovalStatus) -> Drift | None:
    waiting = status.waiting
    if waiting is None:
        return None
    today = under_todays_rules(status.character, waiting)
    causes = []
    if _pricing_rules(today.rules) != _pricing_rules(waiting.rules):
        causes.append("the campaign’s rules have changed")
    if today.build.experience != waiting.build.experience:
        causes.append(f"its experience has gone from {waiting.build.experience} to {today.build.experience}")
    if fingerprint(today.build, status.draft.rules.ruleset) != waiting.fingerprint:
        causes.append("something that it had from the GM has been taken back")
    if not causes:
        return None
    sheet = make_sheet(today.build, today.rules)
    findings = status.waivers_for(waiting).split(sheet.findings).open
    state = json.dumps([RULES.dump(_pricing_rules(today.rules)), causes, digest(findings)], sort_keys=True)
    return Drift(causes, sheet, findings, hashlib.sha256(state.encode()).hexdigest()[:32])


def seen_digest(findings: tuple[Finding, ...], drift: Drift | None) -> str:
    """Stands for what the GM is asked to approve, so that a decision made on an outdated page is refused."""
    return digest(findings) + (drift.digest if drift else "")
