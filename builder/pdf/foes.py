"""Chooses and words the pages for the table: a Speed Chart of everyone, and a stat block for each foe."""

from collections.abc import Sequence
from dataclasses import dataclass

from builder.pdf.blocks import stat_block
from builder.pdf.cells import TITLE, Data, shortened
from builder.pdf.printed import UNNAMED
from rules.sheet import Sheet


@dataclass(frozen=True)
class OnChart:
    sheet: Sheet
    copies: int = 1
    hero: bool = False  # who is on the Speed Chart, and has no stat block
    belongs: str = ""  # whose companion it is
    called: bool = False  # a form, a Duplicate or a summoned creature, which has a stat block only


def _chart_row(each: OnChart) -> Data:
    combat = each.sheet.combat
    name = shortened(each.sheet.profile.name, 40) or UNNAMED
    return {
        "name": f"{name} × {each.copies}" if each.copies > 1 else name,
        "hero": each.hero,
        "dex": str(combat.initiative),
        "phases": combat.phases,
        "phases_with_powers": combat.phases_with_powers,
    }


def foes(title: str, byline: Sequence[str], notes: Sequence[tuple[str, str]], everyone: Sequence[OnChart]) -> Data:
    in_order = sorted(everyone, key=lambda each: -each.sheet.combat.initiative)
    return {
        "title": shortened(title, TITLE),
        "byline": [shortened(line, TITLE) for line in byline],
        "notes": [[name, [line for line in text.splitlines() if line.strip()]] for name, text in notes if text.strip()],
        "chart": [_chart_row(each) for each in in_order if each.sheet.has("spd") and not each.called],
        "blocks": [stat_block(each.sheet, each.copies, each.belongs) for each in everyone if not each.hero],
    }
