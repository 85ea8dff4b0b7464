"""A character as the choices its player made. Nothing here is derived; `rules.sheet.making` derives it all."""

from rules.build.abilities import (
    PAID_SECTIONS,
    SECTION_NAMES,
    SECTIONS,
    Ability,
    Adder,
    Choice,
    FormerEntry,
    Modifier,
    Origin,
    Original,
    Scope,
    Section,
    Training,
    XmlName,
    bought,
    walk,
)
from rules.build.character import Build, Companion
from rules.build.guesses import choices_json
from rules.build.profile import MAX_COINS, PLAIN_KINDS, Overlap, Pick, Profile, Purse, Receipt, SheetKindKey, kind_name

__all__ = [
    "MAX_COINS",
    "PAID_SECTIONS",
    "PLAIN_KINDS",
    "SECTIONS",
    "SECTION_NAMES",
    "Ability",
    "Adder",
    "Build",
    "Choice",
    "Companion",
    "FormerEntry",
    "Modifier",
    "Origin",
    "Original",
    "Overlap",
    "Pick",
    "Profile",
    "Purse",
    "Receipt",
    "Scope",
    "Section",
    "SheetKindKey",
    "Training",
    "XmlName",
    "bought",
    "choices_json",
    "kind_name",
    "walk",
]
