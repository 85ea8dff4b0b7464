"""What the editor's search lists, in what order, and whether Enter may take the first without its being looked at."""

from dataclasses import dataclass

from builder.models import Character
from builder.presenters.search.abilities import AbilityOffer, from_catalogue
from builder.presenters.search.written import Written, as_write_up
from builder.queries.libraries import library_for
from builder.storage.rows import Draft
from rules.build import PLAIN_KINDS, Ability, Section, walk
from rules.catalogue import Catalogue
from rules.catalogue.search import Match, match_of
from rules.catalogue.sheet_kinds import kind_of
from rules.library.items import Item, search_items
from rules.library.quick_start import ItemCard, card
from rules.library.stock import stock_entry

_MOST_SHOWN = 25
_MOST_BROWSED = 100


@dataclass(frozen=True)
class Listed:
    """One line of the list, which holds one of the three."""

    offer: AbilityOffer | None = None
    card: ItemCard | None = None
    written: Written | None = None
    elsewhere: bool = False  # it belongs in another section, so Enter shows it and does not add it
    stock: bool = False  # a library item that is just as the catalogue has it


def _section_of(item: Item, catalogue: Catalogue) -> Section | None:
    """None for a template, which adds to several."""
    return item.entries(catalogue)[0].ability.section if item.kind in PLAIN_KINDS else None


def _items_for(character: Character, draft: Draft) -> list[Item]:
    templates = character.features.templates and kind_of(draft.build).person
    return [item for item in library_for(character).values() if item.kind in PLAIN_KINDS or templates]


def _browsed(items: list[Item], offers: list[AbilityOffer]) -> list[tuple[float, Item | AbilityOffer]]:
    return [(0, each) for each in items[:_MOST_BROWSED]] + [(0, each) for each in offers]


def _matching(items: list[Item], query: str, here: Section | None, catalogue: Catalogue) -> list[tuple[float, Item]]:
    found = search_items(items, query)
    least = Match.BY_NAME if found and match_of(found[0][0]) >= Match.BY_NAME else Match.MENTIONED
    kept = [(score, item) for score, item in found if match_of(score) >= least or _section_of(item, catalogue) == here]
    return sorted(kept, key=lambda each: _rank(each[0], each[1], here, catalogue))[:_MOST_SHOWN]


def _rank(score: float, found: Item | AbilityOffer, here: Section | None, catalogue: Catalogue) -> tuple[float, ...]:
    """Names before typos before mentions, and among each of those the section in view first. Lowest is best."""
    match = match_of(score)
    if isinstance(found, AbilityOffer):
        away = found.section != here
        return -min(match, Match.BY_NAME), away, here == "equipment", -match, 1, -found.rank
    away = _section_of(found, catalogue) != here
    # "scholar" is the Skill Enhancer before it is a template, and "heal" the Power before it is a potion.
    library_first = match >= Match.BY_NAME and not (away and _is_costly(found))
    return -min(match, Match.BY_NAME), away, False, -match, 0 if library_first else 1, -score + (1 if away else 0)


def _is_costly(item: Item) -> bool:
    """It spends coins, or changes several sections."""
    return item.kind == "equipment" or item.kind not in PLAIN_KINDS


def _once_each(
    found: list[tuple[float, Item | AbilityOffer]], draft: Draft, catalogue: Catalogue
) -> list[tuple[float, Item | AbilityOffer]]:
    """Where the library repeats the catalogue, the catalogue's offer stands.

    For what the character holds, the library's does: it replaces an Everyman Skill, and is not paid for twice.
    """
    held = {each.key for each in walk(draft.build.abilities)}
    offered = {each.entry.key: each.section for _, each in found if isinstance(each, AbilityOffer)}
    repeated, replaced = set(), set()
    for item in (each for _, each in found if isinstance(each, Item)):
        entry = stock_entry(item, catalogue)
        if entry is None or entry.key not in offered:
            continue
        if entry.key in held and offered[entry.key] == _section_of(item, catalogue):
            replaced.add(entry.key)
        else:
            repeated.add(item.id)
    return [
        (score, each)
        for score, each in found
        if (each.id not in repeated if isinstance(each, Item) else each.entry.key not in replaced)
    ]


def _is_elsewhere(section: Section | None, here: Section | None, *, typed_in_full: bool) -> bool:
    """The Characteristics have nothing of their own to add, so there the box takes whatever was typed in full."""
    if typed_in_full and here in (None, "characteristics"):
        return False
    return section != here


def _listed(score: float, found: Item | AbilityOffer, here: Section | None, draft: Draft) -> Listed:
    in_full = match_of(score) == Match.IN_FULL
    if isinstance(found, AbilityOffer):
        # A custom ability is offered for any words at all, so those are no sign that it was meant.
        with_subject = bool(found.words) and not found.entry.custom
        elsewhere = _is_elsewhere(found.section, here, typed_in_full=in_full or with_subject)
        return Listed(offer=found, elsewhere=elsewhere)
    catalogue = draft.rules.ruleset
    elsewhere = _is_elsewhere(_section_of(found, catalogue), here, typed_in_full=in_full and not _is_costly(found))
    return Listed(card=card(found, draft.rules), elsewhere=elsewhere, stock=stock_entry(found, catalogue) is not None)


def listing(
    character: Character, draft: Draft, query: str, here: Section | None, holder: Ability | None
) -> list[Listed]:
    """`holder` is the framework or list that is searched within, which takes nothing from the library."""
    catalogue, here = draft.rules.ruleset, holder.section if holder else here
    offers = from_catalogue(query, here, holder, catalogue.of(draft.build))
    items = [] if holder else _items_for(character, draft)
    if not query:
        found = _browsed([item for item in items if here and _section_of(item, catalogue) == here], offers)
        return [_listed(score, each, here, draft) for score, each in _once_each(found, draft, catalogue)]
    found = [*_matching(items, query, here, catalogue), *((each.score, each) for each in offers)]
    found = sorted(_once_each(found, draft, catalogue), key=lambda each: _rank(each[0], each[1], here, catalogue))
    lines = [_listed(score, each, here, draft) for score, each in found]
    if written := as_write_up(query, draft, offers, here, holder):
        # "Rope, 15 m" is an item, though it reads as a write-up too.
        names_an_item = any(isinstance(each, Item) and match_of(score) >= Match.BY_NAME for score, each in found[:1])
        elsewhere = any(_is_elsewhere(each.section, here, typed_in_full=True) for each in written.previews)
        lines.insert(1 if names_an_item else 0, Listed(written=written, elsewhere=elsewhere))
    return lines
