"""Findings other than caps: the budget, frameworks, ill-matched choices, and points that a GM has not seen."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import ceil

from rules.build import Choice, bought
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import extra_characteristic
from rules.catalogue import Catalogue, Entry, adder_entry, adders_of
from rules.catalogue.effects.figures import ControlCostEffect, FrameworkEffect
from rules.checks.findings import BUDGET, Finding
from rules.checks.restrictions import restrictions
from rules.checks.suitability import objections
from rules.core.memo import remembered
from rules.core.numbers import plain
from rules.core.rounding import round_cost
from rules.core.text import capitalized, points_text
from rules.costs.budget import Points
from rules.costs.declared import adder_effects
from rules.costs.own_values import start_bonuses_of
from rules.costs.pricing import Priced, every
from rules.costs.terms import adder_cost, adder_name, option_or_entry
from rules.effects.equipment.gear import gives_nothing
from rules.effects.frameworks import own_active, room_in
from rules.wording import title
from rules.wording.points import budget_text

_MOST_MISFITS = 4


def general_findings(priced: tuple[Priced, ...], points: Points) -> Iterator[Finding]:
    if points.left < 0:
        yield Finding(
            key=BUDGET,
            what=f"Overspent by {-points.left}",
            by=-points.left,
            limit=points.total + points.experience,
            working=f"{budget_text(points)} {points.spent} spent.",
            mend="Take more Complications, or buy less." if points.shortfall else "Buy less, or ask for experience.",
        )
    for item in every(priced):
        yield from _own_findings(item, points.budgeted)


@remembered
def _own_findings(item: Priced, is_hero: bool) -> list[Finding]:
    # An NPC is built by the GM, who has nobody to ask.
    return list(_findings_on(item, "or agree it with the GM" if is_hero else "unless you mean it"))


def _findings_on(item: Priced, otherwise: str) -> Iterator[Finding]:
    ability = item.ability
    if ability.unpriced:
        yield Finding(
            key=f"unpriced:{ability.id}",
            what=f"{title(item)} could not be priced",
            working=ability.unpriced,
            mend="Open it, set its cost, and mark it as checked.",
            abilities=(ability.id,),
        )
    yield from _misfits(item, otherwise)
    if not item.catalogue.suits(item.entry):
        yield _out_of_place(item)
    if effect := item.entry.effect(FrameworkEffect):
        yield from _slots_too_large(item, effect)


def _out_of_place(item: Priced) -> Finding:
    kind, own = item.catalogue.kind, item.ability.section == "characteristics"
    return _about(
        item,
        "sheet-kind",
        f"is not for {kind.a_noun}",
        by=abs(item.cost),
        working=f"{capitalized(kind.a_noun)} has no {item.entry.name}, and pays {item.cost} for this",
        mend="Set it to 0." if own else "Remove it.",
    )


def _misfits(item: Priced, otherwise: str) -> list[Finding]:
    """Many on one ability make one finding, or a character could bury its GM's page under tens of thousands."""
    ability, found = item.ability.id, list(objections(item))
    if len(found) > _MOST_MISFITS:
        what, working = f"has {len(found)} choices that do not fit", ". ".join(why for _, why in found)
        return [_about(item, "fit", what, by=len(found), working=working, mend=f"Change them, {otherwise}.")]
    mend = f"Change it, {otherwise}."
    return [
        Finding(key=f"fit:{ability}:{key}", what=f"{title(item)}: {why}", mend=mend, abilities=(ability,))
        for key, why in found
    ]


def _slots_too_large(framework: Priced, effect: FrameworkEffect) -> Iterator[Finding]:
    ability = framework.ability
    pool = effect.shares == "pool"
    control = sum(adder.levels for _, adder, _ in adder_effects(framework, ControlCostEffect))
    room, name = (control, "Control Cost") if pool else (room_in(framework, effect), "reserve")
    # A List has no size of its own, so what is in one is measured too.
    for slot in (each for each in every(framework.members) if each.container and each.container.holds == "members"):
        if (active := own_active(slot)) > room:
            yield Finding(
                key=f"slot:{slot.ability.id}",
                what=f"{title(slot)} is too large for {title(framework)}",
                by=active - room,
                working=f"{active} Active Points against a {name} of {room}",
                mend=f"Raise the {name} to {active}, or make the slot smaller.",
                abilities=(slot.ability.id, ability.id),
            )
        elif pool and slot.real > ability.levels:
            yield Finding(
                key=f"slot:{slot.ability.id}",
                what=f"{title(slot)} does not fit in {title(framework)}",
                by=slot.real - ability.levels,
                working=f"a Real Cost of {slot.real} against a pool of {ability.levels}",
                mend=f"Raise the pool to {slot.real}, or limit the slot further.",
                abilities=(slot.ability.id, ability.id),
            )


