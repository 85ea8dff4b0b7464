"""What each spell card says."""

from builder.pdf.cells import Data, attack_end_text, paragraphs, usable_powers
from rules.sentences import Explanation, explanations
from rules.sheet import Row, Sheet
from rules.sheet.attack_text import LineText, attack_table
from rules.sheet.wording import end_text, roll_text


def _roll_to_cast(row: Row) -> str:
    return "none: no Skill" if row.no_roll else roll_text(row)


def _attack(line: LineText) -> Data:
    attack = line.attack
    values = [] if attack.ocv is None else [[attack.values[0], str(attack.ocv)]]
    return {"damage": line.text.damage, "values": values}


def _card(row: Row, line: LineText | None, told: Explanation) -> Data:
    notes = "\n".join(paragraphs(row.notes))
    limitations = ", ".join(told.limitations)
    end = attack_end_text(line.attack, row) if line else end_text(row)
    figures = (("Roll", _roll_to_cast(row)), ("END", end or "0"), *told.facts)
    return {
        "title": row.title,
        "attack": _attack(line) if line else None,
        "text": told.text,
        "limitations": limitations,
        "notes": notes,
        "long": len(row.title + told.text + limitations + notes) > 1000 or notes.count("\n") > 15,
        "figures": [[name, value] for name, value in figures if value],
    }


def spell_cards_of(sheet: Sheet) -> Data | None:
    attacks = {line.attack.id: line for line in attack_table(sheet) if not line.combination}
    rows = usable_powers(sheet)
    if not rows:
        return None
    spells = [row for row in rows if row.spell]
    # A file from HERO Designer seldom marks its spells, and then every Power gets a card.
    rows = spells or rows
    told = explanations(sheet, {row.id for row in rows})
    return {
        "title": "Spell cards" if spells else "Power cards",
        "cards": [_card(row, attacks.get(row.id), told[row.id]) for row in rows],
    }
