"""Reads the figures and the effect of a martial maneuver."""

import re

from rules.catalogue import Catalogue, Entry
from rules.wording.maneuvers import damage_text, effect
from rules.wording.words import key

FIGURES = re.compile(
    r"(?:(?:1/2|1\+1|1|var(?:iable)?\.?)(?: Phase)?,?\s+)?(?:([+-]\d{1,3})|-{1,3}|no)(?: OCV)?,?\s+"
    r"([+-]\d{1,3}|0)(?: DCV)?(?=[,\s)]|$)",
    re.I,
)
_AGAINST_GRABS = re.compile(r"(?:vs\.?|versus|to escape) Grabs?", re.I)
_KINDS = {"block", "dodge", "disarm", "escape", "grab", "fall", "nnd", "hka", "flash", "shove", "bind", "crush", "v"}
_EFFECT_WORDS = key(
    "Abort Affects All Attacks DC DCV Falls FMove Follow holding Limbs Must OCV One Range roll Segment Strike STR "
    "Target Two vs Weapon You"
)


def without_figures(text: str) -> tuple[str, dict[str, int]]:
    """The text without a maneuver's figures and effect, which follow from its name; and those figures."""
    figures = FIGURES.search(text)
    if not figures:
        return text, {}
    rest = text[figures.end() :]
    bracketed = text.count("(", 0, figures.start()) > text.count(")", 0, figures.start())
    end = re.search(r"\bcost -?\d|\)(?!.*\))", rest) if bracketed else None
    dice = re.search(r"STR ([+-]\d{1,3})d6", rest)
    found = {"ocv": int(figures[1] or 0), "dcv": int(figures[2]), "dc": int(dice[1]) if dice else 0}
    return text[: figures.start()] + (rest[end.start() :] if end else ""), found


def is_effect(text: str) -> bool:
    """Whether the text is only words of a maneuver's figures and effect."""
    return all(word in _KINDS or word in _EFFECT_WORDS or not word.isalpha() for word in key(text))


def maneuvers_like(text: str, catalogue: Catalogue) -> list[Entry]:
    """The maneuvers with the OCV, DCV and kind of effect in the text, the closest first; and then the custom one."""
    figures = FIGURES.search(text)
    if not figures:
        return []
    said = set(key(_AGAINST_GRABS.sub("Escape", text[figures.end() :])))
    if not said & {*_KINDS, "strike", "str", "d6", "weapon"}:
        return []
    values = int(figures[1] or 0), int(figures[2])
    scored = []
    for entry in catalogue.abilities.values():
        maneuver = entry.maneuver
        if maneuver and not entry.custom and (maneuver.ocv or 0, maneuver.dcv) == values:
            own = set(key(effect(maneuver, damage_text(maneuver, maneuver.dc))))
            if own & _KINDS - {"v"} == said & _KINDS - {"v"} and maneuver.ranged == ("range" in said):
                scored.append((len({word for word in own ^ said if word.isalpha()}), entry))
    closest = [entry for _, entry in sorted(scored, key=lambda pair: pair[0])]
    return [*closest, catalogue.abilities["custom-maneuver"]]
