"""What a GM should look at although it breaks no rule."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from rules.build import Adder, Choice, Profile, bought
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import extra_characteristic
from rules.campaign.template_maxima import taken_by
from rules.catalogue import CUSTOM_ADDER, Catalogue, Entry, adder_entry, adders_of, option_of
from rules.catalogue.effects.figures import OwnWordsEffect
from rules.checks.restrictions import retired_in
from rules.core.memo import remembered
from rules.core.numbers import plain, signed
from rules.core.text import points_text
from rules.costs.base import Context, base_cost
from rules.costs.modifiers import Valued, value_of
from rules.costs.pricing import Priced
from rules.costs.spells import spell_divisor
from rules.costs.terms import adder_cost, adder_name
from rules.effects.attacks.arsenal import added_dc
from rules.effects.bonuses import adds_by_level
from rules.effects.placed import Placed
from rules.wording import modifier_text

C = TypeVar("C", bound=Choice)
RemarkKind = Literal["stop", "caution", "by-hand", "hidden", "custom", "granted", "judgement", "sold-back"]
KIND_NAMES: dict[RemarkKind, str] = {
    "stop": "Can unbalance a game",
    "caution": "Needs care",
    "by-hand": "Not the standard cost",
    "hidden": "Kept off the sheet",
    "custom": "Custom",
    "granted": "Given by the GM",
    "judgement": "A matter of judgement",
    "sold-back": "Below the start",
}
_ADVICE = {"stop": "a GM to think hard before allowing", "caution": "care with"}
_MOST_OF_A_KIND = 4
_TOTALLED = {"defense", "size", "movement", "sensory"}


@dataclass(frozen=True, kw_only=True)
class Remark:
    kind: RemarkKind
    ability: str  # its id
    title: str
    what: str  # a whole sentence, with any figures


def marks(item: Priced) -> dict[str, str]:
    """`stop` or `caution`, by the name of the ability, option, adder or modifier that bears it."""
    entry, ability = item.entry, item.ability
    offered = adders_of(entry, ability)
    entries = [
        entry,
        option_of(entry, ability) or entry,
        *(adder_entry(offered, adder.key) for adder in bought(ability.adders)),
        *(valued.entry for valued in item.modifiers),
    ]
    return {each.name: each.caution for each in entries if each.caution}


def gravest_mark(item: Priced) -> str:
    """`stop`, `caution`, or empty."""
    found = marks(item).values()
    return next((mark for mark in ("stop", "caution") if mark in found), "")


def remarks(everything: Iterable[Placed], rules: CampaignRules) -> list[Remark]:
    """The gravest kinds come first."""
    order = list(KIND_NAMES)
    found = [remark for place in everything for remark in _remarks_on(place, rules)]
    return sorted(found, key=lambda remark: order.index(remark.kind))


def with_sales_as_one(found: Sequence[Remark]) -> list[Remark]:
    """For a companion. An animal sells back a dozen Characteristics, which would bury the rest."""
    sales = [each for each in found if each.kind == "sold-back"]
    if len(sales) < 2:
        return list(found)
    what = ". ".join(f"{each.title}: {each.what}" for each in sales)
    together = Remark(kind="sold-back", ability=sales[0].ability, title="Characteristics", what=what)
    return [*(each for each in found if each.kind != "sold-back"), together]


def moved_limits(profile: Profile, characteristics: Iterable[Priced], rules: CampaignRules) -> Iterator[Remark]:
    """By the name that the rules have for the template, since a file can give a pick any name."""
    taken = taken_by(profile, rules.template_maxima)
    for item in (each for each in characteristics if taken and each.ability.levels > 0):
        extra = extra_characteristic(item.ability, rules)
        key, name = (extra.key, extra.name) if extra else (item.entry.key, item.entry.name)
        if moves := [f"{each.changes[key]} higher for {each.name}" for each in taken if each.changes.get(key, 0) > 0]:
            what = f"Its limits are {' and '.join(moves)}, by a house rule"
            yield Remark(kind="judgement", ability=item.ability.id, title=name, what=what)


@remembered
def _remarks_on(place: Placed, rules: CampaignRules) -> list[Remark]:
    """Many of one kind make one remark, or a character could bury its GM's page under tens of thousands."""
    by_kind: dict[RemarkKind, list[str]] = defaultdict(list)
    for kind, what in _notable(place.item, rules):
        by_kind[kind].append(what)
    by_kind["by-hand"] += _by_hand(place.item, rules)
    return [
        Remark(kind=kind, ability=place.item.ability.id, title=place.name, what=what)
        for kind, said in by_kind.items()
        for what in (said if len(said) <= _MOST_OF_A_KIND else [". ".join(said)])
    ]


