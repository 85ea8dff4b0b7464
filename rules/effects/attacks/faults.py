"""The ways in which an AttackChoice can go beyond what is offered."""

from collections.abc import Iterator

from rules.effects.attacks.choice import AttackChoice, LevelSplit
from rules.effects.attacks.options import AttackOptions


def _level_faults(split: LevelSplit, options: AttackOptions, name: str) -> Iterator[str]:
    if min(split.ocv, split.dcv, split.dc) < 0:
        yield "Levels cannot be fewer than none."
    if split.ocv + split.flexible > options.levels:
        yield f"That takes {split.ocv + split.flexible} levels, and {name} has {options.levels or 'none'}."
    if split.flexible > options.flexible_levels:
        yield f"Of the levels with {name}, {options.levels - options.flexible_levels} can go only to OCV."
    if split.ocv > options.most_levels.ocv:
        yield f"{name} makes no Attack Roll, so levels cannot go to OCV."
    if split.dc > options.most_levels.dc:
        yield f"Levels add no damage to {name}."


# By field: its name in a refusal, and the least that it can be.
NUMBERS = {
    "metres": ("The range", 0),
    "velocity": ("The velocity", 0),
    "attacks": ("The number of attacks", 1),
    "shots": ("The number of shots", 1),
    "sprayed": ("The distance sprayed", 0),
    "push": ("Pushing", 0),
}
HELD_BACK = {"strength": ("Less STR", 1), "dice": ("A smaller number of dice", 1)}
LISTS = {
    "talents": "Talent",
    "range_levels": "Penalty Skill Level",
    "aim_levels": "Penalty Skill Level",
    "advantages": "Advantage",
    "linked": "Power",
}
ONE_OF = {"aim": "placed shot", "off_hand": "second weapon"}
SWITCHES = {"set": "Set", "brace": "Brace", "carried": "Being carried"}


def faults(choice: AttackChoice, options: AttackOptions, name: str) -> Iterator[str]:
    """Each way in which the choice goes beyond the options."""
    yield from _level_faults(choice.levels, options, name)
    for field, (what, least) in (NUMBERS | HELD_BACK).items():
        value, most = getattr(choice, field), getattr(options, field)
        if value is not None and not least <= value <= most:
            offered = most > least or (field in HELD_BACK and most)
            yield f"{what} must be from {least} to {most:,}." if offered else f"{what} is no choice with {name}."
    for field, what in LISTS.items():
        picked = getattr(choice, field)
        if len(set(picked)) < len(picked):
            yield f"A {what} counts only once."
        if not set(picked) <= getattr(options, field).keys():
            yield f"That {what} does not go with {name}."
    for field, what in ONE_OF.items():
        if getattr(choice, field) not in ("", *getattr(options, field)):
            yield f"That {what} does not go with {name}."
    for field, what in SWITCHES.items():
        if getattr(choice, field) and not getattr(options, field):
            yield f"{what} is no help to {name}."
