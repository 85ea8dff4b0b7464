"""What each ability adds to a character's figures, and which of those bonuses add up."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.build import Ability, Choice
from rules.campaign.campaign_rules import extra_key
from rules.catalogue import Entry
from rules.catalogue.effects.figures import (
    CharacteristicEffect,
    DamageNegationEffect,
    DefenseEffect,
    FlashDefenseEffect,
    InitiativeEffect,
    PerceptionEffect,
    ResistantEffect,
    SenseGroupEffect,
    WithholdingEffect,
)
from rules.core.frozen import dataclass
from rules.core.memo import remembered
from rules.costs.chosen_effects import chosen_effect
from rules.costs.declared import adder_effects, modifier_effects, own_effect
from rules.costs.pricing import Priced
from rules.effects.frameworks import Candidate, Slot, best_shares
from rules.effects.sources import Source


@dataclass(frozen=True)
class Bonus:
    # A Characteristic's key, or `mental`, `power`, `knockback`, `flash`, `negation`, `perception` or `initiative`.
    to: str
    amount: int
    giver: Source
    sort: str = ""  # the Sense Group of Flash Defense; the kind of damage of Damage Negation
    resistant: bool = False
    worn: bool = False  # armour from the equipment list
    crowded: bool = False  # its framework has other slots for this figure, which do not all fit beside it

    @property
    def source(self) -> Ability:
        return self.giver.item.ability

    def explained(self, name: str) -> str:
        """The name of its source in a working."""
        slot = self.giver.slot
        return f"{name}, as much as fits in {slot.framework_name} at once" if slot and self.crowded else name


def sum_of(bonuses: Iterable[Bonus]) -> int:
    return sum(bonus.amount for bonus in bonuses)


def adds_by_level(entry: Entry) -> bool:
    """Whether its levels add to a Characteristic or a defense."""
    effects = (entry.effect(CharacteristicEffect), entry.effect(DefenseEffect))
    return any(effect and effect.per_level for effect in effects)


def covers_locations(entry: Entry) -> bool:
    """Whether it adds PD or ED, and so can cover only some Hit Locations."""
    if defense := entry.effect(DefenseEffect):
        return not {"pd", "ed"}.isdisjoint([*defense.per_level, *defense.amounts])
    return entry.kind == "characteristic" and "defense" in entry.types


def can_be_conditional(entry: Entry) -> bool:
    """Whether it is a defense or a Characteristic, either of which can work only against some attacks."""
    return "defense" in entry.types or entry.kind == "characteristic" or entry.effect(DefenseEffect) is not None


def is_resistant(item: Priced) -> bool:
    """By an Advantage, or by nature, as a vehicle's PD is."""
    return bool(modifier_effects(item, ResistantEffect) or own_effect(item, ResistantEffect))


def _flash_group(entry: Entry, choice: Choice) -> str:
    effect = chosen_effect(entry, choice, SenseGroupEffect)
    return effect.group if effect else choice.option or "sight"


def _given(item: Priced) -> Iterator[tuple[str, int, str]]:
    """The figure, the amount and the sort."""
    entry, ability = item.entry, item.ability
    if entry.kind == "characteristic" and not entry.custom and ability.section != "characteristics":
        yield entry.key, ability.levels, ""
    # What a Characteristic gives to others is in their own values already.
    among_own = entry.kind == "characteristic" and ability.section == "characteristics"
    if not among_own and (raised := own_effect(item, CharacteristicEffect)):
        yield from ((key, amount, "") for key, amount in raised.gives.items())
        yield from ((key, each * ability.levels, "") for key, each in raised.per_level.items())
    if defense := own_effect(item, DefenseEffect):
        yield from ((key, ability.amounts.get(key, 0), "") for key in defense.amounts)
        yield from ((key, each * ability.levels, "") for key, each in defense.per_level.items())
    if own_effect(item, FlashDefenseEffect):
        yield "flash", ability.levels, _flash_group(entry, ability)
    for kind, adder, _ in adder_effects(item, FlashDefenseEffect):
        yield "flash", adder.levels, _flash_group(kind, adder)
    if negation := own_effect(item, DamageNegationEffect):
        yield "negation", ability.levels, negation.against
    for _, adder, negation in adder_effects(item, DamageNegationEffect):
        yield "negation", adder.levels, negation.against
    if (perception := own_effect(item, PerceptionEffect)) and perception.every_sense:
        yield "perception", ability.levels, ""
    if (initiative := own_effect(item, InitiativeEffect)) and initiative.every_action:
        yield "initiative", ability.levels, ""


@remembered
def bonuses_of(source: Source) -> list[Bonus]:
    item = source.item
    if item.entry.kind == "characteristic" and item.entry.custom:
        counts = item.ability.section != "characteristics" and item.ability.levels and not source.only_against
        return [Bonus(extra_key(item.ability.label), item.ability.levels, source)] if counts else []
    if not (given := list(_given(item))):
        return []
    defense = own_effect(item, DefenseEffect)
    armour = bool(defense and defense.resistant)
    resistant = armour or is_resistant(item)
    worn = armour and item.ability.section == "equipment"
    withheld = {key for _, effect in modifier_effects(item, WithholdingEffect) for key in effect.figures}
    return [
        Bonus(to, amount, source, sort, resistant, worn) for to, amount, sort in given if amount and to not in withheld
    ]


def together(bonuses: Sequence[Bonus], *, resistant_first: bool = False, in_use: Slot | None = None) -> list[Bonus]:
    """Of the bonuses to one figure, those that give the most at one moment.

    Pieces of armour do not add up, and a framework's slots add up only as far as they fit in it.
    `in_use` is a slot that is on at full power, so that the others share what it leaves.
    """
    if not any(bonus.worn or bonus.giver.slot for bonus in bonuses):
        return list(bonuses)
    best_piece = max((bonus for bonus in bonuses if bonus.worn), key=lambda bonus: bonus.amount, default=None)
    bonuses = [bonus for bonus in bonuses if not bonus.worn or bonus is best_piece]
    resistant_weight = 1 + sum(abs(bonus.amount) for bonus in bonuses) if resistant_first else 1
    frameworks: dict[str, dict[Slot, int]] = {}
    for bonus in bonuses:
        if (slot := bonus.giver.slot) and slot != in_use:
            worths = frameworks.setdefault(slot.framework, {})
            worths[slot] = worths.get(slot, 0) + bonus.amount * (resistant_weight if bonus.resistant else 1)
    shares: dict[Slot, Fraction] = {}
    for framework, worths in frameworks.items():
        room = next(iter(worths)).room
        if in_use and in_use.framework == framework:
            room -= in_use.claim
        if sum(slot.claim for slot in worths) > room:
            candidates = tuple(Candidate(slot.claim, worth, slot.variable) for slot, worth in worths.items())
            shares |= dict(zip(worths, best_shares(room, candidates), strict=True))
    found = []
    for bonus in bonuses:
        slot = bonus.giver.slot
        if slot is None or slot not in shares:
            found.append(bonus)
        elif amount := int(bonus.amount * shares[slot]):
            found.append(replace(bonus, amount=amount, crowded=True))
    return found
