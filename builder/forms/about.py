"""The fields of the character as a whole: name, looks, story and, outside a campaign, the budget."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from builder.forms.controls import Control, ControlGroup, Widget
from builder.storage.rows import Draft
from rules.build.tags import read_group, read_tags
from rules.campaign import check_budget
from rules.campaign.presets import without_limits
from rules.catalogue.sheet_kinds import kind_of
from rules.core.fields import MAX_LEVELS
from rules.costs.companions import Allowance
from rules.library.quick_start import PATRONS

_PROFILE: list[tuple[str, str, Widget]] = [
    ("name", "Name", "line"),
    ("other_names", "Other names", "line"),
    ("patron", "Patron", "line"),
    ("player", "Player", "line"),
    ("height_cm", "Height in cm", "number"),
    ("weight_kg", "Weight in kg", "number"),
    ("hair", "Hair", "line"),
    ("eyes", "Eyes", "line"),
    ("description", "Description", "prose"),
    ("background", "Background", "prose"),
    ("personality", "Personality", "prose"),
    ("quote", "Quote", "prose"),
    ("tactics", "Tactics", "prose"),
    ("campaign_use", "Place in the campaign", "prose"),
]
_ONLY_OF_PEOPLE = ("patron", "height_cm", "weight_kg", "hair", "eyes", "maxima", "skill_maximum")


def _profile(draft: Draft, name: str, label: str, widget: Widget) -> Control:
    def put(value: Any) -> Draft:
        change: dict[str, Any] = {name: Fraction(0) if value is None else value}
        return draft.with_changes(profile=replace(draft.build.profile, **change))

    return Control(
        name, label, widget, getattr(draft.build.profile, name), put, suggestions=PATRONS if name == "patron" else ()
    )


def _note(draft: Draft, number: int) -> Control:
    notes = draft.build.profile.notes or ("",)

    def put(text: str) -> Draft:
        changed = (*notes[:number], text, *notes[number + 1 :])
        return draft.with_changes(profile=replace(draft.build.profile, notes=changed if any(changed) else ()))

    return Control(f"notes.{number}", f"Notes {number + 1}" if number else "Notes", "prose", notes[number], put)


def _for_its_kind(draft: Draft, controls: list[Control]) -> list[Control]:
    return controls if kind_of(draft.build).person else [each for each in controls if each.name not in _ONLY_OF_PEOPLE]


def _experience(draft: Draft) -> Control:
    def earn(points: int) -> Draft:
        return draft.with_changes(experience=points)

    return Control("experience", "Experience", "whole", draft.build.experience, earn, least=-MAX_LEVELS)


def _filing(draft: Draft) -> list[Control]:
    """The group and the tags by which a GM finds an NPC."""
    profile = draft.build.profile

    def grouped(text: str) -> Draft:
        return draft.with_changes(profile=replace(profile, group=read_group(text)))

    def tagged(text: str) -> Draft:
        return draft.with_changes(profile=replace(profile, tags=read_tags(text)))

    return [
        Control("group", "Group", "line", profile.group, grouped, hint="Such as The wreckers. Only GMs see it."),
        Control("tags", "Tags", "line", ", ".join(profile.tags), tagged, hint="With commas between."),
    ]


def _no_budget(draft: Draft) -> ControlGroup:
    budgeted = Draft(draft.build, replace(draft.rules, npc=False))
    give = Control("budgeted", "Give it a budget, as a hero has", "button", "", lambda _: budgeted)
    return ControlGroup(title="Budget", controls=[give])


def _budget(draft: Draft) -> ControlGroup:
    if draft.rules.npc:
        return _no_budget(draft)

    def ruled(**changes: Any) -> Draft:
        rules = replace(draft.rules, **changes)
        if changes.keys() & {"total_points", "matching_complications"}:
            check_budget(rules.total_points, rules.matching_complications)
        return Draft(draft.build, rules)

    def rule(name: str, label: str, widget: Widget, **options: Any) -> Control:
        return Control(name, label, widget, getattr(draft.rules, name), lambda value: ruled(**{name: value}), **options)

    maxima = {key: entry.maximum for key, entry in draft.rules.ruleset.characteristics.items()}
    # A file can bring its campaign's caps with it.
    lifted = Draft(draft.build, without_limits(draft.rules))
    lift = Control("lift", "Drop the caps and bans that came with it", "button", "", lambda _: lifted)
    return ControlGroup(
        title="Budget",
        controls=[
            rule("total_points", "Total Points", "whole"),
            rule("matching_complications", "Matching Complications", "whole"),
            _experience(draft),
            *([lift] if lifted.rules != draft.rules else []),
        ],
        more=_for_its_kind(
            draft,
            [
                rule("str_per_end", "STR for 1 END", "whole", least=1),
                rule("spell_divisor", "Divide spell costs by", "whole", least=1),
                Control(
                    "maxima",
                    "Characteristic Maxima",
                    "check",
                    bool(draft.rules.maxima),
                    lambda on: ruled(maxima=maxima if on else {}),
                ),
                Control(
                    "skill_maximum",
                    "Skill maximum (0 for none)",
                    "whole",
                    draft.rules.skill_maximum or 0,
                    lambda roll: ruled(skill_maximum=roll or None),
                ),
                rule("literacy_free", "Literacy is free", "check"),
                rule("native_literacy_free", "Literacy in a native tongue is free", "check"),
                rule("multipliers_allowed", "Cost multipliers count", "check"),
            ],
        ),
    )


def _companion_budget(draft: Draft, allowance: Allowance, own_budget: bool) -> Iterator[ControlGroup]:
    """Its Total Points are what its owner pays for."""

    def matching(points: int) -> Draft:
        check_budget(draft.rules.total_points, points)
        return replace(draft, rules=replace(draft.rules, matching_complications=points))

    controls = []
    if not allowance.role.is_a_copy and not draft.rules.npc:
        now = draft.rules.matching_complications
        controls.append(Control("matching_complications", "Matching Complications", "whole", now, matching))
    if own_budget and allowance.role.earns_experience:
        controls.append(_experience(draft))
    if controls:
        yield ControlGroup(title="Budget", controls=controls)


def about_form(draft: Draft, *, own_budget: bool) -> ControlGroup:
    controls = _for_its_kind(draft, [_profile(draft, *field) for field in _PROFILE])
    if draft.rules.npc and not own_budget and not draft.allowance:
        controls[1:1] = _filing(draft)
    controls += [_note(draft, number) for number in range(max(1, len(draft.build.profile.notes)))]
    if draft.allowance and not draft.funds:
        return ControlGroup(controls=controls, groups=list(_companion_budget(draft, draft.allowance, own_budget)))
    return ControlGroup(controls=controls, groups=[_budget(draft)] if own_budget else [])
