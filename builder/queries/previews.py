"""Pasted write-ups, read against a character and priced as they would be once it had them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from builder.storage.rows import Draft
from rules.build import SECTION_NAMES, Ability, Modifier, Section, edits, walk
from rules.build.switching import all_on
from rules.campaign.kind_rules import rules_for
from rules.catalogue import Catalogue, nesting
from rules.catalogue.search import can_be_in
from rules.core.fields import RefusedError
from rules.costs.working import Step
from rules.formats.guessing import with_guesses
from rules.formats.write_up import Pasted, StatBlock, is_plain_characteristic, read_paste, read_write_ups, roll_values
from rules.sheet import Row, Sheet, make_sheet

MOST_SHOWN = 200  # write-ups in one preview
_FEW = 20


@dataclass(frozen=True)
class Preview:
    section: Section
    rows: list[Row]
    remarks: tuple[str, ...] = ()

    @property
    def section_name(self) -> str:
        return SECTION_NAMES[self.section]


def read_for(text: str, draft: Draft, *, equipment: bool = False, holder: Ability | None = None) -> StatBlock:
    """With its totals, and with a grimoire's other versions of a spell, for a page where the player can choose."""
    section: Section | None = None
    if holder:
        section = holder.section
    elif equipment:
        section = "equipment"
    paste = read_paste(text, rules_for(draft.build, draft.rules), roll_values(draft.build, draft.rules))
    entries = tuple(
        replace(each, ability=edits.in_section(each.ability, section))
        if section and can_be_in(each.ability, section, draft.rules.ruleset)
        else each
        for each in paste.entries
    )
    return replace(paste, entries=entries)


def read_pasted(text: str, draft: Draft, *, equipment: bool = False, holder: Ability | None = None) -> list[Pasted]:
    return [each for each in read_for(text, draft, equipment=equipment, holder=holder).entries if not each.alternative]


def read_modifiers(text: str, draft: Draft) -> tuple[Modifier, ...]:
    """General modifiers as a write-up gives them, such as "6 Charges, OAF"; none unless all of it is understood."""
    try:
        # They are read on a Power that has none of its own.
        pasted = read_write_ups(f"Blast 1d6, {text}", draft.rules)
    except RefusedError:
        return ()
    (blast,) = with_guesses([pasted[0].ability], draft.rules.ruleset, beside=(*draft.beside, *draft.build.abilities))
    return () if len(pasted) > 1 or blast.key != "blast" or blast.unpriced or blast.adders else blast.modifiers


def pasted_abilities(workbench: Draft) -> list[Ability]:
    return [each for each in all_on(workbench.build).abilities if each.section != "characteristics"]


def raises_characteristic(ability: Ability, catalogue: Catalogue, into: str = "") -> bool:
    """By itself "+5 STR" just raises STR. In a framework or a list it is a Power."""
    return not into and is_plain_characteristic(ability, catalogue)


def with_added(draft: Draft, new: Sequence[Ability], into: str = "") -> Draft:
    """With these just as they are, as from a workbench, where the player has seen every guess."""
    abilities, catalogue = draft.build.abilities, draft.rules.ruleset.of(draft.build)
    others = []
    for each in new:
        if raises_characteristic(each, catalogue, into):
            abilities = edits.raised(abilities, each.key, each.levels)
        else:
            others.append(each)
    return draft.with_changes(abilities=nesting.all_added(abilities, tuple(others), catalogue, into))


def with_pasted(draft: Draft, new: Sequence[Ability], into: str = "") -> Draft:
    """With these, and with the choices that their text suggests."""
    return with_added(draft, with_guesses(new, draft.rules.ruleset, beside=draft.build.abilities), into)


def _raise_rows(raises: list[Ability], draft: Draft, after: Sheet) -> Iterator[Row]:
    """Worded as Powers, at what they add to the Characteristic's cost: a Maximum or rounding can make that differ."""
    rows = make_sheet(replace(draft.build, abilities=tuple(raises)), draft.rules).part("powers").rows
    had = {row.key: row.cost for row in make_sheet(draft.build, draft.rules).characteristics}
    raised, last = {row.key: row for row in after.characteristics}, {row.key: row for row in rows}
    for row in rows:
        if row is not last[row.key]:
            had[row.key] += row.cost
            yield row
            continue
        own = raised[row.key]
        cost = own.cost - had[row.key]
        step = Step("It adds", f"{own.name} would cost {own.cost}, and costs {had[row.key]} without it")
        yield replace(row, cost=cost, working=(*own.working, step))


def priced_on(new: Sequence[Ability], draft: Draft, after: Sheet, into: str = "") -> list[Preview]:
    """`after` is the sheet of the draft with them added."""
    raises = [each for each in new if raises_characteristic(each, after.catalogue, into)]
    raise_rows = {row.id: row for row in _raise_rows(raises, draft, after)} if raises else {}
    rows = {row.id: row for row in after.rows()} | raise_rows
    return [
        Preview(
            "characteristics" if top.id in raise_rows else top.section,
            # A Skill Enhancer of the character's may have taken it in.
            [replace(rows[each.id], depth=rows[each.id].depth - rows[top.id].depth) for each in walk([top])],
        )
        for top in new
    ]


def previews(pasted: list[Pasted], draft: Draft, into: str = "") -> list[Preview]:
    new = [edits.copied(each.ability) for each in pasted]
    if len(new) > _FEW:
        # The character's own abilities are cached, and would keep this whole sheet in what they remember.
        draft = draft.with_changes(abilities=tuple(map(replace, draft.build.abilities)))
    if into:  # which may be switched off
        draft = replace(draft, build=all_on(draft.build))
    priced = priced_on(new, draft, make_sheet(with_pasted(draft, new, into).build, draft.rules), into)
    return [replace(row, remarks=each.remarks) for each, row in zip(pasted, priced, strict=True)]
