"""The player's moves in Quick Start. The purse changes only for the equipment and the Perks that a move changes."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from rules.build import PLAIN_KINDS, Ability, Build, Pick
from rules.campaign import CampaignRules
from rules.catalogue import Catalogue
from rules.core.fields import RefusedError
from rules.effects.equipment.coins import silver_in
from rules.effects.equipment.money import advanced, funded, ready_to_pay, silver_due, starting_silver
from rules.library.allowed import is_restricted
from rules.library.buying import buy, given_back, paid, with_receipts_and_cost
from rules.library.copies import drop, rechosen, take, wanted_entries, with_pick_entries
from rules.library.everyman import EVERYMAN, everyman
from rules.library.items import REQUIRED, Item, Library
from rules.library.overlaps import owned_among, owned_in_full
from rules.library.picks import find_pick, picks_of
from rules.library.quick_start.people import with_stature


def picks_allowed(kind: str, rules: CampaignRules) -> int:
    """How many templates of this kind a character takes."""
    return sum(step.picks for step in rules.quick_start_steps if kind in step.kinds) or 1


def picks_of_kind(build: Build, kinds: Collection[str]) -> list[Pick]:
    return [pick for pick in picks_of(build) if pick.kind in kinds and pick.item != EVERYMAN]


def best_fit(costs: Sequence[int], most: int) -> list[int]:
    """The indexes of those that come nearest to `most` without passing it, the earliest preferred."""
    reached: dict[int, list[int]] = {0: []}
    for index, cost in enumerate(costs):
        for total, used in list(reached.items()):
            if cost > 0 and total + cost <= most:
                reached.setdefault(total + cost, [*used, index])
        if most in reached:
            break
    return reached[max(reached)]


def has_sense_already(build: Build, ability: Ability, catalogue: Catalogue) -> bool:
    """A spell of Nightvision is wasted on one born with it."""
    is_sense = catalogue.abilities[ability.key].sense_group and not ability.subject
    return bool(is_sense) and any(each.key == ability.key for each in build.abilities)


def first_answers(
    build: Build, item: Item, rules: CampaignRules, chosen: Iterable[str] = (), random: Random | None = None
) -> set[str]:
    """`chosen`, with each choice filled up from what the character lacks: in the GM's order, or at random."""
    answers = set(chosen)
    owned = owned_in_full(
        [*build.abilities, *(entry.ability for entry in item.within(REQUIRED, rules.ruleset))], rules.ruleset
    )
    for group in item.choices(rules.ruleset):
        entries = item.within(group, rules.ruleset)
        room = (group.points or 0) - sum(entry.points(rules) for entry in entries if entry.key in answers)
        offered = [entry for entry in entries if entry.key not in answers and not is_restricted(entry.ability, rules)]
        if random:
            random.shuffle(offered)
        offered.sort(
            key=lambda entry: owned.has(entry.ability) or has_sense_already(build, entry.ability, rules.ruleset)
        )
        answers |= {offered[index].key for index in best_fit([entry.points(rules) for entry in offered], room)}
    return answers


def _charged(build: Build, cost: Fraction, rules: CampaignRules) -> Build:
    return paid(ready_to_pay(build, rules) if cost > 0 else build, cost)


def _with_purse_in_step(before: Build, after: Build, cost: Fraction, rules: CampaignRules) -> Build:
    """With `cost` paid, and the starting silver moved by as much as this change moves it."""
    purse = before.profile.purse
    if not purse.advanced:
        return _charged(after, cost, rules)
    change, due = starting_silver(after, rules)[0] - starting_silver(before, rules)[0], silver_due(after, rules)
    if due >= 0:
        return paid(advanced(after, min(due, Fraction(max(0, change)))), cost)
    # A lost Perk that emptied the purse left a debt, which refunds pay off.
    owed = Fraction(min(0, change)) if silver_in(purse) else due
    return advanced(paid(after, cost), max(due, owed))


def _settled(before: Build, after: Build, rules: CampaignRules) -> Build:
    """`after`, with the equipment that came paid for, and that which went refunded."""
    after, cost = with_receipts_and_cost(before, after)
    return _with_purse_in_step(before, after, cost, rules)


