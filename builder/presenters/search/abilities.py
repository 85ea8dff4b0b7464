"""The abilities that a search finds: in the catalogue, in the library, or written out in the search itself."""

from dataclasses import dataclass

from builder.models import Character
from builder.queries.libraries import library_for
from builder.queries.previews import Preview, previews, read_pasted
from builder.storage.rows import Draft
from rules.build import PLAIN_KINDS, SECTION_NAMES, Ability, Section, walk
from rules.catalogue import CUSTOM_KEYS, Catalogue, Entry, nesting
from rules.catalogue.fresh import new_ability
from rules.catalogue.search import BY_NAME, EXACT, matches, sections_for
from rules.catalogue.sheet_kinds import kind_of
from rules.core.fields import RefusedError
from rules.core.memo import remembered
from rules.core.numbers import plain
from rules.costs.pricing import list_price
from rules.library.items import Item, search_items
from rules.library.quick_start import ItemCard, card

_MOST_SHOWN = 25
_MOST_BROWSED = 100
_HERE_FIRST = 8  # added to the score of an entry that belongs to the section on show


@dataclass(frozen=True)
class AbilityOffer:
    entry: Entry
    name: str
    option: str
    figure: str
    section: str
    where: str = ""
    score: float = 0
    words: str = ""  # what was typed, kept as its subject or its name


@remembered
def _cost_texts(catalogue: Catalogue) -> dict[str, str]:
    return {key: _cost_text(entry, catalogue) for key, entry in catalogue.abilities.items()}


def _cost_text(entry: Entry, catalogue: Catalogue) -> str:
    rates = {option.per_level for option in entry.options} or {entry.per_level}
    if entry.custom or entry.pricing == "heading":
        return ""
    if entry.kind != "complication" and not entry.base and min(rates) > 0 and not entry.holds:
        if entry.levels_name == "Dice":
            each = "d6"
        elif entry.level_size > 1:
            each = f"+{entry.level_size}"
        else:
            each = "level"
        return f"{'from ' if len(rates) > 1 else ''}{plain(min(rates))} per {each}"
    varies = entry.options or entry.amounts or entry.adjustable or (entry.adders and not entry.base)
    cost = list_price(new_ability(entry.key, catalogue, "powers"), catalogue).real
    return f"from {cost}" if varies and not entry.amounts else str(cost)


@remembered
def _suitable(catalogue: Catalogue) -> list[Entry]:
    return list(filter(catalogue.suits, catalogue.abilities.values()))


def from_catalogue(
    query: str, here: Section | None, holder: Ability | None, catalogue: Catalogue
) -> list[AbilityOffer]:
    found = []
    entries = _suitable(catalogue)
    matched = [(*each, "") for each in matches(query, entries)]
    kind, _, subject = (part.strip() for part in query.partition(":"))
    if subject and not any(score >= BY_NAME for score, *_ in matched):  # as in "Hunted: the Guild"
        about = matches(kind, (entry for entry in entries if entry.subject and not entry.custom))
        matched += [(*each, subject) for each in about if kind and each[0] >= BY_NAME]
    for score, entry, option, words in matched:
        sections = sections_for(entry)
        if not sections or entry.key == "reserve-recovery" or (score < BY_NAME and catalogue.is_unusual(entry)):
            continue
        belongs_here = here == sections[0] or (here == "equipment" and sections[0] == "powers") or entry.key == "list"
        # What is sought from among Powers or equipment goes there; elsewhere it goes to its usual place.
        section = here if here in sections and (belongs_here or holder or here == "equipment") else sections[0]
        if holder and not nesting.can_hold(holder, new_ability(entry.key, catalogue, section), catalogue):
            continue
        if query or belongs_here or holder:
            name = f"{entry.name}: {entry.options_by_key[option].name}" if option else entry.name
            if words:
                name += f": {words}"
            if entry.kind == "characteristic":
                where = "as a Power"
            else:
                where = "" if section == here else SECTION_NAMES[section]
            offer = AbilityOffer(entry, name, option, _cost_texts(catalogue)[entry.key], section, where, score, words)
            rank = score + _HERE_FIRST if belongs_here else score
            found.append((-rank, entry.custom, name.casefold(), offer))
    offers = [offer for *_, offer in sorted(found, key=lambda each: each[:3])]
    if not query:
        return offers
    custom = catalogue.abilities[CUSTOM_KEYS[here if here and here != "characteristics" else "powers"]]
    own = AbilityOffer(
        custom, f"{custom.name}: {query}", "", "", here if here in sections_for(custom) else "powers", words=query
    )
    return offers[:_MOST_SHOWN] + ([] if any(offer.entry is custom for offer in offers[:_MOST_SHOWN]) else [own])


def _belongs_in(item: Item, here: Section | None, catalogue: Catalogue) -> bool:
    return item.kind in PLAIN_KINDS and item.entries(catalogue)[0].ability.section == here


def from_library(
    character: Character, draft: Draft, query: str, here: Section | None, offers: list[AbilityOffer]
) -> tuple[list[ItemCard], list[ItemCard]]:
    """The items to list before the catalogue's offers, and the weaker matches to list after them."""
    templates = character.features.templates and kind_of(draft.build).person
    items = [item for item in library_for(character).values() if item.kind in PLAIN_KINDS or templates]
    if not query:
        in_section = [item for item in items if _belongs_in(item, here, draft.rules.ruleset)]
        return [card(item, draft.rules) for item in in_section[:_MOST_BROWSED]], []
    found = search_items(items, query)
    if found and found[0][0] >= BY_NAME:
        found = [(score, item) for score, item in found if score >= BY_NAME]
        found.sort(key=lambda each: (each[0] < EXACT, not _belongs_in(each[1], here, draft.rules.ruleset)))
    best = max((offer.score for offer in offers), default=0)
    named_here = here != "equipment" and any(offer.score == EXACT and offer.section == here for offer in offers)

    def comes_first(score: float, item: Item) -> bool:
        # Enter takes the first, and "scholar" must not apply a whole template, nor "heal" spend coins on a potion.
        costly_mistake = item.kind not in PLAIN_KINDS or (item.kind == "equipment" and here != "equipment")
        if costly_mistake:
            return score > best
        return score >= (best if named_here else min(BY_NAME, best))

    cards = [(comes_first(score, item), card(item, draft.rules)) for score, item in found[:_MOST_SHOWN]]
    return [each for first, each in cards if first], [each for first, each in cards if not first]


def as_write_up(query: str, draft: Draft, offers: list[AbilityOffer], holder: Ability | None) -> list[Preview]:
    """A search with a number in it may be a whole write-up, and so may "KS: Herbs" or "Survival (Desert)"."""
    sure = [offer for offer in offers if offer.score >= BY_NAME]
    punctuated = any(mark in query for mark in ":(,;") and all(offer.words for offer in sure)
    if not punctuated and not any(letter.isdigit() for letter in query):
        return []
    try:
        pasted = read_pasted(query, draft, holder=holder)
    except RefusedError:
        return []
    if holder and not all(nesting.can_hold(holder, each.ability, draft.rules.ruleset) for each in pasted):
        return []
    # One that is only partly understood is offered with its flag, unless the catalogue has a surer answer.
    doubtful = [each for top in pasted for each in walk([top.ability]) if each.unpriced]
    if doubtful and (sure or any(draft.rules.ruleset.abilities[each.key].custom for each in doubtful)):
        return []
    return previews(pasted, draft, holder.id if holder else "")
