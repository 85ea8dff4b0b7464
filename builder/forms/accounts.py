from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.http import HttpRequest

from builder.models import User


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Names sign in whatever their case, so failures must count together whatever their case."""
    return str((credentials or request.POST).get("username") or "").strip().casefold()[:150]


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "email"]
        labels = {"email": "Email (optional)"}
        help_texts = {"username": "Letters, digits and @ . + - _", "email": "Used only to tell you what awaits you."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common password."
        self.fields["password2"].help_text = ""


class EmailForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["email"]
        labels = {"email": "Email"}
