"""What reads a button at the table, and gives the action to perform."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from django.http import QueryDict

from builder.forms.fields import cleaned
from builder.forms.play import table as forms
from builder.models import Campaign, Character
from builder.operations.play.performing import Action
from builder.operations.play.scene import Scene
from rules.core.fields import RefusedError

Subject = TypeVar("Subject", Campaign, Character)
Value = TypeVar("Value")
# Reads what a button posted, and gives the action to perform under the lock.
Handler = Callable[[QueryDict, Subject], Action]


def chosen(offered: Mapping[str, Value], key: str) -> Value:
    if key not in offered:
        raise RefusedError(forms.NOT_A_CHOICE)
    return offered[key]


def if_up_to_date(handler: Handler[Campaign]) -> Handler[Campaign]:
    """Refuses the button if the fight has moved on since the page was drawn."""

    def checked(data: QueryDict, campaign: Campaign) -> Action:
        action, moment = handler(data, campaign), cleaned(forms.ButtonForm(data))["moment"]

        def check_then_act(scene: Scene) -> None:
            scene.check_moment(moment)
            action(scene)

        return check_then_act

    return checked


def without_fields(action: Action) -> Handler[Campaign]:
    return lambda data, campaign: action


def combatant_in(data: QueryDict) -> str:
    return str(cleaned(forms.CombatantForm(data))["who"])
