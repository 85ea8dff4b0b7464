"""How the Sheet's data is worded on a page."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import takewhile

from django import template
from django.utils import timezone
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from builder.pdf.reference import location_cells, reference
from rules.catalogue import Catalogue, Entry
from rules.core.numbers import decimal
from rules.effects.combat.defenses import Location
from rules.play import chance
from rules.sheet import CharacteristicRow, Part, Row, Sheet
from rules.sheet.defense_text import defense_text

register = template.Library()
_NEGATIVE_FRACTION = re.compile(r"\(?-\d*[¼½¾]\)?")


@register.filter
def entry(catalogue: Catalogue, key: str) -> Entry:
    return catalogue.abilities[key]


@register.filter
def measure(number: Fraction) -> str:
    return decimal(number, 1)


@register.filter
def odds(roll: int) -> str:
    return f"succeeds {decimal(chance(roll) * 100, 1)}% of the time"


@register.filter
def ago(moment: datetime) -> str:
    return "just now" if timezone.now() - moment < timedelta(minutes=1) else f"{timesince(moment)} ago"


@register.filter
def unbroken(text: str) -> SafeString:
    """Browsers would end a line between the minus and the ½."""
    return SafeString(_NEGATIVE_FRACTION.sub(r'<span class="whole">\g<0></span>', escape(text)))


@register.filter
def with_parts(rows: Iterable[Row]) -> list[tuple[Row, list[Row]]]:
    """Each row that stands alone, with the parts that are written out within it."""
    grouped: list[tuple[Row, list[Row]]] = []
    for row in rows:
        if row.part and grouped:
            grouped[-1][1].append(row)
        else:
            grouped.append((row, []))
    return grouped


@register.simple_tag
def reference_tables(places: Iterable[Location]) -> dict[str, list[list[str]]]:
    locations = [
        [*location_cells(each), defense_text(each.pd), defense_text(each.ed), ", ".join(each.armour)] for each in places
    ]
    return reference() | {"locations": locations}


@register.filter
def has(sheet: Sheet, characteristic: str) -> bool:
    return sheet.has(characteristic)


@register.filter
def is_brief(part: Part) -> bool:
    """Whether its rows are a few words each, and so suit a narrow column."""
    return part.section in ("skills", "perks", "talents")


@register.filter
def characteristic_groups(sheet: Sheet) -> list[tuple[CharacteristicRow, ...]]:
    """Those at the head of the sheet that have a roll, and then the rest."""
    rows = sheet.characteristics
    rolled = tuple(takewhile(lambda row: row.roll is not None, rows))
    return [group for group in (rolled, rows[len(rolled) :]) if group]


@register.filter
def with_rolls(rows: Iterable[CharacteristicRow]) -> list[CharacteristicRow]:
    return [row for row in rows if row.rolls]
