"""Which of a GM's waivers apply to a draft or to a revision."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from builder.models import Revision, Waiver
from rules.checks.findings import Finding, Split, split_findings


class Waivers:
    """Those of one character in one campaign, newest first. With a revision, they include those that ended since."""

    def __init__(self, waivers: Iterable[Waiver], revision: Revision | None = None) -> None:
        self._waivers, self._revision = waivers, revision

    @cached_property
    def _by_key(self) -> dict[str, list[Waiver]]:
        by_key = defaultdict(list)
        for waiver in self._waivers:
            if waiver.ended_at is None or (self._revision and waiver.ended_at > self._revision.submitted_at):
                by_key[waiver.key].append(waiver)
        return by_key

    def split(self, findings: tuple[Finding, ...]) -> Split:
        return split_findings(findings, (waiver.finding for each in findings for waiver in self._by_key[each.key]))

    def covering(self, finding: Finding) -> Waiver | None:
        return next((each for each in self._by_key[finding.key] if each.finding.covers(finding)), None)

    def outgrown_by(self, finding: Finding) -> Waiver | None:
        """For an open finding, the waiver that the same thing had before it changed."""
        return next(iter(self._by_key[finding.key]), None)

    def reasons(self, findings: Iterable[Finding]) -> dict[str, str]:
        """By the key of each finding that is waived."""
        return {each.key: waiver.reason for each in findings if (waiver := self.covering(each))}


def reasons_on(revision: Revision, waivers: Iterable[Waiver]) -> dict[str, str]:
    """By the key of each waived finding of its frozen sheet. Approval waives them all, whatever has happened since."""
    findings = revision.sheet.findings
    if revision.state != Revision.State.APPROVED:
        return Waivers(waivers, revision).reasons(findings)
    assert revision.decided_at
    by_then = [each for each in waivers if each.at <= revision.decided_at]
    return {each.key: "" for each in findings} | Waivers(by_then, revision).reasons(findings)
