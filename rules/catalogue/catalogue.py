"""Everything that can be bought under one set of rules."""

from collections.abc import Iterable, Mapping

from rules.build import Build, SheetKindKey
from rules.catalogue.effects.figures import CharacteristicEffect
from rules.catalogue.entry import Entry
from rules.catalogue.sheet_kinds import reserved_keys, sheet_kinds, unusual_keys


class Catalogue:
    """Entries by key. It never changes and compares by identity, so what is worked out from one can be kept on it.

    It is a character's, and `of_kind` gives another kind of sheet's. Each has every key, so any ability opens in any.
    """

    def __init__(
        self, entries: Iterable[Entry], extras: Iterable[Entry] = (), kind: SheetKindKey = "character"
    ) -> None:
        self._entries, self._kinds = tuple(entries), {kind: self}
        self.kind = sheet_kinds()[kind]
        # The campaign's own Characteristics that an entry depends on. They are bought as a custom one.
        self.extras: Mapping[str, Entry] = {each.key: each for each in extras}
        self.abilities: Mapping[str, Entry] = {
            each.key: self.kind.restate(each) for each in self._entries if not each.is_modifier
        }
        # The general modifiers; an entry may offer further ones of its own.
        self.modifiers: Mapping[str, Entry] = {each.key: each for each in self._entries if each.is_modifier}
        others = reserved_keys() - {*self.kind.own, *self.kind.characteristics}
        # Without the entries that belong to other kinds, so that a campaign may call a Characteristic "Size".
        self.named: Mapping[str, Entry] = {key: each for key, each in self.abilities.items() if key not in others}
        usual = (key for key, each in self.named.items() if each.kind == "characteristic" and not each.custom)
        self.characteristics: Mapping[str, Entry] = {
            key: self.abilities[key] for key in self.kind.characteristics or usual
        }
        # What each point of one Characteristic adds to others, as Size does to STR.
        self.start_bonuses: Mapping[str, Mapping[str, int]] = {
            key: effect.per_level
            for key, each in self.characteristics.items()
            if (effect := each.effect(CharacteristicEffect))
        }

    def of_kind(self, kind: SheetKindKey) -> "Catalogue":
        if kind not in self._kinds:
            other = Catalogue(self._entries, self.extras.values(), kind)
            other._kinds = self._kinds
            self._kinds.setdefault(kind, other)
        return self._kinds[kind]

    def of(self, build: Build) -> "Catalogue":
        """That of the Build's kind.

        A vehicle's or the like returns itself, so that one of its abilities can be priced in an otherwise empty Build.
        """
        return self.of_kind(build.profile.sheet_kind) if self.kind.person else self

    def suits(self, entry: Entry) -> bool:
        """Whether this kind of sheet can have it."""
        if entry.kind == "characteristic" and not entry.custom:
            return entry.key in self.characteristics
        return entry.key in self.named and (self.kind.enhancers or entry.kind != "enhancer")

    def is_unusual(self, entry: Entry) -> bool:
        """Whether it is meant for another kind of sheet, though this one may have it."""
        return entry.key in unusual_keys() and entry.key not in self.kind.usual

    def modifier_entry(self, owner: Entry, key: str) -> Entry:
        """The owner's own modifier of that key, else the general one, else the custom one."""
        for own in owner.modifiers:
            if own.key == key:
                return own
        return self.modifiers.get(key) or self.modifiers["custom"]
