"""Catalogue entries, and their options and adders, as a GM types their names."""

from collections import Counter
from difflib import get_close_matches
from typing import Any

from django import forms

from builder.forms.fields import Text
from rules.catalogue import Catalogue, Entry
from rules.catalogue.parts import parts_offered
from rules.catalogue.search import folded
from rules.core.fields import MAX_PROSE
from rules.core.memo import remembered

_MAX_NAMES = 500


@remembered
def _entries(catalogue: Catalogue) -> dict[str, Entry]:
    own = {each.key: each for entry in catalogue.abilities.values() for each in entry.modifiers}
    return {**own, **catalogue.modifiers, **catalogue.abilities}


@remembered
def _by_name(catalogue: Catalogue) -> dict[str, Entry]:
    """Where they clash, a key wins over a name, and a name over a short name."""
    entries = _entries(catalogue).values()
    found = {folded(name): entry for entry in entries for name in entry.also}
    found |= {folded(entry.name): entry for entry in entries}
    return found | {folded(entry.key): entry for entry in entries}


@remembered
def _parts(catalogue: Catalogue) -> dict[str, tuple[str, ...]]:
    """The names of each option and adder, from its entry's down, by its address."""
    entries = (*_entries(catalogue).values(), *catalogue.modifiers.values())
    return {address: names for entry in entries for address, names in parts_offered(entry)}


@remembered
def _parts_by_name(catalogue: Catalogue) -> dict[str, list[str]]:
    """`Healing: Resurrection` names one part, and `Resurrection` every part that is called so."""
    found: dict[str, list[str]] = {}
    for address, names in _parts(catalogue).items():
        for name in {folded(each) for each in ("".join(names), names[0] + names[-1], names[-1], address)}:
            found.setdefault(name, []).append(address)
    return found


def catalogue_name(key: str, catalogue: Catalogue) -> str:
    """Its name, or its key where another entry has the same name."""
    if names := _parts(catalogue).get(key):
        return ": ".join(names)
    entry = _entries(catalogue).get(key)
    return entry.name if entry and _by_name(catalogue)[folded(entry.name)].key == key else key


def catalogue_names(keys: tuple[str, ...], catalogue: Catalogue) -> str:
    return ", ".join(catalogue_name(key, catalogue) + (f" × {n}" if n > 1 else "") for key, n in Counter(keys).items())


class Names(Text):
    """Catalogue entries by name, on separate lines or between commas. Its value is their keys.

    Without a `kind`, it takes options and adders too.
    """

    catalogue: Catalogue  # set by the form, which knows the campaign

    def __init__(self, label: str, help_text: str, kind: str = "") -> None:
        widget = forms.Textarea(attrs={"rows": 3})
        super().__init__(label=label, help_text=help_text, required=False, max_length=MAX_PROSE, widget=widget)
        self.kind = kind

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, tuple):
            return value
        names = [catalogue_name(key, self.catalogue) for key in value]
        return ("\n" if any(mark in name for name in names for mark in ",;") else ", ").join(names)

    def clean(self, value: Any) -> tuple[str, ...]:
        entries = _by_name(self.catalogue).items()
        known = {} if self.kind else dict(_parts_by_name(self.catalogue))
        known |= {name: [entry.key] for name, entry in entries if not self.kind or entry.kind == self.kind}
        names = super().clean(value).splitlines()
        for separator in ";,":
            names = [each for name in names for each in ([name] if folded(name) in known else name.split(separator))]
        keys: list[str] = []
        for name in (name.strip() for name in names if folded(name)):
            if folded(name) not in known:
                near = get_close_matches(folded(name), known, 1)
                hint = f" Did you mean {catalogue_name(known[near[0]][0], self.catalogue)}?" if near else ""
                raise forms.ValidationError(f"The catalogue has no {self.kind or 'entry'} “{name[:60]}”.{hint}")
            keys += known[folded(name)]
            if len(keys) > _MAX_NAMES:
                raise forms.ValidationError(f"List at most {_MAX_NAMES}.")
        return tuple(keys if self.kind else dict.fromkeys(keys))
