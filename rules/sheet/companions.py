"""A Sheet takes in those of its companions, so that they are checked, reviewed and printed as one."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.build import Build, Companion
from rules.build.companions import key_within
from rules.campaign import CampaignRules
from rules.checks.companions import (
    Owner,
    alteration,
    mends_for_overspending,
    purchase_faults,
    purchase_remarks,
    wrong_kind,
)
from rules.checks.findings import BUDGET, Fault, Finding
from rules.checks.remarks import Remark, with_sales_as_one
from rules.costs.companions import Purchase, allowance_of, purchases
from rules.sheet.shapes import CompanionSheet, Sheet
from rules.wording import title

SheetMaker = Callable[[Build, CampaignRules], Sheet]


def with_budget_advice(sheet: Sheet, advice: str) -> Sheet:
    """For a sheet that others pay for, which cannot mend its overspending with experience."""
    if sheet.points.shortfall:
        return sheet
    findings = (replace(each, mend=advice) if each.key == BUDGET else each for each in sheet.findings)
    return replace(sheet, findings=tuple(findings))


def _companion_sheet(companion: Companion, purchase: Purchase, owner: Owner, make: SheetMaker) -> CompanionSheet:
    allowance = allowance_of(companion, purchase, owner.build, owner.rules)
    build = companion.build if purchase.role.earns_experience else replace(companion.build, experience=0)
    sheet = with_budget_advice(make(build, allowance.rules), "Buy less, or pay for more.")
    own = [row.priced for row in sheet.rows() if row.depth == 0]
    findings = (*sheet.findings, *alteration(own, purchase, owner), *wrong_kind(companion, purchase))
    return CompanionSheet(
        id=companion.id,
        name=str(companion),
        ability=companion.ability,
        paid_by=title(purchase.item),
        role=purchase.role,
        working=allowance.working,
        sheet=replace(sheet, findings=findings),
    )


def as_owners_finding(finding: Finding, companion: CompanionSheet) -> Finding:
    return replace(
        finding,
        key=key_within(companion.id, finding.key),
        what=f"{companion.name}: {finding.what}",
        abilities=tuple(key_within(companion.id, each) for each in finding.abilities or ("",)),
    )


def _as_the_owners(companion: Companion, made: CompanionSheet, purchase: Purchase, owner: Owner) -> Iterator[Fault]:
    for finding in made.sheet.findings:
        mends = tuple(replace(each, of=each.of or made.id) for each in made.sheet.mends.get(finding.key, ()))
        if finding.key == BUDGET:
            mends = mends_for_overspending(companion, made.sheet.points, purchase, owner)
        yield as_owners_finding(finding, made), mends


def with_companions(sheet: Sheet, owner: Owner, make: SheetMaker) -> Sheet:
    sheets: list[CompanionSheet] = []
    faults: list[Fault] = []
    remarks: list[Remark] = []
    for purchase in purchases(owner.priced):
        built = [each for each in owner.build.companions if each.ability == purchase.item.ability.id]
        faults += purchase_faults(purchase, len(built), owner)
        remarks += purchase_remarks(purchase, built, owner)
        for companion in built:
            made = _companion_sheet(companion, purchase, owner, make)
            sheets.append(made)
            faults += _as_the_owners(companion, made, purchase, owner)
            remarks += (
                replace(each, ability=key_within(made.id, each.ability), title=f"{made.name}: {each.title}")
                for each in with_sales_as_one(made.sheet.review)
            )
    if not sheets and not faults and not remarks:
        return sheet
    return replace(
        sheet,
        companions=tuple(sheets),
        findings=(*sheet.findings, *(finding for finding, _ in faults)),
        mends=sheet.mends | {finding.key: mends for finding, mends in faults},
        review=(*sheet.review, *remarks),
    )
