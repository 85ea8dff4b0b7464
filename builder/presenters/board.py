"""What the table and every Play tab share: the fight, the cards and the log."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from builder.forms.play.steps import SPANS
from builder.models.play import LogEntry
from builder.operations.play.boosts import boosts
from builder.operations.play.scene import LOG_ON_THE_PAGE, Scene
from builder.presenters.attacking import Picking
from builder.presenters.hands import cards_for
from builder.presenters.tracker import tracker
from rules import play
from rules.core.numbers import decimal
from rules.play.lasting.states import CHANGEABLE


@dataclass(frozen=True)
class ShownEntry:
    key: str
    at: datetime
    lines: list[str]
    small_print: list[str]
    faces: list[int]
    mark: str
    undone: bool
    overrulable: bool


def _visibility(entry: LogEntry) -> str:
    if entry.secret:
        return "Secret"
    return "" if entry.public else "GM only"


def shown_entries(scene: Scene, entries: Iterable[LogEntry]) -> list[ShownEntry]:
    return [
        ShownEntry(
            key=entry.key,
            at=entry.at,
            lines=entry.lines if scene.gm else entry.public_lines,
            small_print=entry.small_print if scene.gm else entry.public_small_print,
            faces=entry.faces if scene.gm or entry.public_faces else [],
            mark=_visibility(entry),
            undone=entry.undone,
            overrulable=scene.gm and scene.night is not None and bool(entry.card),
        )
        for entry in entries
    ]


def board(scene: Scene, seen: str, picking: Picking | None) -> dict[str, Any]:
    log, step = shown_entries(scene, scene.recent), scene.last_step() if scene.gm else None
    fight = tracker(scene, picking) if scene.table.campaign_id else None
    readable = step and (not step.secret or step.user_id == scene.user.pk)
    high = scene.rules.roll_high
    return {
        "seen": seen,
        "gm": scene.gm,
        "campaign": scene.table.campaign,
        "moment": scene.table.moment if fight else "",
        "fight": fight,
        "cards": cards_for(scene),
        "log": log,
        "latest": log[0] if log else None,
        "more_log": len(log) == LOG_ON_THE_PAGE,
        "undo": step and {"key": step.key, "what": step.lines[0] if readable else "A secret step"},
        "high": high,
        "boosts": boosts(scene),
        "spans": list(SPANS),
        "changeable": CHANGEABLE.items(),
        "conversions": [(row, decimal(row.chance * 100, 1)) for row in play.conversion_table() if high],
    }
