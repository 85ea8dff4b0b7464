"""The value of an Advantage or Limitation, which can depend on what else the Power has."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.build import Adder, Modifier
from rules.catalogue import Catalogue, Entry, adder_entry, adders_of
from rules.catalogue.effects.actions import AutofireEffect, EndEffect
from rules.catalogue.effects.lasting import OverTimeEffect
from rules.core.frozen import dataclass
from rules.core.numbers import plain, signed
from rules.core.rounding import doublings, exact_sum, stronger_quarter
from rules.core.text import plural
from rules.costs.autofire import is_non_standard, missing_surcharge
from rules.costs.chosen_effects import chosen_effect
from rules.costs.terms import adder_cost, adder_name, adder_terms, flat_figure, option_or_entry, standard_terms
from rules.costs.working import Term, flat, summed, total

QUARTER = Fraction(1, 4)


@dataclass(frozen=True)
class ModifierSetting:
    """What a modifier's value can depend on."""

    catalogue: Catalogue
    autofire: bool = False
    non_standard_autofire: bool = False
    end_only_to_activate: bool = False
    charges_save_no_end: bool = False


@dataclass(frozen=True, slots=True)
class Valued:
    modifier: Modifier
    entry: Entry
    value: Fraction
    working: str
    setting: ModifierSetting
    inherited: bool = False  # from a list or framework above
    settled: bool = False  # by a framework, so that no slot values it anew

    @property
    def as_priced(self) -> Modifier:
        """The modifier with any adder that pricing derived, as a write-up or a file states it."""
        return _with_surcharge(self.entry, self.modifier, self.setting)


def _with_surcharge(entry: Entry, modifier: Modifier, setting: ModifierSetting) -> Modifier:
    if modifier.derives_surcharge and setting.non_standard_autofire and (key := missing_surcharge(entry, modifier)):
        return replace(modifier, adders=(*modifier.adders, Adder(key=key)))
    return modifier


def advantages_of(modifiers: Iterable[Valued]) -> Fraction:
    return exact_sum(each.value for each in modifiers if each.value.numerator > 0)


def limitations_of(modifiers: Iterable[Valued]) -> Fraction:
    """As a positive number."""
    return -exact_sum(each.value for each in modifiers if each.value.numerator < 0)


def setting_of(
    modifiers: Sequence[tuple[Entry, Modifier]], catalogue: Catalogue, *, uses_end: bool, power: Entry | None = None
) -> ModifierSetting:
    autofire = non_standard = only_to_activate = False
    end: dict[str, EndEffect] = {}
    for entry, modifier in modifiers:
        if AutofireEffect in entry.effects_by_kind:
            autofire = True
        elif entry.changes_end and (effect := chosen_effect(entry, modifier, EndEffect)):
            end[effect.change] = effect
            only_to_activate |= effect.only_to_activate
    if autofire and power:
        non_standard = is_non_standard(power, (catalogue.modifier_entry(power, each.key) for _, each in modifiers))
    reduced_to_none = "reduced" in end and end["reduced"].none
    return ModifierSetting(
        catalogue,
        autofire=autofire,
        non_standard_autofire=non_standard,
        end_only_to_activate=only_to_activate,
        charges_save_no_end=reduced_to_none or not (uses_end or "costs" in end),
    )


class _Sum:
    """A value being worked out, and the account of it."""

    def __init__(self, terms: list[Term]) -> None:
        self.value = total(terms)
        self.notes = [summed(terms, self.value)]

    def becomes(self, value: Fraction, why: str) -> "_Sum":
        if value != self.value:
            self.value = value
            self.notes.append(f"{why}: {signed(value)}")
        return self


def _standard(entry: Entry, modifier: Modifier, setting: ModifierSetting) -> _Sum:
    result = _Sum(standard_terms(entry, modifier))
    for inner in modifier.modifiers:
        result.becomes(*_multiplied(result.value, entry, inner, setting.catalogue))
    return result


def _multiplied(value: Fraction, owner: Entry, inner: Modifier, catalogue: Catalogue) -> tuple[Fraction, str]:
    entry = catalogue.modifier_entry(owner, inner.key)
    by = flat_figure(entry, inner) if inner.value is None else inner.value
    factor = 1 + by if by >= 0 else 1 / (1 - by)
    return stronger_quarter(value * factor), f"× {plain(factor)} for {inner.label or entry.name}"


def _area(entry: Entry, modifier: Modifier, setting: ModifierSetting) -> _Sum:
    if modifier.base and not modifier.levels:
        return _standard(entry, modifier, setting)  # no size is given, as in 5th Edition, so the figure is the value
    steps = max(1, doublings(modifier.levels, option_or_entry(entry, modifier).metres_per_step or 1))
    terms = [flat(steps * entry.per_level, f"{modifier.levels}m")]
    if modifier.base:
        terms.append(flat(modifier.base))
    return _Sum(terms + adder_terms(adders_of(entry, modifier), modifier.adders))


