"""What page one says: all that is needed at the table. `play.typ` places it."""

from collections.abc import Iterable

from builder.pdf.cells import LABEL, Data, attack_cells, burden, printed_write_up
from builder.pdf.printed import Edition
from builder.pdf.reference import location_at, multipliers
from builder.pdf.typesetting import shortened
from builder.pdf.widths import ledger
from rules.catalogue.effects.actions import CombatLevelsEffect, PenaltyLevelsEffect
from rules.core.numbers import signed
from rules.effects.combat import Defense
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
from rules.wording.quantities import span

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
    return f"{defense.total} {defense.resistant}r" if defense.resistant else str(defense.total)


def _thirds(rows: list[list[str]]) -> list[Data]:
    third = -(-len(rows) // 3) or 1
    return [ledger(rows[at : at + third]) for at in range(0, len(rows), third)]


def _skills(sheet: Sheet) -> list[Row]:
    return sorted((row for row in sheet.part("skills").rows if roll_text(row)), key=lambda row: row.title.casefold())


def _is_combat_levels(row: Row) -> bool:
    return any(isinstance(each, CombatLevelsEffect | PenaltyLevelsEffect) for each in row.priced.entry.effects)


def _kind(sheet: Sheet) -> Data:
    return {"size": ledger(_pairs(wording.lines(sheet.combat.size))), "notes": " ".join(sheet.kind.notes)}


def _powers(sheet: Sheet) -> Data | None:
    """Page one's list, spells first: with what each does, and as names alone for when there is less room."""
    rows = [row for row in sheet.part("powers").rows if not row.part and row.priced.entry.holds != "members"]
    if not rows or len(rows) > _MOST_POWERS:
        return None
    rows.sort(key=lambda row: not row.spell)
    brief = [[shortened(row.title, LABEL), roll_text(row), end_text(row)] for row in rows]
    whole = None
    if len(rows) <= _MOST_EXPLAINED:
        told = explanations(sheet, {row.id for row in rows})
        whole = ledger([shortened(row.title, LABEL), shortened(told[row.id].text, 6 * LABEL)] for row in rows)
    return {
        "title": "Spells" if rows[-1].spell else "Spells and Powers" if rows[0].spell else "Powers",
        "whole": whole,
        "thirds": _thirds(brief),
    }


def play_page(sheet: Sheet, edition: Edition) -> Data:
    combat, rows = sheet.combat, {row.id: row for row in sheet.rows()}
    # Resistant defenses of two digits take their room from the armour's name.
    armour_letters = 14 if any(max(each.pd.resistant, each.ed.resistant) > 9 for each in combat.locations) else 20
    return {
        "characteristics": ledger(
            [shortened(row.name, LABEL), value_text(row), roll_text(row) or in_all_text(row)]
            for row in sheet.characteristics
            if row.value.unit != "metres"
        ),
        "kind": None if sheet.kind.person else _kind(sheet),
        "has_phases": sheet.has("spd"),
        "creature": sheet.kind.creature,
        "full": [[key.upper(), str(value)] for key, value in combat.full.items()],
        "phases": combat.phases,
        "phases_with_powers": combat.phases_with_powers,
        "values": _pairs(wording.lines(combat.values)),
        "other": ledger(_pairs(feat_lines(sheet))),
        "defenses": ledger(_pairs(defense_lines(sheet))),
        "sectional": len({(each.pd, each.ed) for each in combat.locations}) > 1,
        "paired": any(row.value.always != row.value.most and not in_all_text(row) for row in sheet.characteristics),
        "movement": ledger(
            [shortened(move.name, LABEL), move.value, move.noncombat] for move in wording.lines(combat.movement)
        ),
        "senses": ledger(_pairs((*perception_lines(sheet), *wording.lines(combat.senses)))),
        "levels": [
            shortened(printed_write_up(row, edition), 2 * LABEL) for row in sheet.rows() if _is_combat_levels(row)
        ],
        "attacks": ledger(list(attack_cells(line, rows.get(line.attack.id)).values()) for line in attack_table(sheet)),
        "burden": burden(sheet),
        "powers": _powers(sheet),
        "rolls": _thirds([[shortened(row.title, LABEL), roll_text(row)] for row in _skills(sheet)]),
        "locations": ledger(
            [
                span(each.low, each.high),
                each.name,
                signed(row.ocv),
                *multipliers(row),
                _defense(each.pd),
                _defense(each.ed),
                shortened(", ".join(each.armour), armour_letters),
            ]
            for each in combat.locations
            for row in [location_at(each.low)]
        ),
    }