def _notable(item: Priced, rules: CampaignRules) -> Iterator[tuple[RemarkKind, str]]:
    entry, ability = item.entry, item.ability
    marked = marks(item)
    for mark in ("stop", "caution"):
        if names := [name for name in marked if marked[name] == mark]:
            yield mark, f"The rules advise {_ADVICE[mark]} {' and '.join(names)}"
    yield from (("custom", what) for what in _custom(item, rules))
    yield from (("judgement", f"{name} is a house rule that has been removed") for name in retired_in(item))
    totalled = entry.kind == "characteristic" or adds_by_level(entry) or _TOTALLED & set(entry.types)
    if ability.counts == "never" and totalled and ability.section != "characteristics":
        yield "hidden", "It is set not to count in the sheet's totals. The caps still count it"
    if not ability.carried and ability.section != "equipment":
        yield "hidden", "It is marked as not carried, which keeps it out of the sheet's totals. The caps still count it"
    if ability.granted:
        yield "granted", f"It costs nothing, in place of {sum(each.real for each in _paying(item))} points"
    if entry.pricing == "pool":
        yield "judgement", "A pool can become Powers that are not on this sheet"
    if ability.section == "characteristics" and item.cost < 0:
        yield "sold-back", f"{-ability.levels} sold back for {points_text(-item.cost)}"
    if (divisor := spell_divisor(ability, item.modifiers, None, item.magic, rules)) > 1:
        spell = f"a spell of {item.magic.name}" if item.magic else "marked as a spell"
        yield "judgement", f"It is {spell}, so its cost is divided by {divisor}"


def _paying(item: Priced) -> Iterable[Priced]:
    return [item, *item.members] if item.entry.holds == "members" else [item]


def _custom(item: Priced, rules: CampaignRules) -> Iterator[str]:
    entry, ability = item.entry, item.ability
    plain_gear = ability.section == "equipment" and entry.kind == "power" and item.active <= 1
    if entry.custom and not plain_gear and not extra_characteristic(ability, rules):
        adds = f", which adds {dc} DC" if (dc := added_dc(item)) else ""
        yield f"{entry.name} of {item.real} points{adds}"
    for adder in _custom_adders(entry, ability):
        if cost := adder_cost(CUSTOM_ADDER, adder):
            yield f"Custom adder: {adder_name(CUSTOM_ADDER, adder)} ({signed(cost)})"
    for valued in item.modifiers:
        own_words = valued.entry.effect(OwnWordsEffect) is not None
        if not valued.inherited and (valued.entry.custom or own_words):
            yield f"Custom modifier: {modifier_text(valued)}"


def _custom_adders(entry: Entry, choice: Choice) -> Iterator[Adder]:
    offered = adders_of(entry, choice)
    return (adder for adder in bought(choice.adders) if adder_entry(offered, adder.key).custom)


def _as_listed(entry: Entry, choice: C, catalogue: Catalogue, *, keep_custom: bool) -> C:
    """The choice with the catalogue's figures throughout. The catalogue has none for a custom adder."""
    if entry.custom and keep_custom:
        return choice
    offered = adders_of(entry, choice)
    adders = [(adder_entry(offered, adder.key), adder) for adder in choice.adders]
    inner = [(catalogue.modifier_entry(entry, each.key), each) for each in choice.modifiers]
    return replace(
        choice,
        base=None,
        per_level=None,
        level_size=None,
        adders=tuple(_as_listed(kind, adder, catalogue, keep_custom=keep_custom) for kind, adder in adders),
        modifiers=choice.modifiers
        if keep_custom
        else tuple(replace(_as_listed(kind, each, catalogue, keep_custom=False), value=None) for kind, each in inner),
    )


def _set_by_hand(choice: Choice) -> bool:
    figures = (choice.base, choice.per_level, choice.level_size)
    return any(figure is not None for figure in figures) or any(map(_set_by_hand, choice.adders))


def _by_hand(item: Priced, rules: CampaignRules) -> Iterator[str]:
    entry, ability = item.entry, item.ability
    if not entry.custom and _set_by_hand(ability):
        context = Context(rules, rules.ruleset)
        actual = base_cost(entry, ability, context)
        listed = base_cost(entry, _as_listed(entry, ability, rules.ruleset, keep_custom=True), context)
        if actual != listed:
            yield f"Base Cost {plain(actual)}, where the catalogue gives {plain(listed)}"
    worded = ability.option_text or ability.option
    if worded and entry.options and not entry.open_options and not option_of(entry, ability):
        yield f"The catalogue has no option “{worded}” for it"
    for valued in item.modifiers:
        if not valued.inherited and not valued.entry.custom:
            yield from _modifier_by_hand(valued)


def _modifier_by_hand(valued: Valued) -> Iterator[str]:
    modifier = valued.modifier
    if modifier.value is None and not modifier.modifiers and not _set_by_hand(modifier):
        return
    as_listed = replace(_as_listed(valued.entry, modifier, valued.setting.catalogue, keep_custom=False), value=None)
    listed = value_of(valued.entry, as_listed, valued.setting).value
    if listed != valued.value:
        yield f"{valued.entry.name} at {signed(valued.value)}, where the catalogue gives {signed(listed)}"
