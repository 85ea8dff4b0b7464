"""A new password: with the old one, by email, or by a link from the site's owner."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from builder import mail
from builder.access import Request
from builder.forms.accounts import ChangePasswordForm, ForgottenForm, NewPasswordForm
from builder.operations import accounts

_SAVED = "Your new password is saved."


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
        accounts.mail_reset_links(form.cleaned_data["email"])
        messages.success(request, "If an account has that address, a link is on its way.")
        return redirect("login")
    return render(request, "accounts/forgotten.html", {"form": form})


class Reset(PasswordResetConfirmView):
    template_name = "accounts/reset.html"
    form_class = NewPasswordForm
    success_url = reverse_lazy("home")
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"

    def form_valid(self, form: Any) -> HttpResponse:
        accounts.forget_failures(form.user)
        messages.success(self.request, _SAVED)
        return super().form_valid(form)
