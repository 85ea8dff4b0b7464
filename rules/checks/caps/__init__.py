"""A character held against the campaign's caps. `docs/limits.md` says what each adds up."""

from collections.abc import Iterator, Sequence

from rules.campaign.template_maxima import taken_by
from rules.checks.caps.characteristics import cap_for, rows_in
from rules.checks.caps.measure import Measure, Tally
from rules.checks.caps.table import CAPS, CapRow, Totals
from rules.checks.findings import Finding, cap_key
from rules.wording.quantities import amount_text

__all__ = ["CAPS", "Measure", "Totals", "cap_findings", "measures_of", "over_the_cap"]


def _caps(totals: Totals) -> Iterator[tuple[CapRow, int | None]]:
    build, rules = totals.build, totals.rules
    templates = taken_by(build.profile, rules.template_maxima)
    return ((row, cap_for(row, listed, build.experience, templates)) for row, listed in rows_in(rules))


def _tallies(row: CapRow, totals: Totals) -> Sequence[Tally]:
    exempt = row.key in totals.values.lacking or row.key in totals.rules.ruleset.kind.uncapped
    return [] if exempt else row.tallies(totals)


def measures_of(totals: Totals) -> tuple[Measure, ...]:
    return tuple(_measure(row, _tallies(row, totals), cap) for row, cap in _caps(totals))


def cap_findings(totals: Totals) -> Iterator[Finding]:
    for row, cap in _caps(totals):
        if cap is not None:
            yield from (_finding(row, tally, cap) for tally in _tallies(row, totals) if tally.value > cap)


def _working(tally: Tally) -> str:
    return tally.working if tally.subject in tally.working else f"{tally.subject}: {tally.working}"


def _measure(row: CapRow, tallies: Sequence[Tally], cap: int | None) -> Measure:
    top = max(tallies, key=lambda tally: tally.value, default=Tally([]))
    return Measure(
        key=row.key,
        name=row.name,
        value=top.value,
        unit=row.unit,
        applies=bool(tallies),
        cap=cap,
        over=0 if cap is None else max(0, top.value - cap),
        working=_working(top),
        abilities=top.abilities,
    )


def over_the_cap(row: CapRow, subject: str, value: int, cap: int, *, high: bool = False) -> str:
    """What its finding says."""
    wording = row.says if subject else "{name} is {value}"
    says = wording.format(name=row.name, subject=subject, value=amount_text(value, row.unit, high=high))
    return f"{says}, over the cap of {amount_text(cap, row.unit, high=high)}"


def _finding(row: CapRow, tally: Tally, cap: int) -> Finding:
    by = tally.value - cap
    return Finding(
        key=cap_key(row.key, tally.key),
        what=over_the_cap(row, tally.subject, tally.value, cap),
        by=by,
        limit=cap,
        working=tally.working,
        mend=f"{row.mend.format(by=by)}, or agree it with the GM.",
        abilities=tally.abilities,
    )
