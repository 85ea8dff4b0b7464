"""Becoming the owner, and looking after accounts."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import is_valid_path
from django.utils.html import format_html
from django.views.decorators.http import require_http_methods, require_safe

from builder.accounts import owner_link
from builder.forms.accounts import ConfirmedForm, EmailForm, HandOverForm, MayInviteForm, SignInForm, SignUpForm
from builder.forms.fields import cleaned
from builder.models import Campaign, User
from builder.operations import accounts
from builder.operations.notices import mark_read
from builder.queries.access import Request, owner_only
from builder.queries.campaigns import campaigns_depending_on
from builder.transfer import takeout
from builder.views.heavy import heavy
from builder.views.reporting import reporting, sentence
from rules.core.fields import RefusedError


def sign_up(request: HttpRequest, form: SignUpForm, campaign: Campaign | None = None) -> bool:
    """Whether the form made an account, which is then signed in."""
    if not form.is_valid():
        return False
    user = form.save(commit=False)
    try:
        accounts.create_account(user, campaign)
    except RefusedError as cause:
        form.add_error(None, sentence(cause))
        return False
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return True


@login_not_required
def create_owner(request: HttpRequest, token: str) -> HttpResponse:
    if not owner_link.is_open(token):
        raise Http404
    form = SignUpForm(request.POST or None, instance=User(is_owner=True))
    return redirect("home") if sign_up(request, form) else render(request, "accounts/owner.html", {"form": form})


class SignIn(LoginView):
    template_name = "accounts/login.html"
    form_class = SignInForm

    def get_success_url(self) -> str:
        """A download would leave this page on show, so it starts from the page that the file is under."""
        wanted = super().get_success_url()
        path = urlsplit(wanted).path
        page, _, filename = path.rpartition("/")
        if not filename or not is_valid_path(path):
            return wanted
        starting = 'You are signed in, and <a href="{}" data-download-now>your download</a> is on its way.'
        messages.success(self.request, format_html(starting, wanted))
        return f"{page}/"


def account(request: Request) -> HttpResponse:
    form = EmailForm(request, initial={"email": request.user.email})
    if form.is_valid():
        accounts.set_email(request.user, form.cleaned_data["email"])
        messages.success(request, f"Your email address is {'saved' if form.cleaned_data['email'] else 'removed'}.")
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@require_safe
@heavy
def download_data(request: Request) -> FileResponse:
    return FileResponse(takeout.archive(request.user), as_attachment=True, filename="my-narosia-data.zip")


def delete_account(request: Request) -> HttpResponse:
    form = ConfirmedForm(request)
    if form.is_valid():
        with reporting(request, "Your account and your characters are deleted."):
            accounts.delete_account(request.user)
            logout(request)
        return redirect("delete-account" if request.user.is_authenticated else "login")
    context = {"form": form, "depending": campaigns_depending_on(request.user)}
    return render(request, "accounts/delete.html", context)


@require_http_methods(["GET", "POST"])
def people(request: Request) -> HttpResponse:
    owner_only(request)
    mark_read(request.user, request.path)
    if request.method == "POST":
        posted = cleaned(MayInviteForm(request.POST))
        person = get_object_or_404(User, is_owner=False, username=posted["username"])
        accounts.let_invite_newcomers(person, allowed=posted["allow"])
        return redirect("people")
    return render(request, "accounts/people.html", {"people": User.objects.order_by("username")})


def hand_over(request: Request) -> HttpResponse:
    owner_only(request)
    form = HandOverForm(request)
    if form.is_valid():
        with reporting(request, f"{form.cleaned_data['heir']} now owns this site."):
            accounts.hand_over(request.user, form.cleaned_data["heir"])
        return redirect("account")
    return render(request, "accounts/hand_over.html", {"form": form})
