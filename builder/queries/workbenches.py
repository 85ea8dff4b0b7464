"""Where pasted write-ups wait while they are edited."""

from builder.models import Character
from rules.build import SECTIONS


def pasted_workbench(character: Character) -> Character | None:
    """Where write-ups pasted for it wait while they are edited."""
    return Character.objects.filter(pasted_for=character).first()


def workbench_in_use(character: Character) -> Character | None:
    """The same, if any are waiting on it."""
    return Character.objects.filter(pasted_for=character, abilities__section__in=SECTIONS[1:]).first()
