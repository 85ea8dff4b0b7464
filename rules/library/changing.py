"""A GM's changes to an item. Each keeps whatever it does not state."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from operator import attrgetter

from rules.build import PLAIN_KINDS, Ability, edits, walk
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import labels_between, relabelled
from rules.catalogue import Catalogue
from rules.costs.pricing import list_price
from rules.effects.equipment.gear import is_folder
from rules.formats.carrying import abilities_carried_over
from rules.library.items import REQUIRED, Item, is_touched, own_key, slug, unmarked
from rules.wording import title

_ALWAYS_NAMED = ("equipment", "spell", "power")


def only_ability(item: Item, catalogue: Catalogue) -> Ability | None:
    """For an item that is one weapon, spell, Talent or the like."""
    if item.kind not in PLAIN_KINDS or len(item.abilities) != 1 or len(item.entries(catalogue)) != 1:
        return None
    [entry] = item.entries(catalogue)
    return item.abilities[0] if entry.group == REQUIRED and not entry.raises else None


def with_keys_of(old: Item, new: Item, catalogue: Catalogue, *, by_id: bool = False) -> Item:
    """With the entry keys that holders know, so that an update changes their copies and keeps their quantities."""
    if only_ability(old, catalogue) and only_ability(new, catalogue):
        pairs = [(old.entries(catalogue)[0], new.entries(catalogue)[0])]
    else:
        identity = attrgetter("id") if by_id else own_key
        had = {identity(each.ability): each for each in old.entries(catalogue) if not each.raises}
        kept = (each for each in new.entries(catalogue) if not each.raises and identity(each.ability) in had)
        pairs = [(had[identity(each.ability)], each) for each in kept]
    keys = dict(new.entry_keys)
    for before, after in pairs:
        keys[own_key(after.ability)] = before.key.partition(".")[0]
    in_use = {own_key(entry.ability) for entry in new.entries(catalogue)}
    return replace(new, entry_keys={own: key for own, key in keys.items() if own != key and own in in_use})


def _has_same_name(item: Item, ability: Ability, catalogue: Catalogue) -> bool:
    return title(list_price(ability, catalogue)).casefold() == item.name.casefold()


def renamed(item: Item, name: str, catalogue: Catalogue) -> Item:
    """An item that is one ability is bought under its new name. Monster Lore, which gives KS: Monsters, still does."""
    ability, new = only_ability(item, catalogue), replace(item, name=name)
    if ability is None or name == item.name or not (ability.name or _has_same_name(item, ability, catalogue)):
        return new
    entry = catalogue.abilities[ability.key]
    if not ability.name and ability.label and entry.custom and entry.kind != "characteristic":
        ability = replace(ability, label=name)
    else:
        ability = replace(ability, name=name)
    return with_keys_of(item, replace(new, abilities=(ability,)), catalogue)


def with_contents(item: Item, abilities: Iterable[Ability], catalogue: Catalogue) -> Item:
    """From the editor or a paste, both of which give a row for every Characteristic."""
    new = replace(item, abilities=tuple(unmarked(each) for each in abilities if is_touched(each)))
    before, after = only_ability(item, catalogue), only_ability(new, catalogue)
    if (
        before
        and after
        and after.name.strip()
        and after.name != before.name
        and _has_same_name(item, before, catalogue)
    ):
        new = replace(new, name=after.name.strip())
    return with_keys_of(item, new, catalogue, by_id=True)


def with_write_up(item: Item, abilities: Iterable[Ability], catalogue: Catalogue) -> Item:
    """The GM's own contents, in place of those that it had."""
    pasted = _with_unstated(item, replace(item, abilities=tuple(filter(is_touched, abilities))), catalogue)
    ability = only_ability(pasted, catalogue)
    if ability and not ability.name and item.kind in _ALWAYS_NAMED and not _has_same_name(item, ability, catalogue):
        pasted = replace(pasted, abilities=(replace(ability, name=item.name),))
    return replace(with_contents(item, pasted.abilities, catalogue), unofficial=False)


def merged_over(old: Item, new: Item, catalogue: Catalogue) -> Item:
    """A pasted or imported item, in the place of its namesake."""
    new = replace(_with_unstated(old, new, catalogue), summary=new.summary or old.summary, suits=new.suits or old.suits)
    return with_keys_of(old, new, catalogue)


def _with_unstated(old: Item, new: Item, catalogue: Catalogue) -> Item:
    before, after = only_ability(old, catalogue), only_ability(new, catalogue)
    if before and after:
        return replace(new, abilities=(_filled_in(after, before),))
    had = {_match_key(each): each for each in reversed(_singles(old.abilities))}
    abilities = new.abilities
    for ability in _singles(new.abilities):
        if namesake := had.get(_match_key(ability)):
            abilities = edits.swapped(abilities, ability.id, _filled_in(ability, namesake))
    return replace(new, abilities=abilities)


def _singles(abilities: Iterable[Ability]) -> list[Ability]:
    return [single for each in abilities for single in (_singles(each.members) if is_folder(each) else [each])]


def _match_key(ability: Ability) -> str:
    return slug(ability.name) or own_key(ability)


def _unit_figure(ability: Ability, figure: str) -> Fraction:
    """The price or the weight, which may be stated on its parts."""
    parts = sum(getattr(each, figure) * each.quantity for each in walk(ability.members))
    return Fraction(getattr(ability, figure) + parts)


def _filled_in(new: Ability, old: Ability) -> Ability:
    new = replace(new, name=new.name or old.name, notes=new.notes or old.notes)
    if new.section == "powers" and (old.spell or old.magic_system):
        new = replace(new, spell=old.spell or new.spell, magic_system=old.magic_system)
    if new.section == old.section == "equipment":
        if not _unit_figure(new, "price"):
            new = replace(new, price=_unit_figure(old, "price"))
        if not _unit_figure(new, "weight_kg"):
            new = replace(new, weight_kg=_unit_figure(old, "weight_kg"))
        if new.quantity == 1:
            new = replace(new, quantity=old.quantity)
    return new


def items_under(
    items: Sequence[Item], source: CampaignRules, target: CampaignRules
) -> tuple[list[Item], tuple[str, ...]]:
    """Items from elsewhere, in terms of the house entries and Extra Characteristics of `target`, and notes on that."""
    carried, notes = abilities_carried_over([item.abilities for item in items], source, target)
    labels = labels_between(source, target, (ability for item in items for ability in item.abilities))
    moved = [replace(item, abilities=relabelled(each, labels)) for item, each in zip(items, carried, strict=True)]
    return moved, notes


def new_names(before: Iterable[Item], after: Iterable[Item]) -> dict[str, tuple[str, ...]]:
    """For each name that an item has given up, case-folded: the names of all those that had it."""
    now = {item.id: item.name for item in after}
    names: dict[str, list[str]] = {}
    changed = set()
    for item in (each for each in before if not each.creature):  # nothing goes well with a creature
        name = now.get(item.id, item.name)
        names.setdefault(item.name.casefold(), []).append(name)
        if name != item.name:
            changed.add(item.name.casefold())
    return {old: tuple(names[old]) for old in changed}


def with_suits_renamed(item: Item, names: Mapping[str, tuple[str, ...]]) -> Item:
    """Going well with the same items, under their new names."""
    if not any(name.casefold() in names for name in item.suits):
        return item
    suits = (new for name in item.suits for new in names.get(name.casefold(), [name]))
    return replace(item, suits=tuple(dict.fromkeys(suits)))
