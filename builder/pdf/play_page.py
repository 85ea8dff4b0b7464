"""What page one says: all that is needed at the table. `play.typ` places it."""

from collections.abc import Iterable, Sequence
from math import ceil

from builder.pdf.cells import LABEL, Data, attack_cells, printed_write_up, purse_and_load, shortened, usable_powers
from builder.pdf.printed import Edition
from builder.pdf.reference import location_cells
from builder.pdf.widths import sized_table
from rules.catalogue.effects.actions import CombatLevelsEffect, PenaltyLevelsEffect
from rules.effects.combat import Defense
from rules.effects.combat.defenses import Location
from rules.sentences import explanations
from rules.sheet import Row, Sheet, wording
from rules.sheet.attack_text import attack_table
from rules.sheet.defense_text import defense_lines
from rules.sheet.wording import (
    WordedFigure,
    end_text,
    feat_lines,
    in_all_text,
    perception_lines,
    roll_text,
    value_text,
)

# Page one never has room for more than these.
_MOST_POWERS = 60
_MOST_EXPLAINED = 8


def _pairs(figures: Iterable[WordedFigure]) -> list[list[str]]:
    pairs = []
    for figure in figures:
        pairs.append([shortened(figure.name, LABEL), figure.value])
        pairs += [[f"… {when}", value] for value, when in figure.otherwise]
    return pairs


def _defense(defense: Defense) -> str:
    """`7 5r`. The layout sets what follows the space in smaller type."""
    return f"{defense.total} {defense.resistant}r" if defense.resistant else str(defense.total)


def _thirds(rows: list[list[str]]) -> list[Data]:
    third = max(1, ceil(len(rows) / 3))
    return [sized_table(rows[at : at + third]) for at in range(0, len(rows), third)]


def _skills(sheet: Sheet) -> list[Row]:
    return sorted((row for row in sheet.part("skills").rows if roll_text(row)), key=lambda row: row.title.casefold())


def _is_combat_levels(row: Row) -> bool:
    return any(isinstance(each, CombatLevelsEffect | PenaltyLevelsEffect) for each in row.priced.entry.effects)


def _kind(sheet: Sheet) -> Data:
    return {"size": sized_table(_pairs(wording.lines(sheet.combat.size))), "notes": " ".join(sheet.kind.notes)}


def _powers_title(rows: list[Row]) -> str:
    if all(row.spell for row in rows):
        return "Spells"
    return "Spells and Powers" if any(row.spell for row in rows) else "Powers"


def _powers(sheet: Sheet) -> Data | None:
    """Page one's list, spells first: with what each does, and as names alone for when there is less room."""
    rows = usable_powers(sheet)
    if not rows or len(rows) > _MOST_POWERS:
        return None
    rows.sort(key=lambda row: not row.spell)
    brief = [[shortened(row.title, LABEL), roll_text(row), end_text(row)] for row in rows]
    explained = None
    if len(rows) <= _MOST_EXPLAINED:
        told = explanations(sheet, {row.id for row in rows})
        explained = sized_table([shortened(row.title, LABEL), shortened(told[row.id].text, 6 * LABEL)] for row in rows)
    return {"title": _powers_title(rows), "explained": explained, "thirds": _thirds(brief)}


def _locations(places: Sequence[Location]) -> Data:
    # Resistant defenses of two digits take their room from the armour's name.
    letters = 14 if any(max(each.pd.resistant, each.ed.resistant) > 9 for each in places) else 20
    return sized_table(
        [*location_cells(each), _defense(each.pd), _defense(each.ed), shortened(", ".join(each.armour), letters)]
        for each in places
    )


def play_page(sheet: Sheet, edition: Edition) -> Data:
    combat = sheet.combat
    rows = {row.id: row for row in sheet.rows()}
    return {
        "characteristics": sized_table(
            [shortened(row.name, LABEL), value_text(row), roll_text(row) or in_all_text(row)]
            for row in sheet.characteristics
            if row.value.unit != "metres"
        ),
        "kind": None if sheet.kind.person else _kind(sheet),
        "has_phases": sheet.has("spd"),
        "creature": sheet.kind.creature,
        "tracks": [[key.upper(), str(value)] for key, value in combat.full.items()],
        "phases": combat.phases,
        "phases_with_powers": combat.phases_with_powers,
        "values": _pairs(wording.lines(combat.values)),
        "feats": sized_table(_pairs(feat_lines(sheet))),
        "defenses": sized_table(_pairs(defense_lines(sheet))),
        "sectional": len({(each.pd, each.ed) for each in combat.locations}) > 1,
        "has_second_figures": any(
            row.value.always != row.value.most and not in_all_text(row) for row in sheet.characteristics
        ),
        "movement": sized_table(
            [shortened(move.name, LABEL), move.value, move.noncombat] for move in wording.lines(combat.movement)
        ),
        "senses": sized_table(_pairs((*perception_lines(sheet), *wording.lines(combat.senses)))),
        "levels": [
            shortened(printed_write_up(row, edition), 2 * LABEL) for row in sheet.rows() if _is_combat_levels(row)
        ],
        "attacks": sized_table(
            list(attack_cells(line, rows.get(line.attack.id)).values()) for line in attack_table(sheet)
        ),
        "load": purse_and_load(sheet),
        "powers": _powers(sheet),
        "skills": _thirds([[shortened(row.title, LABEL), roll_text(row)] for row in _skills(sheet)]),
        "locations": _locations(combat.locations),
    }
