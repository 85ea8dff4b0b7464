"""Form fields that several forms share."""

from collections import Counter
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Any

from django import forms
from django.utils.safestring import SafeString

from rules.campaign import check_budget
from rules.catalogue import Catalogue, Entry
from rules.catalogue.parts import parts_offered
from rules.catalogue.search import folded
from rules.core.fields import MAX_LEVELS, MAX_PROSE, MAX_UPLOAD, RefusedError, printable
from rules.core.memo import remembered
from rules.core.numbers import read_number

MAX_NOTE = 10_000
_MAX_NAMES = 500


class Text(forms.CharField):
    def to_python(self, value: Any) -> str | None:
        return super().to_python(printable(str(value or "")))


class OptionalText(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)


class Clipped(OptionalText):
    """Text that is cut to length rather than refused."""

    def __init__(self, length: int, **options: Any) -> None:
        super().__init__(**options)
        self.length = length

    def clean(self, value: Any) -> str:
        return str(super().clean(value))[: self.length]


class Note(OptionalText):
    def __init__(self) -> None:
        too_long = f"That is longer than {MAX_NOTE:,} characters. Shorten it and send it again."
        super().__init__(max_length=MAX_NOTE, error_messages={"max_length": too_long})


class _Button(forms.HiddenInput):
    def render(self, *args: Any, **kwargs: Any) -> SafeString:
        """Nothing, as the template has the button."""
        return SafeString()

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return name in data


class Pressed(forms.BooleanField):
    """Whether the button of this name sent the form. A button need have no value."""

    def __init__(self) -> None:
        super().__init__(required=False, widget=_Button)


class Strings(forms.Field):
    """Every value sent under one name. The view matches them to what is there now."""

    def __init__(self) -> None:
        super().__init__(required=False, widget=forms.MultipleHiddenInput)

    def to_python(self, value: Any) -> list[str]:
        return list(value or [])


class Upload(forms.FileField):
    """Its value is what `read` makes of the file's name and bytes."""

    def __init__(self, read: Callable[[str, bytes], object], **options: Any) -> None:
        super().__init__(allow_empty_file=True, **options)
        self.read = read

    def clean(self, data: Any, initial: Any = None) -> Any:
        if not (upload := super().clean(data, initial)):
            return None
        name = printable(upload.name)
        try:
            return self.read(name, upload.read(MAX_UPLOAD + 1))
        except RefusedError as cause:
            raise forms.ValidationError(f"{name} cannot be used: {str(cause).rstrip('.')}.") from None


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """For a form that is not shown again with its errors. The first error is raised as a refusal."""
    for errors in form.errors.values():
        raise RefusedError(errors[0])
    return form.cleaned_data


class Whole(forms.IntegerField):
    def __init__(self, label: str, least: int = 0, **options: Any) -> None:
        super().__init__(label=label, min_value=least, max_value=MAX_LEVELS, **options)


class Rows(forms.BaseFormSet):  # type: ignore[type-arg]
    """A formset whose saved rows are given only to fill in a new page."""

    default_error_messages = {"missing_management_form": "This page is out of date. Open it again."}

    def __init__(self, data: Mapping[str, Any] | None, *, saved: list[dict[str, Any]], prefix: str) -> None:
        # Django skips a spare row that equals its initial data, which another GM may have saved since.
        super().__init__(data, initial=saved if data is None else None, prefix=prefix)


def clean_budget(form: forms.Form, total_points: int, matching_complications: int) -> None:
    try:
        check_budget(total_points, matching_complications)
    except RefusedError as cause:
        form.add_error("matching_complications", str(cause))


class Exact(forms.CharField):
    """`2`, `1/2`, `½` or `0.5`."""

    def __init__(self, *, least: int = 0, most: int = MAX_LEVELS, **options: Any) -> None:
        super().__init__(**options)
        self.least, self.most = least, most

    def clean(self, value: Any) -> Any:
        if not (text := super().clean(value)):
            return None
        try:
            number = read_number(text)
        except ValueError as error:
            raise forms.ValidationError(f"{error}.") from None
        if not self.least <= number <= self.most:
            raise forms.ValidationError(f"Give a number from {self.least:,} to {self.most:,}.")
        return number


