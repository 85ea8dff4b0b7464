"""Form fields that several forms share."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.safestring import SafeString

from rules.campaign import check_budget
from rules.core.fields import MAX_LEVELS, MAX_UPLOAD, RefusedError, printable
from rules.core.numbers import read_number

MAX_NOTE = 10_000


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


class Parsed(Text):
    """Its value is what `read` makes of the text, even of none. A refusal is the field's error."""

    def __init__(self, read: Callable[[str], object], **options: Any) -> None:
        super().__init__(**options)
        self.read = read

    def clean(self, value: Any) -> Any:
        try:
            return self.read(super().clean(value))
        except RefusedError as cause:
            raise forms.ValidationError(str(cause)) from None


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


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class Uploads(forms.FileField):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_empty_file=True, widget=_FilesInput, **options)

    def clean(self, data: Any, initial: Any = None) -> "list[UploadedFile[bytes]]":
        return [upload for each in data or [None] if (upload := super(Uploads, self).clean(each)) is not None]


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
