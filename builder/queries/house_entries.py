"""Who uses a campaign's house entries."""

from builder.models import Campaign, Character
from builder.queries.access import live_characters
from builder.queries.approval import approval_statuses
from rules.build import walk


def holders_of(campaign: Campaign, key: str) -> list[Character]:
    """The characters whose drafts have the entry, as an ability or as a modifier."""
    statuses = approval_statuses(live_characters().filter(campaign=campaign).order_by("name", "pk"))
    return [
        status.character
        for status in statuses
        if any(
            each.key == key for ability in walk(status.draft.build.abilities) for each in (ability, *ability.modifiers)
        )
    ]
