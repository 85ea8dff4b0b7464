"""The terms on which a Summon, a Multiform or a Duplication brings its sheets into play."""

from dataclasses import dataclass

from rules.catalogue.effects.companions import CompanionEffect, CompanionTermsEffect, RoleKey
from rules.catalogue.effects.using import ActionLength
from rules.costs.pricing import Priced
from rules.effects.placed import effects_of

MOST_OF_ONE_SHEET = 32  # in play at once, since a fight has room for only so many
_MOST_DOUBLINGS = 10


@dataclass(frozen=True, kw_only=True)
class CalledSheet:
    id: str  # the companion's
    name: str
    number: int  # how many share it
    fatal_loss: int  # of BODY
    ego: int


@dataclass(frozen=True, kw_only=True)
class Calling:
    kind: RoleKey
    sheets: tuple[CalledSheet, ...]
    action: ActionLength = "half"
    kept_up: bool = False  # it costs END for as long as it lasts

    # Of a Summon.
    ego_per_task: int = 0  # 0: no task is done without a contest
    task_times: int = 1
    will: int = 0  # added to the creature's EGO Roll
    travels: bool = False

    # Of Duplication.
    at_once: int = 1
    recombining: ActionLength | None = "full"
    averages: bool = True


def calling_of(item: Priced, sheets: tuple[CalledSheet, ...]) -> Calling | None:
    """None if it has no sheet, or pays for a companion that is always there."""
    effect = item.entry.effect(CompanionEffect)
    if not (sheets and effect and effect.role.is_called):
        return None
    declared = effects_of(item).declared(CompanionTermsEffect)
    terms = [each.effect for each in declared]

    def doubled(what: str) -> int:
        levels = sum(max(0, each.choice.levels) for each in declared if each.effect.doubles == what)
        return 1 << min(levels, _MOST_DOUBLINGS)

    recombining: ActionLength = next((each.recombining for each in terms if each.recombining), "full")
    return Calling(
        kind=effect.kind,
        sheets=sheets,
        action=next((each.action for each in terms if each.action), "half"),
        kept_up=any(each.kept_up for each in terms),
        ego_per_task=max((each.ego_per_task for each in terms), default=0),
        task_times=doubled("tasks"),
        will=sum(each.will for each in terms),
        travels=any(each.travels for each in terms),
        at_once=doubled("at-once"),
        recombining=recombining if all(each.recombines for each in terms) else None,
        averages=all(each.averages for each in terms),
    )
