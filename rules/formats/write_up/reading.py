"""Takes pasted text through each stage in turn."""

from dataclasses import dataclass, replace

from rules.build import Ability, Build, Profile
from rules.campaign import CampaignRules
from rules.campaign.kind_rules import rules_for
from rules.catalogue import Catalogue
from rules.catalogue.sheet_kinds import sheet_kinds
from rules.core.fields import MAX_LEVELS, MAX_PASTE, RefusedError
from rules.core.progress import with_progress
from rules.core.uploads import decoded
from rules.costs.own_values import own_values
from rules.costs.pricing import price_build
from rules.effects.characteristics import values_of
from rules.effects.sources import on_the_sheet
from rules.formats.file import CharacterFile, Reading
from rules.formats.write_up.edition import edition_remark
from rules.formats.write_up.entry.abilities import Setting
from rules.formats.write_up.page.cleaning import lines_of
from rules.formats.write_up.page.creatures import creatures_in
from rules.formats.write_up.page.entries import entries_of
from rules.formats.write_up.page.kinds import for_sheet, sheet_kind_of, titled_kind
from rules.formats.write_up.page.lines import Line
from rules.formats.write_up.page.mending import hyphens_in
from rules.formats.write_up.page.movement import with_movement
from rules.formats.write_up.page.sections import sorted_lines
from rules.formats.write_up.page.story import profile_of
from rules.formats.write_up.reconciling import CheckedTotal, checked_totals
from rules.formats.write_up.settling import Pasted, settled

_TOO_LONG = f"it is longer than {MAX_PASTE // 1024} KB"


@dataclass(frozen=True, kw_only=True)
class StatBlock:
    """One creature as read. Each line of its text is in an entry, in the profile, or among the headings."""

    profile: Profile
    experience: int = 0
    entries: tuple[Pasted, ...] = ()
    totals: tuple[CheckedTotal, ...] = ()
    remarks: tuple[str, ...] = ()  # on the whole
    headings: tuple[str, ...] = ()  # with the totals and whatever else buys nothing, as they stood

    @property
    def build(self) -> Build:
        abilities = tuple(each.ability for each in self.entries)
        return Build(profile=self.profile, experience=self.experience, abilities=abilities)

    @property
    def telling_totals(self) -> list[CheckedTotal]:
        """Those that differ, and the whole. Where the text gives no whole, all of them."""
        has_whole = any(total.is_whole for total in self.totals)
        return [total for total in self.totals if total.is_whole or not total.matches or not has_whole]

    @property
    def notes(self) -> tuple[str, ...]:
        """All that its reader should be told."""
        on_lines = (f"Line {each.line}: {remark}." for each in self.entries for remark in each.remarks)
        return (*self.remarks, *on_lines, *(f"{total}." for total in self.telling_totals))

    @property
    def differences(self) -> tuple[str, ...]:
        """Each cost, Active Points or total that the text states, and that differs from ours."""
        on_lines = (f"Line {each.line}: {remark}." for each in self.entries for remark in each.differences)
        return (*on_lines, *(f"Line {total.line}: {total}." for total in self.totals if not total.matches))


def read_stat_blocks(text: str, rules: CampaignRules | None = None) -> list[StatBlock]:
    """A block for each creature, with starting Characteristics but for those that it states whole."""
    blocks = _read(text, Setting(rules or CampaignRules()), as_sheets=True)
    if not any(block.entries for block in blocks):
        raise RefusedError("it holds no write-ups")
    return blocks


def read_paste(text: str, rules: CampaignRules | None = None, values: dict[str, int] | None = None) -> StatBlock:
    """What to add to a character that has these `values` (see `roll_values`), else starting Characteristics."""
    setting = Setting(rules or CampaignRules(), values or {})
    blocks = _read(text, setting, as_sheets=False)
    with_values = [
        block for block in blocks if any(each.ability.section == "characteristics" for each in block.entries)
    ]
    if len(with_values) > 1:
        raise RefusedError(
            f"it holds {len(with_values)} stat blocks: paste one here, or use “Paste stat blocks” on the home page"
        )
    left_out = []
    if any(replace(block.profile, sheet_kind="character") != Profile() for block in blocks):
        names = "".join(f" (“{block.profile.name}”)" for block in blocks[:1] if block.profile.name)
        left_out.append(f"A name{names} or a story is left out here. “Paste stat blocks” on the home page keeps them.")
    return StatBlock(
        profile=blocks[0].profile,
        entries=tuple(_as_added(each, setting) for block in blocks for each in block.entries),
        totals=tuple(total for block in blocks for total in block.totals),
        remarks=(*dict.fromkeys(remark for block in blocks for remark in block.remarks), *left_out),
        headings=tuple(heading for block in blocks for heading in block.headings),
    )


