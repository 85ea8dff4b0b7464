"""Chooses and words what one character's pages say. The layouts only place it."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import cast

from builder.pdf.printed import Edition, Printed
from builder.pdf.reference import location_at, multipliers, reference
from builder.pdf.typesetting import shortened
from builder.pdf.widths import UNKNOWN, ems, ledger, sized
from rules.build import Profile
from rules.catalogue.effects.actions import CombatLevelsEffect, PenaltyLevelsEffect
from rules.checks.remarks import KIND_NAMES
from rules.core.numbers import decimal, signed
from rules.costs.working import Step
from rules.effects.combat import Defense
from rules.library.pictures.choosing import emblem_of
from rules.sentences import Explanation, explanations
from rules.sheet import Part, Row, Sheet, wording
from rules.sheet.attack_text import LineText, attack_table, attack_text
from rules.sheet.defense_text import defense_lines
from rules.sheet.wording import (
    Line,
    cost_text,
    end_text,
    feat_lines,
    gear_text,
    in_all_text,
    load_text,
    penalties_text,
    perception_and_feat_lines,
    perception_lines,
    purse_text,
    real_cost_text,
    roll_text,
    value_text,
    write_up_of,
)
from rules.wording.points import budget_text, total_text
from rules.wording.quantities import span

Data = dict[str, object]

_ABREAST = {"skills": 3, "perks": 2, "talents": 2, "complications": 2}  # columns; the other sections have one
_ONE_OF = {"martial_arts": "Maneuver", "equipment": "Item"}
_UNDER_ITS_ATTACK = "\N{NO-BREAK SPACE}" * 4
_CAUTIONS = {"stop": KIND_NAMES["stop"], "caution": KIND_NAMES["caution"]}
_LABEL = 60  # Page one abridges a longer name; the build has it whole.
_TITLE = 110
_MOST_LINES = 1000
_MOST_TRAITS = 12
# Page one never has room for more than these.
_MOST_POWERS = 60
_MOST_EXPLAINED = 8
_LINE = 125  # letters across the page, roughly
_SERIF = 1.55  # The most by which a name in the serif is wider than `ems` says.
_INDENT = 1  # em


def reference_tables() -> Data:
    tables = reference()
    return tables | {"maneuvers": ledger(cast(list[list[str]], tables["maneuvers"]))}


def _findings(page: Printed) -> list[Data]:
    """The open ones first."""
    return [
        {"what": each.what, "working": each.working, "mend": each.mend, "waived": page.waived.get(each.key)}
        for each in sorted(page.sheet.findings, key=lambda each: each.key in page.waived)
    ]


def character(page: Printed, edition: Edition, *, spell_cards: bool) -> Data:
    sheet = page.sheet
    parts = [part for part in sheet.parts if part.rows and part.section != "characteristics"]
    looks = _looks(page)
    brief = sum(len(text) for _, text in looks) <= 32
    return {
        "name": shortened(page.name, _TITLE),
        "short_name": shortened(page.name, _LABEL),
        "emblem": emblem_of(sheet.profile),
        "standing": page.standing,
        "byline": _byline(page),
        "traits": _traits(sheet),
        "play": _play(sheet, edition),
        "characteristics": _characteristics(sheet, edition),
        "points": _points(sheet),
        "parts": [_part(part, edition) for part in parts],
        "findings": _findings(page) if edition == "gm" else [],
        "working": ledger(_combat_working(sheet)) if edition == "gm" else None,
        # A few words on looks fit beside the name, which can spare a page when there is no story.
        "glance": looks if brief else [],
        "looks": [] if brief else looks,
        "story": _story(sheet.profile),
        "cards": _cards(sheet) if spell_cards else [],
    }


def _lines(text: str) -> list[str]:
    """Thousands of short lines are run together, or they would fill a ream."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    return lines if len(lines) <= _MOST_LINES else [" ¶ ".join(lines)]


def _byline(page: Printed) -> list[str]:
    profile = page.sheet.profile
    lines = (page.belongs, profile.other_names, profile.player.strip() and f"Played by {profile.player}", page.campaign)
    return [shortened(line, _TITLE + len("Played by ")) for line in lines if line.strip()]


