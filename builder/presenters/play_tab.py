"""What a character's Play tab shows beside the table's own board."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from builder.models import Character
from builder.operations.play.scene import Scene
from builder.operations.play.steps import id_outside_fight
from builder.presenters.attacking import SHEET, Picking, attack_controls, sheet_buttons
from builder.presenters.defending import location_label
from builder.presenters.powers import chips_of, powers_of
from builder.presenters.tracker import gauges, supplies, targets_for
from builder.queries.played import Played
from rules.core.rolling_high import bonus_for
from rules.effects.attacks.damage import dice_text
from rules.effects.combat.defenses import Location
from rules.effects.equipment.gear import keepings_for
from rules.play import Combatant, Fighter
from rules.play.explaining import figures_now
from rules.sentences import explanations
from rules.sheet import Row, Sheet

_KEEPING_VERBS = {"worn": "Wear", "carried": "Carry", "stowed": "Stow"}


class RollButton(NamedTuple):
    value: str
    name: str
    roll: str
    levels: int  # the most that Skill Levels could add


def _pieces(sheet: Sheet) -> Iterator[Row]:
    """Without the Powers that make them up."""
    piece = None
    for row in sheet.part("equipment").rows:
        if piece is None or row.depth <= piece.depth or piece.is_list:
            yield (piece := row)


def _other_keepings(row: Row) -> list[tuple[str, str]]:
    offered = keepings_for(row.priced.ability, row.priced.catalogue)
    return [(each, _KEEPING_VERBS[each]) for each in offered if row.equipment and each != row.equipment.keeping]


def _roll_buttons(played: Played, who: Combatant, *, high: bool) -> dict[str, list[RollButton]]:
    """Under their headings."""
    headings = {row.id: part.name for part in played.sheet.parts for row in part.rows}
    found: dict[str, list[RollButton]] = {}
    for key, each in played.rollables.items():
        heading = headings.get(key, "Senses" if key.startswith("sense-") else "Characteristics")
        needed = each.in_play(who.figures)
        roll = f"{bonus_for(needed, each.kind):+}" if high else f"{needed}-"
        levels = sum(level.amount for level in each.levels_in_play(who.figures))
        # A Talent such as Danger Sense is among the senses too.
        senses = found.get("Senses", ())
        if heading == "Senses" or all((sense.name, sense.roll) != (each.name, roll) for sense in senses):
            found.setdefault(heading, []).append(RollButton(key, each.name, roll, levels))
    return found


def _locations(sheet: Sheet, figures: Fighter) -> Iterator[Location]:
    """The sheet's, which have every Power on, with the defenses that a blow there would meet now."""
    for place in sheet.combat.locations:
        guard = next((each for each in figures.guards if place.low <= each.up_to), None) or figures
        yield replace(place, pd=guard.pd, ed=guard.ed)


def _others(scene: Scene, who: Combatant) -> list[tuple[str, str]]:
    if who.id:
        return targets_for(scene, who)
    return [(id_outside_fight(ref), name) for ref, name in scene.party_outside_fight().items() if ref != who.ref]


def damage_due(scene: Scene, character: Character) -> dict[str, Any]:
    """Its last attack, if that awaits damage, and any earlier ones that do."""
    due, earlier = None, []
    for at, (entry, roll) in enumerate(scene.attack_rolls(character)):
        if roll.attack and (damage := roll.damage_due):
            shown = {
                "entry": entry,
                "roll": roll,
                "dice": dice_text(damage),
                "location": location_label(scene, roll.attack),
            }
            if at:
                earlier.append(shown)
            else:
                due = shown
    return {"due": due, "earlier_due": earlier}


def contests(scene: Scene, character: Character) -> list[tuple[str, str]]:
    """Others' rolls that it could contest."""
    return [
        (key, f"{roll.who}'s {roll.name if scene.gm or roll.side == 'player' else 'roll'}")
        for key, (entry, roll) in scene.rolls.items()
        if not (roll.attack or scene.made_by(character, entry, roll))
    ]


def play_tab(scene: Scene, played: Played, who: Combatant, picking: Picking | None) -> dict[str, Any]:
    high = scene.rules.roll_high
    buttons = _roll_buttons(played, who, high=high)
    levels = {level.id: level for each in played.rollables.values() for level in each.levels_in_play(who.figures)}
    sentences = {key: each.text for key, each in explanations(played.shown).items()}
    return {
        "explained": [(row, sentences[row.id]) for row in played.shown.part("powers").rows if row.id in sentences],
        "status": played.status,
        "sheet": played.shown,
        "who": who,
        "bearer": scene.roster.row_of(played),
        "gauges": gauges(who),
        "supplies": supplies(who),
        "chips": chips_of(who),
        "powers": powers_of(
            who, who.id or id_outside_fight(who.ref), _others(scene, who), high=high, sentences=sentences
        ),
        "attack_buttons": sheet_buttons(who, high=high),
        "attack_controls": attack_controls(who, SHEET, picking, high=high),
        "figures": figures_now(who),
        "locations": _locations(played.shown, who.figures),
        "gear": [(row, _other_keepings(row)) for row in _pieces(played.shown) if row.id in played.held],
        "buttons": buttons.items(),
        "skill_levels": levels.values(),
        "first_with_levels": next((name for name, rolls in buttons.items() if any(each.levels for each in rolls)), ""),
    }
