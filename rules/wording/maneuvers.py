"""The figures and effect of a martial maneuver, in words."""

import re
from fractions import Fraction

from rules.build import Ability
from rules.catalogue import Catalogue
from rules.catalogue.effects.actions import ManeuverEffect
from rules.catalogue.entry import Entry
from rules.core.numbers import plain
from rules.wording.templates import in_print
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
_TAGS = {
    "full-move": "Full Move",
    "follows-block": "Must Follow Block",
    "follows-grab": "Must Follow Grab",
    "extra-segment": "+1 Segment",
}


def _damage(maneuver: ManeuverEffect, classes: int) -> str:
    dice, pips = divmod(classes, 3)
    killing = ["{}d6", "{}d6+1" if dice else "1 pip", "{}½d6"][pips].format(dice or ("" if pips else 0))
    return {
        "": "",
        "normal": f"STR {classes:+}d6" if classes else "STR",
        "killing": f"HKA {killing}",
        "nnd": f"{plain(Fraction(classes, 2))}d6 NND",
        "flash": f"Flash {classes}d6",
        "str": f"{classes * 5:+} STR",
        "weapon": f"Weapon {classes:+} DC" if classes else "Weapon",
    }[maneuver.damage]


def effect(maneuver: ManeuverEffect, damage: str) -> str:
    velocity = f"+v/{maneuver.velocity_divisor}" if maneuver.velocity_divisor else ""
    blow = " ".join(filter(None, [damage, velocity, "Strike" if "strike" in maneuver.tags else ""]))
    others = [_TAGS.get(tag, tag.replace("-", " ").title()) for tag in maneuver.tags if tag != "strike"]
    return ", ".join(filter(None, [blow, *others]))


def maneuver_text(maneuver: ManeuverEffect, ability: Ability) -> str:
    ocv = ability.amounts.get("ocv", maneuver.ocv)
    parts = [
        "variable Phase" if maneuver.phase == "var" else f"{in_print(maneuver.phase)} Phase",
        "no OCV" if ocv is None else f"{ocv:+} OCV",
        f"{ability.amounts.get('dcv', maneuver.dcv):+} DCV",
        f"Range {maneuver.range_bonus:+}" if maneuver.range_bonus else "",
        effect(maneuver, _damage(maneuver, ability.amounts.get("dc", maneuver.dc))),
    ]
    return ", ".join(filter(None, parts))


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
    said = set(key(_AGAINST_GRABS.sub("Escape", text[figures.end() :]))) if figures else set()
    if not figures or not said & {*_KINDS, "strike", "str", "d6", "weapon"}:
        return []
    scored = []
    for entry in catalogue.abilities.values():
        maneuver = entry.maneuver
        if (
            maneuver
            and not entry.custom
            and (maneuver.ocv or 0, maneuver.dcv) == (int(figures[1] or 0), int(figures[2]))
        ):
            own = set(key(effect(maneuver, _damage(maneuver, maneuver.dc))))
            if own & _KINDS - {"v"} == said & _KINDS - {"v"} and maneuver.ranged == ("range" in said):
                scored.append((len({word for word in own ^ said if word.isalpha()}), entry))
    closest = [entry for _, entry in sorted(scored, key=lambda pair: pair[0])]
    return [*closest, catalogue.abilities["custom-maneuver"]]
