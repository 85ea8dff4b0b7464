"""Every button at the table. What it sent is read, and any sheet worked out, before the lock is taken."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from builder.forms.play import Sent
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
Press = Callable[[Sent, Subject], Action]

_HOW = ("lose", "regain", "set")
_NPC_SIDES: tuple[Side, ...] = ("foe", "ally")
_TALLIES = {
    "recovery": tallying.recovery,
    "come-round": tallying.come_round,
    "stop-bleeding": tallying.stop_bleeding,
    "restore": tallying.restore,
}


def _timely(press: Press[Campaign]) -> Press[Campaign]:
    """For a press that makes sense only at the moment of the fight that its screen showed."""

    def checked(sent: Sent, campaign: Campaign) -> Action:
        action = press(sent, campaign)

        def if_timely(scene: Scene) -> None:
            scene.expect(sent.moment)
            action(scene)

        return if_timely

    return checked


def _plain(action: Action) -> Press[Campaign]:
    return lambda sent, campaign: action


def _stepping(step: Callable[[Fight, str], Step]) -> Press[Campaign]:
    return lambda sent, campaign: partial(fighting.step, combatant=sent.text("who"), take=step)


def _acting(taking: Taking) -> Press[Campaign]:
    return lambda sent, campaign: partial(
        fighting.act,
        combatant=sent.text("who"),
        action=taking,
        end=sent.whole("end", "END", least=0),
        dcv=sent.whole("dcv", "DCV"),
    )


def _dice(sent: Sent, place: Place) -> Action:
    return partial(rolling.roll_dice, dice=play.read_dice(sent.text("dice") or "3d6"), manner=sent.manner)


def _undo(sent: Sent, place: Place) -> Action:
    return partial(performing.undo, key=sent.text("entry"))


def _tally(sent: Sent) -> tallying.Tally:
    how = sent.choice("how", (*_HOW, "rest", *_TALLIES))
    if how == "rest":
        times = sent.whole("times", "The length of the rest", 1, least=1)
        return partial(tallying.rest, span=sent.choice("span", play.REST_SPANS), times=times)
    if how in _HOW:
        return partial(
            tallying.pencil, what=sent.text("what"), how=how, amount=sent.whole("amount", "The amount", None)
        )
    return _TALLIES[how]


def _sheet_tally(sent: Sent, character: Character) -> Action:
    change = _tally(sent)
    return partial(tallying.tally_character, character=character, fighter=played(character).fighter, change=change)


def _sheet_roll(sent: Sent, character: Character) -> Action:
    sheet, manner = played(character), sent.manner
    if attack := sent.text("attack"):
        return partial(rolling.roll_attack, character=character, fighter=sheet.fighter, attack=attack, manner=manner)
    rollable = sheet.rollables[sent.choice("roll", sheet.rollables)]
    return partial(rolling.roll_check, character=character, fighter=sheet.fighter, rollable=rollable, manner=manner)


def _sheet_damage(sent: Sent, character: Character) -> Action:
    key, real, location = (sent.text(name) for name in ("entry", "real", "location"))
    return partial(rolling.roll_damage, character=character, key=key, real=real, location=location)


def _attack(sent: Sent, campaign: Campaign) -> Action:
    who, key, target = (sent.text(name) for name in ("who", "attack", "target"))
    return partial(fighting.attack, combatant=who, key=key, target=target, manner=sent.manner)


def _damage(sent: Sent, campaign: Campaign) -> Action:
    return partial(
        fighting.damage,
        real=sent.text("real"),
        location=sent.text("location"),
        special=sent.whole("special", "The defense", least=0),
        conditions=sent.data.getlist("knockback"),
    )


def _play_rules(sent: Sent, campaign: Campaign) -> Action:
    on = sent.text("on")
    character = cast_of(campaign).get(on.removeprefix("character:"))
    return partial(
        cards.play_rules,
        card=play.card_of(sent.text("card")),
        on=on,
        choice=sent.text("choice"),
        moment=sent.moment,
        fighter=played(character).fighter if character else None,
    )


def _add(sent: Sent, campaign: Campaign) -> Action:
    cast = cast_of(campaign)
    copies = {each.pk: sent.whole(f"copies-{key}", f"The number of {each}", least=0) for key, each in cast.items()}
    entrants = []
    for now in approval_statuses(each for each in cast.values() if copies[each.pk]):
        side = "player" if now.character.kind == Character.Kind.PLAYER else sent.choice("side", _NPC_SIDES)
        entrants.append(fighting.Entrant(now.character, Played(now).fighter, side, copies[now.character.pk]))
    return partial(fighting.add, entrants=entrants)


def _reread(sent: Sent, campaign: Campaign) -> Action:
    cast = cast_of(campaign)
    character = cast[sent.choice("character", cast)]
    return partial(fighting.reread, combatant=sent.text("who"), character=character, fighter=played(character).fighter)


def _correct(sent: Sent, campaign: Campaign) -> Action:
    what, value = sent.text("what"), sent.whole("amount", "The new value", None)
    return _stepping(lambda fight, who: play.correct(fight, who, what, value))(sent, campaign)


def _go_to(sent: Sent, campaign: Campaign) -> Action:
    turn, segment = sent.whole("turn", "The Turn", None), sent.whole("segment", "The Segment", None)
    return partial(fighting.go_to, turn=turn, segment=segment)


def _present(sent: Sent, campaign: Campaign) -> list[User]:
    members = User.objects.filter(memberships__campaign=campaign).order_by("username")
    return [each for each in members if str(each.pk) in sent.data.getlist("present")]


_FOR_A_CHARACTER: dict[str, Press[Character]] = {
    "roll": _sheet_roll,
    "damage": _sheet_damage,
    "tally": _sheet_tally,
    "dice": _dice,
    "undo": _undo,
}
_FOR_A_MEMBER: dict[str, Press[Campaign]] = {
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
    "discard": lambda sent, _: partial(cards.discard, cards=[play.card_of(key) for key in sent.data.getlist("card")]),
    "pick": lambda sent, _: partial(cards.pick, card=play.card_of(f"{sent.text('story')}.{sent.text('rules')}")),
    "play-story": lambda sent, _: partial(cards.play_story, card=play.card_of(sent.text("card")), on=sent.text("on")),
    "play-rules": _play_rules,
}
_FOR_THE_GM: dict[str, Press[Campaign]] = {
    "add": _add,
    "remove": _stepping(play.remove),
    "reread": _reread,
    "correct": _correct,
    "tally": lambda sent, _: partial(fighting.tally_combatant, combatant=sent.text("who"), change=_tally(sent)),
    "begin": _timely(_plain(fighting.begin)),
    "end": _timely(_plain(fighting.end)),
    "go-to": _timely(_go_to),
    "rule-hit": _timely(_plain(lambda scene: scene.take(play.overrule(scene.fight, hit=True)))),
    "rule-miss": _timely(_plain(lambda scene: scene.take(play.overrule(scene.fight, hit=False)))),
    "options": lambda sent, _: partial(
        fighting.set_options, hit_locations=sent.switch("hit_locations"), knockback=sent.switch("knockback")
    ),
    "knockback": lambda sent, _: partial(rolling.roll_knockback, manner=sent.manner),
    "undo": _undo,
    "start-night": lambda sent, campaign: partial(cards.start_night, present=_present(sent, campaign)),
    "join-night": lambda sent, campaign: partial(cards.join_night, latecomers=_present(sent, campaign)),
    "end-night": _plain(cards.end_night),
    "overrule": lambda sent, _: partial(cards.overrule, key=sent.text("entry")),
}


def _answer(request: Request, subject: Subject, place: Place, presses: Mapping[str, Press[Subject]]) -> HttpResponse:
    """With no page: the sender asks for that next, as it does when it polls."""
    sent = Sent(request.POST)
    try:
        action = presses[sent.choice("do", presses)](sent, subject)
        perform(place, request.user, sent.text("token")[:64], action)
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
