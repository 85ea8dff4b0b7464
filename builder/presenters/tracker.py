"""The fight as one person may see it. Only the GM's rows hold an NPC's numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from builder.models import Character
from builder.operations.play.refs import is_copy
from builder.operations.play.scene import Scene
from builder.presenters.attacking import AttackButton, AttackControls, Picking, attack_controls, other_powers
from builder.presenters.defending import Defender, OpenAttack, aborters, defender, divers, open_attack
from builder.presenters.pictures import effect_picture, unrevealing_emblem
from builder.presenters.powers import Chip, Choices, Powers, chips_of, powers_of, real_dice_to_finish
from builder.queries.roster import split_ref
from builder.storage.formats import PROFILE
from rules import play
from rules.effects.combat.charges import Charges
from rules.play import Combatant, TrackerRow
from rules.play.combatant import FULL, HALF
from rules.play.corrections import SWITCHES
from rules.play.judging import Question, questions_ahead
from rules.play.mobs import mate_is_next, usual_target
from rules.play.underway import has_lost_its_target

_MOST_QUESTIONS = 400  # each posts up to two fields, and Django reads 1,000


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
        Gauge(key, key.upper(), getattr(who.status, key), getattr(who.figures, key))
        for key in ("stun", "end", "body")
        if who.fighter.has(key)
    ]


def supplies(who: Combatant) -> list[Gauge]:
    found = []
    for key, each in who.figures.supplies.items():
        unit, clip = ("Charges", each.clip) if isinstance(each, Charges) else ("END", 0)
        found.append(Gauge(key, each.name, who.status.supplies[key], each.full, unit, clip))
    return found


@dataclass(frozen=True)
class ChartLine:
    row: TrackerRow
    gauges: list[Gauge]
    supplies: list[Gauge]
    dcv: int | None
    character: Character | None  # if this person may open its play view
    correctable: list[tuple[str, str, int]]
    copy: str = ""  # for the address of that view
    chips: Sequence[Chip] = ()
    traits: Sequence[str] = ()  # of an NPC, on the first of its copies
    tactics: str = ""
    readable: Character | None = None  # if this person may read its sheet, and so see its own emblem or portrait
    emblem: str = ""  # for anyone else

    @property
    def numbers(self) -> list[tuple[str, str, int]]:
        return [each for each in self.correctable if each[0] not in SWITCHES]

    @property
    def switches(self) -> list[tuple[str, str, int]]:
        """Each with its button's words, and the value that the button sets. Only the dying bleed."""
        values = {key: value for key, _, value in self.correctable}
        offered = (key for key in SWITCHES if key in values and (key != "stable" or values["body"] <= 0))
        return [(key, SWITCHES[key][values[key]], 1 - values[key]) for key in offered]


@dataclass(frozen=True)
class Actor:
    """Someone who could act now, and whom this person controls."""

    who: Combatant
    held: bool  # and so not expected to act yet
    left: str
    whole: bool  # a Full Phase is left
    able: bool
    controls: AttackControls | None
    other_powers: list[AttackButton]
    defender: Defender
    blockers: bool  # a target's Block could be typed
    target: str  # the id of the one that is chosen to begin with
    targets: list[TrackerRow]
    friends: list[TrackerRow]
    powers: Powers
    chips: list[Chip]


@dataclass(frozen=True)
class Tracker:
    turn: int
    segment: int
    lines: list[ChartLine]
    current: TrackerRow | None
    may_advance: bool
    spent: bool  # nothing is left to do but move on
    player_to_act: bool  # this person is a player, and has something to do
    actors: list[Actor]
    # This person's, each with the real dice that finish it, and new targets.
    underway: list[tuple[Combatant, Choices, Choices]]
    mob: bool  # Next passes over others of the mob whose Phase it is
    strike: OpenAttack | None
    aborters: list[Defender]
    divers: list[Defender]
    presence_attackers: list[Combatant]  # those of this person's who could make a Presence Attack
    rows: list[TrackerRow]  # of the living
    questions: list[Question]  # for the GM
    segments = tuple(range(1, 13))

    @property
    def unanswered(self) -> bool:
        return any(each.met is None for each in self.questions)


def targets_for(scene: Scene, who: Combatant) -> Choices:
    """For a Power that is no attack, so those on the same side come first."""
    rows = (row for row in play.tracker_rows(scene.fight, gm=scene.gm) if row.id != who.id)
    return [(row.id, row.name) for row in sorted(rows, key=lambda row: (row.side == "foe") != (who.side == "foe"))]


def _traits(who: Combatant) -> list[str]:
    fighter = who.fighter
    always = [each for each in fighter.powers if each.does == "passive" and not each.gear]
    return [each.name for group in (always, fighter.vulnerabilities, fighter.susceptibilities) for each in group]


