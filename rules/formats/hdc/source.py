"""One XML element being read. It remembers what was taken, so that the rest can be kept."""

from fractions import Fraction
from xml.etree.ElementTree import Element, tostring

from rules.build import Original
from rules.core.fields import MAX_LEVELS, MAX_LINE, RefusedError
from rules.core.numbers import read_number

POUNDS_PER_KG = Fraction("2.2046224760379585")
CM_PER_INCH = Fraction("2.54")
_WORDING = ("NAME", "ALIAS", "OPTION_ALIAS", "INPUT", "COMMENTS")


class SourceElement:
    def __init__(self, element: Element) -> None:
        self.element = element
        self.taken = {"ID", "PARENTID", "POSITION"}

    def peek(self, name: str) -> str:
        return self.element.get(name, "").strip()

    def text(self, name: str) -> str:
        self.taken.add(name)
        return self.peek(name)

    def line(self, name: str) -> str:
        self.taken.add(name)
        return self.peek(name)[:MAX_LINE].strip()

    def overlong(self) -> list[str]:
        """The wording that does not fit on a line, in full."""
        return [text for name in _WORDING if len(text := self.peek(name)) > MAX_LINE]

    def flag(self, name: str, default: bool = False) -> bool:
        text = self.text(name)
        return text[0] in "YyTt" if text else default

    def number(self, name: str) -> Fraction | None:
        text = self.text(name)
        if not text:
            return None
        try:
            # Java writes small and large numbers as 1.0E-4.
            number = Fraction(float(text.replace(",", "."))) if "E" in text.upper() else read_number(text)
        except (ValueError, OverflowError):
            raise RefusedError(f"{name} of {self} is “{text[:40]}”, which is not a number") from None
        if abs(number) > 10**8:
            raise RefusedError(f"{name} of {self} is too large")
        return number.limit_denominator(10**5)

    def whole(self, name: str, default: int = 0, unit: Fraction = Fraction(1)) -> int:
        number = self.number(name)
        if number is None:
            return default
        if abs(number) > MAX_LEVELS:
            raise RefusedError(f"{name} of {self} is past the limit of {MAX_LEVELS:,}")
        if (number / unit).denominator != 1:
            raise RefusedError(f"{name} of {self} is {self.peek(name)}, which is not a whole number")
        return int(number / unit)

    def measure(self, name: str, factor: Fraction, default: int = 0) -> Fraction:
        """A length or weight in our unit, to the nearest thousandth."""
        number = self.number(name)
        return Fraction(default) if number is None else Fraction(int(number * factor * 1000 + Fraction(1, 2)), 1000)

    def rest(self, written: dict[str, str], unread: list[Element], tag: str | None = None) -> Original | None:
        """What an export would not write by itself, given the attributes that it would."""
        attributes = {
            name: value
            for name, value in self.element.attrib.items()
            if name not in self.taken and written.get(name) != value and "{" not in name
        }
        original = Original(tag=tag, attributes=attributes, elements=tuple(map(_as_text, unread)))
        return original if original != Original() else None

    def __str__(self) -> str:
        return (self.peek("NAME") or self.peek("ALIAS") or self.element.tag)[:60]


def _as_text(element: Element) -> str:
    element.tail = None
    return tostring(element, encoding="unicode")


def number_text(number: Fraction | int) -> str:
    return repr(float(number))


def yes_no(flag: bool) -> str:
    return "Yes" if flag else "No"
