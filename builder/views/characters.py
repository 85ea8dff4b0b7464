"""Whole characters: making one, reading its sheet, copying, sharing and deleting it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from builder.forms.characters import DeleteForGoodForm, NewCharacterForm, NewThingForm, PortraitForm, SharingForm
from builder.forms.fields import cleaned
from builder.models import Character
from builder.operations import characters
from builder.operations.notices import mark_read
from builder.presenters.editor import ABOUT
from builder.queries.access import (
    Request,
    campaigns_of,
    campaigns_run_by,
    character_to_manage,
    deleted_characters,
    is_gm,
    its_player_only,
    shared_character,
    sheet_to_edit,
    sheet_to_read,
)
from builder.queries.approval import approval_status
from builder.queries.portraits import has_portrait, portrait_of
from builder.transfer.portraits import as_portrait, thumbnail
from builder.views import links
from builder.views.editor import EditorAddress
from builder.views.reporting import reporting, sentence
from builder.views.shared_links import while_shared
from rules.campaign.fresh_builds import fresh_build
from rules.catalogue.sheet_kinds import sheet_kinds
from rules.core.fields import RefusedError
from rules.formats.file import CharacterFile


def new_character(request: Request) -> HttpResponse:
    kind = next((each for each in sheet_kinds().values() if each.key == request.GET.get("kind", "character")), None)
    if kind is None:
        raise Http404
    only = list(campaigns_of(request.user).values_list("pk", flat=True)[:2])
    campaign = request.GET.get("campaign") or (only[0] if len(only) == 1 else None)
    form_class = NewCharacterForm if kind.person else NewThingForm
    form = form_class(request.user, request.POST or None, initial={"campaign": campaign})
    if form.is_valid():
        chosen, rules = form.cleaned_data["campaign"], form.rules()
        role = Character.Kind.NPC if chosen and not kind.person else Character.Kind.PLAYER
        build = fresh_build(kind.key, rules, form.cleaned_data["name"], request.user.username if kind.person else "")
        try:
            made = characters.begin_character(request.user, CharacterFile(build=build, rules=rules), chosen, kind=role)
            return redirect("editor", made.pk)
        except RefusedError as cause:
            form.add_error("campaign", sentence(cause))
    others = [each for each in sheet_kinds().values() if each is not kind]
    return render(request, "characters/new.html", {"form": form, "kind": kind, "other_kinds": others})


@require_safe
def sheet(request: Request, pk: int) -> HttpResponse:
    character = sheet_to_read(request, pk)
    mark_read(request.user, request.path)
    status = approval_status(character)
    manages = character.editable and not character.is_anothers_hero(request.user)
    shared = manages and character.share_token
    context = {
        "character": character,
        "status": status,
        "manages": manages,
        "sheet": status.shown,
        "has_a_library": campaigns_run_by(request.user).exists(),
        "portrait": reverse("portrait", args=[pk]) if has_portrait(character) else "",
        "share_link": links.public(request, reverse("shared", args=[character.share_token])) if shared else "",
    }
    gm = is_gm(request.user, character.campaign)
    fellow = not (character.editable or gm or character.keeper.is_party_property)
    context["its_own"] = character.kind != Character.Kind.COMPANION and (gm or not character.is_party_property)
    return render(request, "campaigns/fellow.html" if fellow else "characters/sheet.html", context)


def _jpeg(character: Character, *, small: bool = False) -> HttpResponse:
    if jpeg := portrait_of(character):
        return HttpResponse(thumbnail(jpeg) if small else jpeg, content_type="image/jpeg")
    raise Http404


@require_safe
def portrait(request: Request, pk: int) -> HttpResponse:
    return _jpeg(sheet_to_read(request, pk), small="small" in request.GET)


@require_POST
def set_portrait(request: Request, pk: int) -> HttpResponse:
    character = its_player_only(request, sheet_to_edit(request, pk))
    try:
        posted = cleaned(PortraitForm(request.POST, request.FILES))
        small = character.keeper is not character
        jpeg = b"" if posted["remove"] else as_portrait(posted["portrait"].read(), small=small)
        characters.set_portrait(character, jpeg)
    except RefusedError as cause:
        messages.error(request, f"The portrait is unchanged: {cause}.")
    return redirect(EditorAddress(ABOUT).url(character))


@require_POST
def copy(request: Request, pk: int) -> HttpResponse:
    character = character_to_manage(request, pk)
    with reporting(request, "This is the copy."):
        return redirect("editor", characters.copy_character(character, request.user).pk)
    return redirect("home")


@require_POST
def delete(request: Request, pk: int) -> HttpResponse:
    character = character_to_manage(request, pk)
    with reporting(request, f"{character} is deleted. You can bring it back from the foot of this page."):
        characters.delete_character(character)
    return redirect("home")


@require_POST
def bring_back(request: Request, pk: int) -> HttpResponse:
    characters.bring_back(get_object_or_404(deleted_characters(request.user), pk=pk))
    return redirect("home")


def delete_for_good(request: Request, pk: int) -> HttpResponse:
    found, form = deleted_characters(request.user).filter(pk=pk), DeleteForGoodForm(request.POST)
    if not form.is_valid():
        character = get_object_or_404(found)
        context = {
            "character": character,
            "companions": character.companions.filter(deleted_at=None).order_by("name"),
            "has_portrait": has_portrait(character),
        }
        return render(request, "characters/delete_for_good.html", context)
    # A confirmation may be sent twice, or late. The answer is the same for any id, so a stranger learns nothing.
    chosen = found.first()
    if chosen and characters.delete_for_good(chosen, request.user, form.cleaned_data["deleted_at"]):
        messages.success(request, f"{chosen} is deleted for good.")
    else:
        messages.warning(
            request, "That character was already deleted for good, or has been brought back since you asked."
        )
    return redirect("home")


@require_POST
def share(request: Request, pk: int) -> HttpResponse:
    character = character_to_manage(request, pk)
    characters.set_shared(character, shared=cleaned(SharingForm(request.POST))["shared"])
    return redirect(f"{character.get_absolute_url()}#sharing")


@login_not_required
@require_safe
@while_shared
def shared(request: HttpRequest, token: str) -> HttpResponse:
    character = shared_character(token)
    context = {
        "character": character,
        "sheet": approval_status(character).shown,
        "portrait": reverse("shared-portrait", args=[token]) if has_portrait(character) else "",
    }
    return render(request, "characters/shared.html", context)


@login_not_required
@require_safe
def shared_portrait(request: HttpRequest, token: str) -> HttpResponse:
    return _jpeg(shared_character(token))
