"""The GM's changes to a library. None touches a character: its player is offered the update."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count

from django.db.models import Count, Sum
from django.db.models.functions import Length

from builder.libraries import ITEM, MAX_STORED, campaign_library, encoded, item_in
from builder.models import Campaign, Character, JournalEntry, User
from builder.models.campaigns import new_token
from builder.models.library import IssuedEquipment, LibraryItem
from builder.operations.editing import locked
from builder.operations.holding import held_campaign
from builder.queries import workbench_in_use
from builder.rows import Draft, load_drafts, store
from builder.stored import RULES
from rules.build import Build, Profile
from rules.catalogue.fresh import with_every_characteristic
from rules.fields import RefusedError
from rules.library import Item, starter_library
from rules.library.files import MAX_ITEMS
from rules.library.items import slug, with_contents


@dataclass
class Shelved:
    """What came of putting items into a library."""

    added: list[LibraryItem] = field(default_factory=list)
    replaced: list[LibraryItem] = field(default_factory=list)
    unchanged: list[LibraryItem] = field(default_factory=list)

    def __str__(self) -> str:
        counts = {"added": self.added, "replaced": self.replaced, "there already": self.unchanged}
        return ", ".join(f"{len(rows):,} {what}" for what, rows in counts.items() if rows)


@contextmanager
def _changing(campaign: Campaign) -> Iterator[None]:
    stamp = new_token()
    with held_campaign(campaign):
        yield
        held = campaign.library.filter(removed=False).aggregate(items=Count("pk"), text=Sum(Length("stored")))
        if held["items"] > MAX_ITEMS or (held["text"] or 0) > MAX_STORED:
            raise RefusedError(f"a library holds at most {MAX_ITEMS:,} items, and {MAX_STORED // 2**20} MB")
        Campaign.objects.filter(pk=campaign.pk).update(library_stamp=stamp)
    campaign.library_stamp = stamp


def _issue(campaign: Campaign, items: Iterable[Item]) -> None:
    digests = {digest for item in items for digest in item.equipment_digests}
    issued = (IssuedEquipment(campaign=campaign, digest=digest) for digest in digests)
    IssuedEquipment.objects.bulk_create(issued, ignore_conflicts=True)


def stock_with_starter(campaign: Campaign) -> None:
    with _changing(campaign):
        rows = (LibraryItem(campaign=campaign, ref=item.id, stored=encoded(item)) for item in starter_library())
        LibraryItem.objects.bulk_create(rows)
        _issue(campaign, starter_library())


def _called(item: Item) -> tuple[str, str]:
    return item.kind, slug(item.name) or item.name


def _is_starter(item: Item) -> bool:
    return campaign_library(None).get(item.id) == item


def _same(old: Item, new: Item) -> bool:
    adds_words = new.summary not in ("", old.summary) or new.suits not in ((), old.suits)
    return (old.version, old.unofficial) == (new.version, new.unofficial) and not adds_words


def _checked(item: Item) -> str:
    """Read back on the way in, so that no row can break the library's pages."""
    ITEM.load(ITEM.dump(item))
    return encoded(item)


def shelve(campaign: Campaign, items: Iterable[Item], *, over_own: bool = False, over_starter: bool = True) -> Shelved:
    """An item takes the place of an untouched starter item of its kind and name, or with `over_own` of any such."""
    done, written = Shelved(), []
    with _changing(campaign):
        rows = list(campaign.library.all())
        refs = {row.ref for row in rows}
        namesakes: dict[tuple[str, str], list[LibraryItem]] = {}
        for row in sorted(rows, key=lambda row: row.removed):
            namesakes.setdefault(_called(item_in(row)), []).append(row)
        for item in items:
            others = namesakes.get(_called(item), [])
            if twin := next((row for row in others if not row.removed and _same(item_in(row), item)), None):
                others.remove(twin)
                done.unchanged.append(twin)
                continue
            if old := next((row for row in others if over_own or (over_starter and _is_starter(item_in(row)))), None):
                others.remove(old)
                # Spells and gear name the archetypes that they suit, and a write-up does not say.
                item = replace(item, id=old.ref, suits=item.suits or item_in(old).suits)
                old.stored, old.removed = _checked(item), False
                done.replaced.append(old)
            else:
                stem = item.id[:90] or "item"
                ref = next(each for n in count(1) if (each := f"{stem}-{n}" if n > 1 else stem) not in refs)
                refs.add(ref)
                done.added.append(LibraryItem(campaign=campaign, ref=ref, stored=_checked(replace(item, id=ref))))
            written.append(item)
        LibraryItem.objects.bulk_create(done.added)
        LibraryItem.objects.bulk_update(done.replaced, ["stored", "removed"], batch_size=200)
        Character.objects.filter(item__in=done.replaced).delete()
        _issue(campaign, written)
    return done


def revise(row: LibraryItem, change: Callable[[Item], Item]) -> None:
    """New contents end whatever was being done to the old ones in the editor."""
    with _changing(row.campaign):
        row.refresh_from_db(fields=["stored"])
        before = item_in(row)
        item = change(before)
        row.stored = _checked(item)
        row.save(update_fields=["stored"])
        _issue(row.campaign, [item])
        if item.abilities != before.abilities:
            Character.objects.filter(item=row).delete()
        Character.objects.filter(item=row).update(name=item.name)


def set_removed(campaign: Campaign, rows: Iterable[LibraryItem], *, removed: bool) -> None:
    """They are only put aside, so that they can be brought back."""
    with _changing(campaign):
        campaign.library.filter(pk__in=[row.pk for row in rows]).update(removed=removed)


def open_workbench(row: LibraryItem, gm: User) -> Character:
    """The hidden character through which the editor works on an item. It is in no campaign, so no list holds it."""
    with held_campaign(row.campaign) as campaign:
        rules = replace(campaign.rules, in_campaign=False)
        if not Character.objects.filter(item=row).update(own_rules=RULES.dump(rules)):
            row.refresh_from_db(fields=["stored"])
            item = item_in(row)
            build = with_every_characteristic(Build(profile=Profile(name=item.name), abilities=item.abilities))
            workbench = Character(owner=gm, kind=Character.Kind.WORKBENCH, item=row)
            store(workbench, None, Draft(build, rules))
            workbench.journal.create(user=gm, what="Opened", state=JournalEntry.State.SETTLED)
        return Character.objects.get(item=row)


def close_workbench(row: LibraryItem, *, save: bool) -> None:
    with held_campaign(row.campaign):
        workbench = Character.objects.filter(item=row).first()
        if workbench is None:
            raise RefusedError("It is no longer open in the editor, so nothing was changed.")
        with locked(workbench) as current:
            if save and workbench_in_use(current):
                raise RefusedError("Some pasted write-ups are not added to it yet. Add or discard them first.")
            if save:
                abilities = load_drafts([current])[current.pk].build.abilities
                revise(row, lambda item: with_contents(item, abilities))
            Character.objects.filter(item=row).delete()
