"""Chooses and words a compact stat block: what it takes to run one in a fight. `blocks.typ` places it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from builder.pdf.cells import Data, attack_cells, shortened
from builder.pdf.printed import UNNAMED
from rules.core.text import points_text
from rules.effects.combat import Combat, Figure
from rules.library.pictures.choosing import emblem_of
from rules.sheet import Row, Sheet
from rules.sheet.attack_text import LineText, attack_table
from rules.sheet.defense_text import defense_lines, defense_text, in_one_line
from rules.sheet.wording import end_text, line, perception_lines, roll_text, value_text, write_up_of
from rules.wording.quantities import rolls_text

# The most letters of each.
_NAME = 60
_WRITE_UP = 170
_PROSE = 400
_MOST_ATTACKS = 12
_MOST_LISTED = 24
_SHOWN_APART = ("pd", "ed", "stun", "body", "end")
_FAMILIARITY_ROLL = 8


def stat_block(sheet: Sheet, copies: int = 1, belongs: str = "") -> Data:
    """Long lists are cut short, and say by how much. `belongs` says whose companion it is."""
    combat, profile = sheet.combat, sheet.profile
    rows = {row.id: row for row in sheet.rows()}
    attacks = [each for each in attack_table(sheet) if each.attack.carried]
    figures = [row for row in sheet.characteristics if row.value.unit != "metres" and row.key not in _SHOWN_APART]
    return {
        "name": shortened(profile.name, _NAME) or UNNAMED,
        "emblem": emblem_of(profile),
        "copies": copies,
        "points": points_text(sheet.points.spent),
        "description": ". ".join(filter(None, (belongs, shortened(profile.description, _WRITE_UP)))),
        "figures": [[shortened(row.name, 8), value_text(row), roll_text(row)] for row in figures],
        "facts": [[name, text] for name, text in _facts(sheet) if text],
        "attacks": [_attack(each, rows.get(each.attack.id)) for each in attacks[:_MOST_ATTACKS]],
        "more_attacks": len(attacks[_MOST_ATTACKS:]),
        "abilities": [[name, text] for name, text in _abilities(sheet) if text],
        "tracks": [
            [key.upper(), str(combat.full[key])]
            for key in ("stun", "body", "end")
            if key in combat.full and (key != "stun" or combat.takes_stun)
        ],
    }


def _attack(shown: LineText, row: Row | None) -> dict[str, str]:
    """With what a sheet leaves to the write-up: that ED meets it, and its kinds of damage."""
    cells, attack = attack_cells(shown, row), shown.attack
    if shown.combination:
        return cells
    against = "against ED" if attack.damage and attack.damage.defense == "ed" else ""
    kinds = shortened(", ".join(filter(None, (against, *attack.damage_kinds))), _NAME)
    return cells | {"notes": "; ".join(filter(None, (cells["notes"], kinds)))}


def _listed(texts: Iterable[str], between: str = ", ") -> str:
    found = list(texts)
    more = [f"and {len(found) - _MOST_LISTED} more"] if len(found) > _MOST_LISTED else []
    return between.join(found[:_MOST_LISTED] + more)


def _named(figures: Iterable[Figure]) -> Iterator[str]:
    for figure in figures:
        text = line(figure)
        name = shortened(text.name, _NAME)
        yield f"{name} {text.value}" if figure.amount else name


def _above_zero(figures: Iterable[Figure]) -> list[Figure]:
    return [each for each in figures if not each.amount or each.amount.most]


def _phases(combat: Combat) -> str:
    if not combat.phases_with_powers:
        return ""
    own, raised = (", ".join(map(str, each)) or "none" for each in (combat.phases, combat.phases_with_powers))
    phases = own if own == raised else f"{own} (with Powers {raised})"
    return f"{phases}, at DEX {combat.initiative}"


def _by_location(combat: Combat) -> str:
    """Empty if the same defenses cover all of it."""
    rolls = defaultdict[str, list[int]](list)
    for place in combat.locations:
        pd, ed = defense_text(place.pd), defense_text(place.ed)
        rolls[f"PD {pd}, ED {ed}"] += range(place.low, place.high + 1)
    return "; ".join(f"{text} on {rolls_text(each)}" for text, each in rolls.items()) if len(rolls) > 1 else ""


def _facts(sheet: Sheet) -> Iterator[tuple[str, str]]:
    combat = sheet.combat
    yield sheet.kind.name, _listed(_named(combat.size))
    yield "Phases", _phases(combat) if sheet.has("spd") else ""
    yield "Defenses", _listed(f"{shortened(each.name, _NAME)} {in_one_line(each)}" for each in defense_lines(sheet))
    yield "By location", _by_location(combat)
    yield "Movement", _listed(_named(_above_zero(combat.movement)))
    yield "Senses", _listed([*(f"PER {each.value}" for each in perception_lines(sheet)), *_named(combat.senses)])
    if sheet.load.dcv:
        yield "Load", f"{sheet.load.dcv} more to DCV and DEX rolls"


def _in_brief(row: Row) -> str:
    count = f"×{row.equipment.quantity:,}" if row.equipment and row.equipment.quantity > 1 else ""
    return " ".join(filter(None, (shortened(row.title, _NAME), roll_text(row), count)))


def _in_full(row: Row) -> str:
    write_up = write_up_of(row, with_roll=False, with_costs=False, with_active=False)
    text = shortened(": ".join(filter(None, (row.name.strip(), write_up))), _WRITE_UP)
    terms = []
    if roll := roll_text(row):
        terms.append(f"roll {roll}")
    if end := end_text(row):
        terms.append(f"END {end}")
    return f"{text} ({', '.join(terms)})" if terms else text


def _abilities(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """A Power is left out if its row among the attacks says it all, and so is a Skill that everyone has."""
    harmful = {each.id for each in sheet.attacks if each.damage and each.damage.kind != "effect"}
    rows = defaultdict[str, list[Row]](list)
    for part in sheet.parts:
        rows[part.section] = [row for row in part.rows if row.carried and not (row.part or row.is_list)]
    powers = (row for row in rows["powers"] if row.id not in harmful or row.priced.modifiers)
    skills = (row for row in rows["skills"] if row.cost or (row.roll or 0) > _FAMILIARITY_ROLL)
    yield "Powers", _listed(map(_in_full, powers), " · ")
    yield "Talents", _listed(map(_in_full, rows["talents"]), " · ")
    yield "Skills", _listed(_in_brief(row) if row.rolls else _in_full(row) for row in skills)
    yield "Perks", _listed(map(_in_brief, rows["perks"]))
    yield "Gear", _listed(_in_brief(row) for row in rows["equipment"] if row.id not in harmful)
    yield "Complications", _listed(map(_in_full, rows["complications"]), " · ")
    yield "Tactics", shortened(sheet.profile.tactics, _PROSE)
