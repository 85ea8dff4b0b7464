"""The fifth stage: each entry becomes the ability whose price agrees with the figures that the text states for it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from itertools import islice

from rules.build import Ability, Modifier, Section, walk
from rules.campaign import PRIMARIES
from rules.catalogue import CUSTOM_KEYS
from rules.catalogue.validation import check_count
from rules.core.fields import MAX_LEVELS, MAX_LINE
from rules.core.progress import with_progress
from rules.costs.autofire import with_derived_surcharges
from rules.costs.own_values import own_values
from rules.costs.pricing import Priced, every, price_build
from rules.formats.file import CharacterFile, checked
from rules.formats.guessing import with_guesses
from rules.formats.write_up.entry.abilities import Setting
from rules.formats.write_up.entry.drafts import Fields, Unsettled
from rules.formats.write_up.entry.figures import Figures
from rules.formats.write_up.entry.modifiers import of_pool
from rules.formats.write_up.page.lines import Line
from rules.formats.write_up.page.nesting import Node, nested, section_of
from rules.wording.words import tidy
from rules.wording.write_ups import title

_Test = Callable[[Ability], bool]


@dataclass(frozen=True, kw_only=True)
class Pasted:
    line: int  # the number of its first line, from 1
    text: str
    ability: Ability
    paid: int = 0  # with its members
    states_cost: bool = False
    under: Section | None = None  # the heading that it stood under
    remarks: tuple[str, ...] = ()
    differences: tuple[str, ...] = ()  # those of the remarks that set a stated figure against ours
    alternative: bool = False  # another version of the one before it, so that a player wants only one of them

    @property
    def is_unpriced(self) -> bool:
        return any(each.unpriced for each in walk([self.ability]))


def settled(entries: list[Line], setting: Setting) -> list[Pasted]:
    catalogue = setting.catalogue
    nodes = nested(entries, catalogue)
    automata = [node.line.parsed.parts[0].draft.readings[0] for node in nodes if node.entry.key == "automaton"]
    reader = _Reader(setting, tuple(automata[:3]), several=len(nodes) > 1)
    abilities = _with_values(
        tuple(reader.ability(node, ()) for node in with_progress(nodes, "Checking write-up")), setting
    )
    check_count(sum(1 for _ in walk(abilities)))
    abilities = checked(CharacterFile(build=setting.build_of(abilities)), catalogue).build.abilities
    abilities = with_guesses(with_derived_surcharges((), abilities, catalogue), catalogue)
    by_the_rules = reader.priced(tuple(map(_without_values, abilities)))
    abilities = tuple(map(_with_differing_values, abilities, by_the_rules))
    return [
        Pasted(
            line=node.line.number,
            text=node.source,
            ability=priced.ability,
            paid=priced.paid,
            states_cost=node.line.parsed.cost is not None,
            under=node.line.setting.section,
            remarks=reader.remarks_on(priced),
            differences=reader.remarks_on(priced, only_figures=True),
            alternative=node.line.option,
        )
        for node, priced in zip(nodes, reader.priced(abilities), strict=True)
    ]


def _with_values(abilities: tuple[Ability, ...], setting: Setting) -> tuple[Ability, ...]:
    """An automaton starts with less defense, and a vehicle's Size gives it STR, so each buys what it still lacks."""
    catalogue = setting.catalogue
    givers = tuple(
        each for each in abilities if each.section != "characteristics" or each.key in catalogue.start_bonuses
    )
    own = own_values(setting.build_of(givers), catalogue)
    less = {
        key: 0 if key in catalogue.start_bonuses else entry.start - own[key]
        for key, entry in catalogue.characteristics.items()
    }
    return tuple(
        replace(each, levels=each.levels + less[each.key]) if each.section == "characteristics" else each
        for each in abilities
    )


