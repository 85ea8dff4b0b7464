"""What the editor shows: one section of a character or a library item, or write-ups that are yet to be added."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Any, Final, Literal, NamedTuple
from urllib.parse import urlencode

from django.urls import reverse

from builder.forms.abilities import ability_form
from builder.forms.about import about_form
from builder.forms.purse import Switches, purse_form, switches
from builder.forms.shares import with_share_control
from builder.forms.spells import spell_powers
from builder.models import Character, ItemWorkbench, PasteWorkbench
from builder.presenters.companions import CompanionLine, companion_lines, removing_text
from builder.presenters.points_bar import points_bar
from builder.queries.approval import ApprovalStatus, approval_status
from builder.queries.drafts import drafts_in_force
from builder.queries.libraries import item_in, library_for
from builder.queries.portraits import has_portrait
from builder.queries.previews import pasted_abilities, priced_on, with_added
from builder.storage.rows import Draft
from rules.build import SECTION_NAMES, SECTIONS, Ability, Section, walk
from rules.build.companions import split_id
from rules.build.switching import all_on
from rules.checks.findings import BUDGET
from rules.core.memo import remembered
from rules.costs.companions import purchase_of
from rules.effects.equipment import price_text
from rules.effects.equipment.money import silver_due
from rules.library import updates, with_contents
from rules.library.everyman import EVERYMAN
from rules.library.quick_start import card, lacks_everyman
from rules.review.advice import advice
from rules.review.suggestions import has_experience_to_spend
from rules.sheet import Row, make_sheet

ABOUT: Final = "about"
_EMPTY_SECTION_TEXTS = {
    "skills": ("a Skill", "Skills are what your character has learned, from Stealth to a second language."),
    "perks": ("a Perk", "Perks are what your character has in the world: money, rank, friends and favours."),
    "talents": ("a Talent", "Talents are rare knacks, such as Combat Luck or a perfect memory."),
    "martial_arts": ("a maneuver", "Martial maneuvers are trained moves that hit harder or guard better."),
    "powers": ("a Power", "Powers are spells, orisons and the gifts of your race."),
    "complications": ("a Complication", "Complications are the troubles that make a story: fears, foes and duties."),
    "equipment": ("equipment", "Weapons, armour and gear cost money, not points."),
}
_MOST_FINDINGS = 8
_MOST_LINKS = 8


@dataclass(frozen=True)
class AbilityLine:
    row: Row
    flagged: bool  # in an open finding
    off: bool = False
    granted: bool = False
    switches: Switches | None = None
    companions: tuple[CompanionLine, ...] = ()


class FormActions(NamedTuple):
    """What the buttons under the open ability's form depend on, so that their HTML is kept."""

    pk: int
    is_npc: bool
    section: Section
    can_switch_off: bool
    off: bool
    can_ungroup: bool
    is_custom: bool
    members: int
    removing: str


@remembered
def _line(
    row: Row, flagged: bool, off: bool, granted: bool, switches: Switches | None, companions: tuple[CompanionLine, ...]
) -> AbilityLine:
    """The same object while nothing in it changes, so that its HTML is kept."""
    return AbilityLine(row, flagged, off, granted, switches, companions)


def _flagged(status: ApprovalStatus) -> set[str]:
    return {ability_id for finding in status.findings.open for ability_id in finding.abilities}


def _lines(status: ApprovalStatus, section: Section) -> list[AbilityLine]:
    """An ability that is switched off shows what it would cost if it were on."""
    build, flagged = status.draft.build, _flagged(status)
    on = rows = {row.id: row for row in status.shown.part(section).rows}
    abilities = list(walk(each for each in build.abilities if each.section == section))
    if len(on) < len(abilities):
        rows = {row.id: row for row in make_sheet(all_on(build), status.draft.rules).part(section).rows} | on
    lines, companions = [], companion_lines(status)
    for each in abilities:
        row, off = rows[each.id], each.id not in on
        owned = section == "equipment" and status.character.features.purse and not (off or row.part)
        lines.append(
            _line(
                row,
                each.id in flagged,
                off,
                each.granted,
                switches(each, status.draft.rules.ruleset) if owned else None,
                companions.get(each.id, ()),
            )
        )
    return lines


def _address(status: ApprovalStatus, ability_id: str) -> str:
    """Of the editor with that ability open: this page's query, or a companion's page."""
    companion, own = split_id(ability_id)
    query = f"?{urlencode({'open': own})}" if own else ""
    return reverse("companion", args=[status.character.keeper.pk, companion]) + query if companion else query


