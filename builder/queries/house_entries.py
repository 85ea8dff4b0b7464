"""Who uses a campaign's house entries."""

from django.db.models import Q

from builder.models import Ability, Campaign, Character
from builder.queries.access import live_characters


def holders_of(campaign: Campaign, key: str) -> list[Character]:
    """The characters whose drafts have the entry, as an ability or as a modifier. Their companions' drafts count."""
    having = Ability.objects.filter(Q(key=key) | Q(modifiers__key=key), character__campaign=campaign)
    theirs = Q(pk__in=having.values("character")) | Q(pk__in=having.values("character__companion__keeper"))
    return list(live_characters().filter(theirs, campaign=campaign).order_by("name", "pk"))
