"""The GM's changes to a library. None touches a character: its player is offered the update."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from django.db.models import Count, Sum
from django.db.models.functions import Length

from builder.models import Campaign, Character, ItemWorkbench, JournalEntry, User
from builder.models.campaigns import new_token
from builder.models.library import IssuedEquipment, LibraryItem
from builder.operations.locks import before_locking, locked, locked_campaign
from builder.queries.access import is_gm
from builder.queries.libraries import MAX_STORED, encoded, item_in
from builder.queries.workbenches import workbench_in_use
from builder.storage.formats import ITEM, RULES
from builder.storage.rows import Draft, load_drafts, store
from rules.build import Build, Profile
from rules.catalogue import Catalogue
from rules.catalogue.fresh import with_every_characteristic
from rules.core.fields import RefusedError
from rules.core.memo import remembered
from rules.core.progress import with_progress
from rules.library import Item
from rules.library.changing import new_names, with_contents
from rules.library.creatures import build_of, with_build
from rules.library.files import MAX_ITEMS, LibraryFile, every_starter
from rules.library.placing import Placement, following_renames, place, untouched_starters


@contextmanager
def _changing(campaign: Campaign) -> Iterator[None]:
    stamp = new_token()
    with locked_campaign(campaign) as current:
        yield
        _follow_renamed_templates(current)
        size = campaign.library.filter(removed=False).aggregate(items=Count("pk"), text=Sum(Length("stored")))
        if size["items"] > MAX_ITEMS or (size["text"] or 0) > MAX_STORED:
            raise RefusedError(f"a library holds at most {MAX_ITEMS:,} items, and {MAX_STORED // 2**20} MB")
        Campaign.objects.filter(pk=campaign.pk).update(library_stamp=stamp)
    campaign.library_stamp = stamp


def _follow_renamed_templates(campaign: Campaign) -> None:
    """The rules name each template that moves maxima, so that a revision can too."""
    rules = campaign.rules
    rows = campaign.library.filter(ref__in=[each.item for each in rules.template_maxima])
    names = {row.ref: item_in(row).name for row in rows}
    renamed = tuple(replace(each, name=names.get(each.item, each.name)) for each in rules.template_maxima)
    if renamed != rules.template_maxima:
        Campaign.objects.filter(pk=campaign.pk).update(stored_rules=RULES.dump(replace(rules, template_maxima=renamed)))


def _issue(campaign: Campaign, items: Iterable[Item]) -> None:
    for_sale = (item for item in items if not item.creature)
    catalogue = campaign.rules.ruleset
    digests = {digest for item in for_sale for digest in item.equipment_digests(catalogue)}
    issued = (IssuedEquipment(campaign=campaign, digest=digest) for digest in digests)
    IssuedEquipment.objects.bulk_create(issued, ignore_conflicts=True)


def stock(campaign: Campaign, items: Sequence[Item]) -> None:
    """A new campaign's library. A starter item that is not among these is there as removed, to be brought back."""
    ids = {item.id for item in items}
    everything = [*items, *(item for item in every_starter() if item.id not in ids)]
    with _changing(campaign):
        LibraryItem.objects.bulk_create(
            LibraryItem(campaign=campaign, ref=item.id, stored=encoded(item), removed=item.id not in ids)
            for item in everything
        )
        _issue(campaign, everything)


@remembered
def _checked(item: Item) -> str:
    """The item as JSON. It is loaded again first, so that no unreadable row is stored."""
    ITEM.load(ITEM.dump(item))
    return encoded(item)


def _rewrite(rows: Iterable[LibraryItem], items: Iterable[Item]) -> None:
    stored = {item.id: _checked(item) for item in items}
    changed = [row for row in rows if row.ref in stored]
    for row in changed:
        row.stored = stored[row.ref]
    # An insert that always conflicts, since `bulk_update` takes several times as long.
    LibraryItem.objects.bulk_create(changed, update_conflicts=True, unique_fields=["pk"], update_fields=["stored"])


def _changed_in_the_editor(campaign: Campaign) -> set[str]:
    """The refs of items with unsaved edits. Every workbench has one journal entry from being opened."""
    workbenches = ItemWorkbench.objects.filter(item__campaign=campaign).annotate(lines=Count("journal"))
    return set(workbenches.filter(lines__gt=1).values_list("item__ref", flat=True))


class _Held(NamedTuple):
    """All that decides where new items go."""

    rows: list[tuple[str, str, bool]]  # ref, stored, removed
    edited: set[str]


def _held(campaign: Campaign, rows: Iterable[LibraryItem]) -> _Held:
    return _Held([(row.ref, row.stored, row.removed) for row in rows], _changed_in_the_editor(campaign))


def prepare_items(items: Sequence[Item], catalogue: Catalogue) -> None:
    """Each item remembers what storing it needs, so that this is not worked out under a lock."""
    for item in with_progress(items, "Preparing entry"):
        _checked(item)
        if not item.creature:
            item.equipment_digests(catalogue)


