"""Pasted text as abilities, each priced and checked against what it states."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from typing import Any

from rules.build import Ability, Build, Modifier, Profile, walk
from rules.campaign import PRIMARIES, CampaignRules
from rules.catalogue import CUSTOM_KEYS, Catalogue
from rules.catalogue.validation import check_count
from rules.core.fields import MAX_LEVELS, MAX_LINE, MAX_PASTE, RefusedError, decoded
from rules.costs.autofire import with_derived_surcharges
from rules.costs.own_values import own_values
from rules.costs.pricing import Priced, every, price_build
from rules.formats.file import CharacterFile, Reading, checked
from rules.formats.guessing import with_guesses
from rules.formats.write_up.abilities import Setting, of_pool
from rules.formats.write_up.effort import allow, counted, spend
from rules.formats.write_up.entries import Part
from rules.formats.write_up.figures import Figures
from rules.formats.write_up.layout import entries_of, lines_of
from rules.formats.write_up.lines import Line, name_in
from rules.formats.write_up.nesting import Node, nested, section_of
from rules.wording.words import tidy
from rules.wording.write_ups import title

_TOO_LONG = f"it is longer than {MAX_PASTE // 1024} KB"


@dataclass(frozen=True, kw_only=True)
class Pasted:
    line: int  # the number of its first line, from 1
    text: str
    ability: Ability
    remarks: tuple[str, ...] = ()
    differences: tuple[str, ...] = ()  # those of the remarks that set a stated figure against ours
    alternative: bool = False  # another version of the one before it, so that a player wants only one of them


def read_write_ups(text: str, rules: CampaignRules | None = None, values: dict[str, int] | None = None) -> list[Pasted]:
    """Read pasted abilities for a character with these `values` (see `roll_values`), else starting Characteristics."""
    rules = rules or CampaignRules()
    had = _starts(rules.ruleset) | (values or {})
    with counted():
        return [_as_added(each, had, rules.ruleset) for each in _read(text, rules, had)]


def _starts(catalogue: Catalogue) -> dict[str, int]:
    return {key: entry.start for key, entry in catalogue.characteristics.items()}


def _as_added(pasted: Pasted, had: dict[str, int], catalogue: Catalogue) -> Pasted:
    """A whole value becomes what must be added to reach it."""
    ability = pasted.ability
    if ability.section == "characteristics":
        levels = ability.levels + _starts(catalogue)[ability.key] - had[ability.key]
        ability = replace(ability, section="powers", levels=levels, counts="always")
    return replace(pasted, ability=ability)


def _with_values(abilities: tuple[Ability, ...], catalogue: Catalogue) -> tuple[Ability, ...]:
    """An automaton starts with less defense, so it buys more to reach the same value."""
    others = tuple(each for each in abilities if each.section != "characteristics")
    own = own_values(Build(abilities=others), catalogue)
    less = {key: _starts(catalogue)[key] - own[key] for key in catalogue.characteristics}
    return tuple(
        replace(each, levels=each.levels + less[each.key]) if each.section == "characteristics" else each
        for each in abilities
    )


def _read(text: str, rules: CampaignRules, had: dict[str, int]) -> list[Pasted]:
    if len(text) > MAX_PASTE or len(text.encode(errors="replace")) > MAX_PASTE:
        raise RefusedError(_TOO_LONG)
    lines = lines_of(text, Setting(rules))
    stated = {key: value for line in lines[::-1] if line.stated for key, value in line.stated.values().items()}
    setting = Setting(rules, had | stated)
    entries = entries_of(lines, setting)
    allow(2_000 * len(entries))
    nodes = nested(entries, rules.ruleset)
    automata = [node.line.parsed.parts[0].draft.readings[0] for node in nodes if node.entry.key == "automaton"]
    reader = _Reader(setting, tuple(automata[:3]))
    abilities = _with_values(tuple(reader.ability(node, ()) for node in nodes), rules.ruleset)
    check_count(sum(1 for _ in walk(abilities)))
    abilities = checked(CharacterFile(build=Build(abilities=abilities)), rules.ruleset).build.abilities
    abilities = with_guesses(with_derived_surcharges((), abilities, rules.ruleset), rules.ruleset)
    by_the_rules = reader.priced(tuple(map(_without_values, abilities)))
    abilities = tuple(map(_with_differing_values, abilities, by_the_rules))
    return [
        Pasted(
            line=node.line.number,
            text=node.source,
            ability=priced.ability,
            remarks=reader.remarks_on(priced),
            differences=reader.remarks_on(priced, only_figures=True),
            alternative=node.line.option,
        )
        for node, priced in zip(nodes, reader.priced(abilities), strict=True)
    ]


def read(data: bytes, into: CampaignRules | None = None) -> Reading:
    """A text file of write-ups, as a character with starting Characteristics but for those that it states whole."""
    if len(data) > 2 * MAX_PASTE + 2:
        raise RefusedError(_TOO_LONG)
    text = decoded(data)
    if "\0" in text:
        raise RefusedError("it is not text")
    rules = into or CampaignRules()
    with counted():
        pasted = _read(text, rules, _starts(rules.ruleset))
    if not pasted:
        raise RefusedError("it holds no write-ups")
    build = Build(profile=Profile(name=name_in(text, rules.ruleset)), abilities=tuple(each.ability for each in pasted))
    notes = tuple(f"Line {each.line}: {remark}." for each in pasted for remark in each.remarks)
    differences = tuple(f"Line {each.line}: {remark}." for each in pasted for remark in each.differences)
    return Reading(CharacterFile(build=build), notes, differences)


def is_plain_characteristic(ability: Ability, catalogue: Catalogue) -> bool:
    """Whether it only adds to a Characteristic, so that the character's own can be raised instead."""
    bare = not (ability.name or ability.adders or ability.modifiers or ability.unpriced or ability.granted)
    return bare and ability.key in catalogue.characteristics and ability.section == "powers"


