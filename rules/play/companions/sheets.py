"""What play needs to know of the companions on a Sheet."""

from dataclasses import replace

from rules.costs.companions import purchases
from rules.effects.powers.calling import MOST_OF_ONE_SHEET, CalledSheet
from rules.play.fighter import Fighter, Form
from rules.play.health import fatal_loss
from rules.sheet import Sheet
from rules.sheet.shapes import CompanionSheet

_LONGEST_NAME = 80  # it is repeated on every line of the chart and the log


def name_in_play(sheet: Sheet) -> str:
    return sheet.profile.name.strip()[:_LONGEST_NAME] or "Unnamed"


def numbers_of(owner: Sheet) -> dict[str, int]:
    """How many share each of its own companions' sheets, by id. In a group, the first stands for those with none."""
    numbers: dict[str, int] = {}
    for purchase in purchases(row.priced for row in owner.rows() if not row.depth):
        ids = [each.id for each in owner.companions if each.ability == purchase.item.ability.id]
        for at, key in enumerate(ids):
            if purchase.role.one_kind:
                number = purchase.number
            elif at == 0:
                number = max(1, purchase.number - len(ids) + 1)
            else:
                number = 1
            numbers[key] = min(number, MOST_OF_ONE_SHEET)
    return numbers


def _called_sheet(companion: CompanionSheet, number: int) -> CalledSheet:
    sheet = companion.sheet
    own = {row.key: int(row.value.always) for row in sheet.characteristics}
    return CalledSheet(
        id=companion.id,
        name=name_in_play(sheet),
        number=number,
        fatal_loss=fatal_loss(own.get("body", 0), sheet.kind),
        ego=own.get("ego", 0),
    )


def called_sheets(owner: Sheet) -> dict[str, tuple[CalledSheet, ...]]:
    """By the id of the ability that pays for them."""
    found: dict[str, tuple[CalledSheet, ...]] = {}
    numbers = numbers_of(owner) if owner.companions else {}
    for each in owner.companions:
        found[each.ability] = (*found.get(each.ability, ()), _called_sheet(each, numbers[each.id]))
    return found


def in_form(wearer: Fighter, form: Fighter, form_id: str) -> Fighter:
    """The form's figures under its wearer's name. Of the wearer's own, it keeps only the means to change again."""
    changing = tuple(
        replace(each, slot=None, linked_to=()) for each in wearer.powers if each.calling and each.calling.kind == "form"
    )
    parts = {part for each in changing for part in each.parts}
    charges = {key: each for key, each in wearer.charges.items() if parts.intersection(each.used_by)}
    callings = (each.calling for each in (*changing, *form.powers) if each.calling)
    action = next((each.action for each in callings if any(sheet.id == form_id for sheet in each.sheets)), Form.action)
    return replace(
        form,
        name=wearer.name,
        form=Form(id=form_id, name=form.name, action=action, true_fatal_loss=fatal_loss(wearer.body, wearer.kind)),
        powers=(*changing, *(each for each in form.powers if each.id not in parts)),
        charges=form.charges | charges,
    )
