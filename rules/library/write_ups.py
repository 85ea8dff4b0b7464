"""The contents of an item, from a write-up with headings such as Suggested and Choose 6 points."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rules.build import Ability, Build, edits
from rules.build.edits import new_id
from rules.campaign import CampaignRules
from rules.catalogue import Catalogue
from rules.catalogue.fresh import with_every_characteristic
from rules.catalogue.search import can_be_in
from rules.catalogue.validation import check_build
from rules.core.fields import MAX_PASTE, RefusedError
from rules.formats.guessing import with_guesses
from rules.formats.write_up import is_plain_characteristic, read_paste
from rules.library.items import REQUIRED, EntryGroup, Item, group_named, item_from, slug, unmarked

_MOST_GROUPS = 50
_OWN_LIST_SECTIONS = ("complications", "equipment")
_TOTAL = re.compile(r"\W*total\b.*\d\D{0,12}", re.IGNORECASE)


@dataclass
class _Part:
    group: EntryGroup
    first_line: int
    heading_indent: int = 0
    lines: list[str] = field(default_factory=list)

    def ends_before(self, line: str) -> bool:
        """Where a group's entries are indented, it ends with the indent."""
        if self.group == REQUIRED:
            return False
        first = next((each for each in self.lines if each.strip()), "")
        return _indent(first) > self.heading_indent >= _indent(line)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _parts(text: str, name: str) -> list[_Part]:
    parts = [_Part(REQUIRED, 1)]
    titles = {slug(f"{name} {word}") for word in ("", "template", "package", "package deal")} if name.strip() else set()
    for number, line in enumerate(text.expandtabs(4).splitlines(), 1):
        if len(line) < 100 and (group := group_named(re.sub(r"^\W*\d+\s+(?=\D)", "", line))):
            parts.append(_Part(group, number + 1, _indent(line)))
            continue
        if line.strip() and parts[-1].ends_before(line):
            parts.append(_Part(REQUIRED, number))
        if len(parts) > _MOST_GROUPS:
            break
        parts[-1].lines.append("" if slug(line) in titles else line)
    if len(parts) > _MOST_GROUPS:
        raise RefusedError(f"it has more than {_MOST_GROUPS} headings")
    return parts


def _lists(group: EntryGroup, abilities: list[Ability]) -> Iterator[Ability]:
    """A List holds one section, and Powers is the one that can hold anything bought with points."""
    bought = [each for each in abilities if each.section not in _OWN_LIST_SECTIONS]
    apart = [[each for each in abilities if each.section == section] for section in _OWN_LIST_SECTIONS]
    for members in (bought, *apart):
        if members:
            sections = {each.section for each in members}
            section = members[0].section if len(sections) == 1 else "powers"
            inside = tuple(edits.in_section(each, section) for each in members)
            yield Ability(id=new_id(), section=section, key="list", name=group.heading, members=inside)


def _as_kind(pasted: Ability, kind: str, catalogue: Catalogue) -> Ability:
    ability = edits.copied(unmarked(pasted))
    if kind == "equipment" and can_be_in(ability, "equipment", catalogue):
        return edits.in_section(ability, "equipment")
    return replace(ability, spell=True) if kind == "spell" and ability.section == "powers" else ability


def read_items(text: str, rules: CampaignRules, kind: str = "") -> tuple[list[Item], tuple[str, ...]]:
    """An item for each write-up, and remarks on them."""
    paste = read_paste(text, rules)
    pasted = paste.entries
    if not pasted:
        raise RefusedError("it holds no write-ups")
    abilities = tuple(with_guesses([_as_kind(each.ability, kind, rules.ruleset)], rules.ruleset)[0] for each in pasted)
    check_build(Build(abilities=abilities), rules.ruleset)
    return [item_from(ability, rules) for ability in abilities], paste.notes


def read_contents(
    text: str, rules: CampaignRules, *, name: str = "", kind: str = ""
) -> tuple[tuple[Ability, ...], tuple[str, ...]]:
    """The abilities, with a row for every Characteristic, and remarks on them. A line that is the `name` is skipped."""
    if len(text) > MAX_PASTE:
        raise RefusedError(f"it is longer than {MAX_PASTE // 1024} KB")
    abilities = blank = with_every_characteristic(Build(), rules.ruleset).abilities
    remarks: list[str] = []
    parts = _parts(text, name)
    for part in parts:
        found = []
        # A total may count entries under other headings, which are read apart.
        lines = ["" if len(parts) > 1 and _TOTAL.fullmatch(line[:100]) else line for line in part.lines]
        paste = read_paste("\n" * (part.first_line - 1) + "\n".join(lines), rules)
        remarks += paste.notes
        for pasted in paste.entries:
            ability = _as_kind(pasted.ability, kind, rules.ruleset)
            if pasted.alternative and part.group == REQUIRED:
                continue
            if is_plain_characteristic(ability, rules.ruleset) and part.group == REQUIRED:
                abilities = edits.raised(abilities, ability.key, ability.levels)
            else:
                found.append(ability)
        abilities += tuple(found if part.group == REQUIRED else _lists(part.group, found))
    if abilities == blank:
        raise RefusedError("it holds no write-ups")
    check_build(Build(abilities=abilities), rules.ruleset)
    return with_guesses(abilities, rules.ruleset), tuple(remarks)