def _traits(sheet: Sheet) -> list[list[str]]:
    traits = sheet.traits[:_MOST_TRAITS]
    pairs = [
        [shortened(each.name, _LABEL), shortened(each.value, _LABEL) + ("*" if each.unofficial else "")]
        for each in traits
    ]
    if any(each.unofficial for each in traits):
        pairs.append(["* Unofficial", ""])
    return pairs


def _burden(sheet: Sheet) -> list[list[str]]:
    """Nothing for a character with neither coin nor gear."""
    if not purse_text(sheet) and not sheet.part("equipment").rows:
        return []
    load = sheet.load
    return [
        ["Purse", purse_text(sheet) or "empty"],
        ["Load", load_text(load)],
        *([["Encumbrance", penalties_text(load) or "none"]] if sheet.kind.creature or load.too_heavy else []),
    ]


def _pairs(figures: Iterable[Line]) -> list[list[str]]:
    pairs = []
    for figure in figures:
        pairs.append([shortened(figure.name, _LABEL), figure.value])
        pairs += [[f"… {when}", value] for value, when in figure.otherwise]
    return pairs


def _defense(defense: Defense) -> str:
    return f"{defense.total} {defense.resistant}r" if defense.resistant else str(defense.total)


def _thirds(rows: list[list[str]]) -> list[Data]:
    third = -(-len(rows) // 3) or 1
    return [ledger(rows[at : at + third]) for at in range(0, len(rows), third)]


def attack_cells(line: LineText, row: Row | None) -> dict[str, str]:
    attack, text = line.attack, line.text
    mental = ["OMCV" if attack.uses_omcv else "", "against DMCV" if attack.against_dmcv else ""]
    notes = [" ".join(mental).strip(), text.range, *text.notes, line.with_levels]
    if row and roll_text(row) and row.roll is None and not line.combination:
        notes.insert(0, f"Roll {roll_text(row)} to use")
    return {
        "name": (_UNDER_ITS_ATTACK if line.combination else "") + shortened(line.name, _LABEL),
        "ocv": "—" if attack.ocv is None else str(attack.ocv),
        "dcv": str(attack.dcv),
        "damage": text.damage,
        # The row adds any Charges, but not the END for STR.
        "end": end_text(row) if row and end_text(row) and row.end == attack.end else str(attack.end),
        "notes": shortened("; ".join(note for note in notes if note), 5 * _LABEL),
    }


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
    brief = [[shortened(row.title, _LABEL), roll_text(row), end_text(row)] for row in rows]
    whole = None
    if len(rows) <= _MOST_EXPLAINED:
        told = explanations(sheet, {row.id for row in rows})
        whole = ledger([shortened(row.title, _LABEL), shortened(told[row.id].text, 6 * _LABEL)] for row in rows)
    return {
        "title": "Spells" if rows[-1].spell else "Spells and Powers" if rows[0].spell else "Powers",
        "whole": whole,
        "thirds": _thirds(brief),
    }


def _play(sheet: Sheet, edition: Edition) -> Data:
    combat, rows = sheet.combat, {row.id: row for row in sheet.rows()}
    # Resistant defenses of two digits take their room from the armour's name.
    armour_letters = 14 if any(max(each.pd.resistant, each.ed.resistant) > 9 for each in combat.locations) else 20
    return {
        "characteristics": ledger(
            [shortened(row.name, _LABEL), value_text(row), roll_text(row) or in_all_text(row)]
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
            [shortened(move.name, _LABEL), move.value, move.noncombat] for move in wording.lines(combat.movement)
        ),
        "senses": ledger(_pairs((*perception_lines(sheet), *wording.lines(combat.senses)))),
        "levels": [shortened(_write_up(row, edition), 2 * _LABEL) for row in sheet.rows() if _is_combat_levels(row)],
        "attacks": ledger(list(attack_cells(line, rows.get(line.attack.id)).values()) for line in attack_table(sheet)),
        "burden": _burden(sheet),
        "powers": _powers(sheet),
        "rolls": _thirds([[shortened(row.title, _LABEL), roll_text(row)] for row in _skills(sheet)]),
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


def _steps(steps: Iterable[Step], edition: Edition) -> list[list[str]]:
    return [[step.label, step.text] for step in steps] if edition == "gm" else []


def _characteristics(sheet: Sheet, edition: Edition) -> Data:
    notes = {row.id: "\n".join(_lines(row.notes)) for row in sheet.part("characteristics").rows}
    texts = {row.id: _write_up(row, edition) for row in sheet.part("characteristics").rows}
    rows = sheet.characteristics
    remarks = [
        {
            "name": row.name,
            "text": texts[row.id] if row.text else "",
            "notes": notes.get(row.id, ""),
            "working": steps,
            "gear": "",
            "marks": [],
        }
        for row in rows
        for steps in [
            _steps(row.working if row.cost or {row.value.always, row.value.most} != {row.start} else (), edition)
        ]
        if row.text or notes.get(row.id, "") or steps
    ]
    return {
        "points": _in_points(sheet.points.by_section["characteristics"]),
        "bought": [[f"{row.name} {value_text(row)}", str(row.cost)] for row in rows if row.cost],
        "remarks": remarks,
    }


def _in_points(points: int) -> str:
    return f"{points} point{'' if abs(points) == 1 else 's'}"


def _points(sheet: Sheet) -> Data:
    points = sheet.points
    if points.budgeted:
        left = ["Overspent", str(-points.left)] if points.left < 0 else ["Unspent", str(points.unspent)]
        totals = [["Spent", str(points.spent)], left]
    else:
        totals = [["Total", str(points.spent)]]

    return {
        "totals": totals,
        "headline": total_text(points),
        "working": budget_text(points),
    }


def _write_up(row: Row, edition: Edition) -> str:
    """Without the roll, which has a column of its own, and without a cost that only repeats the cost column."""
    item, ability = row.priced, row.priced.ability
    one_figure = (item.entry.custom or not ability.levels) and not (ability.adders or item.modifiers or item.members)
    repeats_cost = one_figure and ability.multiplier == 1 and item.base == row.cost
    priced = edition != "play"
    return write_up_of(row, with_roll=False, with_costs=priced and not repeats_cost, with_active=priced)


def _entry(row: Row, edition: Edition) -> tuple[Data, float]:
    """With its width, if it could be one line."""
    marks = (
        [_CAUTIONS.get(row.caution, ""), row.unpriced]
        if edition == "gm"
        else [row.unpriced if edition == "full" else ""]
    )
    marks.append(row.no_roll)
    heading = row.is_list and not row.name.strip() and len(row.text) <= _LABEL
    name = row.name.strip() or (row.text if heading else "")
    text = "" if heading else _write_up(row, edition)
    notes, working = "\n".join(_lines(row.notes)), _steps(row.working, edition)
    aside = ", ".join(filter(None, (real_cost_text(row), gear_text(row))))
    entry: Data = {
        "name": name,
        "text": text,
        "notes": notes,
        "depth": row.depth,
        "gear": aside,
        "marks": [mark for mark in marks if mark],
        "working": working,
        # A short entry stays on one page; a long one has to break.
        "long": len(name + text + notes + "".join(map("".join, working))) > 900 or notes.count("\n") > 8,
    }
    if notes or working or aside or any(marks):
        return entry, UNKNOWN
    return entry, row.depth * _INDENT + _SERIF * ems(name and f"{name}: ") + ems(text, "Regular")


def _abilities(rows: Sequence[Row], has: dict[str, bool], edition: Edition) -> Data:
    cells, widths = [], []
    for row in rows:
        entry, width = _entry(row, edition)
        before, after = [], []
        if has["cost"]:
            before.append("" if row.part else cost_text(row))
        if has["roll"]:
            after.append(roll_text(row))
        if has["end"]:
            after.append(end_text(row))
        cells.append([*before, entry, *after])
        widths.append([*map(ems, before), width, *map(ems, after)])
    return sized(cells, widths)


def _columns(rows: Sequence[Row], count: int, edition: Edition) -> list[Sequence[Row]]:
    """Up to `count` columns of about the same height, parted outside a list where that is nearly as even."""
    letters = _LINE // count
    lines = [1 + (len(row.name) + len(row.text) + len(row.notes)) // letters + (edition == "gm") for row in rows]
    above = list(accumulate(lines))

    def unevenness(cut: int, share: int) -> float:
        return abs(above[cut - 1] - above[-1] * share / count - 0.5) + (3 if rows[cut].depth else 0)

    if len(rows) < count:
        return _columns(rows, count - 1, edition) if rows else []
    cuts = {share: min(range(1, len(rows)), key=partial(unevenness, share=share)) for share in range(1, count)}
    # One long entry beside an empty column would waste the page.
    if any(unevenness(cut, share) > max(6, above[-1] / 4) for share, cut in cuts.items()):
        return [rows]
    return [rows[start:end] for start, end in pairwise(sorted({0, *cuts.values(), len(rows)}))]


def _is_sundry(row: Row, edition: Edition) -> bool:
    """Gear that is only a name, a weight and a price, and so needs no row of its own."""
    said = row.text or row.notes.strip() or row.cost or row.unpriced or end_text(row) or roll_text(row)
    return (
        edition != "gm" and bool(row.equipment and row.name.strip()) and not (said or row.depth or row.priced.members)
    )


def _part(part: Part, edition: Edition) -> Data:
    rows = [row for row in part.rows if edition == "gm" or not row.part or row.notes.strip()]
    sundries = [[row.name.strip(), gear_text(row)] for row in rows if _is_sundry(row, edition)]
    rows = [row for row in rows if not _is_sundry(row, edition)]
    columns = _columns(rows, _ABREAST.get(part.section, 1), edition)
    priced = edition != "play" and (part.section != "equipment" or bool(part.points))
    has = {"cost": priced, "roll": any(roll_text(row) for row in rows), "end": any(end_text(row) for row in rows)}
    return {
        "name": part.name,
        "one": _ONE_OF.get(part.section, part.name.removesuffix("s")),
        "points": _in_points(part.points) if priced else "",
        "has": has,
        # Costs and rolls explain themselves, but END needs its heading.
        "headed": has["end"] or part.section == "powers",
        "sundries": sundries,
        "columns": [_abilities(column, has, edition) for column in columns],
    }


def _combat_working(sheet: Sheet) -> list[list[str]]:
    combat = sheet.combat
    figures = (
        *wording.lines((*combat.size, *combat.values)),
        *defense_lines(sheet),
        *wording.lines(combat.movement),
        *perception_and_feat_lines(sheet),
        *wording.lines(combat.senses),
    )
    attacks = [
        [attack.name, attack_text(attack).damage, ". ".join(f"{step.label}: {step.text}" for step in attack.working)]
        for attack in sheet.attacks
    ]
    load = [["Load", load_text(sheet.load), sheet.load.working]] if _burden(sheet) else []
    return [*([figure.name, figure.value, figure.working] for figure in figures), *load, *attacks]


def _looks(page: Printed) -> list[list[str]]:
    profile = page.sheet.profile
    names = {"Name": page.name, "Other names": profile.other_names, "Player": profile.player, "Campaign": page.campaign}
    abridged = {label: name for label, name in names.items() if len(name) > _TITLE}
    if not page.sheet.kind.person:
        return [["Kind", page.sheet.kind.name], *map(list, abridged.items())]
    looks = abridged | {
        "Height": f"{decimal(profile.height_cm / 100, 2) or 0} m",
        "Weight": f"{decimal(profile.weight_kg, 1) or 0} kg",
        "Hair": profile.hair.strip(),
        "Eyes": profile.eyes.strip(),
    }
    return [[name, text] for name, text in looks.items() if text]


def _story(profile: Profile) -> list[Data]:
    chapters = {
        "Quote": profile.quote,
        "Description": profile.description,
        "Background": profile.background,
        "Personality": profile.personality,
        "Tactics": profile.tactics,
        "Campaign use": profile.campaign_use,
        "Notes": "\n".join(profile.notes),
    }
    return [{"name": name, "paragraphs": _lines(text)} for name, text in chapters.items() if text.strip()]


def _roll_to_cast(row: Row) -> str:
    return "none: no Skill" if row.no_roll else roll_text(row)


def _card(row: Row, line: LineText | None, told: Explanation) -> Data:
    notes, limitations = "\n".join(_lines(row.notes)), ", ".join(told.limitations)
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


def _cards(sheet: Sheet) -> list[Data]:
    attacks = {line.attack.id: line for line in attack_table(sheet) if not line.combination}
    rows = [row for row in sheet.part("powers").rows if not row.part and row.priced.entry.holds != "members"]
    # A file from HERO Designer seldom marks its spells, and then every Power gets a card.
    rows = [row for row in rows if row.spell] or rows
    told = explanations(sheet, {row.id for row in rows})
    return [_card(row, attacks.get(row.id), told[row.id]) for row in rows]
