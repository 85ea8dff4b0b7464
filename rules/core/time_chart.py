"""The Time Chart, in seconds. A Segment is one second."""

from rules.core.text import plural

TURN, MINUTE, HOUR, DAY, WEEK, MONTH = 12, 60, 3600, 86_400, 604_800, 2_592_000
SEASON, YEAR = 3 * MONTH, 365 * DAY

STEPS = {
    "1 Turn": TURN,
    "1 Minute": MINUTE,
    "5 Minutes": 5 * MINUTE,
    "20 Minutes": 20 * MINUTE,
    "1 Hour": HOUR,
    "6 Hours": 6 * HOUR,
    "1 Day": DAY,
    "1 Week": WEEK,
    "1 Month": MONTH,
    "1 Season": SEASON,
    "1 Year": YEAR,
    "5 Years": 5 * YEAR,
    "25 Years": 25 * YEAR,
    "1 Century": 100 * YEAR,
}
LONGEST = max(STEPS.values())
UNITS = {"year": YEAR, "month": MONTH, "week": WEEK, "day": DAY, "hour": HOUR, "minute": MINUTE, "Turn": TURN}
_SPANS = UNITS | {"Segment": 1}


def span_text(seconds: int) -> str:
    """In the largest unit that fits and the one that is left over: `2 hours and 5 minutes`."""
    parts = []
    for name, size in _SPANS.items():
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count:,} {plural(name, count)}")
    return " and ".join(parts[:2]) or "no time"


def interval_text(seconds: int) -> str:
    """`every Turn`, `every 5 minutes`."""
    one_unit = next((name for name, size in _SPANS.items() if size == seconds), "")
    return f"every {one_unit or span_text(seconds)}"
