"""Findings on what an owner has paid for its companions, with the mends that raise the purchase."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import floor

from rules.build import PAID_SECTIONS, Ability, Build, Companion, edits
from rules.campaign import CampaignRules
from rules.catalogue.sheet_kinds import kind_of
from rules.checks.findings import Fault, Finding, Mend
from rules.checks.remarks import Remark
from rules.core.fields import MAX_LEVELS
from rules.core.numbers import plain
from rules.core.rounding import increments
from rules.core.text import plural
from rules.costs.base import POINTS_PER_COST
from rules.costs.budget import Points, count_points
from rules.costs.companions import Purchase, allowance_of, purchase_for, total_points_of
from rules.costs.pricing import Priced, every, price_build
from rules.wording import title

# A Duplicate's budget bears the cost of raising it, so the points that it needs are found by trying.
_MOST_TRIES = 40


@dataclass(frozen=True)
class Owner:
    """Whoever pays, as priced."""

    build: Build
    rules: CampaignRules
    priced: tuple[Priced, ...]

    def having(self, changed: Ability) -> "Owner":
        build = replace(self.build, abilities=edits.swapped(self.build.abilities, changed.id, changed))
        return Owner(build, self.rules, price_build(build, self.rules))

    @property
    def spent(self) -> int:
        return count_points(self.priced, self.rules, 0).spent


def _raising(owner: Owner, changed: Ability, what: str) -> tuple[Mend, ...]:
    if edits.enclosing_gift(owner.build.abilities, changed.id):
        return ()
    more = owner.having(changed).spent - owner.spent
    cost = f"for {more} more {plural('point', more)}" if more > 0 else "at no cost"

    def change(abilities: edits.Abilities) -> edits.Abilities:
        # The sheet was priced without any of its parts that are switched off.
        members = edits.find(abilities, changed.id).members
        return edits.swapped(abilities, changed.id, replace(changed, members=members))

    # The key has the cost, so that a tap on an outdated page never pays more than the page showed.
    return (Mend(f"raise-for-{more}", f"{what}, {cost}", change),)


def mends_for_overspending(companion: Companion, points: Points, purchase: Purchase, owner: Owner) -> tuple[Mend, ...]:
    """`points` are the companion's own."""

    def lacking(raised_to: int) -> int:
        tried = owner.having(purchase.with_points(raised_to))
        rules = allowance_of(companion, purchase_for(companion.ability, tried.priced), tried.build, tried.rules).rules
        shortfall = max(0, rules.matching_complications - points.complications)
        return points.spent - (rules.total_points - shortfall + points.experience)

    def cost_at(raised_to: int) -> int:
        return purchase_for(companion.ability, owner.having(purchase.with_points(raised_to)).priced).item.active

    needed, most = purchase.points, min(MAX_LEVELS, purchase.item.entry.level_limit)
    for _ in range(_MOST_TRIES):
        if needed > most:
            break
        if (more := lacking(needed)) > 0:
            needed += more
            continue
        rounded = increments(needed, POINTS_PER_COST) * POINTS_PER_COST
        if rounded <= most and cost_at(rounded) == cost_at(needed) and lacking(rounded) <= 0:
            needed = rounded
        return _raising(owner, purchase.with_points(needed), f"Raise {purchase.item.entry.name} to {needed} points")
    return ()


def purchase_faults(purchase: Purchase, sheets: int, owner: Owner) -> Iterator[Fault]:
    """`sheets` is how many companions have been built for it."""
    item, role = purchase.item, purchase.role
    own = total_points_of(owner.build, owner.rules)
    most = own - 1 if role.ceiling == "below" else own
    if role.ceiling and purchase.points > most and not owner.rules.npc:
        rule = "fewer points than" if role.ceiling == "below" else "no more points than"
        finding = Finding(
            key=f"companion-points:{item.ability.id}",
            what=f"{title(item)} is built on too many points",
            by=purchase.points - most,
            limit=most,
            working=f"{purchase.points} points; a {role.noun} has {rule} its owner, who has {own}",
            mend=f"Build it on {most} points or fewer, or agree it with the GM.",
            abilities=(item.ability.id,),
        )
        yield finding, ()
    if purchase.most_sheets is not None and sheets > purchase.most_sheets:
        finding = Finding(
            key=f"companion-number:{item.ability.id}",
            what=f"{title(item)} has {sheets} sheets, and pays for {purchase.most_sheets}",
            by=sheets - purchase.most_sheets,
            mend="Give it Expanded Class of Beings, or remove a sheet." if role.one_kind else "",
            abilities=(item.ability.id,),
        )
        paying = f"Pay for {sheets} {role.plural}"
        yield finding, () if role.one_kind else _raising(owner, purchase.with_number(sheets), paying)


def wrong_kind(companion: Companion, purchase: Purchase) -> Iterator[Finding]:
    """Only a file can bring this about."""
    if not purchase.can_pay_for(kind := kind_of(companion.build)):
        what = f"{purchase.item.entry.name} does not pay for this kind of sheet: {kind.name}"
        yield Finding(key="kind", what=what, mend="Remove the sheet, or agree it with the GM.")


def _costs_by_likeness(priced: Sequence[Priced]) -> Counter[tuple[object, ...]]:
    costs: Counter[tuple[object, ...]] = Counter()
    for item in every(priced):
        ability = item.ability
        if ability.section in PAID_SECTIONS and not item.is_part:
            modifiers = frozenset(each.entry.key for each in item.modifiers)
            costs[ability.key, ability.option, ability.label, ability.subject, modifiers] += item.cost
    return costs


def alteration(own: Sequence[Priced], purchase: Purchase, owner: Owner) -> Iterator[Finding]:
    """Of a Duplicate that spends more of its points otherwise than its owner does than has been paid for."""
    if not purchase.role.is_a_copy:
        return
    theirs, its = _costs_by_likeness(owner.priced), _costs_by_likeness(own)
    respent = sum(max(0, its[key] - max(0, theirs[key])) for key in its)
    allowed = floor(purchase.points * purchase.respent)
    if respent > allowed:
        share = f"{plain(purchase.respent)} of {purchase.points} = {allowed} may be" if allowed else "none may be"
        yield Finding(
            key="altered",
            what=f"{respent} points are spent otherwise than its owner’s",
            by=respent - allowed,
            working=f"{respent} points, where {share}",
            mend=f"Make it like its owner, or add Altered Duplicates to {title(purchase.item)}.",
        )


def purchase_remarks(purchase: Purchase, built: Sequence[Companion], owner: Owner) -> Iterator[Remark]:
    item, role = purchase.item, purchase.role
    said = [] if built else [f"It has no sheet, so the {role.noun} is not checked"]
    if share := item.ability.share_in:
        said = [f"It puts {purchase.points} points into the party’s {share}, which is checked on its own page"]
    usual = owner.rules.matching_complications
    if role.is_the_owner and not role.is_a_copy:
        said += (
            f"{each} has {each.matching_complications} Matching Complications, and its owner {usual}"
            for each in built
            if each.matching_complications < usual
        )
    for what in said:
        yield Remark(kind="judgement", ability=item.ability.id, title=title(item), what=what)