def campaign_findings(priced: tuple[Priced, ...], rules: CampaignRules) -> Iterator[Finding]:
    """None of these concerns a character without a GM."""
    if not rules.in_campaign:
        return
    items = list(every(priced))
    start_bonuses = start_bonuses_of((item.ability for item in priced), rules.ruleset)
    for item in items:
        yield from _against_the_rules(item, rules, start_bonuses.get(item.entry.key, 0))
    yield from _everyman(items, rules)
    yield from _native_languages(items)
    yield from _equipment((item for item in priced if item.ability.section == "equipment"), rules.ruleset)


@remembered
def _against_the_rules(item: Priced, rules: CampaignRules, start_bonus: int) -> list[Finding]:
    return [
        *_restricted(item, rules),
        *_house_levels(item),
        *_multiplier(item, rules),
        *_refunds(item),
        *_characteristic(item, rules, start_bonus),
    ]


def _about(item: Priced, key: str, what: str, *, by: int, working: str, mend: str) -> Finding:
    ability = item.ability
    what = f"{title(item)} {what}"
    return Finding(
        key=f"{key}:{ability.id}", what=what, by=max(1, by), working=working, mend=mend, abilities=(ability.id,)
    )


def _restricted(item: Priced, rules: CampaignRules) -> Iterator[Finding]:
    for each in restrictions(item, rules):
        if each.banned:
            kind, what, mend = "banned", "is banned in this campaign", "Remove it."
        else:
            kind, what, mend = "ask-first", "needs the GM's consent", "Ask the GM, or remove it."
        what = what if each.name == title(item) else f"uses {each.name}, which {what}"
        size = sum(held.active for held in every([item])) if item.entry.holds == "members" else item.active
        yield _about(item, f"{kind}:{each.key}", what, by=size, working=f"{size} Active Points", mend=mend)


def _house_levels(item: Priced) -> Iterator[Finding]:
    levels, most = item.ability.levels, item.entry.max_levels
    if item.entry.house and levels > most:
        working, mend = f"{levels} levels, where the most is {most}", f"Lower it to {most}, or agree it with the GM."
        yield _about(
            item, "levels", "has more levels than this campaign allows", by=levels - most, working=working, mend=mend
        )


def _multiplier(item: Priced, rules: CampaignRules) -> Iterator[Finding]:
    multiplier = item.ability.multiplier
    if multiplier != 1:
        cost = max(1, round_cost(item.real * multiplier))
        ignored = "" if rules.multipliers_allowed else "; this campaign allows none, so it is ignored"
        yield _about(
            item,
            "multiplier",
            f"has a cost multiplier of {plain(multiplier)}",
            by=abs(item.real - cost),
            working=f"a Real Cost of {item.real} × {plain(multiplier)} = {cost}{ignored}",
            mend="Set the multiplier to 1, or agree it with the GM.",
        )


def _negative_adders(entry: Entry, choice: Choice) -> Iterator[tuple[str, int]]:
    """Those that the catalogue does not list as negative."""
    offered = adders_of(entry, choice)
    for adder in bought(choice.adders):
        kind = adder_entry(offered, adder.key)
        cost, listed = adder_cost(kind, adder), option_or_entry(kind, adder)
        if cost < 0 and cost < listed.base + listed.per_level * max(0, adder.levels):
            yield f"{plain(cost)} for {adder_name(kind, adder)}", ceil(-cost)


def _padded(complication: Priced) -> Iterator[Finding]:
    """By a quantity, an Advantage or parts, none of which makes it more of a hindrance."""
    worth = max(1, round_cost(complication.base), round_cost(complication.base * complication.ability.multiplier))
    if complication.cost > worth:
        yield _about(
            complication,
            "padded",
            "counts for more than it is worth",
            by=complication.cost - worth,
            working=f"{complication.cost} points for a Complication of {worth}",
            mend="Take it once, with no Advantage and nothing inside it.",
        )