@dataclass
class _Reader:
    setting: Setting
    automata: tuple[Ability, ...]  # they raise what defenses cost
    several: bool  # the text has more than one write-up
    stated: dict[str, Figures] = field(default_factory=dict)
    remarks: dict[str, list[str]] = field(default_factory=dict)
    whole: dict[str, int] = field(default_factory=dict)  # the line that states each Characteristic

    def priced(self, abilities: tuple[Ability, ...]) -> tuple[Priced, ...]:
        """Priced for the character whose Characteristics the setting has."""
        covered = {ability.key for ability in walk(abilities) if ability.covers_base}
        if self.setting.rules.skill_maximum is not None:
            covered |= set(PRIMARIES)
        covered -= {ability.key for ability in abilities if ability.section == "characteristics"}
        own = tuple(
            Ability(id=key, key=key, section="characteristics", levels=self.setting.values[key] - entry.start)
            for key, entry in self.setting.catalogue.characteristics.items()
            if key in covered
        )
        return price_build(self.setting.build_of(abilities + own), self.setting.rules)[: len(abilities)]

    def ability(self, node: Node, within: tuple[Ability, ...]) -> Ability:
        line, parsed = node.line, node.line.parsed
        section = within[0].section if within else section_of(node)
        fields: Fields = {"id": line.id, "section": section, **parsed.marks}
        in_multipower = bool(within) and within[-1].key == "multipower"
        if in_multipower:
            fields["fixed_slot"] = parsed.slot not in ("v", "m")
        self.remarks[fields["id"]] = remarks = list(filter(None, [*line.remarks, parsed.remark]))
        if parsed.slot and not in_multipower:
            remarks.append("It is a slot with no Multipower above it, so it is priced as a Power of its own")
        if node.entry.key == "multipower" and not node.members and self.several:
            remarks.append("It has no slots: number them “1)”, “2)” under it")
        if line.stated and node.entry is line.stated.entry and not node.is_list:
            if node.entry.key in self.whole:
                parsed.parts[0].draft.doubts.append(f"line {self.whole[node.entry.key]} gives {node.entry.name} too")
            else:
                self.whole[node.entry.key], fields["section"] = line.number, "characteristics"
        stated = replace(parsed.figures, cost=None) if parsed.slot and not in_multipower else parsed.figures

        misplaced = (section == "complications") != (node.entry.kind == "complication") and not node.members
        if node.is_list:
            ability = Ability(key="list", label=tidy(parsed.text), **fields)
        elif not parsed.parts or misplaced:
            ability = _unknown(line, fields)
        elif parsed.shared:
            ability = self._compound(line, fields, stated, within)
        else:
            stated |= parsed.parts[0].figures
            fits = partial(self._agrees, stated, within) if stated else None
            ability = self._settled(parsed.parts[0].draft, line, fields, within, fits)
        self.stated[ability.id] = stated
        if line.notes not in ability.notes:
            ability = replace(ability, notes=f"{line.notes}\n{ability.notes}".strip())
        if line.doubt:
            ability = replace(ability, unpriced=line.doubt)
        members = tuple(self.ability(member, (*within, ability)) for member in node.members)
        return replace(ability, members=ability.members + members)

    def _compound(self, line: Line, fields: Fields, stated: Figures, within: tuple[Ability, ...]) -> Ability:
        parsed = line.parsed
        assert parsed.shared
        whole = self._settled(parsed.shared, line, fields | {"name": parsed.name}, within, None)
        parts = [part.draft.readings[0] for part in parsed.parts]

        def adds_up(place: int, reading: Ability) -> bool:
            return self._agrees(stated, within, replace(whole, members=(*parts[:place], reading, *parts[place + 1 :])))

        for place, part in enumerate(parsed.parts):
            own = {"id": f"{whole.id}.{place + 1}", "section": whole.section}
            self.stated[own["id"]] = part.figures
            fits = partial(adds_up, place) if stated and part.draft.unsure else None
            if part.figures:
                fits = partial(self._agrees, part.figures, (*within, whole))
            parts[place] = self._settled(part.draft, line, own, (*within, whole), fits)
        unpriced = next((each.unpriced for each in (whole, *parts) if each.unpriced), "")
        return replace(whole, members=tuple(parts), unpriced=unpriced, notes=line.source if unpriced else whole.notes)

    def _settled(
        self, draft: Unsettled[Ability], line: Line, fields: Fields, within: tuple[Ability, ...], fits: _Test | None
    ) -> Ability:
        """The reading that fits the stated figures, else the likeliest."""
        draft.change(**fields)
        fitting = list(islice(filter(fits, draft.readings), 2 if draft.unsure else 1)) if fits and draft.is_open else []
        ability = fitting[0] if fitting else draft.readings[0]
        remarks = self.remarks.setdefault(ability.id, [])
        remarks += draft.remarks if fitting else draft.remarks + draft.assumed
        if len(fitting) > 1:
            remarks.append("Its cost fits more than one choice, so check the one taken")
        if "movement" in draft.entry.types and ability.levels < 0 and not (ability.modifiers or within):
            ability = replace(ability, counts="always")  # short legs cannot be switched off
        shared = [
            each
            for holder in within
            for each in holder.modifiers
            if not (each.private or of_pool(each, self.setting.catalogue))
        ]
        if draft.entry.pricing == "naked-advantage":
            shared = []  # what it buys is its own, even where its container has the same
        reasons = "; ".join(dict.fromkeys(draft.doubts if fitting else draft.doubts + draft.unsure))
        return replace(
            ability,
            modifiers=tuple(modifier for modifier in ability.modifiers if modifier not in shared),
            members=tuple(replace(each, id=f"{ability.id}.0", section=ability.section) for each in ability.members),
            unpriced=reasons[:500],
            notes=line.source if reasons else ability.notes,
        )

    def _agrees(self, stated: Figures, within: tuple[Ability, ...], ability: Ability) -> bool:
        for holder in reversed(within):
            ability = replace(holder, members=(ability,))
        priced = self.priced((ability, *self.automata))[0]
        for _ in within:
            priced = priced.members[0]
        return not any(stated.differences(priced))

    def remarks_on(self, top: Priced, *, only_figures: bool = False) -> tuple[str, ...]:
        found = []
        for priced in every([top]):
            ability = priced.ability
            differences = () if ability.unpriced else self.stated.get(ability.id, Figures()).differences(priced)
            others = () if only_figures else self.remarks.get(ability.id, ())
            for remark in (*others, *differences):
                found.append(remark if priced is top else f"{title(priced)}: {remark}")
        return tuple(found)


