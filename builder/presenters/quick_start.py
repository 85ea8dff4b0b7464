"""What one step of Quick Start shows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from builder.forms.about import about_form
from builder.forms.controls import ControlGroup
from builder.presenters.editor import due_text
from builder.presenters.points_bar import points_bar
from builder.queries.approval import ApprovalStatus
from builder.queries.libraries import library_for
from builder.storage.rows import Draft
from rules.build import PLAIN_KINDS, Build
from rules.library import Item, Library
from rules.library.everyman import EVERYMAN
from rules.library.quick_start import (
    PATRONS,
    ItemCard,
    Question,
    Stage,
    by_category,
    cards,
    lacks_everyman,
    questions,
    stages,
)
from rules.library.quick_start.offers import shown_findings, suited
from rules.library.quick_start.progress import FINISH

_SUITED, _TAKEN = "Suits you", "Yours"
_ON_A_PAGE = 40
_MAIN_CHARACTERISTICS = ("str", "dex", "con", "int", "ego", "pre", "ocv", "dcv", "spd")
_ABOUT = ("name", "patron", "description")
_INTRODUCTIONS = {
    "race": "Who are your people? There is no wrong answer, and you can swap any choice later.",
    "culture": "Where did you grow up? It gives you a language, a homeland and a few Skills.",
    "archetype": "What do you do when trouble comes? This choice shapes play the most.",
    "disposition": "How do you meet the world?",
    "background": "What were you before the road called?",
    "characteristic-set": "Each set adds to your body or mind. OCV helps you hit, DCV helps you dodge, and SPD is how "
    "often you act.",
    "further": "Spend what is left on spells, knacks, Skills and friends.",
    "complications": "Troubles make a story, and they pay for part of your character. Take those you would enjoy.",
    "equipment": "Gear costs silver, not points. Start with a weapon and some armour. Give back refunds what you paid.",
    "about": "Last of all: who is this?",
}


@dataclass(frozen=True)
class Offered:
    card: ItemCard
    questions: list[Question]  # of its last pick


def _pages(name: str, items: list[Item], build: Build, library: Library) -> Iterator[tuple[str, list[Item]]]:
    """Each card is priced on every request, so long lists are paged."""
    items = sorted(items, key=lambda item: not suited(item, build, library))
    for number, start in enumerate(range(0, len(items), _ON_A_PAGE), 1):
        yield f"{name} {number}" if len(items) > _ON_A_PAGE else name, items[start : start + _ON_A_PAGE]


def _categories(stage: Stage, draft: Draft, library: Library) -> dict[str, list[Item]]:
    items = [item for item in library.values() if item.kind in stage.kinds]
    categories = by_category(items, draft.rules)
    if stage.key == "further" and (fitting := [item for item in items if suited(item, draft.build, library)]):
        categories = {_SUITED: sorted(fitting, key=lambda item: item.kind != "spell")} | categories
    categories = dict(part for name, held in categories.items() for part in _pages(name, held, draft.build, library))
    taken = {pick.item for pick in stage.picks}
    if len(categories) > 1:
        categories[_TAKEN] = [item for item in items if item.id in taken]
    return categories


def _offered(stage: Stage, items: list[Item], draft: Draft, library: Library) -> list[Offered]:
    build, rules = draft.build, draft.rules
    shown = cards(items, build, library, rules, stage.left if stage.key == "further" and not rules.npc else None)
    return [Offered(card, questions(build, card.picks[-1], library, rules) if card.picks else []) for card in shown]


def _about(draft: Draft) -> ControlGroup:
    controls = {control.name: control for control in about_form(draft, own_budget=False).controls}
    patrons = dict.fromkeys(("", *PATRONS, draft.build.profile.patron))
    choices = [(name, name or "None") for name in patrons]
    controls["patron"] = replace(controls["patron"], widget="select", choices=choices, hint="The god you look to.")
    return ControlGroup(controls=[controls[name] for name in _ABOUT])


def step_context(status: ApprovalStatus, step: str, category: str) -> dict[str, Any]:
    draft, sheet, library = status.draft, status.sheet, library_for(status.character)
    steps = [*stages(draft.build, sheet, library, draft.rules), FINISH]
    lacking = [each for each in steps if each.lacks]
    stage = next((each for each in steps if each.key == step), lacking[0] if lacking else FINISH)
    place, categories = steps.index(stage), _categories(stage, draft, library)
    category = category if category in categories else next(iter(categories), "")
    # Complications come late, and until then every character would seem to be overspent.
    points = sheet.points
    once_taken = replace(points, available=points.budget, left=points.unspent, shortfall=0)
    return {
        "points": points,
        "bar": points_bar(points if stage is FINISH else once_taken),
        "vitals": [row for row in sheet.characteristics if row.key in _MAIN_CHARACTERISTICS],
        "mends_by_finding": status.sheet.mends,
        "findings": status.findings.open if stage is FINISH else shown_findings(status.findings.open),
        "steps": steps,
        "lacking": lacking,
        "stage": stage,
        "number": place + 1,
        "previous": steps[place - 1] if place else None,
        "following": steps[place + 1] if stage is not FINISH else None,
        "introduction": _INTRODUCTIONS.get(stage.key, ""),
        "categories": list(categories) if len(categories) > 1 else [],
        "category": category,
        "offered": _offered(stage, categories[category], draft, library) if categories else [],
        "no_longer_offered": [pick for pick in stage.picks if getattr(library.get(pick.item), "kind", "") != pick.kind],
        "everyman": EVERYMAN if lacks_everyman(draft.build, draft.rules) else "",
        "due": due_text(draft) if stage.key == "equipment" else "",
        "notes_in_card": len(stage.picks) == 1 and stage.picks[0].kind not in PLAIN_KINDS,
        "about": _about(draft) if stage.key == "about" else None,
    }
