"""Where pasted or imported items go in a library: over an item that it has, beside it, or nowhere."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from rules.catalogue import Catalogue
from rules.library.changing import merged_over, new_names, with_keys_of, with_suits_renamed
from rules.library.creatures import hidden
from rules.library.files import LibraryFile, every_starter
from rules.library.items import Item, slug


@dataclass
class Placement:
    """Each item is as the library is to hold it, under its id there."""

    added: list[Item] = field(default_factory=list)
    replaced: list[Item] = field(default_factory=list)
    removed: list[Item] = field(default_factory=list)
    unchanged: list[Item] = field(default_factory=list)
    kept: list[Item] = field(default_factory=list)  # starter items that this library has changed and the file has not
    suits_renamed: list[Item] = field(default_factory=list)  # what they go well with was renamed
    former_names: dict[str, str] = field(default_factory=dict)  # of those replaced, by id


def untouched_starters(items: Collection[Item]) -> set[str]:
    """Their ids. Following another item's rename does not count as a change, and nor does showing a creature."""
    names = new_names(every_starter(), items)
    starters = {item.id: with_suits_renamed(item, names) for item in every_starter()}
    return {item.id for item in items if item.id in starters and _is_untouched(item, starters[item.id])}


def _is_untouched(item: Item, starter: Item) -> bool:
    return _with_picture_of(hidden(item), starter) == starter


def _with_picture_of(item: Item, old: Item) -> Item:
    """With the old one's picture if it states none, as in a paste or an older file."""
    return item if item.picture else replace(item, picture=old.picture)


def following_renames(items: Iterable[Item], names: Mapping[str, tuple[str, ...]]) -> list[Item]:
    """The items whose `suits` these renames change, as changed."""
    return [new for item in items if (new := with_suits_renamed(item, names)) != item]


def _match_key(item: Item) -> tuple[bool, str, str]:
    """A GM may have a kind of template that is called Creature."""
    return bool(item.creature), item.kind, slug(item.name) or item.name


def _same(old: Item, new: Item, catalogue: Catalogue) -> bool:
    if old.creature:
        return hidden(old) == new
    if old.version(catalogue) != new.version(catalogue):
        return False
    compared = ("name", "summary", "suits", "unofficial", "picture")
    return all(getattr(old, name) == getattr(new, name) for name in compared)


def place(
    file: LibraryFile,
    held: Sequence[Item],
    removed: Collection[str],
    starters: Collection[str],
    catalogue: Catalogue,
    *,
    over_own: bool,
) -> Placement:
    """`held` includes the `removed`. Only `starters` are replaced or removed, or with `over_own` any namesake.

    A creature that is added or replaced is hidden, whatever its file says: this campaign's GM has not shown it.
    """
    placer = _Placer(file, held, removed, starters, catalogue, over_own=over_own)
    untouched_ids = untouched_starters(file.items) & placer.held.keys() if file.exact else set()
    # What suits a starter item must go on suiting it, if this library calls it something else.
    untouched_items = [item for item in file.items if item.id in untouched_ids]
    names = new_names(untouched_items, held)
    for item in file.items:
        placer.put(hidden(with_suits_renamed(item, names)), untouched=item.id in untouched_ids)
    placement = placer.placement
    others = (item for item in held if item.id not in placer.stated)
    placement.suits_renamed = following_renames(others, new_names(held, placement.replaced))
    return placement


class _Placer:
    def __init__(
        self,
        file: LibraryFile,
        held: Sequence[Item],
        removed: Collection[str],
        starters: Collection[str],
        catalogue: Catalogue,
        *,
        over_own: bool,
    ) -> None:
        self.file, self.starters, self.over_own = file, starters, over_own
        self.catalogue = catalogue
        self.held = {item.id: item for item in held}
        to_remove = (set(file.removed) & set(starters)) - set(removed)
        self.placement = Placement(removed=[item for item in held if item.id in to_remove])
        self.removed = {*removed, *to_remove}
        self.namesakes: dict[tuple[bool, str, str], list[Item]] = {}
        for item in sorted(held, key=lambda item: item.id in self.removed):
            self.namesakes.setdefault(_match_key(item), []).append(item)
        self.taken = set(file.removed) & set(starters)  # two new items never replace the same one
        self.stated: set[str] = set()  # those that are now just as the file has them

    def put(self, item: Item, *, untouched: bool) -> None:
        """`untouched`: it is a starter item that the file's campaign never changed, so it brings nothing new."""
        others = [each for each in self.namesakes.get(_match_key(item), []) if each.id not in self.taken]
        others.sort(key=lambda each: (each.id in self.removed, each.id != item.id))
        if untouched:
            old = self.held[item.id]
            if old.id in self.starters and old.id not in self.removed:
                self._leave(old, self.placement.unchanged)
                return
            if not self.over_own or old not in others:
                self._leave(old, self.placement.kept)
                return
        if identical := next((each for each in others if self._is_identical(each, item)), None):
            outcome, new = self.placement.unchanged, identical
        elif replaced := self._to_replace(item, others):
            outcome, new = self.placement.replaced, self._over(replaced, item)
            self.placement.former_names[replaced.id] = replaced.name
        else:
            outcome, new = self.placement.added, replace(self._summarised(item, item), id=self._free_id(item))
        outcome.append(new)
        self.taken.add(new.id)
        self.stated.add(new.id)

    def _leave(self, old: Item, outcome: list[Item]) -> None:
        outcome.append(old)
        self.taken.add(old.id)

    def _is_identical(self, old: Item, item: Item) -> bool:
        return old.id not in self.removed and _same(old, self._over(old, item), self.catalogue)

    def _to_replace(self, item: Item, namesakes: list[Item]) -> Item | None:
        if self.file.exact and item.id in self.starters and item.id not in self.taken:
            return self.held[item.id]
        return next((old for old in namesakes if self.over_own or old.id in self.starters), None)

    def _over(self, old: Item, item: Item) -> Item:
        if item.creature or old.creature:
            return replace(_with_picture_of(item, old), id=old.id)
        new = with_keys_of(old, item, self.catalogue) if self.file.exact else merged_over(old, item, self.catalogue)
        return replace(self._summarised(new, item), id=old.id, picture=item.picture or old.picture)

    def _summarised(self, new: Item, item: Item) -> Item:
        return replace(new, summary=new.summary or self.file.headings.get(item.id, ""))

    def _free_id(self, item: Item) -> str:
        stem = item.id[:90] or "item"
        ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(each for each in ids if each not in self.held and each not in self.taken)
