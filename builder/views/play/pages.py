"""The play view and the campaign's table. Each answers a poll with 204 until there is something new to show."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, F, Func, OuterRef, Q, Subquery
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from builder.forms.fields import cleaned
from builder.forms.play.attacks import ChoiceForm
from builder.forms.play.steps import SPANS
from builder.forms.play.table import CardNamesForm, CopyForm
from builder.models import Character, Companion, Membership, Revision
from builder.models.play import LogEntry
from builder.operations.play import cards
from builder.operations.play.boosts import boosts
from builder.operations.play.performing import perform, scene_of
from builder.operations.play.refs import is_copy, place_of
from builder.operations.play.scene import LOG_ON_THE_PAGE, Scene
from builder.presenters.attacking import Draft
from builder.presenters.defending import location_label
from builder.presenters.hands import cards_for
from builder.presenters.play_tab import play_tab
from builder.presenters.retinue import awaiting_approval, play_address, retinue
from builder.presenters.setting_up import NpcsToAdd, npcs_to_add, setting_up
from builder.presenters.tracker import tracker
from builder.queries.access import Request, campaign_to_run, campaign_to_see, entrusted_to, is_gm, visible
from builder.queries.encounters import awaiting_rewards
from builder.queries.played import PlayedCompanion, character_to_play, table_of
from builder.views.reporting import sentence
from rules import play
from rules.core.fields import RefusedError
from rules.core.numbers import decimal
from rules.effects.attacks.damage import dice_text
from rules.play.cards import MAX_NAME
from rules.play.lasting.states import CHANGEABLE

_OF_THE_TABLE = (
    "campaign__table__version",
    "campaign__table__public_version",
    "campaign__stored_rules",
    "edits",
    "approvals",
)
_A_PAGE_OF_THE_LOG = 200
_NO_SECRET = (Character.Kind.PLAYER, Character.Kind.PROPERTY)


def _stamp(found: tuple[Any, ...] | None) -> str:
    """A hash that changes whenever the page would. A player's ignores changes that only the GM can see."""
    if found is None:
        return "gone"
    gm, version, public_version, *rest = found
    return salted_hmac("table", repr((gm, (version if gm else public_version) or 0, rest))).hexdigest()[:16]


def _sheets(request: Request) -> dict[str, Subquery]:
    """Sums that move when a sheet in the campaign does. A player's leave out the NPCs."""
    gm = Q(campaign__in=Membership.objects.filter(user=request.user, is_gm=True).values("campaign"))
    seen = Character.objects.filter(gm | Q(kind__in=_NO_SECRET), campaign=OuterRef("campaign"))
    approved = Revision.objects.filter(campaign=OuterRef("campaign"), state=Revision.State.APPROVED)
    return {
        "edits": Subquery(seen.order_by().values(total=Func(F("version"), function="SUM"))),
        "approvals": Subquery(approved.order_by().values(total=Func(F("pk"), function="COUNT"))),
    }


def _table_stamp(request: Request, pk: int) -> str:
    member = Membership.objects.filter(user=request.user, campaign=pk).annotate(**_sheets(request))
    return _stamp(member.values_list("is_gm", *_OF_THE_TABLE).first())


def _play_stamp(request: Request, pk: int) -> str:
    runs = Membership.objects.filter(campaign=OuterRef("campaign"), user=request.user, is_gm=True)
    theirs = Q(pk__in=visible(request.user).values("pk")) | Q(pk__in=entrusted_to(request.user).values("pk"))
    itself_or_keeper = Q(pk=pk) | Q(pk__in=Companion.objects.filter(pk=pk).values("keeper"))
    character = Character.objects.filter(theirs, itself_or_keeper).annotate(gm=Exists(runs), **_sheets(request))
    return _stamp(character.values_list("gm", *_OF_THE_TABLE, "version", "table__version").first())


@dataclass(frozen=True)
class ShownEntry:
    key: str
    at: datetime
    lines: list[str]
    small_print: list[str]
    faces: list[int]
    mark: str
    undone: bool
    overrulable: bool


def _visibility(entry: LogEntry) -> str:
    if entry.secret:
        return "Secret"
    return "" if entry.public else "GM only"


def _shown_entries(scene: Scene, entries: Iterable[LogEntry]) -> list[ShownEntry]:
    return [
        ShownEntry(
            key=entry.key,
            at=entry.at,
            lines=entry.lines if scene.gm else entry.public_lines,
            small_print=entry.small_print if scene.gm else entry.public_small_print,
            faces=entry.faces if scene.gm or entry.public_faces else [],
            mark=_visibility(entry),
            undone=entry.undone,
            overrulable=scene.gm and scene.night is not None and bool(entry.card),
        )
        for entry in entries
    ]


def _draft(request: Request) -> Draft | None:
    """While an attack's controls are being changed, each poll brings them along."""
    return ChoiceForm(request.GET).draft() if "drawn_for" in request.GET else None