def _unknown(line: Line, fields: Fields) -> Ability:
    """Text that names nothing in the catalogue is kept whole, at any cost that it states."""
    entry = line.setting.catalogue.abilities[CUSTOM_KEYS[fields["section"]]]
    text = tidy(line.parsed.text)
    cost = max(Fraction(0), min(line.parsed.cost or Fraction(0), Fraction(MAX_LEVELS)))
    if line.parsed.slot or (
        line.columns.has_values and re.match(r"\D+\s-?\d", text)
    ):  # the figure in front is no cost of its own
        cost = Fraction(0)
    figure: Fields = {"levels": int(cost)} if entry.per_level else {"base": cost}
    return Ability(
        key=entry.key,
        label=text,
        notes=line.source * (len(text) == MAX_LINE),
        unpriced="it names nothing in the catalogue: check its wording, or add a cost such as “(cost 5)”",
        **figure,
        **fields,
    )


def _without_values(ability: Ability) -> Ability:
    modifiers = tuple(replace(modifier, value=None) for modifier in ability.modifiers)
    return replace(ability, modifiers=modifiers, members=tuple(map(_without_values, ability.members)))


def _with_differing_values(printed: Ability, by_the_rules: Priced) -> Ability:
    """A printed value is kept only where the choices give another, so that editing them still moves it."""
    modifiers: list[Modifier] = [
        valued.modifier if modifier.value == valued.value else modifier
        for modifier, valued in zip(printed.modifiers, by_the_rules.modifiers, strict=False)
    ]
    members = map(_with_differing_values, printed.members, by_the_rules.members)
    ability = replace(printed, modifiers=tuple(modifiers), members=tuple(members))
    # The one already priced is not priced again.
    return by_the_rules.ability if ability == by_the_rules.ability else ability
