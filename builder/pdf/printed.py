"""What goes to print, and the choices of how."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from rules.sheet import Sheet

Paper = Literal["a4", "letter"]
Edition = Literal["full", "play", "gm"]


@dataclass(frozen=True)
class Printed:
    sheet: Sheet
    approved_on: date | None = None
    portrait: bytes = b""  # a JPEG or a PNG
    campaign: str = ""

    @property
    def name(self) -> str:
        return self.sheet.profile.name.strip() or "Unnamed character"

    @property
    def standing(self) -> str:
        day = self.approved_on
        return f"Approved {day.day} {day:%B %Y}" if day else "Draft"
