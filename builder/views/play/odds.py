"""Exact odds against a stock foe, typed figures, or a character whose sheet the viewer may read."""

from django.db.models import Case, When
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.forms.play.attacks import TacticsForm
from builder.forms.play.table import FoeForm
from builder.forms.shortlists import Shortlist
from builder.models import Character, User
from builder.operations.play.vitals import FRESH, stored_vitals
from builder.presenters.odds import MOST_ROWS, odds_table
from builder.presenters.review import Review
from builder.queries.access import Request, names_alone, party_property, shared_with, sheet_to_see, visible
from builder.queries.approval import ApprovalStatus, approval_status
from builder.queries.played import PLAYED, Played
from builder.views.heavy import heavy
from rules.play.foes import STOCK_FOES, foe_of
from rules.play.tactics import Duellist, Tactics, duellist_of

_TYPED = "typed"


def _readable_characters(user: User, character: Character) -> dict[str, Character]:
    """The NPCs come last, the latest to be changed first."""
    readable = (party_property(user), shared_with(user), visible(user))
    order = (Case(When(kind=Character.Kind.NPC, then=1), default=0), "-changed_at", "-pk")
    others = (each for found in readable for each in names_alone(found.filter(kind__in=PLAYED)).order_by(*order))
    return {str(each.pk): each for each in others if each.pk != character.pk}


def _foe_select(request: Request, character: Character, readable: dict[str, Character], chosen: str) -> str:
    here = {key for key, each in readable.items() if character.campaign_id == each.campaign_id}
    select = Shortlist("the characters", request.GET, address=request.path)
    select.choices = [
        *((key, each.name) for key, each in STOCK_FOES.items()),
        (_TYPED, "Figures that I type…"),
        ("Characters", [(key, str(each)) for key, each in readable.items() if key in here]),
        ("Characters elsewhere", [(key, str(each)) for key, each in readable.items() if key not in here]),
    ]
    return select.render("foe", chosen, {"id": "foe"})


def _as_built(status: ApprovalStatus) -> Duellist:
    return duellist_of(status.sheet, status.draft.build)


def _as_met(character: Character) -> Duellist:
    """In the form that it is wearing, if any."""
    sheet = Played(approval_status(character))
    if form := stored_vitals([character]).get(str(character.pk), FRESH).condition.form:
        worn = sheet.wearing(form)
        return duellist_of(worn.sheet, worn.build)
    return _as_built(sheet.status)


@require_safe
@heavy
def odds(request: Request, pk: int) -> HttpResponse:
    character, asked = sheet_to_see(request, pk), request.GET
    status, readable = approval_status(character), _readable_characters(request.user, character)
    review = Review(status)
    own = duellist_of(review.sheet, review.build) if asked.get("reviewed") else _as_built(status)
    chosen = asked["foe"] if asked.get("foe") in (*STOCK_FOES, *readable, _TYPED) else "guard"
    starting = {name: field.initial for name, field in FoeForm.base_fields.items()}
    form = FoeForm(asked if "dcv" in asked else starting, auto_id="foe-%s")
    foe = Duellist(STOCK_FOES[chosen]) if chosen in STOCK_FOES else None
    if chosen in readable:
        foe = _as_met(Character.objects.get(pk=chosen))
    elif chosen == _TYPED and form.is_valid():
        foe = Duellist(foe_of("the foe", **form.cleaned_data))
    locations = "locations" in asked or "foe" not in asked
    tactics_form = TacticsForm(own.maneuvers(), asked)
    tactics = tactics_form.tactics()
    tables = []
    if foe:
        foes_tactics = Tactics(levels_to=tactics.levels_to, metres=tactics.metres)
        tables.append(odds_table(own, foe, tactics, locations=locations))
        tables.append(odds_table(foe, own, foes_tactics, locations=locations))
    context = {
        "character": character,
        "reviewed": bool(asked.get("reviewed")),
        "foe_select": _foe_select(request, character, readable, chosen),
        "typed": chosen == _TYPED,
        "form": form,
        "tactics": tactics_form,
        "foe": foe and foe.fighter,
        "locations": locations,
        "tables": tables,
        "cut_at": MOST_ROWS if any(each.cut for each in tables) else 0,
    }
    return render(request, "play/odds.html", context)
