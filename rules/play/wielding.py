"""An attack as it is used at the table: the sheet's line, and what else was bought with it that changes its result."""

from dataclasses import dataclass, fields, replace

from rules.build import Ability, bought
from rules.catalogue import Catalogue
from rules.effects.attacks.rows import Attack


@dataclass(frozen=True, kw_only=True)
class Wielded(Attack):
    power_end: int = 0  # the part of its END that an Endurance Reserve could pay, as STR's is not
    reduced_negation: int = 0
    blinds: tuple[str, ...] = ()  # the Sense Groups of a Flash
    entangles: bool = False

    @property
    def values(self) -> tuple[str, str]:
        return "OMCV" if self.uses_omcv else "OCV", "DMCV" if self.against_dmcv else "DCV"


def _levels(ability: Ability, adder: str) -> int:
    return sum(max(0, each.levels) for each in bought(ability.adders) if each.key == adder)


def _sense_groups(flash: Ability, catalogue: Catalogue) -> tuple[str, ...]:
    """A Martial Flash has only its subject to name one in."""
    named = {flash.option, *(adder.key for adder in bought(flash.adders)), f"{flash.subject.strip().lower()}-group"}
    groups = (option.key for option in catalogue.abilities["flash"].options)
    return tuple(group.removesuffix("-group") for group in groups if group in named) or ("sight",)


def wielded(attack: Attack, ability: Ability | None, power_end: int, burden: int, catalogue: Catalogue) -> Wielded:
    """`burden` is the DCV lost to the load carried."""
    line = Wielded(**{each.name: getattr(attack, each.name) for each in fields(attack)})
    line = replace(line, dcv=attack.dcv - burden, power_end=min(power_end, attack.end), notes=(), working=())
    if ability is None or (damage := attack.damage) is None:
        return line
    return replace(
        line,
        damage=replace(damage, dice=damage.dice + _levels(ability, "additional-body")),
        reduced_negation=_levels(ability, "reduced-negation"),
        blinds=_sense_groups(ability, catalogue) if damage.defense == "flash" or ability.key == "flash" else (),
        entangles=ability.key == "entangle",
    )
