"""The play view and the campaign's table. Each answers a poll with 204 until there is something new to show."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from builder.forms.fields import cleaned
from builder.forms.play.attacks import ChoiceForm
from builder.forms.play.table import CardNamesForm, CopyForm
from builder.models import Character, Companion
from builder.operations.play import cards
from builder.operations.play.boosts import boosts
from builder.operations.play.performing import perform, scene_of
from builder.operations.play.refs import is_copy, table_owner_of
from builder.operations.play.scene import Scene
from builder.presenters.attacking import Picking
from builder.presenters.board import board, shown_entries
from builder.presenters.play_tab import contests, damage_due, play_tab
from builder.presenters.retinue import awaiting_approval, play_address, retinue
from builder.presenters.setting_up import NpcsToAdd, npcs_to_add, setting_up
from builder.queries.access import Request, campaign_to_run, campaign_to_see, is_gm
from builder.queries.encounters import awaiting_rewards
from builder.queries.played import PlayedCompanion, character_to_play, table_of
from builder.views.play.polling import is_unchanged, play_stamp, table_stamp
from builder.views.reporting import sentence
from rules import play
from rules.core.fields import RefusedError
from rules.play.cards import MAX_NAME

_A_PAGE_OF_THE_LOG = 200


def _picking(request: Request) -> Picking | None:
    """While an attack's controls are being changed, each poll brings them along."""
    return ChoiceForm(request.GET).picking() if "drawn_for" in request.GET else None


def _answer(request: Request, page: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, f"play/{page}.html{'#board' if request.htmx else ''}", context)


@require_safe
def table(request: Request, pk: int) -> HttpResponse:
    seen = table_stamp(request, pk)
    if is_unchanged(request, seen):
        return HttpResponse(status=204)
    campaign = campaign_to_see(request, pk)
    gm, npcs = is_gm(request.user, campaign), NpcsToAdd()
    if gm:
        npcs = npcs_to_add(campaign, request.GET.get("npc_query", "")[:200], request.GET.getlist("counted"))
    scene = Scene(campaign, request.user, gm=gm, shown=npcs.listed)
    heroes = [each for each in scene.characters.values() if each.kind == Character.Kind.PLAYER]
    context = board(scene, seen, _picking(request))
    context["own"] = [each for each in heroes if each.owner_id == request.user.pk]
    context["usual_boost"] = next((boost for boost in boosts(scene) if not boost.npc), None)
    if scene.gm:
        context |= setting_up(scene, npcs)
        context |= {
            "awaiting_rewards": awaiting_rewards(campaign, scene.fight),
            "options": {"hit_locations": scene.table.hit_locations, "knockback": scene.table.knockback},
        }
    return _answer(request, "table", context)


def _not_in_play(request: Request, scene: Scene, companion: Companion) -> HttpResponse:
    """Leads to the first of those that share its sheet, or else says why there is none."""
    if request.htmx:
        return HttpResponseClientRedirect(reverse("play", args=[companion.keeper_id]))
    if member := next((each for each in scene.members([companion.keeper]) if each.row == companion), None):
        return redirect(play_address(member))
    if companion.deleted_at:
        return redirect("play", companion.keeper_id)
    sheet = scene.roster.played(companion)
    paid_by = sheet.made.paid_by if isinstance(sheet, PlayedCompanion) else ""
    return render(request, "play/not_in_play.html", {"character": companion, "paid_by": paid_by})


@require_safe
def play_view(request: Request, pk: int) -> HttpResponse:
    seen = play_stamp(request, pk)
    if is_unchanged(request, seen):
        return HttpResponse(status=204)
    character = character_to_play(request, pk)
    scene = scene_of(table_owner_of(character), request.user, shown=[character.keeper.pk])
    scene.copy = cleaned(CopyForm(request.GET))["copy"]
    try:
        who = scene.combatant(character)
    except RefusedError:
        if isinstance(character, Companion):
            return _not_in_play(request, scene, character)
        raise Http404 from None
    sheet = scene.played(character, who.condition)
    if isinstance(character, Companion) and isinstance(own_sheet := scene.played(character), PlayedCompanion):
        character.role = own_sheet.role  # the ability that pays for it may have left the draft
    picking = _picking(request)
    context = board(scene, seen, picking)
    own_boost = (each for each in context["boosts"] if each.ref == who.ref and each.copy in ("", scene.copy))
    if not scene.begun:
        context |= {"fight": None}
    if not scene.begun and not context["cards"]:
        own = (entry for entry in scene.recent if entry.character_id == pk or entry.user_id == request.user.pk)
        context["latest"] = next(iter(shown_entries(scene, own)), None)
    actors = context["fight"].actors if context["fight"] else ()
    context |= play_tab(scene, sheet, who, picking) | damage_due(scene, character)
    context |= {
        "here": reverse("play-do", args=[pk], query={"copy": scene.copy} if scene.copy else None),
        "copy": bool(scene.copy),
        "shared": isinstance(character, Companion) and not is_copy(who) and who.name != str(character),
        "retinue": [] if is_copy(who) else retinue(scene, character, who.ref),
        "unapproved": awaiting_approval(scene, character),
        "usual_boost": next(own_boost, None),
        "contests": contests(scene, character),
        "character": character,
        "acting": any(actor.who.id == who.id and actor.able for actor in actors),
    }
    return _answer(request, "play", context)


@require_safe
def whole_log(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_see(request, pk)
    scene = scene_of(campaign, request.user, shown=())
    page = Paginator(scene.log, _A_PAGE_OF_THE_LOG).get_page(request.GET.get("page"))
    context = {"campaign": campaign, "gm": scene.gm, "log": shown_entries(scene, page), "older": page}
    return render(request, "play/whole_log.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def card_names(request: Request, pk: int) -> HttpResponse:
    campaign, status = campaign_to_run(request, pk), 200
    names = table_of(campaign).card_names
    if request.method == "POST":
        names = cleaned(CardNamesForm(request.POST))
        try:
            perform(campaign, request.user, "", lambda scene: cards.rename(scene, names))
        except RefusedError as cause:
            messages.error(request, sentence(cause))
            status = 409
        else:
            messages.success(request, "The cards' names are saved.")
            return redirect("table", pk)
    kinds = {"Story effects": play.STORY_EFFECTS, "Rules effects": play.RULES_EFFECTS}
    groups = {title: [(key, each, names.get(key, "")) for key, each in kind.items()] for title, kind in kinds.items()}
    context = {"campaign": campaign, "gm": True, "groups": groups.items(), "longest": MAX_NAME}
    return render(request, "play/card_names.html", context, status=status)
