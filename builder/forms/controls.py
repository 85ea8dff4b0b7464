"""The editor's fields. Each knows its value, how to read what was typed, and how to put it into the draft.

The same list draws the form and takes a change to it, so the two cannot disagree.
"""

import dataclasses
import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple

from builder.storage.rows import Draft
from rules.core.fields import MAX_LEVELS, MAX_LINE, MAX_PROSE, RefusedError, printable
from rules.core.frozen import dataclass
from rules.core.numbers import decimal, read_number

Widget = Literal["whole", "number", "line", "prose", "select", "check", "add", "button"]
Choices = Sequence[tuple[str, str]]


class ShownControl(NamedTuple):
    """A Control as plain values, for which a template's HTML can be kept."""

    name: str
    label: str
    widget: Widget
    text: str
    choices: tuple[tuple[str, str], ...]
    suggestions: tuple[str, ...]
    least: int
    most: int
    hint: str

    @property
    def id(self) -> str:
        return "f" + hashlib.md5(self.name.encode(), usedforsecurity=False).hexdigest()[:10]

    @property
    def is_long(self) -> bool:
        return any(len(label) > 24 for _, label in self.choices)


class ShownGroup(NamedTuple):
    """A Group as plain values, for which a template's HTML can be kept."""

    title: str
    figure: str
    folded: bool
    note: str
    warning: str
    controls: tuple[ShownControl, ...]
    pickers: "tuple[ShownGroup, ...]"
    groups: "tuple[ShownGroup, ...]"
    adding: ShownControl | None
    more: tuple[ShownControl, ...]
    remove: ShownControl | None


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    widget: Widget
    value: Any
    put: Callable[[Any], Draft]
    choices: Choices = ()
    least: int = 0
    most: int = MAX_LEVELS
    hint: str = ""
    suggestions: Sequence[str] = ()  # for a line that also takes other words

    @property
    def shown(self) -> ShownControl:
        listed = tuple(self.choices), tuple(self.suggestions)
        return ShownControl(self.name, self.label, self.widget, self.text, *listed, self.least, self.most, self.hint)

    @property
    def is_action(self) -> bool:
        return self.widget in ("add", "button")

    @property
    def is_number(self) -> bool:
        return self.widget in ("whole", "number")

    @property
    def text(self) -> str:
        """The value as the page holds it."""
        if self.widget == "check":
            return "on" if self.value else ""
        if self.widget == "number":
            return "" if self.value is None else decimal(self.value, 6)
        return str(self.value)

    def spoken(self, value: Any) -> str:
        """A value as the history and a conflict show it."""
        if self.widget == "check":
            return "yes" if value else "no"
        if self.widget == "number":
            return "" if value is None else decimal(value)
        return dict(self.choices).get(value, str(value))

    def read(self, typed: str) -> Any:
        if self.is_number:
            return self._number(typed)
        if self.widget in ("line", "prose"):
            limit = MAX_LINE if self.widget == "line" else MAX_PROSE
            text = printable(typed).strip()
            if len(text) > limit:
                raise RefusedError(f"This takes at most {limit:,} characters; you have {len(text):,}.")
            return text
        if self.widget in ("select", "add") and typed not in dict(self.choices):
            gone = "That is no longer on the list. It may have been changed in another tab."
            raise RefusedError(gone if typed else "Choose one from the list.")
        return bool(typed) if self.widget == "check" else typed

    def _number(self, typed: str) -> Fraction | int | None:
        if self.widget == "number" and not typed.strip():
            return None
        kind = "a whole number" if self.widget == "whole" else "a number"
        wrong = RefusedError(f"Enter {kind} from {self.least:,} to {self.most:,}.")
        try:
            number = read_number(typed)
        except ValueError:
            raise wrong from None
        if not self.least <= number <= self.most or (self.widget == "whole" and number.denominator != 1):
            raise wrong
        return int(number) if self.widget == "whole" else number

    def still_is(self, seen: str) -> bool:
        """Whether the value is the one that the page showed when the user began to change it."""
        try:
            return seen == self.text or self._same_words(seen) or self.read(seen) == self.value
        except RefusedError:
            return False

    def _same_words(self, seen: str) -> bool:
        # A one-line input drops the line breaks that a file can bring.
        return self.widget == "line" and "".join(seen.split()) == "".join(self.text.split())


@dataclasses.dataclass
class ControlGroup:
    """Fields that belong together: an ability, or one of its modifiers or adders."""

    title: str = ""
    figure: str = ""
    folded: bool = False  # shown as its title until it is opened
    note: str = ""
    warning: str = ""
    controls: list[Control] = field(default_factory=list)
    pickers: "list[ControlGroup]" = field(default_factory=list)  # each a list of picks, and a field that adds one
    groups: "list[ControlGroup]" = field(default_factory=list)
    adding: Control | None = None
    more: list[Control] = field(default_factory=list)  # seldom needed, so folded away
    remove: Control | None = None

    @cached_property
    def shown(self) -> ShownGroup:
        return ShownGroup(
            self.title,
            self.figure,
            self.folded,
            self.note,
            self.warning,
            controls=tuple(each.shown for each in self.controls),
            pickers=tuple(each.shown for each in self.pickers),
            groups=tuple(each.shown for each in self.groups),
            adding=self.adding.shown if self.adding else None,
            more=tuple(each.shown for each in self.more),
            remove=self.remove.shown if self.remove else None,
        )

    def relabel(self, name: str, label: str) -> None:
        self.controls = [replace(each, label=label) if each.name == name else each for each in self.controls]

    def every_control(self) -> Iterator[Control]:
        yield from self.controls
        yield from self.more
        yield from (control for control in (self.adding, self.remove) if control)
        for group in (*self.pickers, *self.groups):
            yield from group.every_control()
