"""A character's points in words, against its budget if it has one."""

from rules.costs.budget import Points


def spent_text(points: Points) -> str:
    return f"{points.spent} of {points.available}" if points.budgeted else str(points.spent)


def total_text(points: Points) -> str:
    """`84 of 150 points`, or `84 points`."""
    return "1 point" if spent_text(points) == "1" else f"{spent_text(points)} points"


def complications_text(points: Points) -> str:
    return f"{points.complications} of {points.matching}" if points.budgeted else str(points.complications)
