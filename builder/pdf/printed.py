"""What goes to print, and the choices of how."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from rules.sheet import Sheet

Paper = Literal["a4", "letter"]
Edition = Literal["full", "play", "gm"]
UNNAMED = "Unnamed character"


@dataclass(frozen=True)
class Printed:
    sheet: Sheet
    approved_on: date | None = None
    portrait: bytes = b""  # a JPEG or a PNG
    campaign: str = ""
    waived: Mapping[str, str] = field(default_factory=dict)  # the GM's reason, by the key of the finding
    companion_portraits: Mapping[str, bytes] = field(default_factory=dict)  # by the companion's id
    belongs: str = ""  # whose companion it is
    fixed_status: str = ""  # printed in place of Draft or Approved

    def mark(self, key: str) -> Literal["", "over", "waived"]:
        """For the budget or a cap. It is waived only if every breach of it is."""
        keys = [each.key for each in self.sheet.findings if each.key == key or each.key.startswith(f"{key}:")]
        if not keys:
            return ""
        return "waived" if all(each in self.waived for each in keys) else "over"

    @property
    def name(self) -> str:
        return self.sheet.profile.name.strip() or UNNAMED

    @property
    def status(self) -> str:
        if self.fixed_status:
            return self.fixed_status
        if not self.sheet.points.budgeted:
            return "NPC"  # which nobody approves
        day = self.approved_on
        return f"Approved {day.day} {day:%B %Y}" if day else "Draft"
