"""Every button at the table. Forms are read and sheets are worked out first, to keep the lock short."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from django.http import HttpResponse, JsonResponse, QueryDict
from django.views.decorators.http import require_POST

from builder.forms.fields import cleaned
from builder.forms.play import table as forms
from builder.forms.play.steps import real_field
from builder.models import Campaign, Character
from builder.operations.play import adjusting, performing, rolling
from builder.operations.play.fighting import adjust_combatant
from builder.operations.play.performing import Action, perform
from builder.operations.play.refs import TableOwner, table_owner_of
from builder.operations.play.scene import Scene
from builder.queries.access import Request, campaign_to_run, campaign_to_see
from builder.queries.played import character_to_play, played
from builder.views.play import attacks, cards, companions, fighting, steps
from builder.views.play.handlers import Handler, Subject, chosen, combatant_in
from builder.views.reporting import sentence
from rules import play
from rules.core.fields import RefusedError
from rules.play.dice import UnclearThrowError

_AMOUNT_CHANGES = ("lose", "regain", "set")
_ADJUSTMENTS = {
    "recovery": adjusting.recovery,
    "come-round": adjusting.come_round,
    "stop-bleeding": adjusting.stop_bleeding,
    "restore": adjusting.restore,
}


def _dice(data: QueryDict, owner: TableOwner) -> Action:
    form = forms.DiceForm(data)
    posted = cleaned(form)
    dice = play.read_dice(posted["dice"] or "3d6")
    return partial(rolling.roll_dice, dice=dice, options=form.options(), boost=posted["boost"])


def _undo(data: QueryDict, owner: TableOwner) -> Action:
    return partial(performing.undo, key=cleaned(forms.LogEntryForm(data))["entry"])


def _adjustment(data: QueryDict) -> adjusting.ConditionChange:
    how = cleaned(forms.AdjustmentForm(data))["how"]
    if how in _AMOUNT_CHANGES:
        return partial(adjusting.change_amount, how=how, **cleaned(forms.AmountForm(data)))
    return chosen(_ADJUSTMENTS, how)


def _adjust_character(data: QueryDict, character: Character) -> Action:
    change = _adjustment(data)
    return partial(adjusting.adjust_character, character=character, fighter=played(character).fighter, change=change)


def _adjust_combatant(data: QueryDict, campaign: Campaign) -> Action:
    return partial(adjust_combatant, combatant=combatant_in(data), change=_adjustment(data))


def _sheet_roll(data: QueryDict, character: Character) -> Action:
    form = forms.SheetRollForm(data)
    if (posted := cleaned(form))["attack"]:
        return attacks.from_sheet(data, character)
    sheet, options = played(character), replace(form.options(), levels=tuple(posted["levels"]))
    fighter = sheet.fighter

    def roll(scene: Scene) -> None:
        rollables = sheet.wearing(scene.combatant(character, fighter).condition.form).rollables
        rolling.roll_check(scene, character, fighter, chosen(rollables, posted["roll"]), options)

    return roll


def _knockback(data: QueryDict, campaign: Campaign) -> Action:
    return partial(rolling.roll_knockback, options=forms.RollOptionsForm(data).options())


_FOR_A_CHARACTER: dict[str, Handler[Character]] = {
    "roll": _sheet_roll,
    "adjust": _adjust_character,
    "dice": _dice,
    "undo": _undo,
    **steps.FOR_A_CHARACTER,
    **attacks.FOR_A_CHARACTER,
    **companions.FOR_A_CHARACTER,
}
_FOR_A_MEMBER: dict[str, Handler[Campaign]] = {
    "dice": _dice,
    **fighting.FOR_A_MEMBER,
    **cards.FOR_A_MEMBER,
    **steps.FOR_A_MEMBER,
    **attacks.FOR_A_MEMBER,
    **companions.FOR_A_MEMBER,
}
_FOR_THE_GM: dict[str, Handler[Campaign]] = {
    "adjust": _adjust_combatant,
    "knockback": _knockback,
    "undo": _undo,
    **fighting.FOR_THE_GM,
    **cards.FOR_THE_GM,
    **steps.FOR_THE_GM,
}
# Every other button leaves the idle NPCs unread, of which there may be hundreds.
_REACHING_IDLE_NPCS = {"add", "wait", "rest", "play-rules", "overrule", "undo"}


def _as_copy(scene: Scene, copy: str, action: Action) -> None:
    scene.copy = copy
    action(scene)


def _answer(
    request: Request, subject: Subject, owner: TableOwner, handlers: Mapping[str, Handler[Subject]]
) -> HttpResponse:
    """Answers with no content. The browser then polls for the new page."""
    try:
        posted = cleaned(forms.ButtonForm(request.POST))
        action = chosen(handlers, posted["do"])(request.POST, subject)
        copy = cleaned(forms.CopyForm(request.GET))["copy"] if isinstance(subject, Character) else ""
        acting: list[int] = [subject.keeper.pk] if isinstance(subject, Character) else []
        npcs = None if posted["do"] in _REACHING_IDLE_NPCS else acting
        perform(owner, request.user, posted["token"], partial(_as_copy, copy=copy, action=action), npcs)
    except UnclearThrowError as unclear:
        answers, field = list(unclear.answers.items()), real_field(unclear.roll) if unclear.roll else "real"
        return JsonResponse({"question": str(unclear), "answers": answers, "field": field}, status=409)
    except RefusedError as cause:
        return HttpResponse(sentence(cause), status=409, content_type="text/plain; charset=utf-8")
    return HttpResponse(status=204)


@require_POST
def for_character(request: Request, pk: int) -> HttpResponse:
    character = character_to_play(request, pk)
    return _answer(request, character, table_owner_of(character), _FOR_A_CHARACTER)


@require_POST
def for_member(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_see(request, pk)
    return _answer(request, campaign, campaign, _FOR_A_MEMBER)


@require_POST
def for_gm(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    return _answer(request, campaign, campaign, _FOR_THE_GM)
