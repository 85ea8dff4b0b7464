"""Becoming the owner, and looking after accounts."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from builder import owner_link
from builder.access import Request
from builder.forms.accounts import EmailForm, SignUpForm
from builder.models import User


def sign_up(request: HttpRequest, form: SignUpForm) -> User | None:
    if not form.is_valid():
        return None
    try:
        with transaction.atomic():
            user: User = form.save()
    except IntegrityError:
        form.add_error(None, "Someone else got there first. Reload the page and try again.")
        return None
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return user


@login_not_required
def create_owner(request: HttpRequest, token: str) -> HttpResponse:
    if not owner_link.is_open(token):
        raise Http404
    form = SignUpForm(request.POST or None, instance=User(is_owner=True))
    return redirect("home") if sign_up(request, form) else render(request, "accounts/owner.html", {"form": form})


def account(request: Request) -> HttpResponse:
    form = EmailForm(request.POST or None, instance=request.user)
    if form.is_valid():
        form.save()
        messages.success(request, "Your email address is saved.")
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@require_http_methods(["GET", "POST"])
def people(request: Request) -> HttpResponse:
    if not request.user.is_owner:
        raise Http404
    if request.method == "POST":
        person = get_object_or_404(User, username=request.POST.get("username", ""))
        person.may_invite_newcomers = bool(request.POST.get("allow"))
        person.save(update_fields=["may_invite_newcomers"])
        return redirect("people")
    return render(request, "accounts/people.html", {"people": User.objects.order_by("username")})
