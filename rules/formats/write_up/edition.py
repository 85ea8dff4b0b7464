"""Notices a text that was written for the 5th Edition, whose costs differ."""

import re

from rules.wording.phrases import listed

_SIGNS = {
    "inches": re.compile(
        r"\b(?:Run(?:ning)?|Swim(?:ming)?|Leap(?:ing)?|Flight|Gliding|Swinging|Stretching|Teleport\w*|Tunneling):?\s+"
        r'\+?\d+["”]|\d["”] (?:radius|cone|line|run|swim|leap)',
        re.I,
    ),
    "COM": re.compile(r"\d\s+COM\b|\bCOM:?\s+\d|\bComeliness\b", re.I),
    "Energy Blast": re.compile(r"\bEnergy\s+Blast\s+\d|d6\s+Energy\s+Blast|\bEB\s+\d+d6", re.I),
    "Elemental Control": re.compile(r"\bElemental\s+Control,?\s+\d|\bElemental\s+Control\s+\(", re.I),
    "Force Field": re.compile(r"\bForce\s+(?:Field|Wall)\s+\(?\d+\s+PD", re.I),
    "Damage Resistance": re.compile(r"\bDamage\s+Resistance\s+\(?\d+\s+PD", re.I),
}


def edition_remark(text: str) -> str:
    """Empty unless the text shows a sign of it."""
    signs = [name for name, sign in _SIGNS.items() if sign.search(text)]
    if not signs:
        return ""
    return f"The text looks like 5th Edition, as it has {listed(signs)}. It is priced as 6th, so its costs may differ."
