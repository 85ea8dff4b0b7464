"""The buttons for a game night's cards."""

from functools import partial

from django.http import QueryDict

from builder.forms.fields import cleaned
from builder.forms.play import table as forms
from builder.models import Campaign, User
from builder.operations.play import cards
from builder.operations.play.performing import Action
from builder.operations.play.refs import characters_in_play
from builder.queries.played import played
from builder.views.play.handlers import Handler, without_fields
from rules import play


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


def _present(data: QueryDict, campaign: Campaign) -> list[User]:
    present = cleaned(forms.PresentForm(data))["present"]
    players = User.objects.filter(memberships__campaign=campaign, memberships__is_gm=False).order_by("username")
    return [each for each in players if str(each.pk) in present]


FOR_A_MEMBER: dict[str, Handler[Campaign]] = {
    "draw": without_fields(cards.draw),
    "discard": _discard,
    "pick": _pick,
    "play-story": _play_story,
    "play-rules": _play_rules,
}
FOR_THE_GM: dict[str, Handler[Campaign]] = {
    "start-night": lambda data, campaign: partial(cards.start_night, present=_present(data, campaign)),
    "join-night": lambda data, campaign: partial(cards.join_night, latecomers=_present(data, campaign)),
    "end-night": without_fields(cards.end_night),
    "overrule": _overrule_card,
}
