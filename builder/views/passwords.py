"""A new password: with the old one, by email, or by a link from the site's owner."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import resolve, reverse_lazy
from django.views.decorators.http import require_http_methods

from builder.accounts import mail
from builder.forms.accounts import ChangePasswordForm, ForgottenForm, NewPasswordForm
from builder.models import User
from builder.operations import accounts, passwords
from builder.queries.access import Request, owner_only
from builder.views import links
from builder.views.reporting import reporting

_SAVED = "Your new password is saved."
_MAILING = "If an account has that address, a link is being mailed to it. If none arrives, ask this site’s owner."


def change(request: Request) -> HttpResponse:
    form = ChangePasswordForm(request)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, _SAVED)
        return redirect("account")
    return render(request, "accounts/password.html", {"form": form})


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(request.POST or None) if mail.can_send_links() else None
    if form and form.is_valid():
        with reporting(request, _MAILING):
            passwords.mail_reset_links(form.cleaned_data["email"])
            return redirect("login")
        return redirect("forgotten")
    return render(request, "accounts/forgotten.html", {"form": form})


@require_http_methods(["GET", "POST"])
def password_link(request: Request, person: int) -> HttpResponse:
    """The link is kept in the owner's session, so that reloading shows the same one."""
    owner_only(request)
    user, key = get_object_or_404(User, is_owner=False, pk=person), f"password link {person}"
    if request.method == "POST":
        request.session[key] = accounts.reset_path(user)
        return redirect("password-link", person)
    path, link = request.session.get(key), ""
    if path and default_token_generator.check_token(user, resolve(path).kwargs["token"]):
        link = links.public(request, path)
    return render(request, "accounts/password_link.html", {"person": user, "link": link})


class Reset(PasswordResetConfirmView):
    template_name = "accounts/reset.html"
    form_class = NewPasswordForm
    success_url = reverse_lazy("home")
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        accounts.forget_failures(form.user)
        messages.success(self.request, _SAVED)
        return response
