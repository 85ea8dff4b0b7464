"""Companions come into the fight: with their keeper, at the GM's word, or when they are called."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from builder.models import Character
from builder.operations.play.refs import ref_of, sheet_version
from builder.operations.play.scene import Scene
from builder.operations.play.vitals import for_a_copy
from builder.queries.roster import Member
from rules import play
from rules.core.fields import RefusedError
from rules.play import Combatant, FightStep
from rules.play.companions.calling import on_arrival
from rules.play.condition import Vitals
from rules.play.success import Side


@dataclass(frozen=True)
class CompanionChoices:
    """What the GM has ticked. Each names a Member's ref."""

    with_keeper: Mapping[str, bool] = field(default_factory=dict)  # one that is not named does as it usually does
    alone: tuple[str, ...] = ()  # their keepers are in the fight already


def comes_unasked(scene: Scene, member: Member) -> bool:
    """The dead stay behind, and so does whatever is called but has yet to make its way here."""
    if scene.combatant_for(member.ref).status.dead:
        return False
    return not member.called.travels if member.called else scene.roster.follows(member.row)


def _join(scene: Scene, who: Combatant, character: Character, side: Side, *, copies: int = 0) -> None:
    """With `copies`, that many unhurt ones join in its place."""
    if copies:
        fighter = scene.played(character).fighter
        condition = for_a_copy(Vitals(who.condition)).condition
        who = Combatant(id="", ref=ref_of(character, copy=True), side=side, fighter=fighter, condition=condition)
    number = copies or 1
    fight, log = play.add(scene.fight, who.fighter, side, ref=who.ref, copies=number, condition=who.condition)
    for each in fight.combatants[-number:]:
        fight = fight.with_combatant(replace(each, boost=who.boost, sheet_version=sheet_version(character)))
    scene.apply(FightStep(fight, log))


def outside_the_fight(scene: Scene, keepers: Iterable[Character]) -> Iterator[Member]:
    """Those not yet added to it, whether or not it has begun."""
    added = {who.ref for who in scene.fight.combatants}
    return (each for each in scene.members(keepers) if each.ref not in added)


def bring_along(scene: Scene, keeper: Character, side: Side, copies: int, choices: CompanionChoices) -> None:
    """Each of `copies` of an NPC has unhurt companions of its own. With 0, it is the character itself that joined."""
    if copies:
        members = [each for each in scene.members([keeper]) if not each.called]
    else:
        members = [each for each in outside_the_fight(scene, [keeper]) if not each.caller_id]
    for member in members:
        usual = scene.roster.follows(member.row) if copies else comes_unasked(scene, member)
        if choices.with_keeper.get(member.ref, usual):
            _join(scene, scene.combatant_for(member.ref), member.row, side, copies=copies)


def sides_in_fight(scene: Scene) -> dict[Character, Side]:
    """Of each keeper who is in it, or whose copies or companions are."""
    return {found.keeper: who.side for who in scene.fight.combatants if (found := scene.character_behind(who))}


def add_alone(scene: Scene, refs: Iterable[str]) -> None:
    for ref in dict.fromkeys(refs):
        sides = sides_in_fight(scene)
        member = next((each for each in outside_the_fight(scene, sides) if each.ref == ref), None)
        if member is None:
            raise RefusedError("That companion is in the fight already, or is no longer in play.")
        _join(scene, scene.combatant_for(ref), member.row, sides[member.row.keeper])


def _was_called_by(member: Member, who: Combatant) -> bool:
    return who.id == member.caller_id if member.caller_id else who.ref == member.caller


def add_newly_called(scene: Scene) -> None:
    """Whoever has been called in this step gets its first condition, and joins the fight if its caller is in it."""
    for member in (each for each in scene.called() if each.ref not in scene.already_called):
        assert member.called
        caller = next((who for who in scene.fight.combatants if _was_called_by(member, who)), None)
        fighter = scene.played(member.row).fighter
        theirs = caller.condition if caller else scene.vitals[member.caller].condition
        condition = on_arrival(member.called, fighter, theirs, in_fight=scene.begun and caller is not None)
        scene.vitals[member.ref] = Vitals(condition)
        if caller and not member.called.travels:
            _join(scene, scene.combatant_for(member.ref), member.row, caller.side)


def duplicates_of(scene: Scene, who: Combatant) -> dict[int, Combatant]:
    """By the id of each Called."""
    own = (each for each in scene.called() if _was_called_by(each, who))
    return {
        each.called.id: scene.combatant_for(each.ref) for each in own if each.called and each.called.kind == "duplicate"
    }