def _reduced_endurance(entry: Entry, modifier: Modifier, setting: ModifierSetting) -> _Sum:
    result = _standard(entry, modifier, setting)
    return result.becomes(result.value * 2, "doubled with Autofire") if setting.autofire else result


def _increased_endurance(entry: Entry, modifier: Modifier, setting: ModifierSetting) -> _Sum:
    result = _standard(entry, modifier, setting)
    if setting.end_only_to_activate:
        result.becomes(stronger_quarter(result.value / 2), "halved, as END is paid only to activate")
    return result


def _damage_over_time(entry: Entry, modifier: Modifier, setting: ModifierSetting) -> _Sum:
    inner = (setting.catalogue.modifier_entry(entry, each.key) for each in modifier.modifiers)
    changes = [effect for each in inner if (effect := each.effect(OverTimeEffect))]
    terms = [flat(flat_figure(entry, modifier))]
    for adder in modifier.adders:
        kind = adder_entry(entry.adders, adder.key)
        cost = adder_cost(kind, adder)
        # Every option of an adder sets the same figure, and a file may give one that is not listed.
        sets = kind.options[0].effect(OverTimeEffect) if kind.options else None
        if sets and sets.increments and any(each.defenses_once for each in changes):
            cost *= 2
        if sets and sets.seconds and any(each.locks_out for each in changes):
            cost = min(Fraction(0), cost * 2)
        terms.append(flat(cost, adder_name(kind, adder)))
    return _Sum(terms)


def charge_shifts(entry: Entry, modifier: Modifier) -> list[tuple[Adder, Fraction]]:
    """What each adder of Charges is worth. Most move along the ladder, whose rungs are uneven."""
    if not modifier.adders:
        return []
    ladder = [option.base for option in entry.options]
    rung = entry.options.index(option_or_entry(entry, modifier))

    def value_at(step: int) -> Fraction:
        return ladder[step] if step < len(ladder) else ladder[-1] + (step - len(ladder) + 1) * QUARTER

    shifts = []
    for adder in modifier.adders:
        kind = adder_entry(entry.adders, adder.key)
        steps = max(0, option_or_entry(kind, adder).steps + kind.steps_per_level * adder.levels)
        moved = value_at(rung + steps) - value_at(rung)
        shifts.append((adder, moved if steps and adder.base is None else adder_cost(kind, adder)))
        rung += steps
    return shifts


def _charges(entry: Entry, modifier: Modifier, setting: ModifierSetting) -> _Sum:
    terms = [flat(flat_figure(entry, modifier), f"{modifier.levels} {plural('Charge', modifier.levels)}")]
    for adder, shift in charge_shifts(entry, modifier):
        terms.append(flat(shift, adder_name(adder_entry(entry.adders, adder.key), adder)))
    result = _Sum(terms)
    if setting.charges_save_no_end:
        return result.becomes(min(result.value, Fraction(0)), "no Advantage where they save no END")
    if not any(adder_entry(entry.adders, adder.key).lifts_cap for adder in modifier.adders):
        result.becomes(min(result.value, Fraction(1)), "at most")
    return result


VALUATIONS: dict[str, Callable[[Entry, Modifier, ModifierSetting], _Sum]] = {
    "standard": _standard,
    "area": _area,
    "charges": _charges,
    "damage-over-time": _damage_over_time,
    "increased-endurance-cost": _increased_endurance,
    "reduced-endurance": _reduced_endurance,
}


def value_of(entry: Entry, modifier: Modifier, setting: ModifierSetting) -> Valued:
    if modifier.value is not None:
        return Valued(modifier, entry, modifier.value, f"{signed(modifier.value)}, as entered", setting)
    result = VALUATIONS[entry.pricing](entry, _with_surcharge(entry, modifier, setting), setting)
    if entry.at_least is not None:
        result.becomes(max(result.value, entry.at_least), "at least")
    if entry.at_most is not None:
        result.becomes(min(result.value, entry.at_most), "at most" if entry.at_most >= 0 else "no weaker than")
    if entry.house:
        result.notes.append("a house rule")
    elif entry.standard and (usual := value_of(entry.standard, modifier, setting).value) != result.value:
        result.notes.append(f"a house rule, where the standard value is {signed(usual)}")
    return Valued(modifier, entry, result.value, "; ".join(result.notes), setting)


def by_the_book(entry: Entry, modifier: Modifier, catalogue: Catalogue) -> Modifier:
    """The modifier without the figures that a file, a paste or a hand set on it."""

    def listed(adder: Adder) -> Adder:
        kind = adder_entry(adders_of(entry, modifier), adder.key)
        return adder if kind.adjustable else replace(adder, base=None, per_level=None, level_size=None)

    if entry.custom:
        return modifier
    return replace(
        modifier,
        base=None,
        per_level=None,
        level_size=None,
        value=None,
        adders=tuple(map(listed, modifier.adders)),
        modifiers=tuple(
            by_the_book(catalogue.modifier_entry(entry, each.key), each, catalogue) for each in modifier.modifiers
        ),
    )
