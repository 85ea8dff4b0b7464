"""Which of a GM's waivers apply to a draft or to a revision."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from builder.models import Revision, Waiver
from rules.checks.findings import Finding, Split, split_findings


class Waivers:
    """Those of one character in one campaign, newest first. With a revision, they include those that ended since.

    Finding the revision can be slow, so it is asked for only when an ended waiver is in question.
    """

    def __init__(self, waivers: Iterable[Waiver], revision: Callable[[], Revision | None]) -> None:
        self._by_key, self._revision = defaultdict(list), revision
        for waiver in waivers:
            self._by_key[waiver.key].append(waiver)

    def _counts(self, waiver: Waiver) -> bool:
        if waiver.ended_at is None:
            return True
        revision = self._revision()
        return revision is not None and waiver.ended_at > revision.submitted_at

    def _of(self, finding: Finding) -> Iterator[Waiver]:
        return filter(self._counts, self._by_key[finding.key])

    def split(self, findings: tuple[Finding, ...]) -> Split:
        return split_findings(findings, (waiver.finding for each in findings for waiver in self._of(each)))

    def covering(self, finding: Finding) -> Waiver | None:
        return next((each for each in self._of(finding) if each.finding.covers(finding)), None)

    def outgrown_by(self, finding: Finding) -> Waiver | None:
        """For an open finding, the waiver that the same thing had before it changed."""
        return next(self._of(finding), None)

    def reasons(self, findings: Iterable[Finding]) -> dict[str, str]:
        """By the key of each finding that is waived."""
        return {each.key: waiver.reason for each in findings if (waiver := self.covering(each))}


def reasons_on(revision: Revision, waivers: Iterable[Waiver]) -> dict[str, str]:
    """By the key of each waived finding of its frozen sheet. Approval waives them all, whatever has happened since."""
    findings = revision.sheet.findings
    if revision.state != Revision.State.APPROVED:
        return Waivers(waivers, lambda: revision).reasons(findings)
    assert revision.decided_at
    by_then = [each for each in waivers if each.at <= revision.decided_at]
    return {each.key: "" for each in findings} | Waivers(by_then, lambda: revision).reasons(findings)
