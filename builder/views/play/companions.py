"""The buttons for forms, summoned creatures and Duplicates. Calling them is a use of a Power."""

from collections.abc import Callable
from functools import partial

from django.http import QueryDict

from builder.forms.fields import cleaned
from builder.forms.play.steps import CalledForm, KeyForm
from builder.models import Campaign, Character
from builder.operations.play.companions import duplicates_of
from builder.operations.play.fighting import controlled_combatant
from builder.operations.play.performing import Action
from builder.operations.play.scene import Scene
from builder.operations.play.steps import PlayStep
from builder.queries.played import played
from builder.views.play.handlers import Handler, combatant_in
from builder.views.play.steps import Reader, for_character, for_combatant
from rules.play import Combatant, Fight, FightStep
from rules.play.companions.duplicating import recombine
from rules.play.companions.forms import change_back
from rules.play.companions.summoning import contest_wills, dismiss, spend_task


def _called(data: QueryDict) -> int:
    return int(cleaned(CalledForm(data))["key"])


def _at_any_moment(take: Callable[[Fight, str, int], FightStep]) -> Reader:
    def read(data: QueryDict) -> PlayStep:
        key = _called(data)
        return PlayStep(lambda fight, who, roller: take(fight, who, key), takes_time=False)

    return read


_READERS: dict[str, Reader] = {
    "change-back": lambda data: PlayStep(change_back),
    "spend-task": _at_any_moment(spend_task),
    "dismiss": _at_any_moment(dismiss),
    "contest-wills": lambda data: PlayStep(partial(contest_wills, key=_called(data))),
}


def _recombining(scene: Scene, who: Combatant, data: QueryDict) -> PlayStep:
    power, duplicates = cleaned(KeyForm(data))["key"], duplicates_of(scene, who)
    return PlayStep(lambda fight, combatant, roller: recombine(fight, combatant, power, duplicates))


def _recombine_character(data: QueryDict, character: Character) -> Action:
    fighter = played(character).fighter

    def action(scene: Scene) -> None:
        for_character(partial(_recombining, scene, scene.combatant(character, fighter)), data, character)(scene)

    return action


def _recombine_combatant(data: QueryDict, campaign: Campaign) -> Action:
    def action(scene: Scene) -> None:
        who = controlled_combatant(scene, combatant_in(data))
        for_combatant(partial(_recombining, scene, who), data, campaign)(scene)

    return action


FOR_A_CHARACTER: dict[str, Handler[Character]] = {
    **{name: partial(for_character, read) for name, read in _READERS.items()},
    "recombine": _recombine_character,
}
FOR_A_MEMBER: dict[str, Handler[Campaign]] = {
    **{name: partial(for_combatant, read) for name, read in _READERS.items()},
    "recombine": _recombine_combatant,
}
