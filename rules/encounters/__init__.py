"""Is it fair? The exact odds between two sides, and trial fights. Every rule is that of `rules.play`."""

from rules.encounters.conduct import TACTICS
from rules.encounters.flags import Flag, flags_of
from rules.encounters.lineup import Contender, Lineup
from rules.encounters.matchups import Matchup
from rules.encounters.results import Results, why_not_tried
from rules.encounters.trial import MOST_TURNS, Trial, play_trial
from rules.encounters.unused import unused_by

__all__ = [
    "MOST_TURNS",
    "TACTICS",
    "Contender",
    "Flag",
    "Lineup",
    "Matchup",
    "Results",
    "Trial",
    "flags_of",
    "play_trial",
    "unused_by",
    "why_not_tried",
]
