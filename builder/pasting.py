"""Pasted write-ups, read against a character, shown, and added to it."""

from dataclasses import dataclass, replace

from builder.rows import Draft
from rules import catalogue, edits
from rules.build import SECTION_NAMES, Ability, Modifier, Section, walk
from rules.fields import RefusedError
from rules.formats.write_up import Pasted, read_write_ups, roll_values
from rules.search import can_be_equipment, sections_for
from rules.sheet import Row, make_sheet


@dataclass(frozen=True)
class Preview:
    id: str
    section: str
    rows: list[Row]
    remarks: tuple[str, ...]


def read_pasted(text: str, draft: Draft, *, equipment: bool = False) -> list[Pasted]:
    pasted = read_write_ups(text, draft.rules, roll_values(draft.build))
    if not equipment:
        return pasted
    return [
        replace(each, ability=edits.in_section(each.ability, "equipment"), plain_characteristic=False)
        if can_be_equipment(each.ability)
        else each
        for each in pasted
    ]


def as_members(pasted: list[Pasted], section: Section) -> list[Pasted]:
    """For a framework or a list in that section, where "+5 STR" is a Power."""
    return [
        replace(each, ability=edits.in_section(each.ability, section), plain_characteristic=False)
        if section in sections_for(catalogue.abilities()[each.ability.key])
        else each
        for each in pasted
    ]


def read_modifiers(text: str, draft: Draft) -> tuple[Modifier, ...]:
    """General modifiers as a write-up gives them, such as "6 Charges, OAF"; none unless all of it is understood."""
    try:
        # They are read on a Power that has none of its own.
        pasted = read_write_ups(f"Blast 1d6, {text}", draft.rules)
    except RefusedError:
        return ()
    blast = pasted[0].ability
    return () if len(pasted) > 1 or blast.key != "blast" or blast.unpriced or blast.adders else blast.modifiers


def previews(pasted: list[Pasted], draft: Draft) -> list[Preview]:
    own = [edits.copied(each) for each in draft.build.abilities if each.section == "characteristics"]
    build = replace(draft.build, abilities=(*own, *(each.ability for each in pasted)))
    rows = {row.id: row for row in make_sheet(build, draft.rules).rows()}
    return [
        Preview(
            each.ability.id,
            SECTION_NAMES["characteristics" if each.plain_characteristic else each.ability.section],
            [rows[one.id] for one in walk([each.ability])],
            each.remarks,
        )
        for each in pasted
    ]


def with_pasted(draft: Draft, pasted: list[Pasted], into: str = "") -> tuple[Draft, list[Ability]]:
    """The draft with them added, and those that became abilities. "+5 STR" just raises STR."""
    abilities, new = draft.build.abilities, []
    for each in pasted:
        if each.plain_characteristic:
            abilities = edits.raised(abilities, each.ability.key, each.ability.levels)
        else:
            new.append(edits.copied(each.ability))
    return draft.but(abilities=edits.all_added(abilities, new, into)), new
