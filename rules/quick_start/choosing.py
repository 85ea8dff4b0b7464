"""The player's moves in Quick Start. Each keeps the purse in step with Perks and equipment."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from random import Random

from rules import catalogue
from rules.build import PLAIN_KINDS, Ability, Build, Pick
from rules.campaign import CampaignRules
from rules.equipment.gear import worth
from rules.equipment.money import earn, funded, recounted, spend
from rules.fields import RefusedError
from rules.library.copies import drop, find_pick, picks_of, rechosen, stocked, take
from rules.library.everyman import EVERYMAN, everyman
from rules.library.items import REQUIRED, Item, Library
from rules.library.overlaps import paid_holdings
from rules.quick_start.people import with_stature


def wanted_of(kind: str, rules: CampaignRules) -> int:
    """How many templates of this kind a character takes."""
    return sum(step.picks for step in rules.quick_start_steps if kind in step.kinds) or 1


def taken_of(build: Build, kinds: Collection[str]) -> list[Pick]:
    return [pick for pick in picks_of(build) if pick.kind in kinds and pick.item != EVERYMAN]


def fullest(costs: Sequence[int], most: int) -> list[int]:
    """The indexes of those that come nearest to `most` without passing it, the earliest preferred."""
    reached: dict[int, list[int]] = {0: []}
    for index, cost in enumerate(costs):
        for total, used in list(reached.items()):
            if cost > 0 and total + cost <= most:
                reached.setdefault(total + cost, [*used, index])
        if most in reached:
            break
    return reached[max(reached)]


def sees_already(build: Build, ability: Ability) -> bool:
    """A spell of Nightvision is wasted on one born with it."""
    is_sense = catalogue.abilities()[ability.key].sense_group and not ability.subject
    return bool(is_sense) and any(each.key == ability.key for each in build.abilities)


def first_answers(
    build: Build, item: Item, rules: CampaignRules, chosen: Iterable[str] = (), random: Random | None = None
) -> set[str]:
    """`chosen`, with each choice filled up from what the character lacks: in the GM's order, or at random."""
    answers = set(chosen)
    holdings = paid_holdings([*build.abilities, *(entry.ability for entry in item.within(REQUIRED))])
    for group in item.choices:
        entries = item.within(group)
        room = (group.points or 0) - sum(entry.points(rules) for entry in entries if entry.key in answers)
        offered = [entry for entry in entries if entry.key not in answers]
        if random:
            random.shuffle(offered)
        offered.sort(key=lambda entry: holdings.has(entry.ability) or sees_already(build, entry.ability))
        answers |= {offered[index].key for index in fullest([entry.points(rules) for entry in offered], room)}
    return answers


def _paid_for(before: Build, after: Build, rules: CampaignRules) -> Build:
    dearer = worth(after.abilities) - worth(before.abilities)
    return recounted(spend(funded(after, rules), dearer) if dearer > 0 else funded(earn(after, -dearer), rules))


def begin(build: Build, library: Library, rules: CampaignRules) -> Build:
    """With the Everyman Skills, a native language and the starting silver. Doing it twice adds nothing."""
    if all(pick.item != EVERYMAN for pick in build.profile.picks):
        build = take(build, everyman(rules), library, rules)
    return funded(build, rules)


def choose(build: Build, item: Item, library: Library, rules: CampaignRules, random: Random | None = None) -> Build:
    """Take an item, with its choices made. A race replaces the race, and so on; equipment is paid for."""
    before = build = begin(build, library, rules)
    if item.kind == "equipment":
        return _paid_for(before, stocked(build, item, library, rules, 1), rules)
    if item.kind not in PLAIN_KINDS:
        had, wanted = taken_of(build, [item.kind]), wanted_of(item.kind, rules)
        if wanted == 1 and [pick.item for pick in had] == [item.id]:
            return build
        if 1 < wanted <= len(had):
            raise RefusedError(f"You have {wanted} of these already. Give one up first.")
        for pick in had if wanted == 1 else ():
            build = drop(build, pick.id, library, rules)
    build = take(build, item, library, rules, first_answers(build, item, rules, random=random))
    if item.kind == "race":
        build = replace(build, profile=with_stature(build.profile, item.name))
    return _paid_for(before, build, rules)


def answer(build: Build, pick_id: str, chosen: Collection[str], library: Library, rules: CampaignRules) -> Build:
    """`chosen` holds the key of every Option ticked, from all the pick's Questions."""
    return _paid_for(build, rechosen(build, pick_id, chosen, library, rules), rules)


def tick(build: Build, pick_id: str, key: str, library: Library, rules: CampaignRules, *, on: bool) -> Build:
    """One Option. Where its choice is full, the earliest others make room for it."""
    pick = find_pick(build, pick_id)
    chosen = {*pick.entries, key} if on else pick.entries.keys() - {key}
    item = library.get(pick.item)
    entry = next((each for each in item.entries if each.key == key), None) if item else None
    if item and entry and on and entry.group.points is not None:
        taken = [each for each in item.within(entry.group) if each.key in chosen]
        over = sum(each.points(rules) for each in taken) - entry.group.points
        for other in (each for each in taken if each is not entry):
            if over > 0:
                chosen.remove(other.key)
                over -= other.points(rules)
    return answer(build, pick_id, chosen, library, rules)


def give_up(build: Build, pick_id: str, library: Library, rules: CampaignRules) -> Build:
    """Equipment goes back at its full price."""
    return _paid_for(build, drop(build, pick_id, library, rules), rules)
