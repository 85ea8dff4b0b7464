"""What a hero or the Stash holds, and how a piece of equipment leaves one holding and joins another."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from rules.build import Ability, Build, edits, walk
from rules.campaign import CampaignRules
from rules.core.fields import Count, Key, RefusedError, strict
from rules.costs.pricing import price_alone
from rules.effects.combat.charges import charges_of
from rules.effects.equipment.gear import is_folder, with_quantity
from rules.library.items import digest
from rules.library.picks import by_id, copies_of, title_of
from rules.library.receipts import with_receipts, with_receipts_trimmed
from rules.treasure.gifts import as_gift
from rules.treasure.parcels import name_with_count


@strict
@dataclass(frozen=True, kw_only=True)
class Holding:
    """The Stash's Build has only a purse and equipment."""

    build: Build
    charges_used: dict[Key, Count] = field(default_factory=dict)  # by the id of the ability that has them


@dataclass(frozen=True)
class Thing:
    """A piece of equipment, in some number, on its way from one holder to another."""

    piece: Ability
    charges_used: dict[str, int] = field(default_factory=dict)


def name_of(piece: Ability, rules: CampaignRules) -> str:
    """With how many there are."""
    return name_with_count(title_of(piece, rules), piece.quantity)


def movable(abilities: Iterable[Ability]) -> Iterator[Ability]:
    """The equipment that can change hands, out of its folders. A pack goes once it is empty, and a gift goes whole."""
    for ability in abilities:
        if ability.section == "equipment":
            if is_folder(ability) and ability.members and not ability.granted:
                yield from movable(ability.members)
            else:
                yield ability


def charges_in(piece: Ability, rules: CampaignRules) -> dict[str, int]:
    """How many each of its supplies has when it is full."""
    return {key: each.full for key, each in charges_of([price_alone(piece, rules)]).items()}


def _fresh(ability: Ability) -> Ability:
    """How its last holder kept it does not come with it."""
    return replace(ability, off=False, carried=True, packed=False)


def parted_with(holding: Holding, piece_id: str, count: int, rules: CampaignRules) -> tuple[Holding, Thing]:
    """Of a stack, those with the most Charges left go first."""
    piece = next((each for each in movable(holding.build.abilities) if each.id == piece_id), None)
    if piece is None:
        raise RefusedError("That is no longer there. Someone may have just taken it.")
    if not 1 <= count <= piece.quantity:
        raise RefusedError(f"There is only {name_of(piece, rules)} left, so nothing was moved.")
    left = piece.quantity - count
    build = with_quantity(with_receipts(holding.build, piece.id), piece.id, left)
    for each in walk([piece]):
        build = with_receipts_trimmed(build, each.id, left if each is piece else left * each.quantity)
    used, taken = dict(holding.charges_used), {}
    room = charges_in(replace(piece, quantity=left), rules) if left else {}
    for key in by_id([piece]).keys() & used.keys():
        # An Endurance Reserve is one for the whole stack, so what was drawn from it goes with the last.
        stays = min(used[key], room.get(key, used[key])) if left else 0
        taken[key] = used[key] - stays
        used[key] = stays
    thing = Thing(_fresh(replace(piece, quantity=count)), _without_zeros(taken))
    return Holding(build=build, charges_used=_without_zeros(used)), thing


def _without_zeros(counts: dict[str, int]) -> dict[str, int]:
    return {key: count for key, count in counts.items() if count}


def _likeness(piece: Ability) -> tuple[object, ...]:
    """The same for pieces that differ only in their ids, their number and how they are kept."""
    parts = [(each.quantity, each.off) for each in walk(piece.members)]
    return digest(piece), piece.granted, piece.treasure, piece.from_gm, parts


def _stack_for(piece: Ability, build: Build) -> Ability | None:
    """Not one that came with a template, or giving the template up would take the whole stack."""
    if is_folder(piece):
        return None
    with_templates = by_id(copy for pick in build.profile.picks if pick.template for copy in copies_of(build, pick))
    switched_off = by_id(each for each in walk(build.abilities) if each.off)
    stacks = (each for each in movable(build.abilities) if each.id not in with_templates | switched_off)
    return next((each for each in stacks if _likeness(each) == _likeness(piece)), None)


def _with_ids_of(piece: Ability, other: Ability) -> Ability:
    ids = {own.id: new.id for own, new in zip(walk([piece]), walk([other]), strict=True)}
    return edits.repointed(edits.with_ids(piece, ids), ids)


def _newcomer(piece: Ability, build: Build, approved: Iterable[Ability]) -> Ability:
    if piece.granted:
        return as_gift(edits.copied(piece))
    held = by_id(build.abilities).keys()
    for former in movable(approved):
        if _likeness(former) == _likeness(piece) and held.isdisjoint(by_id([former])):
            return _with_ids_of(piece, former)
    return edits.copied(piece)


def received(holding: Holding, thing: Thing, approved: Iterable[Ability] = ()) -> Holding:
    """It joins a stack of its like, if there is one.

    `approved` is what the GM last approved for this holder. A piece of that which comes back needs no new approval.
    """
    build = holding.build
    piece = as_gift(thing.piece) if thing.piece.granted else thing.piece
    if held := _stack_for(piece, build):
        build = with_quantity(with_receipts(build, held.id), held.id, held.quantity + piece.quantity)
        used = dict(holding.charges_used)
    else:
        held = _newcomer(piece, build, approved)
        build = replace(build, abilities=(*build.abilities, held))
        used = {key: count for key, count in holding.charges_used.items() if key not in by_id([held])}
    for old, new in zip(walk([piece]), walk([held]), strict=True):
        used[new.id] = used.get(new.id, 0) + thing.charges_used.get(old.id, 0)
    return Holding(build=build, charges_used=_without_zeros(used))


def has_belongings(build: Build) -> bool:
    return bool(str(build.profile.purse)) or any(movable(build.abilities))
