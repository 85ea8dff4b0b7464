"""Every button at the table. Forms are read and sheets are worked out first, to keep the lock short."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from django.http import HttpResponse, JsonResponse, QueryDict
from django.views.decorators.http import require_POST

from builder.forms import play as forms
from builder.forms.fields import cleaned
from builder.forms.steps import real_field
from builder.models import Campaign, Character, User
from builder.operations.play import adjusting, attacking, cards, fighting, performing, rolling
from builder.operations.play.performing import Action, perform
from builder.operations.play.scene import Place, Scene, characters_in_play, place_of
from builder.queries.access import Request, campaign_to_run, campaign_to_see
from builder.queries.approval import approval_statuses
from builder.queries.played import Played, character_to_play, played
from builder.views.play import attacks, steps
from builder.views.reporting import sentence
from rules import play
from rules.catalogue.effects.using import ActionLength
from rules.core.fields import RefusedError
from rules.play import Fight, FightStep
from rules.play.dice import UnclearThrowError
from rules.play.success import Side

Subject = TypeVar("Subject", Campaign, Character)
Value = TypeVar("Value")
# Reads what a button posted, and gives the action to perform under the lock.
Handler = Callable[[QueryDict, Subject], Action]

_AMOUNT_CHANGES = ("lose", "regain", "set")
_NPC_SIDES: dict[str, Side] = {"foe": "foe", "ally": "ally"}
_ADJUSTMENTS = {
    "recovery": adjusting.recovery,
    "come-round": adjusting.come_round,
    "stop-bleeding": adjusting.stop_bleeding,
    "restore": adjusting.restore,
}


def _chosen(offered: Mapping[str, Value], key: str) -> Value:
    if key not in offered:
        raise RefusedError(forms.NOT_A_CHOICE)
    return offered[key]


def _if_up_to_date(handler: Handler[Campaign]) -> Handler[Campaign]:
    """Refuses the button if the fight has moved on since the page was drawn."""

    def checked(data: QueryDict, campaign: Campaign) -> Action:
        action, moment = handler(data, campaign), cleaned(forms.ButtonForm(data))["moment"]

        def check_then_act(scene: Scene) -> None:
            scene.check_moment(moment)
            action(scene)

        return check_then_act

    return checked


def _plain(action: Action) -> Handler[Campaign]:
    return lambda data, campaign: action


def _who(data: QueryDict) -> str:
    return str(cleaned(forms.CombatantForm(data))["who"])


def _stepping(step: Callable[[Fight, str], FightStep]) -> Handler[Campaign]:
    return lambda data, campaign: partial(fighting.step, combatant=_who(data), take=step)


def _acting(length: ActionLength) -> Handler[Campaign]:
    def handler(data: QueryDict, campaign: Campaign) -> Action:
        posted = cleaned(forms.ActionForm(data))
        return partial(fighting.act, combatant=posted["who"], action=length, end=posted["end"], dcv=posted["dcv"])

    return handler


def _dice(data: QueryDict, place: Place) -> Action:
    form = forms.DiceForm(data)
    posted = cleaned(form)
    dice = play.read_dice(posted["dice"] or "3d6")
    return partial(rolling.roll_dice, dice=dice, options=form.options(), boost=posted["boost"])


def _undo(data: QueryDict, place: Place) -> Action:
    return partial(performing.undo, key=cleaned(forms.LogEntryForm(data))["entry"])


def _adjustment(data: QueryDict) -> adjusting.Adjustment:
    how = cleaned(forms.AdjustmentForm(data))["how"]
    if how in _AMOUNT_CHANGES:
        return partial(adjusting.change_amount, how=how, **cleaned(forms.AmountForm(data)))
    return _chosen(_ADJUSTMENTS, how)


def _adjust_character(data: QueryDict, character: Character) -> Action:
    change = _adjustment(data)
    return partial(adjusting.adjust_character, character=character, fighter=played(character).fighter, change=change)


def _adjust_combatant(data: QueryDict, campaign: Campaign) -> Action:
    return partial(fighting.adjust_combatant, combatant=_who(data), change=_adjustment(data))


def _sheet_roll(data: QueryDict, character: Character) -> Action:
    form = forms.SheetRollForm(data)
    if (posted := cleaned(form))["attack"]:
        return attacks.from_sheet(data, character)
    sheet, options = played(character), form.options()
    rollable, options = _chosen(sheet.rollables, posted["roll"]), replace(options, levels=tuple(posted["levels"]))
    return partial(rolling.roll_check, character=character, fighter=sheet.fighter, rollable=rollable, options=options)


def _knockback(data: QueryDict, campaign: Campaign) -> Action:
    return partial(rolling.roll_knockback, options=forms.RollOptionsForm(data).options())


def _discard(data: QueryDict, campaign: Campaign) -> Action:
    return partial(cards.discard, cards=[play.card_of(key) for key in cleaned(forms.DiscardForm(data))["card"]])


def _pick(data: QueryDict, campaign: Campaign) -> Action:
    posted = cleaned(forms.PickCardForm(data))
    return partial(cards.pick, card=play.card_of(f"{posted['story']}.{posted['rules']}"))


def _play_story(data: QueryDict, campaign: Campaign) -> Action:
    posted = cleaned(forms.PlayCardForm(data))
    return partial(cards.play_story, card=play.card_of(posted["card"]), on=posted["on"])


def _play_rules(data: QueryDict, campaign: Campaign) -> Action:
    posted = cleaned(forms.PlayCardForm(data))
    on = posted["on"]
    character = characters_in_play(campaign).get(on.removeprefix("character:"))
    return partial(
        cards.play_rules,
        card=play.card_of(posted["card"]),
        on=on,
        choice=posted["choice"],
        moment=cleaned(forms.ButtonForm(data))["moment"],
        fighter=played(character).fighter if character else None,
    )


def _overrule_card(data: QueryDict, campaign: Campaign) -> Action:
    return partial(cards.overrule, key=cleaned(forms.LogEntryForm(data))["entry"])


def _add(data: QueryDict, campaign: Campaign) -> Action:
    characters = characters_in_play(campaign)
    form = forms.EntrantsForm(characters, data)
    copies, npc_side = form.copies(), cleaned(form)["side"]
    entrants = []
    for status in approval_statuses(each for each in characters.values() if copies[each.pk]):
        side = "player" if status.character.kind == Character.Kind.PLAYER else _chosen(_NPC_SIDES, npc_side)
        entrants.append(fighting.Entrant(status.character, Played(status).fighter, side, copies[status.character.pk]))
    return partial(fighting.add, entrants=entrants)


def _correct(data: QueryDict, campaign: Campaign) -> Action:
    posted = cleaned(forms.CorrectionForm(data))
    return _stepping(lambda fight, who: play.correct(fight, who, posted["what"], posted["amount"]))(data, campaign)


def _go_to(data: QueryDict, campaign: Campaign) -> Action:
    return partial(fighting.go_to, **cleaned(forms.GoToForm(data)))


def _set_options(data: QueryDict, campaign: Campaign) -> Action:
    return partial(fighting.set_options, **cleaned(forms.FightOptionsForm(data)))


def _present(data: QueryDict, campaign: Campaign) -> list[User]:
    present = cleaned(forms.PresentForm(data))["present"]
    players = User.objects.filter(memberships__campaign=campaign, memberships__is_gm=False).order_by("username")
    return [each for each in players if str(each.pk) in present]


_FOR_A_CHARACTER: dict[str, Handler[Character]] = {
    "roll": _sheet_roll,
    "adjust": _adjust_character,
    "dice": _dice,
    "undo": _undo,
    **steps.FOR_A_CHARACTER,
    **attacks.FOR_A_CHARACTER,
}
_FOR_A_MEMBER: dict[str, Handler[Campaign]] = {
    "dice": _dice,
    "next": _if_up_to_date(_plain(fighting.advance)),
    "damage": _if_up_to_date(attacks.damage),
    "drop": _if_up_to_date(_plain(attacking.drop)),
    "zero": _if_up_to_date(_acting("zero")),
    "half": _if_up_to_date(_acting("half")),
    "full": _if_up_to_date(_acting("full")),
    "hold": _if_up_to_date(_stepping(play.hold)),
    "recover": _if_up_to_date(_stepping(play.take_recovery)),
    "come-round": _if_up_to_date(_stepping(play.recover_from_stunned)),
    "draw": _plain(cards.draw),
    "discard": _discard,
    "pick": _pick,
    "play-story": _play_story,
    "play-rules": _play_rules,
    **steps.FOR_A_MEMBER,
    **attacks.FOR_A_MEMBER,
}
_FOR_THE_GM: dict[str, Handler[Campaign]] = {
    "add": _add,
    "remove": lambda data, campaign: partial(fighting.remove, combatant=_who(data)),
    "correct": _correct,
    "adjust": _adjust_combatant,
    "begin": _if_up_to_date(_plain(fighting.begin)),
    "end": _if_up_to_date(_plain(fighting.end)),
    "go-to": _if_up_to_date(_go_to),
    "rule-hit": _if_up_to_date(_plain(lambda scene: scene.apply(play.overrule(scene.fight, hit=True)))),
    "rule-miss": _if_up_to_date(_plain(lambda scene: scene.apply(play.overrule(scene.fight, hit=False)))),
    "options": _set_options,
    "knockback": _knockback,
    "undo": _undo,
    "start-night": lambda data, campaign: partial(cards.start_night, present=_present(data, campaign)),
    "join-night": lambda data, campaign: partial(cards.join_night, latecomers=_present(data, campaign)),
    "end-night": _plain(cards.end_night),
    "overrule": _overrule_card,
    **steps.FOR_THE_GM,
}


def _as_copy(scene: Scene, copy: str, action: Action) -> None:
    scene.copy = copy
    action(scene)


def _answer(request: Request, subject: Subject, place: Place, handlers: Mapping[str, Handler[Subject]]) -> HttpResponse:
    """Answers with no content. The browser then polls for the new page."""
    try:
        posted = cleaned(forms.ButtonForm(request.POST))
        action = _chosen(handlers, posted["do"])(request.POST, subject)
        copy = cleaned(forms.CopyForm(request.GET))["copy"] if isinstance(subject, Character) else ""
        perform(place, request.user, posted["token"], partial(_as_copy, copy=copy, action=action))
    except UnclearThrowError as unclear:
        answers, field = list(unclear.answers.items()), real_field(unclear.roll) if unclear.roll else "real"
        return JsonResponse({"question": str(unclear), "answers": answers, "field": field}, status=409)
    except RefusedError as cause:
        return HttpResponse(sentence(cause), status=409, content_type="text/plain; charset=utf-8")
    return HttpResponse(status=204)


@require_POST
def for_character(request: Request, pk: int) -> HttpResponse:
    character = character_to_play(request, pk)
    return _answer(request, character, place_of(character), _FOR_A_CHARACTER)


@require_POST
def for_member(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_see(request, pk)
    return _answer(request, campaign, campaign, _FOR_A_MEMBER)


@require_POST
def for_gm(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    return _answer(request, campaign, campaign, _FOR_THE_GM)
