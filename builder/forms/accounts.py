from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm, UserCreationForm
from django.http import HttpRequest

from builder.forms.fields import OptionalText
from builder.models import User
from builder.queries.access import Request

_PASSWORD_HELP = "At least 8 characters, and not a common password."


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Names sign in whatever their case, so failures must count together whatever their case."""
    return str((credentials or request.POST).get("username") or "").strip().casefold()[:150]


class SignInForm(AuthenticationForm):
    # Django's own words would have people try their name in another case.
    error_messages = AuthenticationForm.error_messages | {"invalid_login": "That name and password do not match."}


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "email"]
        labels = {"email": "Email (optional)"}
        help_texts = {"username": "Letters, digits and @ . + - _", "email": "For news and a forgotten password."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _PASSWORD_HELP
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.called(name).exists():
            raise forms.ValidationError("Someone here already has that name.")
        return name


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = _PASSWORD_HELP
        self.fields["new_password2"].help_text = ""


def _confirm(request: Request, password: str) -> str:
    """As a sign-in, so that guesses from a browser left signed in are throttled too."""
    if not authenticate(request, username=request.user.username, password=password):
        raise forms.ValidationError("That is not your password.")
    return password


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    def __init__(self, request: Request) -> None:
        super().__init__(request.user, request.POST or None)
        self.request = request

    def clean_old_password(self) -> str:
        return _confirm(self.request, self.cleaned_data["old_password"])


class ForgottenForm(forms.Form):
    email = forms.EmailField(widget=forms.EmailInput(attrs={"autocomplete": "email"}))


class ConfirmedForm(forms.Form):
    """For what someone who finds a browser left signed in must not be able to do."""

    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput(attrs={"autocomplete": "current-password"})
    )

    def __init__(self, request: Request, **kwargs: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **kwargs)
        self.request = request
        self.fields["password"] = self.fields.pop("password")  # it comes last

    def clean_password(self) -> str:
        return _confirm(self.request, self.cleaned_data["password"])


class EmailForm(ConfirmedForm):
    email = forms.EmailField(required=False, max_length=254, help_text="For news and a forgotten password.")


class HandOverForm(ConfirmedForm):
    heir = forms.ModelChoiceField(
        User.objects.filter(is_owner=False).order_by("username"), label="The new owner", empty_label="Choose someone"
    )


class ClearNewsForm(forms.Form):
    until = forms.DateTimeField(required=False)  # when the page was opened, so that later news stays


class MayInviteForm(forms.Form):
    username = OptionalText()
    allow = forms.BooleanField(required=False)
