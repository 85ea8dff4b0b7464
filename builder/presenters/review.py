"""What the review page says about a character: the waiting revision if there is one, and otherwise the draft."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import prefetch_related_objects

from builder.models import Comment, Revision, Waiver
from builder.queries.approval import ApprovalStatus, as_shown
from builder.queries.drift import Drift, drift_of, seen_digest
from builder.queries.waivers import Waivers
from rules.build import Build
from rules.build.companions import key_within
from rules.checks.findings import Finding, Split, digest
from rules.checks.remarks import KIND_NAMES
from rules.review.diff import Change, CompanionChange, Diff, compare
from rules.sheet import Sheet
from rules.sheet.shapes import CompanionSheet, Link

_MOST_LINKS = 12


@dataclass(frozen=True)
class Breach:
    finding: Finding
    links: list[Link]
    waiver: Waiver | None  # on an open finding, an earlier waiver that was for a smaller breach
    digest: str  # of the finding before it was worded for a campaign that rolls high


@dataclass(frozen=True)
class Notable:
    link: Link
    remarks: list[tuple[str, str, str]]  # the kind, its name, and the sentence


@dataclass(frozen=True)
class Thread:
    ability: str
    title: str
    link: Link | None  # None if the ability is gone
    comments: list[Comment]


@dataclass(frozen=True)
class ShownDiff:
    diff: Diff
    prefix: str = ""  # before the ids of a companion's abilities

    @cached_property
    def companions(self) -> "list[tuple[CompanionChange, ShownDiff | None]]":
        return [
            (each, ShownDiff(each.diff, self.prefix + key_within(each.companion.id)) if each.diff else None)
            for each in self.diff.companions
        ]

    @property
    def edited_ids(self) -> set[str]:
        theirs = (key for _, changes in self.companions if changes for key in changes.edited_ids)
        return {*(self.prefix + change.id for change in self.edited), *theirs}

    @cached_property
    def edited(self) -> list[Change]:
        return [change for change in self.diff.changes if not change.knock_on]

    @cached_property
    def knock_on(self) -> list[Change]:
        return [change for change in self.diff.changes if change.knock_on]


@dataclass(frozen=True)
class Review:
    status: ApprovalStatus

    @cached_property
    def build(self) -> Build:
        return self.status.waiting.build if self.status.waiting else self.status.draft.build

    @property
    def sheet(self) -> Sheet:
        return self.status.under_review

    @property
    def sheet_url(self) -> str:
        """Where its abilities are shown. Until its first approval they are on the review page itself."""
        return (self.status.waiting or self.status.character).get_absolute_url() if self.status.approved else ""

    @cached_property
    def since(self) -> Revision | None:
        """The last approval or, before any, the last revision that the GM returned."""
        returned = (each for each in self.status.revisions if each.state == Revision.State.RETURNED)
        return self.status.approved or next(returned, None)

    @cached_property
    def changes(self) -> ShownDiff | None:
        if self.since is None or (self.status.as_approved and not self.status.waiting):
            return None
        return ShownDiff(compare(self.since.build, self._shown(self.since.sheet), self.build, self._shown(self.sheet)))

    def _shown(self, sheet: Sheet) -> Sheet:
        return as_shown(sheet, self.status.draft.rules)

    def _worded(self, findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
        return self._shown(replace(self.sheet, findings=findings)).findings

    @cached_property
    def _links(self) -> dict[str, Link]:
        return self.sheet.links()

    @cached_property
    def _waivers(self) -> Waivers:
        return self.status.waivers_for(self.status.waiting)

    @cached_property
    def findings(self) -> Split:
        return self._waivers.split(self.sheet.findings)

    def _breaches(self, findings: tuple[Finding, ...], waiver_of: Callable[[Finding], Waiver | None]) -> list[Breach]:
        breaches = [
            Breach(
                worded,
                [self._links[key] for key in each.abilities[:_MOST_LINKS] if key in self._links],
                waiver_of(each),
                digest([each]),
            )
            for each, worded in zip(findings, self._worded(findings), strict=True)
        ]
        prefetch_related_objects([each.waiver for each in breaches if each.waiver], "made_by")
        return breaches

    @cached_property
    def open(self) -> list[Breach]:
        return self._breaches(self.findings.open, self._waivers.outgrown_by)

    @cached_property
    def waived(self) -> list[Breach]:
        return self._breaches(self.findings.waived, self._waivers.covering)

    @property
    def seen(self) -> str:
        return seen_digest(self.findings.open, self.drift)

    @cached_property
    def notable(self) -> list[Notable]:
        """By ability, the gravest first. For an advancement, only what is new or was edited."""
        remarks = self.sheet.review
        if self.status.approved and self.changes:
            edited, known = self.changes.edited_ids, set(self.status.approved.sheet.review)
            remarks = tuple(each for each in remarks if each.ability in edited or each not in known)
        found: dict[str, Notable] = {}
        for remark in remarks:
            link = replace(self._links[remark.ability], title=remark.title)
            notable = found.setdefault(remark.ability, Notable(link, []))
            notable.remarks.append((remark.kind, KIND_NAMES[remark.kind], remark.what))
        return list(found.values())

    @cached_property
    def drift(self) -> Drift | None:
        drift = drift_of(self.status)
        return replace(drift, findings=self._worded(drift.findings)) if drift else None

    def threads(self, comments: Iterable[Comment]) -> list[Thread]:
        """The one about the whole character first."""
        by_ability = defaultdict(list)
        for comment in sorted(comments, key=lambda each: each.pk):
            by_ability[comment.ability].append(comment)
        threads = [Thread(key, each[-1].title, self._links.get(key), each) for key, each in by_ability.items()]
        return sorted(threads, key=lambda thread: bool(thread.ability))

    @property
    def subjects(self) -> list[tuple[str, list[Link]]]:
        """What a comment can be about, by section and then by companion."""
        parts = [part for part in self.sheet.parts if part.rows]
        subjects = [(part.name, [self._links[row.id] for row in part.rows if not row.part]) for part in parts]
        for prefix, each in self.companions:
            own = (prefix + row.id for row in each.sheet.rows() if not row.part)
            subjects.append((each.name, [self._links[key] for key in (prefix, *own)]))
        return subjects

    @cached_property
    def companions(self) -> list[tuple[str, CompanionSheet]]:
        return list(self.sheet.every_companion())
