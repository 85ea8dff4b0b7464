"""Chooses and words what the GM's sheet says. It is a summary, so long text is abridged."""

from collections.abc import Callable, Sequence

from builder.pdf.cells import Data, shortened
from builder.pdf.printed import Printed
from rules.checks.findings import BUDGET, cap_key
from rules.review.party import Party, party_of
from rules.sheet import Sheet
from rules.sheet.wording import caps_text, measure_text
from rules.wording.points import spent_text
from rules.wording.quantities import quantity_text

_ABREAST = 7
_AT_THE_TABLE: dict[str, Callable[[Sheet], str]] = {
    "Initiative": lambda sheet: str(sheet.combat.initiative),
    "Phases": lambda sheet: ", ".join(map(str, sheet.combat.phases)) or "none",
    "STUN · END · BODY": lambda sheet: " · ".join(
        str(sheet.combat.full.get(key, "—")) for key in ("stun", "end", "body")
    ),
    "Perception": lambda sheet: quantity_text(sheet.combat.perception.amount),
}


def party(pages: Sequence[Printed]) -> Data:
    together = party_of([page.sheet for page in pages])
    names = [shortened(page.name, 24) for page in pages]
    everyone = range(len(pages))
    hooks = [_hooks(together, index) for index in everyone]
    return {
        "title": shortened(pages[0].campaign, 60) or "The party",
        "tables": [_side_by_side(pages, together, names, everyone[at : at + _ABREAST]) for at in everyone[::_ABREAST]],
        "skills": [
            [
                shortened(skill.name, 48),
                [f"{names[each.index]} {quantity_text(each.rolls)}".strip() for each in skill.holders],
            ]
            for skill in together.skills
        ],
        "hooks": [[name, hooks[index]] for index, name in enumerate(names) if hooks[index]],
    }


def _hooks(together: Party, index: int) -> list[list[str]]:
    return [[str(each.points), shortened(each.text, 150)] for each in together.hooks if each.index == index]


def _side_by_side(pages: Sequence[Printed], together: Party, names: list[str], shown: range) -> Data:
    """A row is a name, a cap and a cell for each character. A cell is a figure and its `Printed.mark`."""
    spent = [[spent_text(pages[at].sheet.points), pages[at].mark(BUDGET)] for at in shown]
    short = [pages[at].sheet.points.shortfall for at in shown]
    to_take = [["Complications still to take", "", [[str(each), ""] for each in short]]] if any(short) else []
    facts = [[name, "", [[fact(pages[at].sheet), ""] for at in shown]] for name, fact in _AT_THE_TABLE.items()]
    measures = [
        [
            row.name,
            caps_text(row.cells),
            [[measure_text(row.cells[at]), pages[at].mark(cap_key(row.key))] for at in shown],
        ]
        for row in together.measures
    ]
    return {
        "heads": [[names[at], pages[at].status] for at in shown],
        "rows": [["Points spent", "", spent], *to_take, *facts, *measures],
    }
