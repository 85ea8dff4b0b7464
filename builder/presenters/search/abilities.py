"""The abilities that a search finds in the catalogue."""

from dataclasses import dataclass

from rules.build import SECTION_NAMES, Ability, Section
from rules.catalogue import CUSTOM_KEYS, Catalogue, Entry, nesting
from rules.catalogue.effects.figures import ReserveRecoveryEffect
from rules.catalogue.fresh import new_ability
from rules.catalogue.search import BY_NAME, matches, sections_for
from rules.core.memo import remembered
from rules.core.numbers import plain
from rules.costs.pricing import list_price

_MOST_SHOWN = 25
_HERE_FIRST = 8  # added to the score of an entry that belongs to the section on show


@dataclass(frozen=True)
class AbilityOffer:
    entry: Entry
    name: str
    option: str
    figure: str
    section: Section
    where: str = ""
    score: float = 0
    words: str = ""  # what was typed, kept as its subject or its name
    rank: float = 0  # its score, and more if the section on show is its usual place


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
        if not sections or entry.effect(ReserveRecoveryEffect) is not None:
            continue
        if score < BY_NAME and catalogue.is_unusual(entry):
            continue
        belongs_here = here == sections[0] or (here == "equipment" and sections[0] == "powers") or entry.is_list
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
            rank = score + _HERE_FIRST if belongs_here else score
            cost = _cost_texts(catalogue)[entry.key]
            offer = AbilityOffer(entry, name, option, cost, section, where, score, words, rank)
            found.append((-rank, entry.custom, name.casefold(), offer))
    offers = [offer for *_, offer in sorted(found, key=lambda each: each[:3])]
    if not query:
        return offers
    offers = offers[:_MOST_SHOWN]
    custom = catalogue.abilities[CUSTOM_KEYS[here if here and here != "characteristics" else "powers"]]
    if not any(offer.entry is custom for offer in offers):
        section = here if here in sections_for(custom) else "powers"
        offers.append(AbilityOffer(custom, f"{custom.name}: {query}", "", "", section, words=query))
    return offers
