"""Everything that can be bought under one set of rules."""

from collections.abc import Iterable, Mapping

from rules.catalogue.entry import Entry


class Catalogue:
    """Entries by key. It never changes and compares by identity, so what is worked out from one can be kept on it."""

    def __init__(self, entries: Iterable[Entry], extras: Iterable[Entry] = ()) -> None:
        entries = tuple(entries)
        # The campaign's own Characteristics that an entry depends on. They are bought as a custom one.
        self.extras: Mapping[str, Entry] = {each.key: each for each in extras}
        self.abilities: Mapping[str, Entry] = {each.key: each for each in entries if not each.is_modifier}
        # The general modifiers; an entry may offer further ones of its own.
        self.modifiers: Mapping[str, Entry] = {each.key: each for each in entries if each.is_modifier}
        self.characteristics: Mapping[str, Entry] = {
            each.key: each for each in entries if each.kind == "characteristic" and not each.custom
        }

    def modifier_entry(self, owner: Entry, key: str) -> Entry:
        """The owner's own modifier of that key, else the general one, else the custom one."""
        for own in owner.modifiers:
            if own.key == key:
                return own
        return self.modifiers.get(key) or self.modifiers["custom"]