@remembered
def _entries(catalogue: Catalogue) -> dict[str, Entry]:
    own = {each.key: each for entry in catalogue.abilities.values() for each in entry.modifiers}
    return {**own, **catalogue.modifiers, **catalogue.abilities}


@remembered
def _by_name(catalogue: Catalogue) -> dict[str, Entry]:
    """A key stands over a name, and a name over a short name."""
    entries = _entries(catalogue).values()
    found = {folded(name): entry for entry in entries for name in entry.also}
    found |= {folded(entry.name): entry for entry in entries}
    return found | {folded(entry.key): entry for entry in entries}


@remembered
def _parts(catalogue: Catalogue) -> dict[str, tuple[str, ...]]:
    """The names of each option and adder, from its entry's down, by its address."""
    entries = (*_entries(catalogue).values(), *catalogue.modifiers.values())
    return {address: names for entry in entries for address, names in parts_offered(entry)}


@remembered
def _parts_by_name(catalogue: Catalogue) -> dict[str, list[str]]:
    """`Healing: Resurrection` names one part, and `Resurrection` every part that is called so."""
    found: dict[str, list[str]] = {}
    for address, names in _parts(catalogue).items():
        for name in {folded(each) for each in ("".join(names), names[0] + names[-1], names[-1], address)}:
            found.setdefault(name, []).append(address)
    return found


def catalogue_name(key: str, catalogue: Catalogue) -> str:
    """Its name, or its key where another entry has the same name."""
    if names := _parts(catalogue).get(key):
        return ": ".join(names)
    entry = _entries(catalogue).get(key)
    return entry.name if entry and _by_name(catalogue)[folded(entry.name)].key == key else key


def catalogue_names(keys: tuple[str, ...], catalogue: Catalogue) -> str:
    return ", ".join(catalogue_name(key, catalogue) + (f" × {n}" if n > 1 else "") for key, n in Counter(keys).items())


class Names(Text):
    """Catalogue entries by name, on separate lines or between commas. Its value is their keys.

    Without a `kind`, it takes options and adders too.
    """

    catalogue: Catalogue  # set by the form, which knows the campaign

    def __init__(self, label: str, help_text: str, kind: str = "") -> None:
        widget = forms.Textarea(attrs={"rows": 3})
        super().__init__(label=label, help_text=help_text, required=False, max_length=MAX_PROSE, widget=widget)
        self.kind = kind

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, tuple):
            return value
        names = [catalogue_name(key, self.catalogue) for key in value]
        return ("\n" if any(mark in name for name in names for mark in ",;") else ", ").join(names)

    def clean(self, value: Any) -> tuple[str, ...]:
        entries = _by_name(self.catalogue).items()
        known = {} if self.kind else dict(_parts_by_name(self.catalogue))
        known |= {name: [entry.key] for name, entry in entries if not self.kind or entry.kind == self.kind}
        names = super().clean(value).splitlines()
        for separator in ";,":
            names = [each for name in names for each in ([name] if folded(name) in known else name.split(separator))]
        keys: list[str] = []
        for name in (name.strip() for name in names if folded(name)):
            if folded(name) not in known:
                near = get_close_matches(folded(name), known, 1)
                hint = f" Did you mean {catalogue_name(known[near[0]][0], self.catalogue)}?" if near else ""
                raise forms.ValidationError(f"The catalogue has no {self.kind or 'entry'} “{name[:60]}”.{hint}")
            keys += known[folded(name)]
            if len(keys) > _MAX_NAMES:
                raise forms.ValidationError(f"List at most {_MAX_NAMES}.")
        return tuple(keys if self.kind else dict.fromkeys(keys))
