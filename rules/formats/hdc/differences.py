"""The fields in which something differs from how it is read from an `.hdc`.

Each comes with a digest of what was read. Where that has changed, someone has edited the file, and their edit stands.
"""

import hashlib
import json
from collections.abc import Collection, Iterable
from dataclasses import fields, replace
from typing import Any, TypeVar

from rules.build import Ability, Modifier, Profile
from rules.build.guesses import guessable
from rules.campaign import CampaignRules
from rules.core.stored import Stored

T = TypeVar("T", Ability, Modifier, Profile, CampaignRules)
Digests = dict[str, str]  # by field; empty for one that no edit overrules

_STORED: dict[type, Stored[Any]] = {kind: Stored(kind) for kind in (Ability, Modifier, Profile, CampaignRules)}
_FIGURES = ("key", "option", "levels", "base", "per_level", "level_size", "value", "training")
# The fields whose edit overrules a field, where those are not just itself.
_OVERRULED_BY: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(_FIGURES, (*_FIGURES, "adders", "modifiers")),
    "key": (*_FIGURES, "label", "amounts"),
    "derives_surcharge": ("adders",),
    "applies_to": ("adders", "comment"),
    "template_maxima": ("maxima", "extra_characteristics"),
}


def _without_originals(value: object) -> object:
    """HERO Designer adds attributes of its own when it saves, which is no edit."""
    if isinstance(value, dict):
        return {name: _without_originals(each) for name, each in value.items() if name != "hdc"}
    return [_without_originals(each) for each in value] if isinstance(value, list) else value


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(_without_originals(value), sort_keys=True).encode()).hexdigest()[:8]


def digest_of(ability: Ability) -> str:
    return _digest(_STORED[Ability].to_digest(ability))


def _digests(read: T, names: Iterable[str]) -> Digests:
    stated = _STORED[type(read)].to_digest(read)
    return {name: _digest([stated.get(each) for each in _OVERRULED_BY.get(name, (name,))]) for name in names}


def _picked(own: Any) -> list[str]:
    """What a person picked is recorded even if it is what the text gives, since the text may change."""
    if type(own) not in (Ability, Modifier):
        return []
    return [name for name, none in guessable(own).items() if getattr(own, name) != none and name not in own.guessed]


def field_names(kind: type, but: Collection[str] = ()) -> list[str]:
    return [each.name for each in fields(kind) if each.name not in but]


def differences(own: T, read: T, names: Iterable[str]) -> tuple[dict[str, Any], Digests]:
    """Among these fields: its own values, and the digests."""
    picked = _picked(own)
    values = {name: getattr(own, name) for name in names if getattr(own, name) != getattr(read, name) or name in picked}
    if not values:
        return {}, {}
    return values, _digests(read, values) | {name: "" for name in picked if name not in _OVERRULED_BY}


def restored(read: T, recorded: T, digests: Digests) -> T:
    """With the values of `recorded` in those fields that nobody has edited."""
    if not digests:
        return read
    now = _digests(read, (name for name in field_names(type(read), but=("id", "members")) if name in digests))
    unedited = [name for name in now if digests[name] in ("", now[name])]
    if "key" in digests and "key" not in unedited:  # the other values are those of another entry
        return read
    return replace(read, **{name: getattr(recorded, name) for name in unedited})