@dataclass
class _Reader:
    setting: Setting
    automata: tuple[Ability, ...]  # they raise what defenses cost
    stated: dict[str, Figures] = field(default_factory=dict)
    remarks: dict[str, list[str]] = field(default_factory=dict)
    whole: dict[str, int] = field(default_factory=dict)  # the line that states each Characteristic

    def priced(self, abilities: tuple[Ability, ...]) -> tuple[Priced, ...]:
        """Priced for the character whose Characteristics the setting has."""
        covered = {ability.key for ability in walk(abilities) if ability.covers_base}
        if self.setting.rules.skill_maximum is not None:
            covered |= set(PRIMARIES)
        covered -= {ability.key for ability in abilities if ability.section == "characteristics"}
        spend(sum(map(_work, abilities)))
        own = tuple(
            Ability(id=key, key=key, section="characteristics", levels=self.setting.values[key] - entry.start)
            for key, entry in self.setting.rules.ruleset.characteristics.items()
            if key in covered
        )
        return price_build(Build(abilities=abilities + own), self.setting.rules)[: len(abilities)]

    def ability(self, node: Node, within: tuple[Ability, ...]) -> Ability:
        line, parsed = node.line, node.line.parsed
        section = within[0].section if within else section_of(node)
        fields: dict[str, Any] = {"id": line.id, "section": section, **parsed.marks}
        in_multipower = bool(within) and within[-1].key == "multipower"
        if in_multipower:
            fields["fixed_slot"] = parsed.slot not in ("v", "m")
        self.remarks[fields["id"]] = remarks = list(line.remarks)
        if parsed.slot and not in_multipower:
            remarks.append("It is a slot with no Multipower above it, so it is priced as a Power of its own")
        if node.entry.key == "multipower" and not node.members:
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
            part = parsed.parts[0]
            stated |= part.figures
            ability = self._settled(part, line, fields, stated, within)
        self.stated[ability.id] = stated
        if line.notes not in ability.notes:
            ability = replace(ability, notes=f"{line.notes}\n{ability.notes}".strip())
        if line.doubt:
            ability = replace(ability, unpriced=line.doubt)
        members = tuple(self.ability(member, (*within, ability)) for member in node.members)
        return replace(ability, members=ability.members + members)

    def _compound(self, line: Line, fields: dict[str, Any], stated: Figures, within: tuple[Ability, ...]) -> Ability:
        parsed = line.parsed
        assert parsed.shared
        whole = self._settled(Part(parsed.shared), line, fields | {"name": parsed.name}, Figures(), within)

        def adds_up(part: Part, reading: Ability) -> bool:
            members = tuple(reading if each is part else each.draft.readings[0] for each in parsed.parts)
            return self._agrees(stated, within, replace(whole, members=members))

        parts = []
        for place, part in enumerate(parsed.parts, 1):
            if part.draft.unsure and part.figures == Figures() != stated:
                part.draft.settle(partial(adds_up, part))
            own = {"id": f"{whole.id}.{place}", "section": whole.section}
            self.stated[own["id"]] = part.figures
            parts.append(self._settled(part, line, own, part.figures, (*within, whole)))
        unpriced = next((each.unpriced for each in (whole, *parts) if each.unpriced), "")
        return replace(whole, members=tuple(parts), unpriced=unpriced, notes=line.source if unpriced else whole.notes)

    def _settled(
        self, part: Part, line: Line, fields: dict[str, Any], stated: Figures, within: tuple[Ability, ...]
    ) -> Ability:
        """The reading that agrees with the stated figures, else the likeliest."""
        draft = part.draft
        draft.change(**fields)
        is_open = stated != Figures() and (len(draft.readings) > 1 or draft.unsure)
        if is_open and not draft.settle(partial(self._agrees, stated, within)) and stated.cost == 0:
            # HERO Designer states Active Points for what is free too, such as a native tongue.
            draft.settle(partial(self._agrees, Figures(cost=stated.cost), within))
        ability = draft.readings[0]
        self.remarks.setdefault(ability.id, []).extend(draft.remarks + draft.assumed)
        shared = [
            each
            for holder in within
            for each in holder.modifiers
            if not (each.private or of_pool(each, self.setting.rules.ruleset))
        ]
        if draft.entry.pricing == "naked-advantage":
            shared = []  # what it buys is its own, even where its container has the same
        reasons = "; ".join(dict.fromkeys(draft.doubts + draft.unsure))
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


def _work(ability: Ability, inherited: int = 0) -> int:
    """What it takes to price."""
    own = 50 + 15 * len(ability.adders) + 15 * len(ability.modifiers) + 5 * inherited
    return own + sum(_work(member, inherited + len(ability.modifiers)) for member in ability.members)


def _unknown(line: Line, fields: dict[str, Any]) -> Ability:
    """Text that names nothing in the catalogue is kept whole, at any cost that it states."""
    entry = line.setting.rules.ruleset.abilities[CUSTOM_KEYS[fields["section"]]]
    cost = max(Fraction(0), min(line.parsed.cost or Fraction(0), Fraction(MAX_LEVELS))) * (not line.parsed.slot)
    figure: dict[str, Any] = {"levels": int(cost)} if entry.per_level else {"base": cost}
    text = tidy(line.parsed.text)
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
