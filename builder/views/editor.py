"""The editor's page, and the partials that replace its regions after every change."""

from dataclasses import dataclass, replace
from typing import Any, Final, Literal
from urllib.parse import urlencode, urlsplit

from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from builder.access import Request, character_to_build, character_to_edit
from builder.forms.abilities import ability_form
from builder.forms.about import about_form
from builder.forms.purse import Switches, purse_form, switches
from builder.guiding import step_context
from builder.libraries import item_in, library_for
from builder.models import Character
from builder.points_bar import points_bar
from builder.queries import Standing, has_portrait, standing
from builder.rows import Draft
from rules.advice import advice
from rules.build import SECTION_NAMES, SECTIONS, Section, walk
from rules.equipment import price_text, starting_silver
from rules.findings import Finding
from rules.library import Update, updates, with_contents
from rules.quick_start import card
from rules.revising import all_on
from rules.sheet import Row, make_sheet

ABOUT: Final = "about"
WHAT_BELONGS = {
    "skills": ("a Skill", "Skills are what your character has learned, from Stealth to a second language."),
    "perks": ("a Perk", "Perks are what your character has in the world: money, rank, friends and favours."),
    "talents": ("a Talent", "Talents are rare knacks, such as Combat Luck or a perfect memory."),
    "martial_arts": ("a maneuver", "Martial maneuvers are trained moves that hit harder or guard better."),
    "powers": ("a Power", "Powers are spells, orisons and the gifts of your race."),
    "complications": ("a Complication", "Complications are the troubles that make a story: fears, foes and duties."),
    "equipment": ("equipment", "Weapons, armour and gear cost money, not points."),
}

_MOST_FINDINGS = 8


@dataclass(frozen=True)
class Showing:
    """Which section the editor shows, and which ability is open in it; or which step of Quick Start.

    It lives in the address.
    """

    section: Section | Literal["about"] = SECTIONS[0]
    open: str = ""
    step: str = ""
    shelf: str = ""

    @classmethod
    def of(cls, request: Request) -> "Showing":
        # A change is posted to its own address, so the editor's comes in a header.
        posted = request.method == "POST"
        query = QueryDict(urlsplit(request.headers.get("HX-Current-URL", "")).query) if posted else request.GET
        named = query.get("section")
        section = next((each for each in SECTIONS if each == named), SECTIONS[0])
        return cls(ABOUT if named == ABOUT else section, *(query.get(name, "") for name in ("open", "step", "shelf")))

    def url(self, character: Character) -> str:
        parts = {"step": self.step, "shelf": self.shelf} if self.step else {"section": self.section, "open": self.open}
        query = {name: value for name, value in parts.items() if value}
        return reverse("editor", args=[character.pk]) + (f"?{urlencode(query)}" if self != Showing() else "")


def _lines(now: Standing, section: Section) -> list[tuple[Row, bool, bool, bool, Switches | None]]:
    """Each row, and whether it is off, granted and in a finding; and its switches. One that is off shows its cost."""
    build = now.draft.build
    rows = {row.id: row for row in now.shown.part(section).rows}
    abilities = list(walk(each for each in build.abilities if each.section == section))
    if len(rows) < len(abilities):
        would_be = make_sheet(all_on(build), now.draft.rules).part(section).rows
        rows_off = {row.id: row for row in would_be if row.id not in rows}
    else:
        rows_off = {}
    flagged = {ability_id for finding in now.findings.open for ability_id in finding.abilities}
    lines = []
    for each in abilities:
        row, off = rows.get(each.id) or rows_off[each.id], each.id in rows_off
        owned = section == "equipment" and not (off or row.part or now.character.item)
        lines.append((row, off, each.granted, each.id in flagged, switches(each) if owned else None))
    return lines


def _findings(now: Standing) -> list[tuple[Finding, tuple[tuple[str, str], ...]]]:
    """Each with the id and title of the abilities in it, to link to."""
    titles = {row.id: row.title for row in now.sheet.rows()} if now.findings.open else {}
    return [
        (each, tuple((key, titles[key]) for key in each.abilities[:8] if key in titles))
        for each in now.findings.open[:_MOST_FINDINGS]
    ]


def _updates(now: Standing) -> list[Update]:
    build = now.draft.build
    return list(updates(build, library_for(now.character))) if now.character.campaign and build.profile.picks else []


def _purse(draft: Draft) -> dict[str, Any]:
    due = starting_silver(draft.build, draft.rules)[0] - draft.build.profile.purse.advanced
    return {"purse": purse_form(draft), "due": price_text(due) if due > 0 else ""}


def _page(now: Standing, showing: Showing) -> tuple[str, dict[str, Any]]:
    """The folder of its templates, and their context."""
    character, (undo, redo) = now.character, now.character.next_steps
    context = {"character": character, "standing": now, "sheet": now.shown, "undo": undo, "redo": redo}
    context["updates"] = _updates(now)
    if character.item:
        item = with_contents(item_in(character.item), now.draft.build.abilities)
        context["card"] = card(item, now.draft.rules)
        return "editor", context | _section(now, Showing() if showing.section == ABOUT else showing)
    if showing.step:
        return "quick_start", context | step_context(now, showing.step, showing.shelf)
    return "editor", context | _section(now, showing)


def _section(now: Standing, showing: Showing) -> dict[str, Any]:
    opened = next((each for each in walk(now.draft.build.abilities) if each.id == showing.open), None)
    section = opened.section if opened else showing.section
    context: dict[str, Any] = {
        "bar": points_bar(now.sheet.points),
        "findings": _findings(now),
        "advice": advice(now.draft.build, now.draft.rules, now.sheet),
        "section": section,
        "opened": opened,
        "form": ability_form(now.draft, opened.id) if opened else None,
    }
    if section == ABOUT:
        about = about_form(now.draft, own_budget=not now.character.campaign_id)
        return context | {"about": about, "has_portrait": has_portrait(now.character)}
    context["section_name"] = SECTION_NAMES[section]
    if section == "characteristics":
        return context
    if section == "equipment" and not now.character.item:
        context |= _purse(now.draft)
    thing, belongs = WHAT_BELONGS[section]
    return context | {"lines": _lines(now, section), "thing": thing, "belongs": belongs}


def regions(
    request: Request, character: Character, draft: Draft | None, showing: Showing | None = None
) -> HttpResponse:
    """Everything on the page that a change can alter. With `showing`, the address follows."""
    folder, context = _page(standing(character, draft), showing or Showing.of(request))
    response = render(request, f"{folder}/regions.html", context)
    if showing:
        response["Editor-Address"] = _as_shown(showing, context).url(character)
    return response


def _as_shown(showing: Showing, context: dict[str, Any]) -> Showing:
    if "stage" in context:
        return replace(showing, step=context["stage"].key)
    return replace(showing, section=context["section"], step="")


@require_safe
@ensure_csrf_cookie
def editor(request: Request, pk: int) -> HttpResponse:
    character, showing = character_to_build(request, pk), Showing.of(request)
    if request.headers.get("HX-Request"):
        return regions(request, character, None, showing)
    folder, context = _page(standing(character), showing)
    # The address must name its step, or the page would move on by itself as each one is done.
    if showing.step and (shown := _as_shown(showing, context)) != showing:
        return redirect(shown.url(character))
    return render(request, f"{folder}/editor.html", context)


@require_safe
def history(request: Request, pk: int) -> HttpResponse:
    character = character_to_edit(request, pk)
    entries = character.journal.select_related("user").defer("changes")
    page = Paginator(entries, 100).get_page(request.GET.get("page"))
    return render(request, "characters/history.html", {"character": character, "page": page})
