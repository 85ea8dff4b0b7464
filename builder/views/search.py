"""What the editor's two search boxes offer: abilities, and modifiers for the one that is open."""

from dataclasses import dataclass, replace
from functools import cache

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.access import Request, character_to_build
from builder.forms.abilities import modifiers_on_offer, priced_in, with_modifier, with_written_modifiers
from builder.libraries import library_for
from builder.models import Character
from builder.pasting import Preview, as_members, previews, read_modifiers, read_pasted
from builder.queries import drafts_in_force
from builder.rows import Draft
from builder.views.editor import Showing
from rules import catalogue, edits
from rules.build import PLAIN_KINDS, SECTION_NAMES, SECTIONS, Ability, Section, walk
from rules.catalogue import Entry
from rules.catalogue.fresh import new_ability
from rules.costs.pricing import Priced, price_alone
from rules.fields import MAX_LINE, RefusedError, printable
from rules.formats.write_up import modifier_text
from rules.library.items import Item, found_in
from rules.numbers import plain, signed
from rules.quick_start import Card, card
from rules.search import BY_NAME, EXACT, matches, sections_for
from rules.suitability import why_unsuitable

_MOST_SHOWN = 25
_MOST_BROWSED = 100
_HERE_FIRST = 8  # added to the score of an entry that belongs to the section on show
_UNSUITED = 15  # taken from the score of a modifier that does not suit the Power, unless it was named in full


@dataclass(frozen=True)
class Offer:
    entry: Entry
    name: str
    option: str
    figure: str
    section: str = ""
    where: str = ""
    then: str = ""
    warning: str = ""
    score: float = 0
    words: str = ""  # what was typed, kept as its subject or its name
    text: str = ""  # modifiers to be read as a write-up


@cache
def _cost_text(key: str) -> str:
    entry = catalogue.abilities()[key]
    rates = {option.per_level for option in entry.options} or {entry.per_level}
    if entry.custom or entry.pricing == "heading":
        return ""
    if entry.kind != "complication" and not entry.base and min(rates) > 0 and not entry.holds:
        each = "d6" if entry.levels_name == "Dice" else f"+{entry.level_size}" if entry.level_size > 1 else "level"
        return f"{'from ' if len(rates) > 1 else ''}{plain(min(rates))} per {each}"
    varies = entry.options or entry.amounts or entry.adjustable or (entry.adders and not entry.base)
    return f"{'from ' if varies and not entry.amounts else ''}{price_alone(new_ability(key, 'powers')).real}"


def _ability_offers(query: str, here: Section | None, holder: Priced | None) -> list[Offer]:
    found = []
    entries = catalogue.abilities().values()
    matched = [(*each, "") for each in matches(query, entries)]
    kind, _, subject = (part.strip() for part in query.partition(":"))
    if subject and not any(score >= BY_NAME for score, *_ in matched):  # as in "Hunted: the Guild"
        about = matches(kind, (entry for entry in entries if entry.subject and not entry.custom))
        matched += [(*each, subject) for each in about if kind and each[0] >= BY_NAME]
    for score, entry, option, words in matched:
        sections = sections_for(entry)
        if not sections or entry.key == "reserve-recovery":
            continue
        at_home = here == sections[0] or (here == "equipment" and sections[0] == "powers") or entry.key == "list"
        # What is sought from among Powers or equipment goes there; elsewhere it goes to its usual place.
        section = here if here in sections and (at_home or holder or here == "equipment") else sections[0]
        if holder and not edits.can_hold(holder.ability, new_ability(entry.key, section)):
            continue
        if query or at_home or holder:
            name = f"{entry.name}: {entry.options_by_key[option].name}" if option else entry.name
            where = (
                "as a Power" if entry.kind == "characteristic" else "" if section == here else SECTION_NAMES[section]
            )
            name += f": {words}" if words else ""
            offer = Offer(entry, name, option, _cost_text(entry.key), section, where, score=score, words=words)
            found.append((-score - _HERE_FIRST * at_home, entry.custom, name.casefold(), offer))
    offers = [offer for *_, offer in sorted(found, key=lambda each: each[:3])]
    if not query:
        return offers
    custom = catalogue.abilities()[catalogue.CUSTOM_KEYS[here if here and here != "characteristics" else "powers"]]
    own = Offer(
        custom, f"{custom.name}: {query}", "", "", here if here in sections_for(custom) else "powers", words=query
    )
    return offers[:_MOST_SHOWN] + ([] if any(offer.entry is custom for offer in offers[:_MOST_SHOWN]) else [own])


def _at_home(item: Item, here: Section | None) -> bool:
    return item.kind in PLAIN_KINDS and item.entries[0].ability.section == here


def _library_offers(
    character: Character, draft: Draft, query: str, here: Section | None, offers: list[Offer]
) -> tuple[list[Card], list[Card]]:
    """Those that come before the catalogue's, and the doubtful matches that come after a sure one of its own."""
    items = [item for item in library_for(character).values() if item.kind in PLAIN_KINDS or not character.item]
    if not query:
        return [card(item, draft.rules) for item in items if _at_home(item, here)][:_MOST_BROWSED], []
    found = found_in(items, query)
    if found and found[0][0] >= BY_NAME:
        found = [(score, item) for score, item in found if score >= BY_NAME]
        found.sort(key=lambda each: (each[0] < EXACT, not _at_home(each[1], here)))
    best = max((offer.score for offer in offers), default=0)
    named_here = here != "equipment" and any(offer.score == EXACT and offer.section == here for offer in offers)

    def comes_first(score: float, item: Item) -> bool:
        # Enter takes the first, and "scholar" must not apply a whole template, nor "heal" spend coins on a potion.
        weighty = item.kind not in PLAIN_KINDS or (item.kind == "equipment" and here != "equipment")
        if weighty:
            return score > best
        return score >= (best if named_here else min(BY_NAME, best))

    cards = [(comes_first(score, item), card(item, draft.rules)) for score, item in found[:_MOST_SHOWN]]
    return [each for first, each in cards if first], [each for first, each in cards if not first]


