"""Every derived number of a character, as plain data. Pages, the PDF and the commands all show this one Sheet."""

from rules.sheet.making import make_sheet
from rules.sheet.shapes import CharacteristicRow, Part, Row, Sheet, Trait

__all__ = ["CharacteristicRow", "Part", "Row", "Sheet", "Trait", "make_sheet"]
