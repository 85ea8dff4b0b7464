"""Finding the write-ups that were pasted for a character and are not yet added to it."""

from builder.models import Character, PasteWorkbench
from rules.build import SECTIONS


def workbench_in_use(character: Character) -> PasteWorkbench | None:
    """Its PasteWorkbench, if any write-ups are on it. Even an empty workbench has the Characteristics."""
    sections = [section for section in SECTIONS if section != "characteristics"]
    return PasteWorkbench.objects.filter(pasted_for=character, abilities__section__in=sections).first()
