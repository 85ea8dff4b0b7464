"""Every dataclass that the database stores as JSON. `rules.core.stored` gives each its version."""

import json
from functools import lru_cache

from rules.build import Ability, Build, Companion, Modifier, Original, Profile
from rules.campaign import CampaignRules
from rules.checks.findings import Finding
from rules.core.stored import Stored
from rules.core.stored.schema import Json
from rules.costs.budget import Points
from rules.library import Item
from rules.play import Fight, Night
from rules.play.condition import Vitals
from rules.play.sheet_rolls import SheetRoll
from rules.sheet.frozen import FrozenFigures
from rules.treasure import Holding, Parcel

ABILITY = Stored(Ability)
BUILD = Stored(Build)
FIGHT = Stored(Fight)
FIGURES = Stored(FrozenFigures)
FINDING = Stored(Finding)
HOLDING = Stored(Holding)
ITEM = Stored(Item)
MODIFIER = Stored(Modifier)
NIGHT = Stored(Night)
ORIGINAL = Stored(Original)
PARCEL = Stored(Parcel)
POINTS = Stored(Points)
COMPANION = Stored(Companion)
PROFILE = Stored(Profile)
ROLL = Stored(SheetRoll)
RULES = Stored(CampaignRules)
VITALS = Stored(Vitals)


@lru_cache(maxsize=64)
def _rules(text: str) -> CampaignRules:
    return RULES.load(json.loads(text))


def rules_from(stored: Json) -> CampaignRules:
    """Equal rules as one object, which `rules.core.memo` can compare at a glance."""
    return _rules(json.dumps(stored))
