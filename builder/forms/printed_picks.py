"""A write-up prints what something applies to from a text field, which follows the picks unless it was reworded."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from builder.forms.owned import Owned
from builder.storage.rows import Draft
from rules.build import Ability, Scope, edits, walk
from rules.build.guesses import C
from rules.catalogue import Catalogue
from rules.core.fields import MAX_LINE
from rules.wording.scopes import REMOVED, scope_names

Titles = Mapping[str, str]
_PREFIXES = {"option_text": "with ", "subject": "", "comment": ""}  # by the field that a write-up prints


def _printed(scope: Scope, field: str, titles: Titles, catalogue: Catalogue) -> str:
    present = replace(scope, abilities=tuple(key for key in scope.abilities if key in titles))
    if not present:
        return ""
    return (_PREFIXES[field] + ", ".join(scope_names(present, titles, catalogue)))[:MAX_LINE]


def _names_its_picks(choice: C, field: str, titles: Titles, catalogue: Catalogue) -> bool:
    """What a removed ability was called is not known, so any name fits it."""
    text = getattr(choice, field)
    if text == _printed(choice.applies_to, field, titles, catalogue):
        return True
    names = scope_names(choice.applies_to, titles, catalogue)
    pattern = ", ".join("[^,]+" if name == REMOVED else re.escape(name) for name in names)
    return re.fullmatch(_PREFIXES[field] + pattern, text) is not None


def with_printed_picks(old: C, new: C, field: str, titles: Titles, catalogue: Catalogue) -> C:
    """`new`, which has other picks than `old`, with the text to match."""
    if getattr(old, field) and not _names_its_picks(old, field, titles, catalogue):
        return new
    text: dict[str, Any] = {field: _printed(new.applies_to, field, titles, catalogue)}
    return replace(new, **text)


def _changes_a_picked_ability(before: Draft, after: Draft) -> bool:
    picked = {key for each in before.build.abilities for key in edits.referred_to(each)}
    if not picked:
        return False
    now = {each.id: each for each in after.build.abilities}
    changed = (each for each in before.build.abilities if now.get(each.id) is not each and now.get(each.id) != each)
    return any(each.id in picked for each in walk(changed))


def with_printed_names(before: Draft, after: Draft) -> Draft:
    """`after`, in which “+1 with Bolt” has followed Bolt to its new name."""
    if not _changes_a_picked_ability(before, after):
        return after
    old_titles, new_titles, catalogue = Owned(before).titles, Owned(after).titles, after.rules.ruleset
    had = {each.id: each for each in walk(before.build.abilities)}

    def renamed(old: C, new: C) -> C:
        if not new.applies_to.abilities or not set(new.applies_to.abilities) <= new_titles.keys():
            return new
        text: dict[str, Any] = {
            field: _printed(new.applies_to, field, new_titles, catalogue)
            for field in _PREFIXES
            if getattr(new, field, "") == _printed(old.applies_to, field, old_titles, catalogue) != ""
        }
        return replace(new, **text)

    def followed(ability: Ability) -> Ability:
        # What the GM made must stay as it was made, or it would no longer count as the GM's.
        if ability.granted or ability.from_gm or ability.origin or not edits.referred_to(ability):
            return ability
        old = had.get(ability.id, ability)
        old_modifiers = {(each.key, each.id): each for each in old.modifiers}
        modifiers = tuple(renamed(old_modifiers.get((each.key, each.id), each), each) for each in ability.modifiers)
        return replace(renamed(old, ability), modifiers=modifiers, members=tuple(map(followed, ability.members)))

    return after.with_changes(abilities=tuple(map(followed, after.build.abilities)))
