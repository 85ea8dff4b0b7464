"""The GM reads a character, comments, waives, and approves or returns it. Its player reads the same page."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from builder.forms.fields import cleaned
from builder.forms.review import ApprovalForm, CommentForm, ReturnForm, WaiverForm
from builder.models import Character
from builder.models.revisions import BULKY
from builder.operations import approval
from builder.operations.notices import gms_of, mark_read
from builder.presenters.points_bar import points_bar
from builder.presenters.review import Review
from builder.queries.access import (
    Request,
    campaigns_of,
    can_judge,
    character_to_judge,
    character_to_manage,
    character_to_see,
    is_gm,
    revisions_to_see,
)
from builder.queries.approval import approval_status, as_shown
from builder.queries.campaigns import requests_of, waiting_for
from builder.queries.gm_editing import edits_by_gms
from builder.views.reporting import reporting, sentence
from rules.core.fields import RefusedError

_REVISIONS_ON_A_PAGE = 12
_COMMENTS_ON_A_PAGE = 40


def _page(
    request: Request, character: Character, refused: forms.Form | None = None, status_code: int = 200
) -> HttpResponse:
    typed = refused.data if refused else {}
    status, user = approval_status(character), request.user
    revisions = revisions_to_see(user, character).defer(*BULKY).select_related("decided_by", "campaign")
    page = Paginator(revisions, _REVISIONS_ON_A_PAGE).get_page(request.GET.get("revisions"))
    context = {"character": character, "status": status, "revisions": page}
    if character.campaign is None:
        return render(request, "review/alone.html", context | {"campaigns": campaigns_of(user)}, status=status_code)
    review, judge = Review(status), can_judge(user, character)
    said = character.comments.filter(campaign=character.campaign).select_related("author").order_by("-pk")
    comments = Paginator(said, _COMMENTS_ON_A_PAGE).get_page(request.GET.get("comments"))
    context |= {
        "review": review,
        "comments": comments,
        "threads": review.threads(comments),
        "sheet": as_shown(review.sheet, status.draft.rules),
        "bar": points_bar(review.sheet.points),
        "gm": is_gm(user, character.campaign),
        "judge": judge,
        "gm_edits": edits_by_gms(status),
        "unjudged": status.needs_approval and not judge and not gms_of(character).exists(),
        "requests": requests_of(character),
        "next": waiting_for(user).exclude(character=character).first() if judge and not status.waiting else None,
        "about": typed.get("ability") or request.GET.get("about", ""),
        "typed": typed,
        "typed_for_waiting": status.waiting and typed.get("revision") == str(status.waiting.number),
    }
    return render(request, "review/review.html", context, status=status_code)


@require_safe
def review(request: Request, pk: int) -> HttpResponse:
    character = character_to_see(request, pk)
    mark_read(request.user, request.path)
    return _page(request, character)


def _act(
    request: Request,
    character: Character,
    action: Callable[[], None],
    *,
    done: str = "",
    anchor: str = "",
    form: forms.Form | None = None,
) -> HttpResponse:
    """A refusal shows the page as it now is, with whatever was typed still in it."""
    try:
        action()
    except RefusedError as cause:
        messages.error(request, sentence(cause))
        return _page(request, character_to_see(request, character.pk), form, status_code=409)
    if done:
        messages.success(request, done)
    return redirect(reverse("review", args=[character.pk]) + anchor)


@require_POST
def approve(request: Request, pk: int, number: int) -> HttpResponse:
    character = character_to_judge(request, pk)
    form = ApprovalForm(request.POST)

    def action() -> None:
        approval.approve(character, number, request.user, **cleaned(form))

    return _act(request, character, action, done=f"{character} is approved.", form=form)


@require_POST
def send_back(request: Request, pk: int, number: int) -> HttpResponse:
    character = character_to_judge(request, pk)
    form = ReturnForm(request.POST)

    def action() -> None:
        approval.send_back(character, number, request.user, cleaned(form)["note"])

    return _act(request, character, action, done=f"{character} is returned to its player.", form=form)


@require_POST
def price_again(request: Request, pk: int, number: int) -> HttpResponse:
    character = character_to_judge(request, pk)
    done = "These are the same choices, priced as things stand today."
    return _act(
        request, character, lambda: approval.price_again(character, number), done=done, form=ApprovalForm(request.POST)
    )


@require_POST
def waive(request: Request, pk: int) -> HttpResponse:
    character = character_to_judge(request, pk)
    form = WaiverForm(request.POST)

    def action() -> None:
        posted = cleaned(form)
        approval.waive(character, request.user, posted["finding"], posted["why"])

    return _act(request, character, action, anchor="#findings", form=form)


@require_POST
def end_waiver(request: Request, pk: int, waiver: int) -> HttpResponse:
    character = character_to_judge(request, pk)
    return _act(request, character, lambda: approval.end_waiver(character, waiver), anchor="#findings")


@require_POST
def comment(request: Request, pk: int) -> HttpResponse:
    character = character_to_see(request, pk)
    form = CommentForm(request.POST)

    def action() -> None:
        posted = cleaned(form)
        approval.comment(character, request.user, posted["text"], posted["ability"])

    return _act(request, character, action, anchor="#comments", form=form)


@require_POST
def withdraw(request: Request, pk: int) -> HttpResponse:
    character = character_to_manage(request, pk)
    with reporting(request, "The submission is withdrawn."):
        approval.withdraw(character)
    return redirect("editor", pk)
