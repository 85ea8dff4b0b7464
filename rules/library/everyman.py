"""What every character of a campaign has for nothing, as an item like any other."""

from collections.abc import Iterable
from dataclasses import replace

from rules.build import Profile
from rules.campaign import CampaignRules
from rules.catalogue import Catalogue
from rules.catalogue.fresh import new_ability
from rules.core.memo import remembered
from rules.library.items import Item

EVERYMAN = "=everyman"


@remembered
def everyman(rules: CampaignRules) -> Item:
    """A culture or a background that names the language, homeland or trade takes the place of the blank one."""
    return _everyman(rules.everyman_skills, rules.ruleset)


def _everyman(listed: Iterable[str], catalogue: Catalogue) -> Item:
    known = catalogue.abilities
    keys = [key for key in dict.fromkeys(listed) if key in known and known[key].kind == "skill"]
    skills = [replace(new_ability(key, catalogue, ability_id=key), training="everyman", levels=0) for key in keys]
    tongue = replace(new_ability("language", catalogue, ability_id="tongue"), option="idiomatic", native=True)
    return Item(id=EVERYMAN, kind="skill", name="Everyman Skills", abilities=(*skills, tongue))


@remembered
def every_possible_everyman(catalogue: Catalogue) -> Item:
    """It holds whatever any campaign's list can have given."""
    return _everyman(catalogue.abilities, catalogue)


def has_everyman(profile: Profile) -> bool:
    return any(pick.item == EVERYMAN for pick in profile.picks)