def _board(scene: Scene, seen: str, draft: Draft | None) -> dict[str, Any]:
    log, step = _shown_entries(scene, scene.recent), scene.last_step() if scene.gm else None
    fight = tracker(scene, draft) if scene.table.campaign_id else None
    readable = step and (not step.secret or step.user_id == scene.user.pk)
    high = scene.rules.roll_high
    return {
        "seen": seen,
        "gm": scene.gm,
        "campaign": scene.table.campaign,
        "moment": scene.table.moment if fight else "",
        "fight": fight,
        "cards": cards_for(scene),
        "log": log,
        "latest": log[0] if log else None,
        "more_log": len(log) == LOG_ON_THE_PAGE,
        "undo": step and {"key": step.key, "what": step.lines[0] if readable else "A secret step"},
        "high": high,
        "boosts": boosts(scene),
        "spans": list(SPANS),
        "changeable": CHANGEABLE.items(),
        "conversions": [(row, decimal(row.chance * 100, 1)) for row in play.conversion_table() if high],
    }


def _answer(request: Request, page: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, f"play/{page}.html{'#board' if request.htmx else ''}", context)


def _unchanged(request: Request, seen: str) -> bool:
    return seen != "gone" and request.GET.get("seen") == seen


@require_safe
def table(request: Request, pk: int) -> HttpResponse:
    if _unchanged(request, seen := _table_stamp(request, pk)):
        return HttpResponse(status=204)
    campaign = campaign_to_see(request, pk)
    gm, npcs = is_gm(request.user, campaign), NpcsToAdd()
    if gm:
        npcs = npcs_to_add(campaign, request.GET.get("npc_query", "")[:200], request.GET.getlist("counted"))
    scene = Scene(campaign, request.user, gm=gm, shown=npcs.listed)
    heroes = {ref: each for ref, each in scene.characters.items() if each.kind == Character.Kind.PLAYER}
    context: dict[str, Any] = _board(scene, seen, _draft(request)) | {
        "own": [each for each in heroes.values() if each.owner_id == request.user.pk]
    }
    context["usual_boost"] = next((boost for boost in boosts(scene) if not boost.npc), None)
    if scene.gm:
        context |= setting_up(scene, npcs)
        context |= {
            "awaiting_rewards": awaiting_rewards(campaign, scene.fight),
            "options": {"hit_locations": scene.table.hit_locations, "knockback": scene.table.knockback},
        }
    return _answer(request, "table", context)


def _damage_due(scene: Scene, character: Character) -> dict[str, Any]:
    """Its last attack, if that awaits damage, and any earlier ones that do."""
    due, earlier = None, []
    for at, (entry, roll) in enumerate(scene.attack_rolls(character)):
        if roll.attack and (damage := roll.damage_due):
            shown = {
                "entry": entry,
                "roll": roll,
                "dice": dice_text(damage),
                "location": location_label(scene, roll.attack),
            }
            if at:
                earlier.append(shown)
            else:
                due = shown
    return {"due": due, "earlier_due": earlier}


def _contests(scene: Scene, character: Character) -> list[tuple[str, str]]:
    """Others' rolls that it could contest."""
    return [
        (key, f"{roll.who}'s {roll.name if scene.gm or roll.side == 'player' else 'roll'}")
        for key, (entry, roll) in scene.rolls.items()
        if not (roll.attack or scene.made_by(character, entry, roll))
    ]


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
    if _unchanged(request, seen := _play_stamp(request, pk)):
        return HttpResponse(status=204)
    character = character_to_play(request, pk)
    scene = scene_of(place_of(character), request.user, shown=[character.whole.pk])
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
    context = _board(scene, seen, draft := _draft(request))
    own_boost = (each for each in context["boosts"] if each.ref == who.ref and each.copy in ("", scene.copy))
    if not scene.begun:
        context |= {"fight": None}
    if not scene.begun and not context["cards"]:
        own = (entry for entry in scene.recent if entry.character_id == pk or entry.user_id == request.user.pk)
        context["latest"] = next(iter(_shown_entries(scene, own)), None)
    actors = context["fight"].actors if context["fight"] else ()
    context |= play_tab(scene, sheet, who, draft) | _damage_due(scene, character)
    context |= {
        "here": reverse("play-do", args=[pk]) + (f"?copy={scene.copy}" if scene.copy else ""),
        "copy": bool(scene.copy),
        "shared": isinstance(character, Companion) and not is_copy(who) and who.name != str(character),
        "retinue": [] if is_copy(who) else retinue(scene, character, who.ref),
        "unapproved": awaiting_approval(scene, character),
        "usual_boost": next(own_boost, None),
        "contests": _contests(scene, character),
        "character": character,
        "acting": any(actor.who.id == who.id and actor.able for actor in actors),
    }
    return _answer(request, "play", context)


@require_safe
def whole_log(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_see(request, pk)
    scene = scene_of(campaign, request.user, shown=())
    page = Paginator(scene.log, _A_PAGE_OF_THE_LOG).get_page(request.GET.get("page"))
    context = {"campaign": campaign, "gm": scene.gm, "log": _shown_entries(scene, page), "older": page}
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
