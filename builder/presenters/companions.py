"""What the editor shows of a character's companions."""

from typing import NamedTuple

from django.urls import reverse

from builder.forms.abilities import AbilityForm
from builder.queries.approval import ApprovalStatus
from builder.storage.rows import Draft
from rules.build import Ability, walk
from rules.wording.companions import sheets_text
from rules.wording.points import summary_text


class CompanionLine(NamedTuple):
    id: str
    name: str
    address: str
    points: str = ""  # empty while its ability is switched off
    overspent: bool = False


def companion_lines(status: ApprovalStatus) -> dict[str, tuple[CompanionLine, ...]]:
    """By the id of the ability that pays for them."""
    points = {each.id: each.sheet.points for each in status.sheet.companions}
    lines: dict[str, tuple[CompanionLine, ...]] = {}
    for each in status.draft.build.companions:
        address = reverse("companion", args=[status.character.keeper.pk, each.id])
        line = CompanionLine(each.id, str(each), address)
        if own := points.get(each.id):
            line = line._replace(points=summary_text(own), overspent=own.left < 0)
        lines[each.ability] = (*lines.get(each.ability, ()), line)
    return lines


def removing_text(draft: Draft, opened: Ability, form: AbilityForm) -> str:
    """For the button that removes the open ability: what stays, and what goes with it."""
    if form.keeps_members:
        return f"Remove, and keep {form.contents}"
    going = {each.id for each in walk([opened])}
    theirs = [each for each in draft.build.companions if each.ability in going]
    lost = " and ".join(filter(None, (form.contents, sheets_text(theirs) if theirs else "")))
    return f"Remove, with {lost}" if lost else "Remove"
