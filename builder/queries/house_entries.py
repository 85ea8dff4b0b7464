"""Who uses a campaign's house entries."""

from builder.models import Campaign, Character
from builder.queries.access import live_characters
from builder.queries.approval import approval_statuses
from rules.build import Build, walk
from rules.build.companions import every_build


def holders_of(campaign: Campaign, key: str) -> list[Character]:
    """The characters whose drafts have the entry, as an ability or as a modifier."""
    statuses = approval_statuses(live_characters().filter(campaign=campaign).order_by("name", "pk"))
    return [status.character for status in statuses if any(_has(each, key) for each in every_build(status.draft.build))]


def _has(build: Build, key: str) -> bool:
    return any(each.key == key for ability in walk(build.abilities) for each in (ability, *ability.modifiers))
