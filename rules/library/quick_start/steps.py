"""What Quick Start's steps must be, whether a GM types them or a library file brings them."""

from collections.abc import Iterator, Sequence

from rules.build import PLAIN_KINDS, kind_name
from rules.campaign import QuickStartStep
from rules.library.items import slug
from rules.library.quick_start.progress import FINISH, NEXT

MOST_STEPS = 20
MOST_PICKS = 20
_NOT_TEMPLATES = (*PLAIN_KINDS, "further", "complications", "about", FINISH.key, NEXT)


def faults_in(steps: Sequence[QuickStartStep], total_points: int) -> Iterator[tuple[int | None, str]]:
    """Each with the index of its step, or with None if it is a fault of them all."""
    seen = set()
    for index, step in enumerate(steps):
        if not step.kinds or step.picks > MOST_PICKS:
            yield index, f"A step needs a kind of template, and takes at most {MOST_PICKS} of each."
        for kind in step.kinds:
            if kind in seen:
                yield index, f"{kind_name(kind)} has a step already."
            elif kind in _NOT_TEMPLATES or not kind or kind != slug(kind):
                yield index, f"{kind_name(kind)} is not a kind of template."
            seen.add(kind)
    if len(steps) > MOST_STEPS:
        yield None, f"Quick Start has at most {MOST_STEPS} steps."
    if (points := sum(step.points for step in steps)) > total_points:
        yield None, f"These steps take {points} points, and a character has {total_points}."
