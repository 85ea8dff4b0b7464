"""Puts each entry under its framework, list or enhancer, and in its section."""

import re
from dataclasses import dataclass, field

from rules.build import Section
from rules.catalogue import Catalogue, Entry, home_section
from rules.catalogue.validation import check_depth
from rules.formats.write_up.entry.abilities import ROLLED_NAME
from rules.formats.write_up.page.lines import Line


@dataclass
class Node:
    line: Line
    entry: Entry
    is_list: bool = False
    members: "list[Node]" = field(default_factory=list)

    @property
    def source(self) -> str:
        return "\n".join([self.line.source, *(member.source for member in self.members)])


def nested(lines: list[Line], catalogue: Catalogue) -> list[Node]:
    entries = catalogue.abilities
    top: list[Node] = []
    holders: list[Node] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        parts, is_list = line.parsed.parts, heads_list(line, following)
        entry = parts[0].draft.entry if len(parts) == 1 else entries["compound-power" if parts else "custom-power"]
        node = Node(line, entries["list"], True) if is_list and entry.key != "list" else Node(line, entry)
        while holders and not _holds(holders[-1], node):
            holders.pop()
        (holders[-1].members if holders else top).append(node)
        if node.entry.holds == "members":
            holders.append(node)
            check_depth(len(holders) + 2)
    return top


def heads_list(line: Line, following: Line | None) -> bool:
    """Whether the line is only the name of the numbered entries under it."""
    parsed = line.parsed
    if parsed.empty_list:
        return True
    if not following or following.parsed.number != (*parsed.number, 1) or parsed.cost:
        return False
    if parsed.parts and parsed.parts[0].draft.entry.holds:
        return False
    return bool(parsed.doubts) or not re.search(r"[\d(]", parsed.text)


def _holds(holder: Node, node: Node) -> bool:
    parsed, own = node.line.parsed, holder.line.parsed
    is_complication = node.entry.kind == "complication"
    if node.line.stated or node.line.option:
        return False
    if holder.entry.key != "list":
        if is_complication:
            return False
    elif holder.members and node.entry.key != "list" and (section_of(holder) == "complications") != is_complication:
        return not parsed.parts and bool(parsed.number)
    if parsed.number:
        return len(parsed.number) > len(own.number)
    if parsed.slot and holder.entry.key == "multipower":
        return True
    if holder.members and holder.members[-1].line.parsed.number:
        return False
    if holder.entry.kind == "enhancer":
        return bool(set(holder.entry.types) & set(node.entry.types))
    return node.line.indent > holder.line.indent + 1


def section_of(node: Node) -> Section:
    line, entry, headed = node.line, node.entry, node.line.setting.section
    if entry.key == "list" and node.members:
        return section_of(node.members[0])
    if entry.kind == "complication":
        return "complications"
    if line.parsed.is_gear and not line.parsed.cost:
        return "equipment"
    is_rolled = not line.parsed.parts and ROLLED_NAME.fullmatch(line.parsed.text)
    if is_rolled and headed in (None, "characteristics", "powers"):
        return "skills"
    if not line.parsed.parts or node.is_list:
        return headed if headed and headed != "characteristics" else "powers"
    # Under Equipment, what has a cost was bought with points.
    if headed == "equipment" and not line.parsed.cost:
        return "equipment"
    modified = headed == "powers" and line.parsed.parts[0].draft.readings[0].modifiers
    return "powers" if modified or entry.kind == "characteristic" else home_section(entry)
