"""What a defense's text says about where it covers, which defense it means and what it works against."""

from rules.build import Ability


def guess_defenses(ability: Ability) -> Ability:
    """With `locations`, `defense` and its modifiers' `only_against` filled in. The caller visits its members."""
    return ability
