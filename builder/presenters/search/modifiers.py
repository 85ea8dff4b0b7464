"""The modifiers that a search finds for one ability, each with what the ability would then cost."""

from dataclasses import dataclass

from builder.forms.abilities import modifiers_on_offer, priced_in, with_modifier, with_written_modifiers
from builder.queries.previews import read_modifiers
from builder.storage.rows import Draft
from rules.build import edits
from rules.catalogue import Entry
from rules.catalogue.search import BY_NAME, EXACT, matches
from rules.checks.suitability import why_unsuitable
from rules.core.numbers import signed
from rules.costs.pricing import Priced
from rules.wording import modifier_text

_UNSUITED = 15  # taken from the score of a modifier that does not suit the Power, unless it was named in full


@dataclass(frozen=True)
class ModifierOffer:
    entry: Entry
    name: str
    option: str = ""
    figure: str = ""
    then: str = ""
    warning: str = ""
    words: str = ""  # what was typed, kept as its name
    text: str = ""  # modifiers to be read as a write-up


def _would_cost(priced: Priced) -> str:
    return f"{priced.real if priced.ability.section == 'equipment' else priced.paid}"


def _warning(modifier: Entry, priced: Priced) -> str:
    had = [valued.entry.key for valued in priced.modifiers]
    if modifier.key in had and not modifier.repeatable:
        return "It already has this"
    return why_unsuitable(modifier, priced.entry, priced.ability, priced.catalogue, had)


def _listed(draft: Draft, priced: Priced, entry: Entry, option: str) -> ModifierOffer:
    ability = priced.ability
    after = priced_in(with_modifier(draft, ability, entry.key, option)[0], ability.id)
    varies = entry.adjustable or entry.takes_levels or (entry.options and not option)
    figure = signed(after.modifiers[len(ability.modifiers)].value) + ("…" if varies else "")
    name = f"{entry.name}: {entry.options_by_key[option].name}" if option else entry.name
    return ModifierOffer(entry, name, option, figure, _would_cost(after), _warning(entry, priced))


def _written(query: str, draft: Draft, priced: Priced, entries: list[Entry]) -> list[ModifierOffer]:
    """What "6 Charges", "8m Radius" or "Only at sea (-1/2)" would add."""
    ability, words = priced.ability, " ".join(word for word in query.split() if word.isalpha())
    # A size and an option, without the name of the modifier that has them.
    owners = [entry for entry in entries if any(each.name.casefold() == words.casefold() for each in entry.options)]
    for text in (query, *(f"{entry.name} {query}" for entry in owners)):
        if read := read_modifiers(text, draft):
            after = priced_in(with_written_modifiers(draft, ability, read), ability.id)
            new = after.modifiers[len(ability.modifiers) :][: len(read)]
            name = ", ".join(map(modifier_text, new))
            warning = next(filter(None, (_warning(each.entry, priced) for each in new)), "")
            return [ModifierOffer(new[0].entry, name, then=_would_cost(after), warning=warning, text=text)]
    return []


def modifier_offers(query: str, draft: Draft, ability_id: str) -> list[ModifierOffer]:
    # Each is priced, and that needs only the ability, what holds it and any Characteristic that it covers.
    top = edits.outermost(draft.build.abilities, ability_id)
    own = (each for each in draft.build.abilities if each.section == "characteristics" and each is not top)
    draft = draft.with_changes(abilities=(top, *own))
    priced = priced_in(draft, ability_id)
    entries = modifiers_on_offer(priced.entry, draft.rules.ruleset)
    found = [(score, _listed(draft, priced, entry, option)) for score, entry, option in matches(query, entries)]

    def place(score: float, offer: ModifierOffer) -> tuple[float, bool, bool, bool, str]:
        entry, unsuited = offer.entry, bool(offer.warning)
        if unsuited and score < EXACT - 1 and not offer.option:
            score -= _UNSUITED
        return -score, unsuited, entry.kind != "part", entry.custom, entry.name.casefold()

    offers = [offer for _, offer in sorted(found, key=lambda each: place(*each))]
    if priced.entry.kind != "complication":
        if not any(offer.entry.custom for offer in offers):
            offers.append(
                ModifierOffer(draft.rules.ruleset.modifiers["custom"], f"Custom Modifier: {query}", words=query)
            )
        if query and not any(score >= BY_NAME for score, _ in found):
            offers[:0] = _written(query, draft, priced, entries)
    return offers
