"""The fight as one person may see it. Only the GM's rows hold an NPC's numbers."""

from dataclasses import dataclass

from builder.models import Character
from builder.operations.play.rolling import wants_location
from builder.operations.play.scene import Scene, is_copy
from rules import play
from rules.effects.attacks.chosen import best_attack
from rules.effects.attacks.damage import dice_text
from rules.play import Combatant, TrackerRow
from rules.play.combatant import FULL, HALF

_CHOSEN_KNOCKBACK = [key for key in play.KNOCKBACK_DICE if key not in ("killing", "martial-maneuver")]


@dataclass(frozen=True)
class Gauge:
    key: str
    name: str
    now: int
    full: int
    unit: str = ""  # of a supply
    clip: int = 0


def gauges(who: Combatant) -> list[Gauge]:
    return [
        Gauge(key, key.upper(), getattr(who.status, key), getattr(who.figures, key)) for key in ("stun", "end", "body")
    ]


def supplies(who: Combatant) -> list[Gauge]:
    left, fighter = who.status.supplies, who.figures
    return [
        *(Gauge(key, each.name, left[key], each.full, "Charges", each.clip) for key, each in fighter.charges.items()),
        *(Gauge(key, each.name, left[key], each.full, "END") for key, each in fighter.reserves.items()),
    ]


@dataclass(frozen=True)
class ChartLine:
    seat: TrackerRow
    gauges: list[Gauge]
    supplies: list[Gauge]
    dcv: int | None
    character: Character | None  # if this person may open its play view
    correctable: list[tuple[str, str, int]]
    copy: bool = False


@dataclass(frozen=True)
class Actor:
    """Someone who could act now, and whom this person controls."""

    who: Combatant
    held: bool  # and so not expected to act yet
    left: str
    whole: bool  # a Full Phase is left
    able: bool
    usual: str  # the attack that is offered first
    targets: list[TrackerRow]
    friends: list[TrackerRow]


@dataclass(frozen=True)
class OpenAttack:
    """An attack that has been rolled, and is still open."""

    attacker: str
    target: str
    hit: bool
    theirs: bool  # this person rolls its damage or drops it
    dice: str = ""
    location: bool = False
    special: bool = False


@dataclass(frozen=True)
class Tracker:
    turn: int
    segment: int
    lines: list[ChartLine]
    current: TrackerRow | None
    may_advance: bool
    spent: bool  # nothing is left to do but move on
    called: bool  # a player has something to do
    actors: list[Actor]
    strike: OpenAttack | None
    knockback: list[tuple[str, str]]
    segments = tuple(range(1, 13))


def _line(scene: Scene, row: TrackerRow) -> ChartLine:
    if (who := row.numbers) is None:
        return ChartLine(row, [], [], None, None, [])
    character = scene.character_behind(who) if scene.controls(who) else None
    numbers = [(key, name, value) for key, (name, value) in play.correctable(who).items()] if scene.gm else []
    return ChartLine(row, gauges(who), supplies(who), who.defends_with(), character, numbers, is_copy(who))


def _actor(scene: Scene, row: TrackerRow, rows: list[TrackerRow]) -> Actor | None:
    who = row.numbers
    if who is None or not scene.controls(who) or who.status.dead:
        return None
    halves = who.extra
    if not halves and (row.current or who.holding):
        halves = who.left
    if not halves:
        return None
    amount = "a Half Phase" if halves == HALF else "a Full Phase"
    if who.extra:
        left = f"has {amount} from a card"
    elif who.holding:
        left = f"holds {amount}"
    else:
        left = f"has {amount}"
    others = [each for each in rows if each.id != row.id and "dead" not in each.states]
    return Actor(
        who=who,
        held=who.holding and not who.extra,
        left=left,
        whole=halves == FULL,
        able=not (who.status.stunned or who.status.knocked_out),
        usual=best_attack(who.figures.attacks).id if who.figures.attacks else "",
        targets=[each for each in others if (each.side == "foe") != (row.side == "foe")],
        friends=[each for each in others if (each.side == "foe") == (row.side == "foe")],
    )


def _open_attack(scene: Scene) -> OpenAttack | None:
    if (pending := scene.fight.pending) is None:
        return None
    attacker, target, due = scene.fight[pending.attacker], scene.fight[pending.target], play.damage_due(scene.fight)
    special = due is not None and due.defense == "special"
    may_resolve = scene.gm or (scene.owns(attacker) and not special)
    if not (may_resolve and due):
        return OpenAttack(attacker.name, target.name, pending.check.success, may_resolve)
    dice = f"{dice_text(due)} {'' if due.kind == 'effect' else due.kind.title()}".strip()
    return OpenAttack(attacker.name, target.name, True, True, dice, wants_location(scene, due), special)


def tracker(scene: Scene) -> Tracker | None:
    if not (scene.gm or scene.begun):
        return None
    rows, strike = play.tracker_rows(scene.fight, gm=scene.gm), _open_attack(scene)
    current = next((row for row in rows if row.current), None)
    waiting = strike is not None and strike.hit
    actors = [] if waiting else [actor for row in rows if (actor := _actor(scene, row, rows))]
    return Tracker(
        turn=scene.fight.turn,
        segment=scene.fight.segment,
        lines=[_line(scene, row) for row in rows],
        current=current,
        may_advance=scene.gm or bool(current and current.numbers and scene.owns(current.numbers)),
        spent=not waiting and all(actor.held or not actor.able for actor in actors),
        called=not scene.gm and (any(not actor.held for actor in actors) or bool(strike and strike.dice)),
        actors=sorted(actors, key=lambda actor: actor.held),
        strike=strike,
        knockback=[(key, key.replace("-", " ").capitalize()) for key in _CHOSEN_KNOCKBACK if scene.table.knockback],
    )
