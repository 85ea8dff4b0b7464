"""A character's points in words, against its budget if it has one."""

from rules.costs.budget import Points


def spent_text(points: Points) -> str:
    return f"{points.spent} of {points.budget}" if points.budgeted else str(points.spent)


def total_text(points: Points) -> str:
    """`84 of 150 points`, or `84 points`."""
    return "1 point" if spent_text(points) == "1" else f"{spent_text(points)} points"


def complications_text(points: Points) -> str:
    return f"{points.complications} of {points.matching}" if points.matching else str(points.complications)


def to_take_text(points: Points) -> str:
    """Empty once the Matching Complications are taken, and for a sheet that needs none."""
    return f"{points.shortfall} in Complications still to take" if points.shortfall else ""


def complications_status(points: Points) -> str:
    """What is still to take, or else what is taken. Empty if there is neither."""
    return to_take_text(points) or (f"{points.complications} in Complications" if points.complications else "")


def summary_text(points: Points) -> str:
    """`84 of 150 points, 20 in Complications still to take`."""
    return ", ".join(filter(None, (total_text(points), to_take_text(points))))


def budget_text(points: Points) -> str:
    """Where the budget comes from, and how the Complications stand, in sentences."""
    sentences = [points.working, complications_status(points)]
    if points.shortfall:
        sentences[-1] += f": until then the limit is {points.available}"
    return " ".join(f"{each}." for each in sentences if each)