def add_items(campaign: Campaign, file: LibraryFile, *, over_own: bool = False, over_starter: bool = True) -> Placement:
    """An item replaces an unedited starter item of the same kind and name; with `over_own`, the GM's own too."""
    return ready_to_add(campaign, file, over_own=over_own, over_starter=over_starter)()


def ready_to_add(
    campaign: Campaign, file: LibraryFile, *, over_own: bool, over_starter: bool = True
) -> Callable[[], Placement]:
    """The two halves of `add_items`: it places the items now, and returns the function that stores them."""
    catalogue = campaign.rules.ruleset

    def place_among(held: _Held) -> Placement:
        existing = [item_in(LibraryItem(stored=stored)) for _, stored, _ in held.rows]
        starters = untouched_starters(existing) - held.edited if over_starter else set()
        removed = {ref for ref, _, is_removed in held.rows if is_removed}
        placed = place(file, existing, removed, starters, catalogue, over_own=over_own)
        prepare_items([*placed.added, *placed.replaced, *placed.suits_renamed], catalogue)
        return placed

    return partial(_store_placed, campaign, before_locking(place_among, _held(campaign, campaign.library.all())))


def _store_placed(campaign: Campaign, placing: Callable[[_Held], Placement]) -> Placement:
    with _changing(campaign):
        rows = list(campaign.library.all())
        placed = placing(_held(campaign, rows))
        added = (LibraryItem(campaign=campaign, ref=item.id, stored=_checked(item)) for item in placed.added)
        LibraryItem.objects.bulk_create(added)
        _rewrite(rows, [*placed.replaced, *placed.suits_renamed])
        replaced = campaign.library.filter(ref__in=[item.id for item in placed.replaced])
        replaced.update(removed=False)
        ItemWorkbench.objects.filter(item__in=replaced).delete()
        campaign.library.filter(ref__in=[item.id for item in placed.removed]).update(removed=True)
        _issue(campaign, [*placed.added, *placed.replaced])
    return placed


def revise(row: LibraryItem, change: Callable[[Item], Item]) -> None:
    """If the item's abilities change, its workbench is deleted, with any unsaved edits."""
    with _changing(row.campaign):
        row.refresh_from_db(fields=["stored"])
        before = item_in(row)
        item = change(before)
        row.stored = _checked(item)
        row.save(update_fields=["stored"])
        _issue(row.campaign, [item])
        if item.name != before.name:
            rows = list(row.campaign.library.exclude(pk=row.pk))
            offered = [before, *(item_in(each) for each in rows if not each.removed)]
            _rewrite(rows, following_renames(map(item_in, rows), new_names(offered, [item])))
        if item.abilities != before.abilities:
            ItemWorkbench.objects.filter(item=row).delete()
        elif item.name != before.name:
            ItemWorkbench.objects.filter(item=row).update(name=item.name)


def set_removed(campaign: Campaign, rows: Iterable[LibraryItem], *, removed: bool) -> None:
    """The rows are kept, so that the items can be brought back."""
    with _changing(campaign):
        to_change = campaign.library.filter(pk__in=[row.pk for row in rows]).exclude(removed=removed)
        if not to_change.update(removed=removed):
            raise RefusedError(f"That was already {'removed' if removed else 'back'}, so nothing was changed.")


def open_workbench(row: LibraryItem, gm: User) -> ItemWorkbench:
    """The item's workbench, made if it has none, under the campaign's current rules."""
    with locked_campaign(row.campaign) as campaign:
        if not is_gm(gm, campaign):
            raise RefusedError("Only the campaign's GM can do that.")
        rules = replace(campaign.rules, in_campaign=False)
        if not ItemWorkbench.objects.filter(item=row).update(own_rules=RULES.dump(rules)):
            row.refresh_from_db(fields=["stored"])
            item = item_in(row)
            if item.creature:
                kind, build = Character.Kind.CREATURE_WORKBENCH, build_of(item, rules)
            else:
                kind = Character.Kind.ITEM_WORKBENCH
                build = Build(profile=Profile(name=item.name), abilities=item.abilities)
                build = with_every_characteristic(build, rules.ruleset)
            workbench = ItemWorkbench(owner=gm, kind=kind, item=row)
            store(workbench, None, Draft(build, rules))
            workbench.journal.create(user=gm, what="Opened", state=JournalEntry.State.SETTLED)
        return ItemWorkbench.objects.get(item=row)


def close_workbench(row: LibraryItem, *, save: bool) -> None:
    with locked_campaign(row.campaign):
        workbench = ItemWorkbench.objects.filter(item=row).first()
        if workbench is None:
            raise RefusedError("It is no longer open in the editor, so nothing was changed.")
        with locked(workbench) as current:
            if save and workbench_in_use(current):
                raise RefusedError("Some pasted write-ups are not added to it yet. Add or discard them first.")
            if save:
                build = load_drafts([current])[current.pk].build
                if workbench.is_npc:
                    revise(row, lambda item: with_build(item, build))
                else:
                    revise(row, lambda item: with_contents(item, build.abilities, row.campaign.rules.ruleset))
            ItemWorkbench.objects.filter(item=row).delete()
