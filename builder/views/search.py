"""What the editor's two search boxes offer: abilities, and modifiers for the one that is open."""

from dataclasses import dataclass, replace
from functools import cache

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.access import Request, character_to_build
from builder.forms.abilities import modifiers_on_offer, priced_in, with_modifier
from builder.libraries import library_for
from builder.models import Character
from builder.pasting import previews, read_pasted
from builder.queries import drafts_in_force
from builder.rows import Draft
from builder.views.editor import Showing
from rules import catalogue, edits
from rules.build import PLAIN_KINDS, SECTION_NAMES, SECTIONS, Section, walk
from rules.catalogue import Entry
from rules.catalogue.fresh import new_ability
from rules.costs.pricing import Priced, price_alone
from rules.fields import MAX_LINE, RefusedError
from rules.library.items import Item, found_in
from rules.numbers import plain, signed
from rules.quick_start import Card, card
from rules.search import BY_NAME, EXACT, matches, sections_for
from rules.sheet import Row
from rules.suitability import why_unsuitable

_MOST_SHOWN = 25
_MOST_BROWSED = 100
_HERE_FIRST = 8  # added to the score of an entry that belongs to the section on show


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
    for score, entry, option in matches(query, catalogue.abilities().values()):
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
            offer = Offer(entry, name, option, _cost_text(entry.key), section, where, score=score)
            found.append((-score - _HERE_FIRST * at_home, entry.custom, name.casefold(), offer))
    offers = [offer for *_, offer in sorted(found, key=lambda each: each[:3])]
    if not query:
        return offers
    custom = catalogue.abilities()[catalogue.CUSTOM_KEYS[here if here and here != "characteristics" else "powers"]]
    own = Offer(custom, custom.name, "", "", here if here in sections_for(custom) else "powers")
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
    least = min(BY_NAME, max((offer.score for offer in offers), default=0))
    cards = [(score >= least, card(item, draft.rules)) for score, item in found[:_MOST_SHOWN]]
    return [each for first, each in cards if first], [each for first, each in cards if not first]


def _as_write_up(query: str, draft: Draft) -> list[Row]:
    """A search with a number in it may be a whole write-up."""
    if not any(letter.isdigit() for letter in query):
        return []
    rows = [row for each in previews(read_pasted(query, draft), draft) for row in each.rows]
    return [] if any(row.unpriced for row in rows) else [row for row in rows if not row.depth]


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
        "written": [] if holder else _as_write_up(query, draft),
    }
    return render(request, "editor/offers.html#abilities", context)


def _priced(draft: Draft, ability_id: str) -> Priced:
    try:
        return priced_in(draft, ability_id)
    except RefusedError:
        raise Http404 from None


@require_safe
def modifiers(request: Request, pk: int) -> HttpResponse:
    character = character_to_build(request, pk)
    draft = drafts_in_force([character])[character.pk]
    priced = _priced(draft, request.GET.get("ability", ""))
    ability, had = priced.ability, [valued.entry.key for valued in priced.modifiers]
    # Pricing what each would cost needs only the ability and what holds it.
    top = next(each for each in draft.build.abilities if ability in walk([each]))
    small = draft.but(abilities=(top,))
    query = request.GET.get("q", "").strip()

    found = []
    for score, entry, option in matches(query, modifiers_on_offer(priced.entry)):
        after = priced_in(with_modifier(small, ability, entry.key, option)[0], ability.id)
        value = after.modifiers[len(ability.modifiers)].value
        varies = entry.adjustable or entry.takes_levels or (entry.options and not option)
        offer = Offer(
            entry,
            f"{entry.name}: {entry.options_by_key[option].name}" if option else entry.name,
            option,
            f"{signed(value)}{'…' if varies else ''}",
            then=f"{after.real if ability.section == 'equipment' else after.paid}",
            warning=why_unsuitable(entry, priced.entry, ability, had),
        )
        if entry.key in had and not entry.repeatable:
            offer = replace(offer, warning="It already has this")
        found.append(((-score, bool(offer.warning), entry.kind != "part", entry.custom, entry.name.casefold()), offer))
    offers = [offer for _, offer in sorted(found, key=lambda each: each[0])]
    if not any(offer.entry.custom for offer in offers) and priced.entry.kind != "complication":
        offers.append(Offer(catalogue.modifiers()["custom"], "Custom Modifier", "", ""))
    return render(request, "editor/offers.html#modifiers", {"query": query, "offers": offers})
