"""A search that is a whole write-up, or a name and an amount."""

import re
from dataclasses import dataclass

from builder.presenters.search.abilities import AbilityOffer
from builder.queries.previews import Preview, previews, read_pasted
from builder.storage.rows import Draft
from rules.build import Ability, Section, walk
from rules.catalogue import nesting
from rules.catalogue.search import BY_NAME
from rules.core.fields import RefusedError
from rules.formats.write_up import Pasted

# `Multipower 60`, `Multipower (60), OAF` or `60-point Multipower`.
_BARE_AMOUNTS = (
    re.compile(r"(?P<name>[^\d,;(]*[^\W\d])[ ,(]+(?P<n>\d{1,4})\)?(?P<rest>[,;].*)?"),
    re.compile(r"(?P<n>\d{1,4})[ -]?(?:points?|pts?\.?) (?P<name>[^\d,;(]+)(?P<rest>[,;].*)?", re.I),
)
_WITH_UNITS = ("{n}d6", "{n} points", "(built on {n} points)", "({n} PD/{n} ED)", "{n} Pool + {n} Control Cost")


@dataclass(frozen=True)
class Written:
    text: str  # what is read when it is added
    previews: list[Preview]


def _read(text: str, draft: Draft, here: Section | None, holder: Ability | None) -> list[Pasted]:
    try:
        pasted = read_pasted(text, draft, equipment=here == "equipment", holder=holder)
    except RefusedError:
        return []
    fits = not holder or all(nesting.can_hold(holder, each.ability, draft.rules.ruleset) for each in pasted)
    return pasted if fits else []


def _doubtful(pasted: list[Pasted]) -> list[Ability]:
    return [each for top in pasted for each in walk([top.ability]) if each.unpriced]


def _with_units(query: str) -> list[str]:
    """Each way to finish a search whose amount has no unit."""
    bare = next(filter(None, (pattern.fullmatch(query) for pattern in _BARE_AMOUNTS)), None)
    if not bare:
        return []
    return [f"{bare['name']} {unit.format(n=bare['n'])}{bare['rest'] or ''}" for unit in _WITH_UNITS]


def as_write_up(
    query: str, draft: Draft, offers: list[AbilityOffer], here: Section | None, holder: Ability | None
) -> Written | None:
    """A search with a number in it may be a whole write-up, and so may "KS: Herbs" or "Survival (Desert)"."""
    sure = [offer for offer in offers if offer.score >= BY_NAME]
    punctuated = any(mark in query for mark in ":(,;") and all(offer.words for offer in sure)
    if not punctuated and not any(letter.isdigit() for letter in query):
        return None
    into, pasted = holder.id if holder else "", _read(query, draft, here, holder)
    doubtful = _doubtful(pasted)
    for text in _with_units(query) if doubtful else ():
        if (finished := _read(text, draft, here, holder)) and not _doubtful(finished):
            return Written(text, previews(finished, draft, into))
    # One that is only partly understood is offered with its flag, unless the catalogue has a surer answer.
    if not pasted or (doubtful and (sure or any(draft.rules.ruleset.abilities[each.key].custom for each in doubtful))):
        return None
    return Written(query, previews(pasted, draft, into))
