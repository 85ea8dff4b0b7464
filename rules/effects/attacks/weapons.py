"""What a weapon's name and modifiers say about it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from rules import catalogue
from rules.build import bought
from rules.costs.pricing import Priced

_STR_MINIMUM = re.compile(r"\bstr(?:ength)?\W{0,3}min(?:imum)?\W{0,9}(\d{1,3})", re.IGNORECASE)


@dataclass(frozen=True)
class Family:
    familiarity: str  # the key of the Weapon Familiarity that covers it
    group_words: str  # what levels may call it
    names: str  # how the names of such weapons end


# The first to fit wins, so a crossbow is no bow.
_FAMILIES = (
    Family("crossbows", "crossbow", "crossbow|arbalest"),
    Family("bows", "bow archery", "bow"),
    Family("staff-sling", "sling", "staff sling"),
    Family("sling", "sling", "sling"),
    Family("blowguns", "blowgun", "blowgun"),
    Family("javelins-and-thrown-spears", "javelin spear thrown", "javelin|throwing spear"),
    Family("thrown-knives-axes-and-darts", "thrown", "dart|throwing (?:knife|knive|axe|dagger)"),
    Family("blades", "blade sword", "sword|rapier|sabre|saber|scimitar|cutlass|falchion|katana|claymore|blade"),
    Family("blades", "blade dagger knife", "dagger|knife|knive|dirk|stiletto"),
    Family("polearms-and-spears", "polearm spear", "spear|pike|halberd|glaive|trident|polearm|poleaxe"),
    Family("axes-maces-hammers-and-picks", "axe", "axe|hatchet"),
    Family("axes-maces-hammers-and-picks", "mace", "mace|morningstar"),
    Family("axes-maces-hammers-and-picks", "hammer", "hammer|maul"),
    Family("axes-maces-hammers-and-picks", "pick", "pick"),
    Family("flails", "flail", "flail"),
    Family("lances", "lance", "lance"),
    Family("staffs", "staff stave", "staff|stave"),
    Family("whips", "whip", "whip"),
    Family("clubs", "club", "club|cudgel|baton"),
    Family("clubs", "shield", "shield|buckler"),
)
FAMILY_WORDS = " ".join(family.group_words for family in _FAMILIES)


@lru_cache(maxsize=4096)
def family_of(name: str) -> Family | None:
    return next((each for each in _FAMILIES if re.search(rf"(?:{each.names})s?\b", name, re.IGNORECASE)), None)


def str_minimum(item: Priced) -> int | None:
    """From the modifier of that name, or from a custom one that is labelled so."""
    for valued in item.modifiers:
        modifier = valued.modifier
        if valued.entry.key == "str-minimum":
            return modifier.levels
        if match := _STR_MINIMUM.search(f"{modifier.label} {modifier.option_text} {modifier.comment}"):
            return int(match[1])
    return None


@dataclass(frozen=True)
class Familiarities:
    keys: frozenset[str]  # groups are opened into their members; the free ones are included
    any_bought: bool

    def missing(self, family: Family | None) -> bool:
        """A weapon whose name says nothing is doubted only in hands that know no weapon at all."""
        return family.familiarity not in self.keys if family else not self.any_bought


def familiarities(items: Iterable[Priced]) -> Familiarities:
    keys = {"clubs"}
    any_bought = False
    for item in items:
        if item.entry.key == "weapon-familiarity":
            any_bought = True
            for adder in bought(item.ability.adders):
                kind = catalogue.adder_entry(item.entry.adders, adder.key)
                keys |= {kind.key, *(member.key for member in kind.adders)}
                if kind.custom and (family := family_of(adder.label)):
                    keys.add(family.familiarity)
    return Familiarities(frozenset(keys), any_bought)