def _seen_chips(scene: Scene, row: TrackerRow) -> list[Chip]:
    seen = {each.label: each for each in scene.fight[row.id].condition.lasting if each.visible}
    return [Chip(label, "", effect=seen[label].id, picture=effect_picture(seen[label])) for label in row.effects]


def _with_emblem(scene: Scene, line: ChartLine) -> ChartLine:
    who = line.row.numbers
    character = scene.character_behind(who) if who else None
    if who and character:
        shared = character.is_party_property or (character.campaign and character.campaign.sheets_shared)
        if scene.controls(who) or (shared and not character.is_npc):
            return replace(line, readable=character)
    return replace(line, emblem=unrevealing_emblem(line.row.side, character))


def _line(scene: Scene, row: TrackerRow, *, first: bool) -> ChartLine:
    if (who := row.numbers) is None:
        return ChartLine(row, [], [], None, None, [], chips=_seen_chips(scene, row))
    character = scene.character_behind(who) if scene.controls(who) else None
    numbers = [(key, name, value) for key, (name, value) in play.correctable(who).items()] if scene.gm else []
    copy = who.id if is_copy(who) else split_ref(who.ref)[1]
    line = ChartLine(row, gauges(who), supplies(who), who.defends_with(), character, numbers, copy, chips_of(who))
    if who.npc and character and first:
        return replace(line, traits=_traits(who), tactics=PROFILE.load(character.profile).tactics)
    return line


def _lines(scene: Scene, rows: list[TrackerRow]) -> list[ChartLine]:
    firsts = {row.numbers.ref: row.id for row in reversed(rows) if row.numbers}
    return [_with_emblem(scene, _line(scene, row, first=row.id in firsts.values())) for row in rows]


def _actor(scene: Scene, row: TrackerRow, rows: list[TrackerRow], picking: Picking | None) -> Actor | None:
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
    others = [each for each in rows if each.id != row.id and not each.dead]
    controls = attack_controls(who, who.id, picking, high=scene.fight.high)
    return Actor(
        who=who,
        held=who.holding and not who.extra,
        left=left,
        whole=halves == FULL,
        able=not (who.status.stunned or who.status.knocked_out),
        controls=controls,
        other_powers=other_powers(who, controls, high=scene.fight.high) if controls else [],
        defender=defender(who, aborting=False),
        blockers=scene.gm and any(each.can_block for each in scene.fight.combatants),
        target=usual_target(scene.fight, who),
        targets=[each for each in others if (each.side == "foe") != (row.side == "foe")],
        friends=[each for each in others if (each.side == "foe") == (row.side == "foe")],
        powers=powers_of(who, who.id, targets_for(scene, who), high=scene.fight.high),
        chips=chips_of(who),
    )


def _new_targets(scene: Scene, who: Combatant, rows: list[TrackerRow]) -> Choices:
    """Foes come first."""
    if not has_lost_its_target(scene.fight, who.id):
        return []
    others = (row for row in rows if row.id != who.id and not row.dead)
    return [(row.id, row.name) for row in sorted(others, key=lambda row: (row.side == "foe") == (who.side == "foe"))]


def tracker(scene: Scene, picking: Picking | None = None) -> Tracker | None:
    if not (scene.gm or scene.begun):
        return None
    rows, strike = play.tracker_rows(scene.fight, gm=scene.gm), open_attack(scene)
    current = next((row for row in rows if row.current), None)
    waiting = strike is not None and strike.hit
    actors = [] if waiting else [actor for row in rows if (actor := _actor(scene, row, rows, picking))]
    own = [who for row in rows if (who := row.numbers) and scene.controls(who)]
    busy = [who for who in own if who.underway and not waiting]
    ready = any(who.underway and who.underway.ready for who in busy)
    own_phase = bool(current and current.numbers and scene.owns(current.numbers))
    area_to_settle = bool(strike and strike.area and strike.inside)
    damage_to_roll = bool(strike and strike.hit and strike.theirs)
    return Tracker(
        turn=scene.fight.turn,
        segment=scene.fight.segment,
        lines=_lines(scene, rows),
        current=current,
        may_advance=scene.gm or (own_phase and not (ready or waiting)),
        spent=not (waiting or ready or area_to_settle) and all(actor.held or not actor.able for actor in actors),
        player_to_act=not scene.gm and (ready or damage_to_roll or any(not actor.held for actor in actors)),
        actors=sorted(actors, key=lambda actor: actor.held),
        underway=[(who, real_dice_to_finish(scene.fight, who), _new_targets(scene, who, rows)) for who in busy],
        mob=scene.gm and mate_is_next(scene.fight),
        strike=strike,
        aborters=aborters(scene),
        divers=divers(scene),
        presence_attackers=[who for who in own if who.able and who.fighter.has("pre") and scene.begun],
        rows=[row for row in rows if not row.dead],
        questions=list(islice(questions_ahead(scene.fight), _MOST_QUESTIONS)) if scene.gm else [],
    )
