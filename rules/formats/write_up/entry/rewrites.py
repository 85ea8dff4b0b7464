"""The idioms that take arithmetic or a choice, by the names that `idioms.toml` gives them."""

import re
from collections.abc import Callable

from rules.core.rounding import doublings
from rules.wording.words import COUNT, GAP, count_of, find, key, number_of

_BUILT_ON = re.compile(
    r"(?:built on (?:up to )?)?\b(?<![+-])(\d{1,6})[ -](?:Base |Total |Character )?Points?\b(?: each)?", re.I
)
_HOW_MANY = re.compile(rf"\bx(\d{{1,5}})\b(?! \w)|(?<=[{GAP}:(]) *(?:up to )?({COUNT})(?= )(?! beings| forms)", re.I)
_KINDS_OF_ROLL = {"per": "PER", "perception": "PER", "attack": "Attack", "ks": "KS", "ps": "PS", "ss": "SS"}
_KINDS_OF_ROLL |= dict.fromkeys(("str", "dex", "con", "int", "ego", "pre", "characteristic"), "Characteristic")
# MegaScale goes by tens, and counts a light-year as ten trillion kilometres.
_KM = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12, "light": 10**13}


def beings(form: str, whole: re.Match[str]) -> str:
    """`four 50-point guards`, `guards (x4, 50 points each)` and the like, as the entry's own `form` puts them."""
    text = whole[0]
    points = find(_BUILT_ON, text)
    if not points or text[points.end() :].lower().startswith(" in the most"):
        return text
    text = text[: points.start()] + text[points.end() :]
    number = find(_HOW_MANY, text)
    count = count_of(number[1] or number[2]) if number else 1
    text = text[: number.start()] + text[number.end() :] if number else text
    said = re.sub(r"\((?:x1|1 beings|1 forms)\)", "", form.format(number=count, points=points[1]))
    return f"{text}{GAP}{said}"


def _reduction(match: re.Match[str]) -> str:
    words = key(match[0])
    against = next((word.title() for word in words if word in ("physical", "energy")), "")
    kind = "Mental, " if "mental" in words else "Resistant, " if "resistant" in words else ""
    return f"{against} Damage Reduction, {kind}{next((word for word in words if word.isdigit()), '')}%".strip()


def _classes_of_minds(match: re.Match[str]) -> str:
    first, *more = re.findall(r"\b(?!and\b)\w+", match[1], re.I)
    return f"({first}{''.join(f'; Additional Class of Minds: {each}' for each in more)})"


def _shots(match: re.Match[str]) -> str:
    shots = count_of(match[1])
    return f"{shots} Shots" if shots < 4 else "5 Shots" + (f"; x{2 ** doublings(shots, 5)} Shots" * (shots > 5))


def _required_roll(match: re.Match[str]) -> str:
    what, words = match[1], key(match[1])
    if len(words) == 1 and words[0].isdigit():
        return f"Requires A Roll ({what} roll)"
    kind = _KINDS_OF_ROLL.get(words[0] if words else "", "Skill")
    return f"Requires A Roll ({kind} roll{f'; {what}' * (what.lower() != kind.lower())})"


REWRITES: dict[str, Callable[[re.Match[str]], str]] = {
    "classes of minds": _classes_of_minds,
    "clinging": lambda match: f"(normal STR + {max(0, int(match[1]) - 10)})",
    "combat luck": lambda match: f"({3 * int(match[1] or match[2])} PD)",
    "defenses": lambda match: f"for {int(match[2]) + int(match[3] or 0)} Points of “{match[1]}”",
    "density": lambda match: f"({int(match[1]) // 5} levels)",
    "figure": lambda match: str(count_of(match[1])),
    "kilometres": lambda match: f"= {int(number_of(match[1]) * _KM[match[2].lower()])} km",
    "reduction": _reduction,
    "required roll": _required_roll,
    "shots": _shots,
    "shrinking": lambda match: f"({int(match[1]) // 2} levels)",
    "so many at once": lambda match: f"x{count_of(match[1])}; {match[0]}",
}
