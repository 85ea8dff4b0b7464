"""Wording that several pages of a PDF share."""

from builder.pdf.printed import Edition
from rules.effects.attacks.attack import Attack
from rules.sheet import Row, Sheet
from rules.sheet.attack_text import LineText
from rules.sheet.wording import (
    charges_text,
    load_text,
    penalties_text,
    purse_text,
    roll_text,
    write_up_of,
)

Data = dict[str, object]
_UNDER_ITS_ATTACK = "\N{NO-BREAK SPACE}" * 4
LABEL = 60  # Page one abridges a longer name; the build has it whole.
TITLE = 110
_MOST_LINES = 1000


def shortened(text: str, most: int) -> str:
    line = " ".join(text.split())
    if len(line) <= most:
        return line
    whole_words = line[:most].rpartition(" ")[0]
    # A word is cut only where leaving it out would lose most of the text.
    kept = whole_words if len(whole_words) >= most // 3 else line[: most - 1]
    return f"{kept.rstrip(' ,;')}…"


def paragraphs(text: str) -> list[str]:
    """Thousands of short lines are run together, or they would fill a ream."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    return lines if len(lines) <= _MOST_LINES else [" ¶ ".join(lines)]


def purse_and_load(sheet: Sheet) -> list[list[str]]:
    """Nothing for a character with neither coin nor gear."""
    if not purse_text(sheet) and not sheet.part("equipment").rows:
        return []
    load = sheet.load
    return [
        ["Purse", purse_text(sheet) or "empty"],
        ["Load", load_text(load)],
        *([["Encumbrance", penalties_text(load) or "none"]] if sheet.kind.creature or load.too_heavy else []),
    ]


def usable_powers(sheet: Sheet) -> list[Row]:
    """Without lists and frameworks, whose members are listed, and without the parts of a compound Power."""
    return [row for row in sheet.part("powers").rows if not row.part and row.priced.entry.holds != "members"]


def attack_end_text(attack: Attack, row: Row | None) -> str:
    """`2 [4]`: its END, with that for STR, and any Charges."""
    if row and row.charges:
        return f"{attack.end or ''} {charges_text(row)}".strip()
    return str(attack.end)


def attack_cells(line: LineText, row: Row | None) -> dict[str, str]:
    attack, text = line.attack, line.text
    mental = ["OMCV" if attack.uses_omcv else "", "against DMCV" if attack.against_dmcv else ""]
    notes = [" ".join(mental).strip(), text.range, *text.notes, line.with_levels]
    if row and roll_text(row) and row.roll is None and not line.combination:
        notes.insert(0, f"Roll {roll_text(row)} to use")
    return {
        "name": (_UNDER_ITS_ATTACK if line.combination else "") + shortened(line.name, LABEL),
        "ocv": "—" if attack.ocv is None else str(attack.ocv),
        "dcv": str(attack.dcv),
        "damage": text.damage,
        "end": attack_end_text(attack, row),
        "notes": shortened("; ".join(note for note in notes if note), 5 * LABEL),
    }


def printed_write_up(row: Row, edition: Edition) -> str:
    """Without the roll, which has a column of its own, and without a cost that only repeats the cost column."""
    item, ability = row.priced, row.priced.ability
    states_cost = item.entry.custom or (ability.base is not None and not ability.levels)
    one_figure = states_cost and not (ability.adders or item.modifiers or item.members)
    repeats_cost = one_figure and ability.multiplier == 1 and item.base == row.cost
    priced = edition != "play"
    return write_up_of(row, with_roll=False, with_costs=priced and not repeats_cost, with_active=priced)
