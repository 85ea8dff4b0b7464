"""What ends the write-up of a piece of equipment: its weight, its price, how many there are and how it is kept."""

import re
from fractions import Fraction
from typing import Any

from rules.core.fields import MAX_LEVELS, RefusedError
from rules.core.rounding import round_cost
from rules.effects.equipment.coins import read_coins, silver_in
from rules.wording.words import NUMBER, number_of

_KG_PER_POUND = Fraction("0.45359237")
_MOST_KG = 10**9
_LONGEST = 160

_COINS = rf"{NUMBER} ?(?:(?:gold|silver|copper)(?: pieces?| coins?)?|[gsc]p|(?:iron )?bits?)\b"
_SUM = rf"{_COINS}(?:,? (?:and )?{_COINS}){{0,3}}"
_DETAIL = re.compile(
    rf"(?P<weighs>(?:Weight|Mass|Wt\.?):? ?)?(?P<weight>{NUMBER}) ?(?P<unit>kg|lbs?)\b(?: each)?"
    rf"|(?:(?:Price|Cost|Value):? ?)?(?P<sum>{_SUM})(?: each)?|Price:? ?(?P<silver>{NUMBER})"
    r"|x(?P<quantity>[1-9][\d,]{0,6})"
    r"|(?P<keeping>carried, not worn|not carried|stowed|worn)\b",
    re.I,
)
_ANY_DETAIL = re.sub(r"\?P<\w+>", "?:", _DETAIL.pattern)
_DETAILS = rf"(?:{_ANY_DETAIL})(?:[,;.]?\s(?:{_ANY_DETAIL})){{0,4}}"
_GEAR = re.compile(
    rf"(?:\s\((?P<plain>gear)(?:: {_DETAILS})?\)|\s\({_DETAILS}\)|(?:[,;.:]?\s| - ){_DETAILS})\.?"
    r"(?=(?: \[[^\[\]]{1,24}\]){0,2}$)",
    re.I,
)


def cut_gear(text: str, *, is_equipment: bool) -> tuple[str, dict[str, Any], bool]:
    """The text without those details, the Ability's fields for them, and whether it is plain gear: `Rope (gear)`."""
    found = _GEAR.search(text, max(0, len(text) - _LONGEST))
    if not found:
        return text, {}, False
    details, is_plain = list(_DETAIL.finditer(found[0])), bool(found["plain"])
    try:
        fields = {name: value for detail in details for name, value in _fields(detail).items()}
    except RefusedError:
        return text, {}, False
    surely = is_plain or "price" in fields or any(detail["weighs"] for detail in details)
    # A bare weight counts only on equipment. `Combat Luck x2` and `Cloak, Only When Worn` say nothing of gear.
    likely = is_equipment and ("weight_kg" in fields or ("carried" in fields and found[0].endswith(")")))
    return (text[: found.start()] + text[found.end() :], fields, is_plain) if surely or likely else (text, {}, False)


def _fields(detail: re.Match[str]) -> dict[str, Any]:
    if detail["weight"]:
        kg = number_of(detail["weight"])
        if kg > _MOST_KG:
            raise RefusedError("it is too heavy")
        return {
            "weight_kg": kg if detail["unit"].lower() == "kg" else Fraction(round_cost(100 * kg * _KG_PER_POUND), 100)
        }
    if detail["quantity"]:
        return {"quantity": min(MAX_LEVELS, int(detail["quantity"].replace(",", "")))}
    if keeping := (detail["keeping"] or "").lower():
        return {"carried": keeping not in ("stowed", "not carried"), "packed": keeping == "carried, not worn"}
    return {"price": silver_in(read_coins(re.sub(r"(?i) (?:piece|coin)s?", "", detail["sum"] or detail["silver"])))}
