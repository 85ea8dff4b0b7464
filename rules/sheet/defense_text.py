"""A sheet's defenses in words, with PD and ED on one line each."""

from collections.abc import Iterator

from rules.effects.combat import Defense, Figure
from rules.effects.combat.resistance import PHYSICAL
from rules.sheet.shapes import Sheet
from rules.sheet.wording import WordedFigure, line


def defense_text(defense: Defense) -> str:
    """`8 (4 resistant)`, or `8` where none of it is."""
    return f"{defense.total} ({defense.resistant} resistant)" if defense.resistant else str(defense.total)


def _otherwise(key: str, most: int, sheet: Sheet) -> Iterator[tuple[str, str]]:
    best: Defense = getattr(sheet.combat.protection, key)
    if most > best.total:
        yield str(most), "with other slots"
    if sheet.at_rest and (text := defense_text(getattr(sheet.at_rest, key))) != defense_text(best):
        yield text, "with spells off" if sheet.at_rest.only_spells else "with Powers off"


def _physical(whole: Figure, resistant: Figure, sheet: Sheet) -> WordedFigure:
    best: Defense = getattr(sheet.combat.protection, whole.key)
    working = f"{whole.working}. Resistant: {resistant.working}" if best.resistant else whole.working
    most = int(whole.amount.most) if whole.amount else 0
    return WordedFigure(whole.name, defense_text(best), working, otherwise=tuple(_otherwise(whole.key, most, sheet)))


def defense_lines(sheet: Sheet) -> tuple[WordedFigure, ...]:
    figures = sheet.combat.defenses
    parts = {f"resistant_{key}" for key in PHYSICAL}
    resistant = {each.key.removeprefix("resistant_"): each for each in figures if each.key in parts}
    return tuple(
        _physical(each, resistant[each.key], sheet) if each.key in resistant and not each.only_against else line(each)
        for each in figures
        if each.key not in parts
    )


def in_one_line(defense: WordedFigure) -> str:
    """`8 (4 resistant) or 4 with spells off`."""
    return " or ".join((defense.value, *(f"{value} {when}" for value, when in defense.otherwise)))
