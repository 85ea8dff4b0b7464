"""A game night's cards. The log says that a hand was taken, and never what is in it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from builder.models import Character, User
from builder.operations.play.performing import die, end_undo, shuffled, take_back
from builder.operations.play.scene import Scene
from builder.storage.formats import ROLL
from rules import play
from rules.core.fields import RefusedError
from rules.play import Card, Fight, Fighter, LogLine, Night
from rules.play.fight import public_line
from rules.play.reversing import card_inside_area, card_on_open_roll, rolls_inside_area
from rules.play.rewinding import still_open
from rules.play.sheet_rolls import SheetRoll, card_on_sheet_roll, contest_line


@dataclass(frozen=True)
class Target:
    """What a card is played on: `character`, `combatant`, `attack`, `in-area`, `open-roll` or `roll`, with its key."""

    kind: str
    key: str
    name: str
    label: str = ""
    hidden: bool = False  # an NPC that the players have not met

    @property
    def value(self) -> str:
        return f"{self.kind}:{self.key}"


def people_in_play(scene: Scene) -> list[Target]:
    in_fight = play.tracker_rows(scene.fight, gm=False) if scene.begun else []
    refs = {scene.fight[row.id].ref for row in in_fight}
    others = (
        Target("character", ref, str(each), hidden=each.kind == Character.Kind.NPC)
        for ref, each in (scene.with_idle_npcs if scene.gm else scene.characters).items()
        if ref not in refs
    )
    fighting = [Target("combatant", row.id, row.name) for row in in_fight]
    return [*fighting, *(each for each in others if scene.gm or not each.hidden)]


def _can_play_on(card: Card, roll: SheetRoll) -> bool:
    try:
        card_on_sheet_roll(card, roll, "dc")
    except RefusedError:
        return False
    return True


def _other_rolls_in_fight(fight: Fight, *, succeeded: bool) -> list[Target]:
    found = [
        Target("in-area", key, fight[key].name, f"The roll against {fight[key].name}, in the area")
        for key, check in rolls_inside_area(fight).items()
        if check.success == succeeded
    ]
    if (roll := still_open(fight)) and roll.check.success == succeeded:
        name = fight[roll.who].name
        found.append(Target("open-roll", roll.who, name, f"{name}'s {'roll for a Power' if roll.casting else 'dive'}"))
    return found


def targets(scene: Scene, card: Card) -> list[Target]:
    """What the card's rules effect could act on at this moment. A player's teammates are all but the foes."""
    if card.rules in ("wake-up", "i-can-do-this"):
        return people_in_play(scene)
    if card.rules == "get-up":
        in_fight = (each for each in people_in_play(scene) if each.kind == "combatant")
        return [each for each in in_fight if scene.gm or scene.fight[each.key].side != "foe"]
    found = [
        Target("roll", key, roll.who, f"{roll.who}'s {roll.name if roll.side == 'player' or scene.gm else 'roll'}")
        for key, (entry, roll) in scene.rolls.items()
        if not entry.secret and _can_play_on(card, roll)
    ]
    if card.rules != "kryptonite":
        found = _other_rolls_in_fight(scene.fight, succeeded=card.rules == "missed-me") + found
    if not (pending := scene.fight.pending) or pending.to_come is not None:
        return found
    attacker, target = scene.fight[pending.attacker], scene.fight[pending.target]
    needs_success = card.rules != "success"  # which is played on a failure
    if pending.block and card.rules != "kryptonite" and pending.block.success == needs_success:
        found.insert(0, Target("attack", target.id, target.name, f"{target.name}'s Block"))
    if pending.check.success == needs_success and not pending.blocked:
        aim = "an area" if pending.attack.covers_area else target.name
        found.insert(0, Target("attack", attacker.id, attacker.name, f"{attacker.name}'s attack on {aim}"))
    return found


def _night(scene: Scene) -> Night:
    if not scene.rules.cards or scene.night is None:
        raise RefusedError("No game night is under way.")
    return scene.night


def start_night(scene: Scene, present: Sequence[User]) -> None:
    if not scene.rules.cards:
        raise RefusedError("This campaign does not play with cards.")
    if scene.night:
        raise RefusedError("A game night is already under way.")
    # Undo must not bring the last night's hands or cards back over the new ones.
    end_undo(scene.table.log.filter(undoable=True, snapshot__stored__has_key="night"))
    scene.table.log.exclude(card="").update(card="")
    scene.night = play.start_night(str(scene.user.pk), (str(each.pk) for each in present))
    scene.add_lines([public_line(f"A game night begins, with {', '.join(map(str, present))}.")])


def join_night(scene: Scene, latecomers: Sequence[User]) -> None:
    if not latecomers:
        raise RefusedError("Choose who has arrived.")
    for each in latecomers:
        scene.night = play.join_night(_night(scene), str(each.pk))
        scene.add_lines([public_line(f"{each} joins the game night.")])


def end_night(scene: Scene) -> None:
    _night(scene)
    scene.night = None
    scene.add_lines([public_line("The game night is over, and the cards left are discarded.")])


def draw(scene: Scene) -> None:
    scene.night = play.draw_hand(_night(scene), str(scene.user.pk), shuffled(play.new_deck()))
    scene.add_lines([public_line(f"{scene.user} draws cards.")])


def discard(scene: Scene, cards: Iterable[Card]) -> None:
    scene.night = play.discard(_night(scene), str(scene.user.pk), cards)
    scene.add_lines([public_line(f"{scene.user} discards two.")])


def pick(scene: Scene, card: Card) -> None:
    scene.night = play.pick_hand(_night(scene), str(scene.user.pk), card, shuffled(play.new_deck()))
    scene.add_lines([public_line(f"{scene.user} picks a card and draws the rest.")])


def _spend(scene: Scene, card: Card, effect: str, target: Target | None) -> None:
    scene.night = play.play_card(_night(scene), str(scene.user.pk), card)
    scene.entry.card = card.key
    played = f"{scene.user} plays “{play.effects(scene.table.card_names)[effect].name}”"
    text = f"{played} on {target.name}." if target else f"{played}."
    scene.add_lines([LogLine(text, f"{played}." if target and target.hidden else text)])


def _chosen(offered: Iterable[Target], value: str, otherwise: str) -> Target:
    for target in offered:
        if target.value == value:
            return target
    raise RefusedError(otherwise)


def play_story(scene: Scene, card: Card, on: str) -> None:
    target = _chosen(people_in_play(scene), on, "That character is not in play.") if on else None
    _spend(scene, card, card.story, target)
    scene.add_lines([public_line(play.STORY_EFFECTS[card.story].does)])


def play_rules(scene: Scene, card: Card, on: str, choice: str, moment: int | None, fighter: Fighter | None) -> None:
    """`fighter` is that of a character outside the fight, if the card is played on one."""
    when = play.RULES_EFFECTS[card.rules].when
    target = _chosen(targets(scene, card), on, f"Choose what to play it on. {when}")
    _spend(scene, card, card.rules, target)
    if target.kind == "roll":
        _on_a_roll(scene, card, target.key, choice)
    elif target.kind == "character" and fighter:
        who = scene.combatant(scene.characters[target.key], fighter)
        scene.apply_around(who, play.card_in_fight(card, scene.fight_around(who), who.id))
    elif target.kind == "open-roll":
        scene.check_moment(moment)
        scene.apply(card_on_open_roll(card, scene.fight, die))
    elif target.kind == "in-area":
        scene.check_moment(moment)
        scene.apply(card_inside_area(card, scene.fight, target.key))
    else:
        if target.kind == "attack":
            scene.check_moment(moment)
        own = scene.owns(scene.fight[target.key])
        scene.apply(play.card_in_fight(card, scene.fight, target.key, own=own, choice=choice))


def _on_a_roll(scene: Scene, card: Card, key: str, choice: str) -> None:
    """Also logs the new result of each public contest that the roll was in."""
    entry, roll = scene.open_roll(key)
    roll, line = card_on_sheet_roll(card, roll, choice)
    scene.revise(entry, roll)
    scene.add_lines([line])
    for other in scene.recent:
        if other.public and not other.undone and other.against == key:
            scene.add_lines([contest_line(ROLL.load(other.stored_roll), roll)])
        elif other.key == entry.against:
            scene.add_lines([contest_line(roll, ROLL.load(other.stored_roll))])


def overrule(scene: Scene, key: str) -> None:
    entry = scene.table.log.filter(key=key).exclude(card="").first()
    if entry is None or scene.night is None:
        raise RefusedError("That card can no longer be overruled.")
    if entry.undoable and entry != scene.last_step():
        raise RefusedError("More has happened since that card. Undo the later steps first, or correct the numbers.")
    take_back(scene, entry)
    scene.add_lines([public_line(f"The GM overrules {entry.user}'s card, which goes back to the hand.")])


def rename(scene: Scene, names: Mapping[str, str]) -> None:
    usual = play.effects({})
    scene.table.card_names = {key: each.name for key, each in play.effects(names).items() if each != usual[key]}
    scene.add_lines([public_line("The GM renames the cards.")], public=scene.rules.cards)
