"""The Characteristic Maxima that a race, or any other template, moves."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.build import Profile
from rules.core.fields import Key, Levels, Line, strict

MAX_TEMPLATE_MAXIMA = 200


@strict
@dataclass(frozen=True, kw_only=True)
class TemplateMaxima:
    """It is one of the rules, so a revision keeps it, and a change reaches everyone who has the template at once."""

    item: Key  # the library item's id
    name: Line  # the item's, when this was saved
    changes: dict[Key, Levels] = field(default_factory=dict, hash=False)  # by Characteristic, such as +3 for `str`
    moves_caps: bool = True


def taken_by(profile: Profile, maxima: Iterable[TemplateMaxima]) -> tuple[TemplateMaxima, ...]:
    """A template that is taken twice counts once."""
    return tuple(each for each in maxima if any(pick.item == each.item for pick in profile.picks))


def moved_maximum(limit: int, characteristic: str, taken: Iterable[TemplateMaxima]) -> int:
    return max(0, limit + sum(each.changes.get(characteristic, 0) for each in taken))
