"""Every button at the table. What it sent is read, and any sheet worked out, before the lock is taken."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from django.http import HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from builder.forms import play as forms
from builder.forms.fields import cleaned
from builder.models import Campaign, Character, User
from builder.operations.play import cards, fighting, performing, rolling, tallying
from builder.operations.play.performing import Action, perform
from builder.operations.play.scene import Place, Scene, cast_of, place_of
from builder.presenters.played import Played, character_to_play, played
from builder.queries.access import Request, campaign_to_run, campaign_to_see
from builder.queries.approval import approval_statuses
from builder.views.reporting import sentence
from rules import play
from rules.core.fields import RefusedError
from rules.play import Fight, Step
from rules.play.success import Side
from rules.play.turn import Action as Taking

Subject = TypeVar("Subject", Campaign, Character)
Value = TypeVar("Value")
# Reads what a button posted, and gives the action to perform under the lock.
Handler = Callable[[QueryDict, Subject], Action]

_HOW = ("lose", "regain", "set")
_NPC_SIDES: dict[str, Side] = {"foe": "foe", "ally": "ally"}
_TALLIES = {
    "recovery": tallying.recovery,
    "come-round": tallying.come_round,
    "stop-bleeding": tallying.stop_bleeding,
    "restore": tallying.restore,
}


def _chosen(offered: Mapping[str, Value], key: str) -> Value:
    if key not in offered:
        raise RefusedError(forms.NOT_A_CHOICE)
    return offered[key]


def _timely(handler: Handler[Campaign]) -> Handler[Campaign]:
    """For a button that makes sense only at the moment of the fight that its screen showed."""

    def checked(data: QueryDict, campaign: Campaign) -> Action:
        action, moment = handler(data, campaign), cleaned(forms.ButtonForm(data))["moment"]

        def if_timely(scene: Scene) -> None:
            scene.expect(moment)
            action(scene)

        return if_timely

    return checked


def _plain(action: Action) -> Handler[Campaign]:
    return lambda data, campaign: action


def _who(data: QueryDict) -> str:
    return str(cleaned(forms.CombatantForm(data))["who"])


def _stepping(step: Callable[[Fight, str], Step]) -> Handler[Campaign]:
    return lambda data, campaign: partial(fighting.step, combatant=_who(data), take=step)


def _acting(taking: Taking) -> Handler[Campaign]:
    def handler(data: QueryDict, campaign: Campaign) -> Action:
        posted = cleaned(forms.ActionForm(data))
        return partial(fighting.act, combatant=posted["who"], action=taking, end=posted["end"], dcv=posted["dcv"])

    return handler


def _dice(data: QueryDict, place: Place) -> Action:
    form = forms.DiceForm(data)
    return partial(rolling.roll_dice, dice=play.read_dice(cleaned(form)["dice"] or "3d6"), manner=form.options())


def _undo(data: QueryDict, place: Place) -> Action:
    return partial(performing.undo, key=cleaned(forms.LogEntryForm(data))["entry"])


def _tally(data: QueryDict) -> tallying.Tally:
    how = cleaned(forms.TallyForm(data))["how"]
    if how == "rest":
        return partial(tallying.rest, **cleaned(forms.RestForm(data)))
    if how in _HOW:
        return partial(tallying.pencil, how=how, **cleaned(forms.AmountForm(data)))
    return _chosen(_TALLIES, how)


def _sheet_tally(data: QueryDict, character: Character) -> Action:
    change = _tally(data)
    return partial(tallying.tally_character, character=character, fighter=played(character).fighter, change=change)


def _combatant_tally(data: QueryDict, campaign: Campaign) -> Action:
    return partial(fighting.tally_combatant, combatant=_who(data), change=_tally(data))


def _sheet_roll(data: QueryDict, character: Character) -> Action:
    form = forms.SheetRollForm(data)
    sheet, posted, manner = played(character), cleaned(form), form.options()
    if attack := posted["attack"]:
        return partial(rolling.roll_attack, character=character, fighter=sheet.fighter, attack=attack, manner=manner)
    rollable = _chosen(sheet.rollables, posted["roll"])
    return partial(rolling.roll_check, character=character, fighter=sheet.fighter, rollable=rollable, manner=manner)


def _sheet_damage(data: QueryDict, character: Character) -> Action:
    posted = cleaned(forms.SheetDamageForm(data))
    key, real, location = posted["entry"], posted["real"], posted["location"]
    return partial(rolling.roll_damage, character=character, key=key, real=real, location=location)


def _attack(data: QueryDict, campaign: Campaign) -> Action:
    form = forms.AttackForm(data)
    posted = cleaned(form)
    who, key, target = posted["who"], posted["attack"], posted["target"]
    return partial(fighting.attack, combatant=who, key=key, target=target, manner=form.options())


def _damage(data: QueryDict, campaign: Campaign) -> Action:
    posted = cleaned(forms.DamageForm(data))
    return partial(
        fighting.damage,
        real=posted["real"],
        location=posted["location"],
        special=posted["special"],
        conditions=posted["knockback"],
    )


def _knockback(data: QueryDict, campaign: Campaign) -> Action:
    return partial(rolling.roll_knockback, manner=forms.RollOptionsForm(data).options())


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
    character = cast_of(campaign).get(on.removeprefix("character:"))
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
    cast = cast_of(campaign)
    form = forms.EntrantsForm(cast, data)
    copies, npc_side = form.copies(), cleaned(form)["side"]
    entrants = []
    for now in approval_statuses(each for each in cast.values() if copies[each.pk]):
        side = "player" if now.character.kind == Character.Kind.PLAYER else _chosen(_NPC_SIDES, npc_side)
        entrants.append(fighting.Entrant(now.character, Played(now).fighter, side, copies[now.character.pk]))
    return partial(fighting.add, entrants=entrants)


def _reread(data: QueryDict, campaign: Campaign) -> Action:
    posted = cleaned(forms.RereadForm(data))
    character = _chosen(cast_of(campaign), posted["character"])
    return partial(fighting.reread, combatant=posted["who"], character=character, fighter=played(character).fighter)


def _correct(data: QueryDict, campaign: Campaign) -> Action:
    posted = cleaned(forms.CorrectionForm(data))
    return _stepping(lambda fight, who: play.correct(fight, who, posted["what"], posted["amount"]))(data, campaign)


def _go_to(data: QueryDict, campaign: Campaign) -> Action:
    return partial(fighting.go_to, **cleaned(forms.GoToForm(data)))


def _set_options(data: QueryDict, campaign: Campaign) -> Action:
    return partial(fighting.set_options, **cleaned(forms.FightOptionsForm(data)))


def _present(data: QueryDict, campaign: Campaign) -> list[User]:
    present = cleaned(forms.PresentForm(data))["present"]
    members = User.objects.filter(memberships__campaign=campaign).order_by("username")
    return [each for each in members if str(each.pk) in present]


_FOR_A_CHARACTER: dict[str, Handler[Character]] = {
    "roll": _sheet_roll,
    "damage": _sheet_damage,
    "tally": _sheet_tally,
    "dice": _dice,
    "undo": _undo,
}
_FOR_A_MEMBER: dict[str, Handler[Campaign]] = {
    "dice": _dice,
    "next": _timely(_plain(fighting.advance)),
    "attack": _timely(_attack),
    "damage": _timely(_damage),
    "drop": _timely(_plain(fighting.drop)),
    "zero": _timely(_acting("zero")),
    "half": _timely(_acting("half")),
    "full": _timely(_acting("full")),
    "hold": _timely(_stepping(play.hold)),
    "recover": _timely(_stepping(play.take_recovery)),
    "come-round": _timely(_stepping(play.recover_from_stunned)),
    "draw": _plain(cards.draw),
    "discard": _discard,
    "pick": _pick,
    "play-story": _play_story,
    "play-rules": _play_rules,
}
_FOR_THE_GM: dict[str, Handler[Campaign]] = {
    "add": _add,
    "remove": _stepping(play.remove),
    "reread": _reread,
    "correct": _correct,
    "tally": _combatant_tally,
    "begin": _timely(_plain(fighting.begin)),
    "end": _timely(_plain(fighting.end)),
    "go-to": _timely(_go_to),
    "rule-hit": _timely(_plain(lambda scene: scene.take(play.overrule(scene.fight, hit=True)))),
    "rule-miss": _timely(_plain(lambda scene: scene.take(play.overrule(scene.fight, hit=False)))),
    "options": _set_options,
    "knockback": _knockback,
    "undo": _undo,
    "start-night": lambda data, campaign: partial(cards.start_night, present=_present(data, campaign)),
    "join-night": lambda data, campaign: partial(cards.join_night, latecomers=_present(data, campaign)),
    "end-night": _plain(cards.end_night),
    "overrule": _overrule_card,
}


def _answer(request: Request, subject: Subject, place: Place, handlers: Mapping[str, Handler[Subject]]) -> HttpResponse:
    """With no page: the sender asks for that next, as it does when it polls."""
    try:
        posted = cleaned(forms.ButtonForm(request.POST))
        action = _chosen(handlers, posted["do"])(request.POST, subject)
        perform(place, request.user, posted["token"], action)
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