def _totals(status: ApprovalStatus, only: Container[str] | None = None) -> dict[str, Any]:
    """The points bar, and the findings with links to their abilities, or to `only` those."""
    shown = status.findings.open[:_MOST_FINDINGS]
    linked = {key for each in shown for key in each.abilities[:_MOST_LINKS]}
    links = status.sheet.links(linked) if linked else {}
    titles = {key: link.title for key, link in links.items() if only is None or key in only}
    # A mend changes the character, which write-ups that are yet to be added are not part of.
    mends = status.mends if only is None else {}
    # The budget's mends are shown beside the points, since on a phone the findings are far below them.
    budget_mends = mends.get(BUDGET, ())
    findings = [
        (
            each,
            tuple((_address(status, key), titles[key]) for key in each.abilities[:_MOST_LINKS] if key in titles),
            () if each.key == BUDGET else mends.get(each.key, ()),
        )
        for each in shown
    ]
    return {"bar": points_bar(status.sheet.points), "findings": findings, "budget_mends": budget_mends}


def _opened(character: Character, draft: Draft, among: Iterable[Ability], ability_id: str) -> dict[str, Any]:
    opened = next((each for each in walk(among) if each.id == ability_id), None)
    if opened is None:
        return {}
    form = ability_form(draft, opened.id)
    actions = FormActions(
        pk=character.pk,
        is_npc=character.kind == Character.Kind.NPC,
        section=opened.section,
        can_switch_off=character.features.switching_off,
        off=opened.off,
        can_ungroup=bool(opened.members) and not form.priced.entry.comes_with and not form.keeps_members,
        is_custom=form.priced.entry.custom,
        members=len(opened.members),
        removing=removing_text(draft, opened, form),
    )
    return {"opened": opened, "section": opened.section, "form": form, "actions": actions}


def due_text(draft: Draft) -> str:
    """The starting silver that the player has yet to take, if any."""
    due = silver_due(draft.build, draft.rules)
    return price_text(due) if due > 0 else ""


def whole_context(status: ApprovalStatus) -> dict[str, Any]:
    """What every section and every step of Quick Start shows."""
    character, build = status.character, status.draft.build
    context: dict[str, Any] = {"status": status, "sheet": status.shown}
    if isinstance(character, ItemWorkbench) and not character.is_npc:
        item = with_contents(item_in(character.item), build.abilities, status.draft.rules.ruleset)
        context["card"] = card(item, status.draft.rules)
    elif character.campaign and build.profile.picks:
        context["updates"] = list(updates(build, library_for(character), status.draft.rules))
    return context


def section_context(status: ApprovalStatus, named: Section | Literal["about"], ability_id: str) -> dict[str, Any]:
    draft = status.draft
    context: dict[str, Any] = {"section": named}
    context["suggesting"] = status.character.features.pages and has_experience_to_spend(status.sheet)
    if not draft.allowance:  # the advice is for a hero, and not for an owl
        context["advice"] = advice(draft.build, draft.rules, status.sheet)
    context |= _totals(status) | _opened(status.character, draft, draft.build.abilities, ability_id)
    section = context["section"]
    if "form" in context and status.character.features.companions:
        context["purchase"] = purchase_of(context["form"].priced)
        context["form"] = with_share_control(context["form"], draft, status.character)
    if section == ABOUT:
        about = about_form(draft, own_budget=not status.character.library_campaign)
        if status.character.campaign and any(pick.dismissed for pick in draft.build.profile.picks):
            library = library_for(status.character)
            context["dismissed_updates"] = list(updates(draft.build, library, draft.rules, dismissed=True))
        return context | {"about": about, "has_portrait": has_portrait(status.character)}
    context["section_name"] = SECTION_NAMES[section]
    if section == "characteristics":
        return context
    if section == "equipment" and status.character.features.purse:
        context |= {"purse": purse_form(draft), "due": due_text(draft)}
    if section == "powers" and draft.rules.magic_systems:
        context |= {"magic_systems": draft.rules.magic_systems, "spell_powers": spell_powers(draft.rules)}
    in_campaign = status.character.campaign_id and status.character.features.quick_start
    kind = status.sheet.kind
    if section == "skills" and in_campaign and kind.person and lacks_everyman(draft.build, draft.rules):
        context["everyman"] = EVERYMAN
    thing, belongs = _EMPTY_SECTION_TEXTS[section]
    if not kind.person:
        belongs = kind.sections.get(section) or f"This {kind.noun} has no {SECTION_NAMES[section]} yet."
    return context | {"lines": _lines(status, section), "thing": thing, "belongs": belongs}


def pasted_context(workbench: PasteWorkbench, draft: Draft, ability_id: str) -> dict[str, Any]:
    """The forms are the workbench's; every figure is the character's, as it would be with them added."""
    character = workbench.subject
    new, before = pasted_abilities(draft), drafts_in_force([character])[character.pk]
    after = approval_status(character, with_added(before, new))
    priced, flagged = priced_on(new, before, after.shown), _flagged(after)
    sections = [
        (section, SECTION_NAMES[section], [AbilityLine(row, row.id in flagged) for row in rows])
        for section in SECTIONS
        if (rows := [row for each in priced if each.section == section for row in each.rows])
    ]
    context = {"section": SECTIONS[0], "pasted_sections": sections, "as_pasted": workbench.as_pasted.get(ability_id)}
    context |= whole_context(after) | _totals(after, {each.id for each in walk(new)})
    return context | _opened(workbench, draft, new, ability_id)
