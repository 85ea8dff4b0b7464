"""A stat block's Movement lines give each total, which its Powers may already have bought."""

import re
from dataclasses import replace

from rules.build import Ability
from rules.catalogue import Catalogue, Entry
from rules.core.memo import remembered
from rules.formats.write_up.entry.abilities import Setting
from rules.formats.write_up.page.characteristics import Stated, names_in
from rules.formats.write_up.page.columns import Columns
from rules.formats.write_up.page.lines import Line
from rules.formats.write_up.page.sorting import Heading, Movement, Page
from rules.wording.templates import spellings

_LABEL = re.compile(r"Move(?:ment)?(?::\s?|\s|$)", re.I)
_OF_VEHICLES = {"ground": "running", "water": "swimming", "air": "flight"}
_MODE = re.compile(
    r"([a-z]{3,20}(?: [a-z]{3,12})?):?\s(\d{1,6}) ?m(?: ?/ ?\d{1,6} ?m)?"
    r"(?: ?(?:NC|noncombat)| [(\[](?:[\dmx ,/]|NC|non-?combat|forward|upward){1,40}[)\]])?(?:[,;.]?\s|\.?$)",
    re.I,
)


@remembered
def _modes(catalogue: Catalogue) -> dict[str, Entry]:
    powers = {name.lower(): entry for entry in catalogue.named.values() for name in spellings(entry)}
    named = powers | names_in(catalogue).entries
    named |= {mode: named[name] for mode, name in _OF_VEHICLES.items() if name in named}
    return {name: entry for name, entry in named.items() if "movement" in entry.types}


def take_movement(page: Page, line: Line) -> bool:
    label, above = _LABEL.match(line.text), page.above
    if label and label.end() == len(line.text):
        page.parts.append(Heading(line))
        return True
    under_label = isinstance(above, Movement) or (isinstance(above, Heading) and _LABEL.fullmatch(above.line.text))
    # Without its colon, `Flight 10m` may well be a Power.
    goes_on = under_label and (":" in line.text or (page.has_values and not line.after_gap))
    if not (label or goes_on or re.match(r"(?:Running|Swimming|Leaping):", line.text, re.I)):
        return False
    for whole, count in page.unwrapped(line, 2):
        if found := _movement_on(whole, whole.text[label.end() if label else 0 :]):
            page.skip(count)
            page.parts += found
            page.in_story = False
            return True
    return False


def _movement_on(line: Line, text: str) -> list[Movement]:
    """Empty unless the text is nothing but modes of movement, each with its metres."""
    found: list[Movement] = []
    text, start = text.rstrip(",;"), 0
    while start < len(text):
        mode = _MODE.match(text, start)
        entry = mode and _modes(line.catalogue).get(mode[1].lower())
        if not mode or not entry:
            return []
        found.append(Movement(replace(line, place=len(found) + 1), entry, int(mode[2])))
        start = mode.end()
    return found


def with_movement(entries: list[Line], totals: list[Movement], setting: Setting) -> tuple[list[Line], list[str]]:
    """The entries with whatever movement no Power buys; and remarks on the totals that they do not come to."""
    powers = _powers_by_key(entries)
    entries = [_less_powers(line, powers) for line in entries]
    rows = {line.stated.entry.key: line.stated for line in reversed(entries) if line.stated}
    added: list[Line] = []
    remarks = []
    for total in {(total.entry.key, total.metres): total for total in totals}.values():
        line = replace(total.line, setting=setting, columns=Columns())
        entry = setting.catalogue.abilities[total.entry.key]
        bonuses, row = _bonuses(powers.get(entry.key, [])), rows.get(entry.key)
        if entry.kind == "characteristic" and not row:
            own = min((total.metres - bonus for bonus in bonuses), key=lambda own: abs(own - entry.start))
            stated = Stated(entry, own, total.metres)
            rows[entry.key] = stated
            added += [replace(line, text=stated.text, stated=stated)] if own != entry.start else []
        elif not row and bonuses == [0]:
            remark = f"No Power gives {entry.name}, so it was bought from the Movement line"
            added.append(replace(line, text=f"{entry.name} {total.metres}m", remarks=[remark]))
        elif total.metres - (row.own if row else 0) not in bonuses:
            ours = (row.own if row else 0) + max(bonuses)
            remarks.append(
                f"Line {line.number}: The text says {entry.name} {total.metres}m; what is bought gives {ours}m."
            )
    return sorted(entries + added, key=lambda line: (line.number, line.place)), remarks


def _powers_by_key(entries: list[Line]) -> dict[str, list[Ability]]:
    found: dict[str, list[Ability]] = {}
    for part in (part for line in entries if not line.stated for part in line.parsed.parts):
        found.setdefault(part.draft.entry.key, []).append(part.draft.readings[0])
    return found


def _bonuses(powers: list[Ability]) -> list[int]:
    """The metres that a total may count from Powers: those of all, of those without modifiers, of one, or none."""
    plain = sum(each.levels for each in powers if not each.modifiers)
    return list(dict.fromkeys([sum(each.levels for each in powers), plain, *(each.levels for each in powers), 0]))


def _less_powers(line: Line, powers: dict[str, list[Ability]]) -> Line:
    """`Running 16m` among the Characteristics is a total too, where a Power buys just the difference."""
    stated = line.stated
    if not stated or "movement" not in stated.entry.types or stated.without_powers or stated.rest:
        return line
    if stated.own - stated.entry.start not in _bonuses(powers.get(stated.entry.key, [])):
        return line
    stated = replace(stated, own=stated.entry.start)
    return replace(line, stated=stated, text=stated.text, remarks=[])
