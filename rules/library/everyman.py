"""What every character of a campaign has for nothing, as an item like any other."""

from dataclasses import replace
from functools import cache

from rules import catalogue
from rules.build import Profile
from rules.campaign import CampaignRules
from rules.catalogue.fresh import new_ability
from rules.core.memo import remembered
from rules.library.items import Item

EVERYMAN = "=everyman"


@remembered
def everyman(rules: CampaignRules) -> Item:
    """A culture or a background that names the language, homeland or trade takes the place of the blank one."""
    known = catalogue.abilities()
    keys = [key for key in dict.fromkeys(rules.everyman_skills) if key in known and known[key].kind == "skill"]
    skills = [replace(new_ability(key, ability_id=key), training="everyman", levels=0) for key in keys]
    tongue = replace(new_ability("language", ability_id="tongue"), option="idiomatic", native=True)
    return Item(id=EVERYMAN, kind="skill", name="Everyman Skills", abilities=(*skills, tongue))


@cache
def every_possible_everyman() -> Item:
    """It holds whatever any campaign's list can have given."""
    return everyman(CampaignRules(everyman_skills=tuple(catalogue.abilities())))


def has_everyman(profile: Profile) -> bool:
    return any(pick.item == EVERYMAN for pick in profile.picks)
