"""Exact odds against a stock foe, typed figures, or a character whose sheet the viewer may read."""

from dataclasses import dataclass
from fractions import Fraction

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.forms.play import FoeForm
from builder.models import Character, User
from builder.presenters.review import Review
from builder.queries.access import Request, character_to_see, shared_with, visible
from builder.queries.approval import ApprovalStatus, approval_status
from builder.queries.played import PLAYED
from rules import play
from rules.core.fields import RefusedError
from rules.core.numbers import decimal
from rules.play import Fighter
from rules.play.foes import STOCK_FOES, foe_of
from rules.sheet.attack_text import attack_text

_TYPED = "typed"
_MOST_ATTACKS = 20


@dataclass(frozen=True)
class Chances:
    name: str
    damage: str
    figures: tuple[str, ...] = ()
    refusal: str = ""


def _percent(chance: Fraction) -> str:
    """Never rounded to a certainty."""
    text = decimal(chance * 100, 1)
    if chance > 0 and text == "0":
        return "<0.1%"
    if chance < 1 and text == "100":
        return ">99.9%"
    return f"{text}%"


def _chances(attacker: Fighter, target: Fighter, *, locations: bool) -> list[Chances]:
    rows = []
    for attack in [each for each in attacker.attacks if each.ocv is not None][:_MOST_ATTACKS]:
        try:
            found = play.odds(attack, target, locations=locations)
        except RefusedError as cause:
            rows.append(Chances(attack.name, attack_text(attack).damage, refusal=str(cause)))
            continue
        harms = attack.damage is not None and attack.damage.kind != "effect"
        damage = (decimal(found.stun, 1), decimal(found.body, 1), _percent(found.to_stun)) if harms else ("–",) * 3
        rows.append(Chances(attack.name, attack_text(attack).damage, (_percent(found.to_hit), *damage)))
    return rows


def _readable_characters(user: User, character: Character) -> dict[str, Character]:
    others = (each for found in (visible(user), shared_with(user)) for each in found.filter(kind__in=PLAYED))
    ordered = sorted(others, key=lambda each: (each.campaign_id != character.campaign_id, each.name.casefold()))
    return {str(each.pk): each for each in ordered if each.pk != character.pk}


def _as_built(status: ApprovalStatus) -> Fighter:
    return play.fighter_at_best(status.sheet, status.draft.build)


@require_safe
def odds(request: Request, pk: int) -> HttpResponse:
    character, asked = character_to_see(request, pk), request.GET
    status, readable = approval_status(character), _readable_characters(request.user, character)
    review = Review(status)
    fighter = play.fighter_at_best(review.sheet, review.build) if asked.get("reviewed") else _as_built(status)
    chosen = asked["foe"] if asked.get("foe") in (*STOCK_FOES, *readable, _TYPED) else "guard"
    starting = {name: field.initial for name, field in FoeForm.base_fields.items()}
    form = FoeForm(asked if "dcv" in asked else starting, auto_id="foe-%s")
    foe = STOCK_FOES.get(chosen)
    if chosen in readable:
        foe = _as_built(approval_status(readable[chosen]))
    elif chosen == _TYPED and form.is_valid():
        foe = foe_of("the foe", **form.cleaned_data)
    locations = "locations" in asked or "foe" not in asked
    pairs = [(fighter, foe), (foe, fighter)] if foe else []
    context = {
        "character": character,
        "reviewed": bool(asked.get("reviewed")),
        "chosen": chosen,
        "stock": STOCK_FOES.items(),
        "readable": readable.items(),
        "typed": chosen == _TYPED,
        "form": form,
        "foe": foe,
        "locations": locations,
        "tables": [(one.name, other.name, _chances(one, other, locations=locations)) for one, other in pairs],
        "cut_at": _MOST_ATTACKS if any(len(one.attacks) > _MOST_ATTACKS for one, _ in pairs) else 0,
    }
    return render(request, "play/odds.html", context)
