"""The Sheet's wording, as filters of the same names."""

from django import template

from rules.library.everyman import EVERYMAN
from rules.sentences import Explanation, explanations
from rules.sheet import Part, Row, Sheet, defense_text, wording
from rules.wording import points
from rules.wording.quantities import quantity_text

register = template.Library()

register.filter(quantity_text)
register.filter(points.spent_text)
register.filter(points.summary_text)
register.filter(points.to_take_text)
register.filter(points.complications_status)
register.filter(points.budget_text)
register.filter(defense_text.defense_text)
register.filter(defense_text.defense_lines)
register.filter(wording.lines)
register.filter(wording.perception_and_feat_lines)
register.filter(wording.value_text)
register.filter(wording.roll_text)
register.filter(wording.in_all_text)
register.filter(wording.cost_text)
register.filter(wording.real_cost_text)
register.filter(wording.end_text)
register.filter(wording.gear_text)
register.filter(wording.purse_text)
register.filter(wording.load_text)
register.filter(wording.penalties_text)
register.filter(wording.measure_text)
register.filter(wording.cap_text)
register.filter(wording.caps_text)


@register.filter
def explained(sheet: Sheet, part: Part) -> dict[str, Explanation]:
    return explanations(sheet) if part.section == "powers" else {}


@register.filter
def text_of(explained: dict[str, Explanation], row: Row) -> str:
    return explained[row.id].text


@register.filter
def origin_text(row: Row) -> str:
    """The library item that it came from, unless the row names that already."""
    origin = row.priced.ability.origin
    if origin and origin.item != EVERYMAN and origin.name != row.name and origin.name not in row.text:
        return f"from {origin.name}, unofficial" if row.unofficial else f"from {origin.name}"
    if not row.unofficial:
        return ""
    return "· unofficial" if wording.gear_text(row) else "from the unofficial library"