def _as_write_up(query: str, draft: Draft, offers: list[Offer], holder: Priced | None) -> list[Preview]:
    """A search with a number in it may be a whole write-up, and so may "KS: Herbs" or "Survival (Desert)"."""
    sure = [offer for offer in offers if offer.score >= BY_NAME]
    punctuated = any(mark in query for mark in ":(,;") and all(offer.words for offer in sure)
    if not punctuated and not any(letter.isdigit() for letter in query):
        return []
    pasted = read_pasted(query, draft)
    if holder:
        pasted = as_members(pasted, holder.ability.section)
        if not all(edits.can_hold(holder.ability, each.ability) for each in pasted):
            return []
    # One that is only partly understood is offered with its flag, unless the catalogue has a surer answer.
    doubtful = [each for top in pasted for each in walk([top.ability]) if each.unpriced]
    if doubtful and (sure or any(catalogue.abilities()[each.key].custom for each in doubtful)):
        return []
    return previews(pasted, draft)


@require_safe
def abilities(request: Request, pk: int) -> HttpResponse:
    character = character_to_build(request, pk)
    draft = drafts_in_force([character])[character.pk]
    query = request.GET.get("q", "").strip()[:MAX_LINE]
    here = next((section for section in SECTIONS if section == Showing.of(request).section), None)
    holder = _priced(draft, request.GET["into"]) if request.GET.get("into") else None
    offers = _ability_offers(query, holder.ability.section if holder else here, holder)
    before, after = ([], []) if holder else _library_offers(character, draft, query, here, offers)
    context = {
        "query": query,
        "before": before,
        "after": after,
        "section": here,
        "into": holder.ability.id if holder else "",
        "offers": offers,
        "written": _as_write_up(query, draft, offers, holder),
    }
    return render(request, "editor/offers.html#abilities", context)


def _priced(draft: Draft, ability_id: str) -> Priced:
    try:
        return priced_in(draft, ability_id)
    except RefusedError:
        raise Http404 from None


def _written_modifiers(query: str, draft: Draft, ability: Ability, entries: list[Entry]) -> list[Offer]:
    """What "6 Charges", "8m Radius" or "Only at sea (-1/2)" would add."""
    words = " ".join(word for word in query.split() if word.isalpha())
    # A size and an option, without the name of the modifier that has them.
    owners = [entry for entry in entries if any(each.name.casefold() == words.casefold() for each in entry.options)]
    for text in (query, *(f"{entry.name} {query}" for entry in owners)):
        if read := read_modifiers(text, draft):
            after = priced_in(with_written_modifiers(draft, ability, read), ability.id)
            new = after.modifiers[len(ability.modifiers) :][: len(read)]
            had = [each.key for each in ability.modifiers]
            warnings = (
                "It already has this"
                if each.entry.key in had and not each.entry.repeatable
                else why_unsuitable(each.entry, after.entry, ability, had)
                for each in new
            )
            name, warning = ", ".join(map(modifier_text, new)), next(filter(None, warnings), "")
            return [Offer(new[0].entry, name, "", "", then=_would_cost(after), warning=warning, text=text)]
    return []


def _would_cost(priced: Priced) -> str:
    return f"{priced.real if priced.ability.section == 'equipment' else priced.paid}"


@require_safe
def modifiers(request: Request, pk: int) -> HttpResponse:
    character = character_to_build(request, pk)
    draft = drafts_in_force([character])[character.pk]
    priced = _priced(draft, request.GET.get("ability", ""))
    ability, had = priced.ability, [valued.entry.key for valued in priced.modifiers]
    # Pricing what each would cost needs only the ability and what holds it.
    top = next(each for each in draft.build.abilities if ability in walk([each]))
    small = draft.but(abilities=(top,))
    query = printable(request.GET.get("q", "")).strip()[:MAX_LINE]

    found, entries = [], modifiers_on_offer(priced.entry)
    matched = matches(query, entries)
    for score, entry, option in matched:
        after = priced_in(with_modifier(small, ability, entry.key, option)[0], ability.id)
        value = after.modifiers[len(ability.modifiers)].value
        varies = entry.adjustable or entry.takes_levels or (entry.options and not option)
        offer = Offer(
            entry,
            f"{entry.name}: {entry.options_by_key[option].name}" if option else entry.name,
            option,
            f"{signed(value)}{'…' if varies else ''}",
            then=_would_cost(after),
            warning=why_unsuitable(entry, priced.entry, ability, had),
        )
        if entry.key in had and not entry.repeatable:
            offer = replace(offer, warning="It already has this")
        rank = score - _UNSUITED * (bool(offer.warning) and score < EXACT - 1 and not option)
        found.append(((-rank, bool(offer.warning), entry.kind != "part", entry.custom, entry.name.casefold()), offer))
    offers = [offer for _, offer in sorted(found, key=lambda each: each[0])]
    if priced.entry.kind != "complication":
        if not any(offer.entry.custom for offer in offers):
            offers.append(Offer(catalogue.modifiers()["custom"], f"Custom Modifier: {query}", "", "", words=query))
        if query and not any(score >= BY_NAME for score, *_ in matched):
            offers[:0] = _written_modifiers(query, small, ability, entries)
    return render(request, "editor/offers.html#modifiers", {"query": query, "offers": offers})
