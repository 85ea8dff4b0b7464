"""A stat block's Movement lines give each total, which its Powers may already have bought."""

import re
from dataclasses import replace

from rules.build import Ability
from rules.catalogue import Catalogue, Entry
from rules.core.memo import remembered
from rules.formats.write_up.entry.abilities import Setting
from rules.formats.write_up.page.characteristics import Stated, names_in
from rules.formats.write_up.page.headings import Columns
from rules.formats.write_up.page.kinds import for_sheet
from rules.formats.write_up.page.lines import Line
from rules.formats.write_up.page.sorting import Page
from rules.wording.templates import spellings

_LABEL = re.compile(r"^Move(?:ment)?(?::\s?|\s|$)", re.I)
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


def take_movement(page: Page, line: Line) -> list[Line]:
    if _LABEL.fullmatch(line.text):
        return [replace(line, role="figures")]
    under_label = page.above and (page.above.role == "movement" or _LABEL.fullmatch(page.above.text))
    # Without its colon, `Flight 10m` may well be a Power.
    goes_on = under_label and (":" in line.text or (page.has_values and not line.after_gap))
    if not (goes_on or _LABEL.match(line.text) or re.match(r"(?:Running|Swimming|Leaping):", line.text, re.I)):
        return []
    if not (whole := page.unwrapped(line, lambda text: _totals_in(text, line.catalogue))):
        return []
    totals = enumerate(_totals_in(whole.text, line.catalogue), 1)
    return [replace(whole, role="movement", place=place, stated=total, columns=Columns()) for place, total in totals]


def _totals_in(text: str, catalogue: Catalogue) -> list[Stated]:
    """Empty unless the text is nothing but modes of movement, each with its metres."""
    found, text, start = [], _LABEL.sub("", text).rstrip(",;"), 0
    while start < len(text):
        mode = _MODE.match(text, start)
        if not mode or not (entry := _modes(catalogue).get(mode[1].lower())):
            return []
        found.append(Stated(entry, int(mode[2]), int(mode[2])))
        start = mode.end()
    return found


def with_movement(entries: list[Line], movement: list[Line], setting: Setting) -> tuple[list[Line], list[str]]:
    """The entries with whatever movement no Power buys; and remarks on the totals that they do not come to."""
    from_powers = _metres_from_powers(entries)
    entries = [_less_powers(line, from_powers) for line in entries]
    own = {line.stated.entry.key: line.stated.own for line in reversed(entries) if line.stated}
    remarks = []
    for (key, metres), line in {(at.stated.entry.key, at.stated.own): at for at in movement if at.stated}.items():
        entry, bonuses = setting.catalogue.abilities[key], from_powers.get(key, [0])
        if key not in own and entry.kind == "characteristic":
            own[key] = min((metres - bonus for bonus in bonuses), key=lambda own: abs(own - entry.start))
            if (stated := Stated(entry, own[key], metres)).own != entry.start:
                entries.append(for_sheet(replace(line, role="value", stated=stated), setting))
        elif key not in own and bonuses == [0]:
            own[key], text = metres, f"{entry.name} {metres}m"
            remark = f"No Power gives {entry.name}, so it was bought from the Movement line"
            entries.append(replace(line, role="entry", setting=setting, text=text, stated=None, remarks=[remark]))
        elif metres - own.get(key, 0) not in bonuses:
            ours = own.get(key, 0) + max(bonuses)
            remarks.append(f"Line {line.number}: The text says {entry.name} {metres}m; what is bought gives {ours}m.")
    return sorted(entries, key=lambda line: (line.number, line.place)), remarks


def _metres_from_powers(entries: list[Line]) -> dict[str, list[int]]:
    """What a total of each mode may count: all of its Powers, those without modifiers, any one, or none."""
    powers: dict[str, list[Ability]] = {}
    for part in (part for line in entries if not line.stated for part in line.parsed.parts):
        powers.setdefault(part.draft.entry.key, []).append(part.draft.readings[0])
    found = {}
    for key, bought in powers.items():
        metres, plain = [each.levels for each in bought], [each.levels for each in bought if not each.modifiers]
        found[key] = list(dict.fromkeys([sum(metres), sum(plain), *metres, 0]))
    return found


def _less_powers(line: Line, from_powers: dict[str, list[int]]) -> Line:
    """`Running 16m` among the Characteristics is a total too, where a Power buys just the difference."""
    stated = line.stated
    if not stated or "movement" not in stated.entry.types or stated.without_powers or stated.rest:
        return line
    if stated.own - stated.entry.start not in from_powers.get(stated.entry.key, [0]):
        return line
    stated = replace(stated, own=stated.entry.start)
    return replace(line, stated=stated, text=stated.text, remarks=[])
