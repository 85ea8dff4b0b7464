"""What each spell card says."""

from builder.pdf.cells import Data, attack_cells, paragraphs, usable_powers
from rules.sentences import Explanation, explanations
from rules.sheet import Row, Sheet
from rules.sheet.attack_text import LineText, attack_table
from rules.sheet.wording import end_text, roll_text


def _roll_to_cast(row: Row) -> str:
    return "none: no Skill" if row.no_roll else roll_text(row)


def _card(row: Row, line: LineText | None, told: Explanation) -> Data:
    notes, limitations = "\n".join(paragraphs(row.notes)), ", ".join(told.limitations)
    figures = (("Roll", _roll_to_cast(row)), ("END", end_text(row) or "0"), *told.facts)
    return {
        "title": row.title,
        "attack": attack_cells(line, row) if line else None,
        "text": told.text,
        "limitations": limitations,
        "notes": notes,
        "long": len(row.title + told.text + limitations + notes) > 1000 or notes.count("\n") > 15,
        "figures": [[name, value] for name, value in figures if value],
    }


def spell_cards_of(sheet: Sheet) -> list[Data]:
    attacks = {line.attack.id: line for line in attack_table(sheet) if not line.combination}
    rows = usable_powers(sheet)
    # A file from HERO Designer seldom marks its spells, and then every Power gets a card.
    rows = [row for row in rows if row.spell] or rows
    told = explanations(sheet, {row.id for row in rows})
    return [_card(row, attacks.get(row.id), told[row.id]) for row in rows]
