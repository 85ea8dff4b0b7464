"""Every route of encounters is the GM's."""

from builder.models.play import LogEntry, Table
from builder.operations.encounters.preparing import create_encounter

ANYONE_SIGNED_IN = set()
ANY_MEMBER = set()
PLAYER_AND_GM = set()
PLAYER_ALONE = set()


def ids(campaign, character):
    encounter = create_encounter(campaign, "Ambush")
    start = LogEntry.objects.create(table=Table.objects.get_or_create(campaign=campaign)[0])
    return {"encounter": encounter.pk, "run": encounter.runs.create(start=start, last_joined=0).pk}
