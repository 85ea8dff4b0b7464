"""Decides whether a figure that ends a line, inside a joined entry, is its END column or a part of its wording.

A PDF gives a row's last columns after one of its lines: the 6 of `Area Of Effect (8m 6` and `Radius; +½)`. But the 4 of
`OAF (-1), 4` and `Charges (-1)` is wording. Joining keeps every figure, and the entry is read here in both ways.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from rules.costs.pricing import list_price
from rules.formats.write_up.entry.abilities import Setting
from rules.formats.write_up.entry.figures import is_apart
from rules.formats.write_up.entry.parsing import Parsed, parse
from rules.formats.write_up.page.headings import Columns
from rules.formats.write_up.page.mending import mended

_MOST_TRIED = 3


def parse_row(text: str, lines: Sequence[tuple[int, str]], columns: Columns, setting: Setting) -> Parsed:
    """`lines` are those that it was joined from. The reading with fewer doubts holds, and a guess has a remark."""
    as_wording, guess = parse(columns.in_usual_order(text), setting), None
    if lines and columns.last_figures(text) and (columns.has_cost_last or not as_wording.doubts):
        return as_wording  # the columns are at its end
    for number, before, figures, after in islice(_breaks_after_figures(text, lines, columns), _MOST_TRIED):
        moved = mended(before.removesuffix(figures), after.lstrip(), setting) + figures
        as_column = parse(columns.in_usual_order(moved), setting)
        if as_column.doubts < as_wording.doubts:
            return as_column
        if as_column.doubts > as_wording.doubts:
            continue
        if after.startswith(","):  # it is what it would be at the entry's end: `Mental Defense 5` has no END
            stands_as_column = not parse(columns.in_usual_order(before), setting).text.endswith(figures.strip())
        elif columns.has_cost_last:
            stands_as_column = number == lines[0][0]
        else:  # after a mark, a figure more often opens the next phrase
            stands_as_column = is_apart(before, figures) and not re.search(r"[^\w)] \d+$", before)
        # A name or a subject takes in any figure without a doubt.
        in_own_words = len(as_column.own_text) < len(as_wording.own_text)
        if stands_as_column or (in_own_words and _agrees(figures, as_column, columns, setting)):
            return as_column
        if in_own_words and not guess:
            said = f"The {figures.strip()} that ends line {number} was taken for"
            guess = replace(as_wording, remark=f"{said} a part of its wording, and not its END")
            if columns.sides[1] == ("end",):
                guess = replace(as_column, remark=f"{said} its END")
    return guess or as_wording


def _breaks_after_figures(
    text: str, lines: Sequence[tuple[int, str]], columns: Columns
) -> Iterator[tuple[int, str, str, str]]:
    """The number of each line that ends in the shape of the columns, the text so far, those figures, and the rest."""
    end = 0
    for number, line in lines[:-1]:
        if (start := text.find(line, end)) >= 0:  # unless it has lost a printer's hyphen
            end = start + len(line)
            if text[end:].strip() and (figures := columns.last_figures(text[:end])):
                yield number, text[:end], figures, text[end:]


def _agrees(figures: str, parsed: Parsed, columns: Columns, setting: Setting) -> bool:
    """Whether the figures are what the columns would say of the entry."""
    readings = (replace(part.draft.readings[0], section="powers") for part in parsed.parts if not parsed.doubts)
    prices = [list_price(each, setting.catalogue) for each in readings]
    if columns.has_cost_last:
        return parsed.cost == sum(each.real for each in prices)
    return figures.strip() == str(sum(each.end for each in prices))
