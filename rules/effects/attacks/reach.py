"""Which attacks a level, a Talent, a naked Advantage or a Linked attack reaches. Each set of them is a bit mask."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from operator import or_

from rules.effects.attacks.strikes import Placed, Strike
from rules.effects.attacks.weapons import FAMILY_WORDS, family_of
from rules.effects.scope import Addend, Coverage, Targets, phrases, words
from rules.wording import title

_WHOLE_CLASS = ("with-hth-combat", "with-ranged-combat", "with-all-attacks", "with-all-mental-powers", "overall")


class Reach:
    def __init__(self, strikes: Sequence[Strike], everything: Sequence[Placed]) -> None:
        self._everything = everything
        self.targets = Targets([strike.words for strike in strikes])
        self.by_id: dict[str, int] = defaultdict(int)  # of the attack, or of the compound Power that it is part of
        self.by_blow: dict[tuple[str, bool], int] = defaultdict(int)
        self.mental = self.harmful = self.weapons = self.nameless = self.bare_handed = 0
        for index, strike in enumerate(strikes):
            bit = 1 << index
            self.by_id[strike.id] |= bit
            self.by_id[strike.whole] |= bit
            self.by_blow[strike.blow] |= bit
            self.bare_handed |= bit * (strike.adds_str and strike.source != "weapon")
            self.mental |= bit * strike.uses_omcv
            self.harmful |= bit * strike.harms
            wounds = strike.damage is not None and strike.damage.kind != "effect" and not strike.uses_omcv
            self.weapons |= bit * (wounds and strike.source in ("weapon", "power"))
            self.nameless |= bit * (strike.source == "weapon" and strike.family is None)
        self.hth, self.ranged = self.targets.having(words("HTH")), self.targets.having(words("ranged"))

    def siblings(self, place: Placed) -> int:
        return self.by_id.get(place.whole.ability.id, 0) if place.whole else 0

    def _named(self, phrase: str) -> int:
        """By its words or, as with Sword Training or Battleaxe, by the kind of weapon in it."""
        family = family_of(phrase)
        return self.targets.named([phrase]) or self.targets.named([family.group_words] if family else [])

    @cached_property
    def _powers(self) -> Targets:
        items = (place.item for place in self._everything if place.item.entry.kind in ("power", "characteristic"))
        named = (item for item in items if item.entry.key != "naked-advantage")
        return Targets([words(" ".join([title(item), item.entry.name, *item.entry.also])) for item in named])

    def meant(self, place: Placed, texts: Iterable[str]) -> tuple[int, bool]:
        """The attacks that these texts name, and whether that is only assumed because they name no Power at all."""
        said = [text for text in texts if words(text)]
        named = self.targets.named(said) | self.bare_handed * any(words(text) & words("STR strength") for text in said)
        if named or self._powers.named(said):
            return named, False
        return (self.siblings(place), False) if place.whole else (self.harmful, True)

    def cover(self, coverage: Coverage, place: Placed, amount: int, within: int, *, whole_class: bool = False) -> None:
        """`within` is what it could cover at most; its text may narrow that."""
        ability = place.item.ability
        addend = Addend(amount, title(place.item), ability.id)
        if whole_class:
            coverage.add(addend, within)
            return
        said = phrases(ability)
        named = within & (reduce(or_, map(self._named, said), 0) or self.siblings(place))
        coverage.add(addend, named or within, assumed=not named)
        if named and any(words(phrase) <= words(FAMILY_WORDS) for phrase in said):
            # Levels with Swords may well cover a weapon called Doombringer.
            alike = (self.hth if named & self.hth else 0) | (self.ranged if named & ~self.hth else 0)
            coverage.add(addend, within & self.nameless & alike & ~named, assumed=True)

    def level(self, coverage: Coverage, place: Placed) -> None:
        ability = place.item.ability
        within = self.targets.everything
        if ability.key != "skill-levels":
            within &= self.mental if ability.key == "mental-combat-skill-levels" else ~self.mental
        within &= {"with-hth-combat": self.hth, "with-ranged-combat": self.ranged}.get(ability.option, within)
        self.cover(coverage, place, ability.levels, within, whole_class=ability.option in _WHOLE_CLASS)

    def talent(self, coverage: Coverage, place: Placed, amount: int) -> None:
        ability = place.item.ability
        if ability.key == "custom-talent":
            said = words(f"{ability.name} {ability.label}")
            reach = (self.hth if said & words("melee HTH") else 0) | (
                self.ranged if said & words("ranged missile") else 0
            )
            stated = bool(said & words("melee HTH ranged missile"))
            self.cover(coverage, place, amount, self.harmful & reach if stated else self.harmful, whole_class=stated)
        elif ability.option.startswith("all-"):
            kind = "normal" if "normal" in ability.option_text.casefold() else "killing"
            reach = self.ranged if ability.option.startswith("all-ranged") else self.hth
            self.cover(
                coverage, place, amount, self.weapons & reach & self.targets.having(words(kind)), whole_class=True
            )
        else:
            # Deadly Blow's text says when it works, not with what.
            self.cover(coverage, place, amount, self.weapons, whole_class=ability.key == "deadly-blow")