def _refunds(item: Priced) -> Iterator[Finding]:
    if item.entry.kind == "complication":
        yield from _padded(item)
        return
    # One that is inside something else lowers no Characteristic.
    sold_back = item.ability.section == "characteristics" and not item.entry.custom and not item.container
    if adders := list(_negative_adders(item.entry, item.ability)):
        yield _about(
            item,
            "negative-adder",
            "has a negative adder",
            by=sum(points for _, points in adders),
            working=", ".join(text for text, _ in adders),
            mend="Remove the adder, or agree it with the GM.",
        )
    elif item.base < 0 and not (sold_back and item.ability.levels < 0):
        yield _about(
            item,
            "negative-cost",
            "gives points back",
            by=-item.cost,
            working=f"a Base Cost of {plain(item.base)}",
            mend="Give it a cost of 0 or more, or agree it with the GM.",
        )


def _characteristic(item: Priced, rules: CampaignRules, start_bonus: int) -> Iterator[Finding]:
    """`start_bonus` is what another Characteristic adds to its start."""
    entry, ability = item.entry, item.ability
    if entry.kind != "characteristic":
        return
    extra = extra_characteristic(ability, rules) if entry.custom else None
    start = extra.start if extra else entry.start + start_bonus
    if entry.custom and not extra:
        yield _about(
            item,
            "unknown-characteristic",
            "is not a Characteristic of this campaign",
            by=abs(ability.levels),
            working=f"{ability.levels} bought for {points_text(item.cost)}",
            mend="Remove it, or ask the GM to add it to the campaign.",
        )
    elif ability.section == "characteristics" and start + ability.levels < 0:
        yield _about(
            item,
            "below-zero",
            "is sold back below 0",
            by=-start - ability.levels,
            working=f"{start} to start - {-ability.levels} sold = {start + ability.levels}",
            mend="Raise it to 0 or more.",
        )


def _everyman(items: Iterable[Priced], rules: CampaignRules) -> Iterator[Finding]:
    left = Counter(rules.everyman_skills)
    for item in items:
        entry, ability = item.entry, item.ability
        if ability.training != "everyman" or entry.kind != "skill" or ability.granted:
            continue
        offered = adders_of(entry, ability)
        kinds = (adder_entry(offered, adder.key) for adder in bought(ability.adders))
        # A whole group of a Familiarity stands for several of its members.
        size = max(1, sum(2 if kind.adders and entry.pricing == "familiarity" else 1 for kind in kinds))
        left[entry.key] -= size
        if left[entry.key] < 0:
            free = rules.everyman_skills.count(entry.key)
            yield _about(
                item,
                "everyman",
                "is more than this campaign gives free" if free else "is not an Everyman Skill in this campaign",
                by=min(size, -left[entry.key]),
                working=f"{entry.name}: {free - left[entry.key]} taken free, {free} allowed",
                mend="Buy it as a Familiarity, or remove it.",
            )


def _native_languages(items: Iterable[Priced]) -> Iterator[Finding]:
    native = [
        item for item in items if item.entry.pricing == "language" and item.ability.native and not item.ability.granted
    ]
    if len(native) > 1:
        yield Finding(
            key="native-languages",
            what=f"{len(native)} native languages, where one is free",
            by=len(native) - 1,
            working=", ".join(item.ability.subject or title(item) for item in native),
            mend="Keep one as native, and pay for the others.",
            abilities=tuple(item.ability.id for item in native),
        )


def _equipment(items: Iterable[Priced], catalogue: Catalogue) -> Iterator[Finding]:
    for item in items:
        if item.entry.is_list:
            yield from _equipment(item.members, catalogue)
        elif not item.ability.from_gm:
            powers = [each for each in every([item]) if not gives_nothing(each.ability, catalogue)]
            if powers:
                active = sum(each.active_without_parts for each in powers)
                names = ", ".join(each.entry.name for each in powers)
                yield _about(
                    item,
                    "equipment",
                    "is not from the GM's equipment list",
                    by=active,
                    working=f"{active} Active Points for no character points: {names}",
                    mend="Take it from the campaign's library, or agree it with the GM.",
                )
