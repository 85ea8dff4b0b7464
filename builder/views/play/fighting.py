"""The buttons that set a fight up, spend a Phase, move it on and correct it."""

from collections.abc import Callable
from functools import partial

from django.http import QueryDict

from builder.forms.fields import cleaned
from builder.forms.play import table as forms
from builder.forms.play.attacks import RulingsForm
from builder.models import Campaign, Character
from builder.operations.play import attacking, fighting
from builder.operations.play.performing import Action
from builder.operations.play.refs import characters_in_play
from builder.operations.play.scene import Scene
from builder.queries.approval import approval_statuses
from builder.queries.played import Played
from builder.views.play import attacks
from builder.views.play.handlers import Handler, chosen, combatant_in, if_up_to_date, without_fields
from rules import play
from rules.catalogue.effects.using import ActionLength
from rules.play import Fight, FightStep
from rules.play.success import Side

_NPC_SIDES: dict[str, Side] = {"foe": "foe", "ally": "ally"}


def _stepping(step: Callable[[Fight, str], FightStep]) -> Handler[Campaign]:
    return lambda data, campaign: partial(fighting.step, combatant=combatant_in(data), take=step)


def _acting(length: ActionLength) -> Handler[Campaign]:
    def handler(data: QueryDict, campaign: Campaign) -> Action:
        posted = cleaned(forms.ActionForm(data))
        return partial(fighting.act, combatant=posted["who"], action=length, end=posted["end"], dcv=posted["dcv"])

    return handler


def _add(data: QueryDict, campaign: Campaign) -> Action:
    characters = characters_in_play(campaign)
    form = forms.EntrantsForm(characters, data)
    copies, npc_side = form.copies(), cleaned(form)["side"]
    entrants = []
    for status in approval_statuses(each for each in characters.values() if copies.get(each.pk)):
        side = chosen(_NPC_SIDES, npc_side) if status.character.kind == Character.Kind.NPC else "player"
        entrants.append(fighting.Entrant(status.character, Played(status).fighter, side, copies[status.character.pk]))
    return partial(fighting.add, entrants=entrants, companions=form.companions())


def _begin(data: QueryDict, campaign: Campaign) -> Action:
    """With the rulings that were asked for beside its button."""
    rulings = cleaned(RulingsForm(data))

    def rule_and_begin(scene: Scene) -> None:
        if rulings["asked"]:
            attacking.rule_ahead(scene, **rulings)
        fighting.begin(scene)

    return rule_and_begin


def _correct(data: QueryDict, campaign: Campaign) -> Action:
    posted = cleaned(forms.CorrectionForm(data))
    return _stepping(lambda fight, who: play.correct(fight, who, posted["what"], posted["amount"]))(data, campaign)


def _go_to(data: QueryDict, campaign: Campaign) -> Action:
    return partial(fighting.go_to, **cleaned(forms.GoToForm(data)))


def _set_options(data: QueryDict, campaign: Campaign) -> Action:
    return partial(fighting.set_options, **cleaned(forms.FightOptionsForm(data)))


FOR_A_MEMBER: dict[str, Handler[Campaign]] = {
    "next": if_up_to_date(without_fields(fighting.advance)),
    "damage": if_up_to_date(attacks.damage),
    "drop": if_up_to_date(without_fields(attacking.drop)),
    "zero": if_up_to_date(_acting("zero")),
    "half": if_up_to_date(_acting("half")),
    "full": if_up_to_date(_acting("full")),
    "hold": if_up_to_date(_stepping(play.hold)),
    "recover": if_up_to_date(_stepping(play.take_recovery)),
    "come-round": if_up_to_date(_stepping(play.recover_from_stunned)),
}
FOR_THE_GM: dict[str, Handler[Campaign]] = {
    "add": _add,
    "remove": lambda data, campaign: partial(fighting.remove, combatant=combatant_in(data)),
    "correct": _correct,
    "begin": if_up_to_date(_begin),
    "end": if_up_to_date(without_fields(fighting.end)),
    "go-to": if_up_to_date(_go_to),
    "rule-hit": if_up_to_date(without_fields(lambda scene: scene.apply(play.overrule(scene.fight, hit=True)))),
    "rule-miss": if_up_to_date(without_fields(lambda scene: scene.apply(play.overrule(scene.fight, hit=False)))),
    "rule-on-hit": if_up_to_date(attacks.rule_on_hit),
    "rule-ahead": lambda data, campaign: partial(attacking.rule_ahead, **cleaned(RulingsForm(data))),
    "options": _set_options,
}
