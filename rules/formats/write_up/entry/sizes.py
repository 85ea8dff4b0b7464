"""Sizes that are more than a number of levels: dice, rolls, and an Entangle's defenses."""

import re
from dataclasses import replace

from rules.build import Ability, Adder
from rules.catalogue import Entry, adder_entry, adders_of
from rules.core.fields import MAX_LEVELS
from rules.effects.rolls import roll_of
from rules.formats.write_up.entry.drafts import Fields, Unsettled
from rules.wording.words import DICE, cut, find, masked

_PIP = re.compile(r"(?<![\w+-])\+?1 (?:pip|point)\b", re.I)
DEFENSES = re.compile(r"(?<![\w+])(?:(\d{1,5}) PD ?[/,] ?(?:(\d{1,5}) )?ED|(\d{1,5}) DEF)\b", re.I)
_FIXED_ROLLS: dict[int, tuple[str, ...]] = {8: ("familiarity", "everyman"), 10: ("proficiency",)}


def cut_dice(text: str) -> tuple[str, tuple[int, list[str]] | None]:
    """The text without its dice; and the whole dice, with the adders for the rest."""
    match = find(DICE, text)
    if not match:
        pip = _PIP.search(masked(text))
        return (cut(text, pip), (0, ["plus-one-pip"])) if pip else (text, None)
    before_half, half, whole, sign, extra = match.groups()
    dice = int(before_half or 0) if half else int(whole or 1)
    parts = ["half-die"] * bool(half or (sign and extra != "1"))
    if sign and extra == "1":
        parts.append("plus-one-pip" if sign == "+" else "die-minus-one")
    dice -= "die-minus-one" in parts
    return (cut(text, match), (dice, parts)) if 0 <= dice <= MAX_LEVELS else (text, None)


def set_dice(draft: Unsettled[Ability], dice: int, parts: list[str], defenses: re.Match[str] | None) -> None:
    """Each die of Entangle brings 1 PD and 1 ED, and whatever is beyond that is bought apart."""
    for part in parts:
        if adder_entry(adders_of(draft.entry, draft.readings[0]), part).custom:
            draft.doubts.append(f"{draft.entry.name} is not sold in such a part of a die")
        else:
            draft.add([Adder(key=part)])
    wanted = {"body": dice}
    if defenses:
        pd = int(defenses[1] or defenses[3])
        wanted |= {"pd": pd, "ed": int(defenses[2] or pd)}
    levels = min(wanted.values())
    draft.change(levels=levels)
    for key, whole in wanted.items():
        if whole > levels:
            draft.add([Adder(key=f"additional-{key}", levels=whole - levels)])


def set_roll(draft: Unsettled[Ability], roll: int | None, stated: Fields, values: dict[str, int]) -> None:
    """Buy what gives this roll. Several forms of a Skill can, and its cost then tells them apart."""
    entry, ability = draft.entry, draft.readings[0]
    if roll is None or roll > MAX_LEVELS:
        if entry.rolls and not ability.levels and "training" not in stated:
            trained = ({"training": training} for training in ("full", "familiarity", "everyman", "proficiency"))
            draft.vary([*trained, *({"levels": levels} for levels in range(1, 9))])
    elif entry.roll == "stated":
        draft.change(amounts={"roll": roll})
    elif entry.roll == "contact":
        draft.change(levels=max(1, roll - 9))
        if roll < 11 and roll != 8:
            draft.doubts.append("a Contact is 8-, 11- or better")
    elif "training" not in stated and (ways := _ways_to(roll, ability, entry, values)):
        draft.vary(ways)
    elif (least := roll_of(entry, ability, values)) and least.target != roll:
        draft.remarks.append(f"The text says {roll}-; for this character it is {least.target}- with nothing added")


def _ways_to(roll: int, ability: Ability, entry: Entry, values: dict[str, int]) -> list[Fields]:
    bought: list[Fields] = []
    for basis in [ability.characteristic] if ability.characteristic else ["", *list(entry.rolls)[1:]]:
        start = roll_of(entry, replace(ability, characteristic=basis, levels=0), values)
        if start and start.target <= roll:
            bought.append({"characteristic": basis, "levels": roll - start.target})
    trainings = _FIXED_ROLLS.get(roll, ("everyman",) if roll == entry.everyman_roll else ())
    fixed = [{"training": training} for training in trainings if entry.rolls]
    return bought + fixed if roll > 10 else fixed + bought