def read_write_ups(text: str, rules: CampaignRules | None = None, values: dict[str, int] | None = None) -> list[Pasted]:
    """The entries of `read_paste`."""
    return list(read_paste(text, rules, values).entries)


def read(data: bytes, into: CampaignRules | None = None) -> list[Reading]:
    """A text file, as a character for each of its stat blocks."""
    if len(data) > 2 * MAX_PASTE + 2:
        raise RefusedError(_TOO_LONG)
    text = decoded(data)
    if "\0" in text:
        raise RefusedError("it is not text")
    blocks = read_stat_blocks(text, into)
    return [Reading(CharacterFile(build=block.build), block.notes, block.differences) for block in blocks]


def roll_values(build: Build, rules: CampaignRules) -> dict[str, int]:
    """What the character's rolls are worked out from, as `read_paste` takes it."""
    values = values_of(own_values(build, rules.ruleset), on_the_sheet(price_build(build, rules)))
    return values.had(values.always) | {"per": values.perception}


def is_plain_characteristic(ability: Ability, catalogue: Catalogue) -> bool:
    """Whether it only adds to a Characteristic, so that the character's own can be raised instead."""
    bare = not (ability.name or ability.adders or ability.modifiers or ability.unpriced or ability.granted)
    return bare and ability.key in catalogue.characteristics and ability.section == "powers"


def _read(text: str, setting: Setting, *, as_sheets: bool) -> list[StatBlock]:
    if len(text) > MAX_PASTE or len(text.encode(errors="replace")) > MAX_PASTE:
        raise RefusedError(_TOO_LONG)
    setting = replace(setting, hyphens=hyphens_in(text, setting.catalogue))
    lines, page_headings = lines_of(text, setting)
    creatures = creatures_in(sorted_lines(lines, setting))
    first, *others = (
        _stat_block(creature, setting, as_sheet=as_sheets, alone=len(creatures) == 1)
        for creature in with_progress(creatures, "Reading stat block")
    )
    return [replace(first, headings=(*first.headings, *(line.source for line in page_headings))), *others]


def _stat_block(lines: list[Line], setting: Setting, *, as_sheet: bool, alone: bool) -> StatBlock:
    """`as_sheet` is whether it will be a sheet of its own kind, and not added to one that there is."""
    titled = titled_kind(lines)
    kind = sheet_kinds()[titled or sheet_kind_of(lines)]
    profile = replace(profile_of(lines, as_typed=bool(titled)), sheet_kind=kind.key)
    on_kind = ""
    if as_sheet:
        setting = replace(setting, rules=rules_for(Build(profile=profile), setting.rules))
        on_kind = "" if kind.person or titled else f"It was taken for {kind.a_noun}, by its Characteristics."
    elif not kind.person and kind.key != setting.catalogue.kind.key:
        on_kind = f"The text is about {kind.a_noun}, but is priced here for {setting.catalogue.kind.a_noun}."
    buying = [line for line in lines if line.buys]
    values = {key: entry.start for key, entry in setting.catalogue.characteristics.items()} | setting.values
    for line in reversed(buying):
        values |= line.stated.values() if line.stated else {}
    setting = replace(setting, values=values)
    movement = [line for line in lines if line.role == "movement"]
    joined = entries_of([for_sheet(line, setting) for line in buying], alone=alone)
    joined, remarks = with_movement(joined, movement, setting)
    entries = settled(joined, setting)
    edition = edition_remark("\n".join(line.source for line in buying))
    experience = next((total.points for line in lines for total in line.totals if total.of == "experience"), 0)
    return StatBlock(
        profile=profile,
        experience=max(0, min(experience, MAX_LEVELS)),
        entries=tuple(entries),
        totals=tuple(checked_totals(lines, entries)),
        remarks=tuple(filter(None, [edition, on_kind, *remarks])),
        headings=tuple(line.source for line in lines if not line.buys and not line.fills and line.place == 1),
    )


def _as_added(pasted: Pasted, setting: Setting) -> Pasted:
    """A whole value becomes what must be added to reach it."""
    ability = pasted.ability
    if ability.section != "characteristics":
        return pasted
    start = setting.catalogue.characteristics[ability.key].start
    levels = ability.levels + start - setting.values.get(ability.key, start)
    return replace(pasted, ability=replace(ability, section="powers", levels=levels, counts="always"))
