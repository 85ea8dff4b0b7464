"""The marks of what the GM has given."""

from dataclasses import replace

from rules.build import Ability


def _marked(ability: Ability, *, treasure: bool) -> Ability:
    gear = ability.section == "equipment"
    members = tuple(_marked(each, treasure=treasure) for each in ability.members)
    return replace(ability, granted=False, from_gm=gear, treasure=gear and treasure, members=members)


def as_gift(ability: Ability, *, treasure: bool = True) -> Ability:
    """Equipment that version 0.2.0 granted is no treasure, since revisions were approved with it."""
    return replace(_marked(ability, treasure=treasure), granted=True)
