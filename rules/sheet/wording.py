"""The Sheet's numbers in words. Pages, the PDF, the stat block and the diff all take their wording from here."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.checks.caps import Measure
from rules.core.rolling_high import TARGETS
from rules.effects.combat import Figure
from rules.effects.combat.resistance import PHYSICAL
from rules.effects.equipment.coins import price_text
from rules.effects.equipment.load import Load
from rules.sheet.shapes import CharacteristicRow, Row, Sheet
from rules.wording import write_up
from rules.wording.quantities import amount_text, quantity_text, weight_text
from rules.wording.rolling_high import with_rolls_as_bonuses
from rules.wording.stated_costs import without_stated_costs

_SLOT_LETTERS = {"fixed": "f", "variable": "v"}


@dataclass(frozen=True)
class WordedFigure:
    """A figure in words."""

    name: str
    value: str
    working: str
    noncombat: str = ""
    rolls: tuple[int, ...] = ()  # those to give the odds of
    otherwise: tuple[tuple[str, str], ...] = ()  # other values, each with when it holds


_TARGET_LINES = (
    WordedFigure(
        "Characteristic, Skill target",
        f"{TARGETS['characteristic']}, {TARGETS['skill']}",
        "Meet or beat it with 3d6 plus the bonus. A natural 18 always succeeds, and a natural 3 always fails",
    ),
    WordedFigure(
        "Attack, Knockback target",
        f"{TARGETS['attack']} + DCV, {TARGETS['knockback']}",
        "An attack adds OCV to 3d6, and the GM gives the bonus for Knockback",
    ),
)


def line(figure: Figure) -> WordedFigure:
    name = f"{figure.name}, only against {figure.only_against}" if figure.only_against else figure.name
    amount = figure.amount
    rolls: tuple[int, ...] = ()
    if amount and amount.roll_kind and not amount.high:
        rolls = tuple(dict.fromkeys((int(amount.always), int(amount.most))))
    return WordedFigure(name, quantity_text(amount) or "—", figure.working, quantity_text(figure.noncombat), rolls)


def lines(figures: Iterable[Figure]) -> tuple[WordedFigure, ...]:
    return tuple(map(line, figures))


def feat_lines(sheet: Sheet) -> tuple[WordedFigure, ...]:
    """With the numbers to beat, where the campaign rolls high."""
    feats = lines(sheet.combat.feats)
    return feats + _TARGET_LINES if sheet.rolls_high else feats


def perception_lines(sheet: Sheet) -> tuple[WordedFigure, ...]:
    """None for what has no INT."""
    return (line(sheet.combat.perception),) if sheet.combat.perception.amount else ()


def perception_and_feat_lines(sheet: Sheet) -> tuple[WordedFigure, ...]:
    return *perception_lines(sheet), *feat_lines(sheet)


def value_text(row: CharacteristicRow) -> str:
    """`15/25`. PD and ED give their first figure alone, since a pair would be read as PD/ED."""
    return str(row.value.always) if row.key in PHYSICAL else quantity_text(row.value)


def in_all_text(row: CharacteristicRow) -> str:
    """`8 in all`, for a PD or ED that Powers or armour add to."""
    return f"{row.value.most} in all" if row.key in PHYSICAL and row.value.most != row.value.always else ""


def value_in_full(row: CharacteristicRow) -> str:
    return f"{value_text(row)} ({in_all})" if (in_all := in_all_text(row)) else value_text(row)


def roll_text(row: Row | CharacteristicRow) -> str:
    return quantity_text(row.rolls)


def cost_text(row: Row) -> str:
    """`3f` for a fixed slot; nothing for a heading, or for gear that costs no points."""
    if not row.cost and (row.priced.ability.section == "equipment" or row.is_list):
        return ""
    return f"{row.cost}{_SLOT_LETTERS.get(row.slot, '')}"


def real_cost_text(row: Row) -> str:
    """For a pool's slot, which costs no points but must fit in the pool."""
    return f"Real Cost: {row.real}" if row.slot == "pool" and not row.is_list else ""


def charges_text(row: Row) -> str:
    return f"[{row.charges}]" if row.charges else ""


def end_text(row: Row) -> str:
    """`2 [4]`: its END and its Charges."""
    return f"{row.end or ''} {charges_text(row)}".strip()


def gear_text(row: Row) -> str:
    """Its weight and price, and whether it is worn or stowed."""
    gear = row.equipment
    if gear is None:
        return "" if row.carried else "not carried"
    details = []
    if gear.weight_kg:
        details.append(weight_text(gear.weight_kg))
    if gear.price:
        details.append(price_text(gear.price))
    if details and gear.quantity > 1:
        details[-1] += " each"
    if not row.text and gear.quantity > 1 and not row.is_list:
        details.insert(0, f"×{gear.quantity:,}")
    if gear.keeping != "carried":
        details.append(gear.keeping)
    elif gear.packed:
        details.append("carried, not worn")
    return ", ".join(details)


def write_up_of(row: Row, *, with_roll: bool = True, with_costs: bool = True, with_active: bool = True) -> str:
    """The write-up again, as the row's campaign rolls, and perhaps without the roll, stated costs or Active Points."""
    if not row.text:
        return ""
    roll = None
    if row.rolls and row.roll is not None:
        roll = amount_text(row.roll, row.rolls.unit, high=row.rolls_high) if with_roll else ""
    if roll is None and with_costs and with_active and not row.rolls_high:
        return row.text
    item = with_rolls_as_bonuses(row.priced) if row.rolls_high else row.priced
    return write_up(
        item if with_costs else without_stated_costs(item), row.roll, roll_text=roll, with_active=with_active
    )


def purse_text(sheet: Sheet) -> str:
    """`3 gold, 12 silver`; empty where there is no coin."""
    return str(sheet.profile.purse)


def load_text(load: Load) -> str:
    return weight_text(load.kg)


def penalties_text(load: Load) -> str:
    """Empty where there are none."""
    penalties = []
    if load.dcv:
        penalties.append(f"{load.dcv} DCV and DEX rolls")
    if load.movement_m:
        penalties.append(f"{load.movement_m}m movement")
    if load.end_per_turn:
        penalties.append(f"{load.end_per_turn} END a Turn")
    if load.too_heavy:
        penalties.append("too heavy to lift")
    return ", ".join(penalties)


def measure_text(measure: Measure) -> str:
    """Empty where the character has nothing that the cap applies to."""
    return amount_text(measure.value, measure.unit, high=measure.high) if measure.applies else ""


def cap_text(measure: Measure) -> str:
    return "" if measure.cap is None else amount_text(measure.cap, measure.unit, high=measure.high)


def caps_text(measures: Iterable[Measure]) -> str:
    """One cap across a party: `8`, or `8 to 9` where experience differs."""
    capped = sorted((each for each in measures if each.cap is not None), key=lambda each: each.cap or 0)
    return " to ".join(dict.fromkeys(map(cap_text, capped[:1] + capped[-1:])))
