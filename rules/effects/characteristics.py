"""The value of each Characteristic and defense, with what Powers, Talents and equipment add."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.build import Ability, Build, walk
from rules.catalogue import Catalogue, Entry, option_of
from rules.core.memo import remembered
from rules.costs.own_values import own_values

_DEFENSE_POWERS = {"mental-defense": "mental", "power-defense": "power", "flash-defense": "flash"}
_WITHHELD = {
    "no-str-increase": {"str"},
    "does-not-provide-pd": {"pd"},
    "does-not-provide-ed": {"ed"},
    "does-not-provide-pd-or-ed": {"pd", "ed"},
}


@dataclass(frozen=True)
class Bonus:
    """What one ability adds to a Characteristic, or to `mental`, `power` or `flash` defense."""

    to: str
    amount: int
    source: Ability
    always: bool  # counts in the first figure of 15/25 as well as the second
    resistant: bool = False  # by nature, without the Advantage
    worn: bool = False  # armour from the equipment list


def in_use(abilities: Iterable[Ability]) -> Iterator[Ability]:
    """Every ability but equipment that was left behind."""
    for ability in abilities:
        if ability.carried:
            yield ability
            if ability.members:
                yield from in_use(ability.members)


def _gives(entry: Entry, ability: Ability) -> dict[str, int]:
    if entry.kind == "characteristic" and not entry.custom:
        return {} if ability.section == "characteristics" else {entry.key: ability.levels}
    if entry.key in _DEFENSE_POWERS:
        return {_DEFENSE_POWERS[entry.key]: ability.levels}
    if entry.key == "resistant-protection":
        flash = sum(adder.levels for adder in ability.adders if adder.key == "flash-defense")
        return {**ability.amounts, "flash": flash}
    if entry.gives_per_level:
        withheld = {key for m in ability.modifiers for key in _WITHHELD.get(m.option or m.key, ())}
        return {key: each * ability.levels for key, each in entry.gives_per_level.items() if key not in withheld}
    option = option_of(entry, ability)
    return option.gives if option else {}


def _bonuses(abilities: Iterable[Ability], catalogue: Catalogue) -> list[Bonus]:
    return [bonus for ability in abilities for bonus in _bonuses_of(ability, catalogue)]


@remembered
def _bonuses_of(ability: Ability, catalogue: Catalogue) -> list[Bonus]:
    entry = catalogue.abilities[ability.key]
    worn = entry.resistant and ability.section == "equipment"
    given = _gives(entry, ability).items()
    always = ability.counts == "always"
    return [Bonus(to, amount, ability, always, entry.resistant, worn) for to, amount in given if amount]


@dataclass(frozen=True)
class Values:
    """Each Characteristic three ways: as bought, at all times, and with every Power on."""

    own: dict[str, int]
    first: dict[str, int]
    second: dict[str, int]
    bonuses: list[Bonus]

    def stacked(self, to: str) -> list[Bonus]:
        """The bonuses that add up. Pieces of armour cover different Hit Locations, so only the best one counts."""
        relevant = [bonus for bonus in self.bonuses if bonus.to == to]
        best_piece = max((bonus for bonus in relevant if bonus.worn), key=lambda bonus: bonus.amount, default=None)
        return [bonus for bonus in relevant if not bonus.worn or bonus is best_piece]


def values_of(build: Build, catalogue: Catalogue) -> Values:
    """What the sheet shows."""
    return _values(
        build,
        _bonuses((ability for ability in in_use(build.abilities) if ability.counts != "never"), catalogue),
        catalogue,
    )


def utmost_values(build: Build, catalogue: Catalogue) -> Values:
    """What a cap sees: every bonus owned, even one left at home or kept off the sheet, and no penalty."""
    return _values(
        build, [bonus for bonus in _bonuses(walk(build.abilities), catalogue) if bonus.amount > 0], catalogue
    )


def _values(build: Build, bonuses: list[Bonus], catalogue: Catalogue) -> Values:
    own = own_values(build, catalogue)
    values = Values(own, dict(own), dict(own), bonuses)
    for key in {bonus.to for bonus in values.bonuses} & own.keys():
        added = values.stacked(key)
        values.first[key] += sum(bonus.amount for bonus in added if bonus.always)
        values.second[key] += sum(bonus.amount for bonus in added)
    return values
