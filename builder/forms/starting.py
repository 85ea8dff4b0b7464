from typing import ClassVar

from django import forms


class StartForm(forms.Form):
    """Several ways to start a sheet. `start` is the button that was pressed, which may name the field to read."""

    needed: ClassVar[dict[str, str]] = {}  # for each such field, what to say if it is empty

    def clean(self) -> None:
        start = self.cleaned_data.get("start", "")
        # What was left in the fields of another way to start does not stand in the way.
        for name in self.needed.keys() - {start}:
            self.errors.pop(name, None)
        if start in self.needed and start not in self.errors and not self.cleaned_data[start]:
            self.add_error(start, self.needed[start])