def with_everyman(build: Build, rules: CampaignRules) -> Build:
    """With the Everyman Skills and a native language. Later it adds only what the GM has since put on the list."""
    item, pick = everyman(rules), _everyman_pick(build)
    if pick is None:
        return take(build, item, rules)
    if not lacks_everyman(build, rules):
        return build
    return with_pick_entries(build, pick, wanted_entries(item, pick.entries, rules), rules)


def lacks_everyman(build: Build, rules: CampaignRules) -> bool:
    """What the player took and then removed is not missed."""
    pick, owned = _everyman_pick(build), owned_among(build.abilities, rules.ruleset)
    wanted = wanted_entries(everyman(rules), (), rules)
    return any(not owned.has(each.ability) for each in wanted if pick is None or each.key not in pick.entries)


def _everyman_pick(build: Build) -> Pick | None:
    return next((pick for pick in picks_of(build) if pick.item == EVERYMAN), None)


def begin(build: Build, rules: CampaignRules) -> Build:
    """With the Everyman Skills and the starting silver. Doing it twice adds nothing."""
    return funded(with_everyman(build, rules), rules)


def _swapped_in(build: Build, item: Item, rules: CampaignRules, random: Random | None = None) -> Build:
    """With the item, its choices made. A race replaces the race, and so on."""
    if item.kind not in PLAIN_KINDS:
        had, wanted = picks_of_kind(build, [item.kind]), picks_allowed(item.kind, rules)
        if wanted == 1 and [pick.item for pick in had] == [item.id]:
            return build
        if 1 < wanted <= len(had):
            raise RefusedError(f"You have {wanted} of these already. Give one up first.")
        if wanted == 1:
            for pick in had:
                build = drop(build, pick.id, rules)
    return take(build, item, rules, first_answers(build, item, rules, random=random))


def add(build: Build, item: Item, rules: CampaignRules) -> Build:
    """Take an item from the editor's search, and pay for its equipment."""
    if item.kind == "equipment":
        return buy(ready_to_pay(build, rules), item, rules)
    after, cost = with_receipts_and_cost(build, _swapped_in(build, item, rules))
    return _charged(after, cost, rules)


def choose(build: Build, item: Item, rules: CampaignRules, random: Random | None = None) -> Build:
    """Take an item in Quick Start, where a race also gives its stature and a Perk its starting silver."""
    if item.kind == "equipment":
        return add(build, item, rules)
    after = _swapped_in(build, item, rules, random)
    if after is build:
        return build
    if item.kind == "race":
        after = replace(after, profile=with_stature(after.profile, item.id))
    return _settled(build, after, rules)


def answer(build: Build, pick_id: str, chosen: Collection[str], library: Library, rules: CampaignRules) -> Build:
    """`chosen` holds the key of every Option ticked, from all the pick's Questions."""
    return _settled(build, rechosen(build, pick_id, chosen, library, rules), rules)


def tick(build: Build, pick_id: str, key: str, library: Library, rules: CampaignRules, *, on: bool) -> Build:
    """One Option. Where its choice is full, the earliest others make room for it."""
    pick = find_pick(build, pick_id)
    chosen = {*pick.entries, key} if on else pick.entries.keys() - {key}
    item = library.get(pick.item)
    entry = next((each for each in item.entries(rules.ruleset) if each.key == key), None) if item else None
    if item and entry and on and entry.group.points is not None:
        taken = [each for each in item.within(entry.group, rules.ruleset) if each.key in chosen]
        over = sum(each.points(rules) for each in taken) - entry.group.points
        for other in (each for each in taken if each is not entry):
            if over > 0:
                chosen.remove(other.key)
                over -= other.points(rules)
    return answer(build, pick_id, chosen, library, rules)


def give_up(build: Build, pick_id: str, rules: CampaignRules) -> Build:
    """Equipment goes back for what was paid. A pick of equipment goes one purchase at a time."""
    if find_pick(build, pick_id).kind == "equipment":
        after, refund = given_back(build, pick_id, rules)
        return _with_purse_in_step(build, after, -refund, rules)
    return _settled(build, drop(build, pick_id, rules), rules)
