"""The most that a character can bring to each attack: Damage Classes, OCV and DCV."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from rules.catalogue.effects.actions import ManeuverEffect
from rules.checks.caps.measure import Tally
from rules.core.memo import remembered
from rules.effects.attacks.arsenal import Arsenal, AttackBonuses, advantage_dc, shortfall, strength_dc
from rules.effects.attacks.attack import Attack
from rules.effects.scope import Addend, Group, addends_of, total_of

_LEVELS_PER_DC = 2


@dataclass(frozen=True)
class Strength:
    most: int
    by_attack: dict[str, int]  # with an attack in a slot, which may leave no room for a slot of STR

    def using(self, attack: Attack) -> int:
        return self.by_attack.get(attack.id, self.most)


@dataclass(frozen=True)
class CombatValue:
    """The Characteristic and what adds to it."""

    most: Sequence[Addend]
    by_attack: dict[str, list[Addend]]  # as for Strength

    def using(self, attack: Attack) -> Sequence[Addend]:
        return self.by_attack.get(attack.id, self.most)


@dataclass(frozen=True)
class _Move:
    """An attack, alone or made with a martial maneuver."""

    attack: Attack
    bonuses: AttackBonuses
    style: "_Move | None" = None

    @property
    def name(self) -> str:
        return f"{self.attack.name} with {self.style.name}" if self.style else self.attack.name

    @property
    def bought(self) -> str:
        """The id of what was bought: a compound Power is one attack, and so is a weapon that can be thrown."""
        return self.attack.whole or self.attack.id

    @property
    def maneuver(self) -> ManeuverEffect | None:
        return (self.style or self).attack.maneuver

    @property
    def levels(self) -> list[Group]:
        """Those that cover the attack or the maneuver, each once."""
        if self.style and self.style.attack.hth == self.attack.hth:
            return list(dict.fromkeys(self.bonuses.levels + self.style.levels))
        return self.bonuses.levels

    @property
    def flexible_levels(self) -> list[Group]:
        """Those that can also go to DCV or damage."""
        return [group for group in self.levels if not group.ocv_only]

    def from_maneuver(self, amount: int | None) -> Addend:
        attack = (self.style or self).attack
        return Addend(amount or 0, attack.name, attack.id)


def _best_styles(moves: list[_Move], worth: Callable[[ManeuverEffect], int | None], *, ranged: bool) -> list[_Move]:
    """The few maneuvers that could be the best for a weapon or a Power, with or without their own levels."""
    rated = [
        (value, move)
        for move in moves
        if (maneuver := move.maneuver)
        and (maneuver.ocv is None or maneuver.ranged == ranged or move.attack.any_range)
        and (value := worth(maneuver)) is not None
    ]
    if not rated:
        return []
    best = [
        max(rated, key=lambda each: each[0]),
        max(rated, key=lambda each: each[0] + total_of(each[1].levels)),
        max(rated, key=lambda each: each[0] + total_of(each[1].flexible_levels)),
        max(rated, key=lambda each: _LEVELS_PER_DC * each[0] + total_of(each[1].flexible_levels)),
    ]
    return list({move.attack.id: move for _, move in best}.values())


def _moves(arsenal: Arsenal, worth: Callable[[ManeuverEffect], int | None]) -> Iterator[_Move]:
    """Every attack alone, and with the maneuvers that could be its best. `worth` is None for one of no use."""
    alone = [_Move(attack, bonuses) for attack, bonuses in arsenal.attacks]
    styles = {ranged: _best_styles(alone, worth, ranged=ranged) for ranged in (False, True)}
    for move in alone:
        yield move
        attack = move.attack
        if attack.source in ("weapon", "power") and not attack.uses_omcv:
            yield from (_Move(attack, move.bonuses, style) for style in styles[not attack.hth])


def _rolls_to_hit(maneuver: ManeuverEffect) -> bool:
    """A Block rolls with OCV, but is no attack."""
    return maneuver.ocv is not None and "block" not in maneuver.tags


def _aims(maneuver: ManeuverEffect) -> int | None:
    return maneuver.ocv if _rolls_to_hit(maneuver) and (maneuver.with_weapon or maneuver.ranged) else None


def _hurts(maneuver: ManeuverEffect) -> int | None:
    hurts = maneuver.damage in ("normal", "killing", "weapon") and "disarm" not in maneuver.tags
    return maneuver.dc if hurts and (maneuver.with_weapon or maneuver.ranged) else None


def _best_of_each(moves: Iterable[_Move], value: Callable[[_Move], int]) -> list[_Move]:
    by_attack = defaultdict(list)
    for move in moves:
        by_attack[move.bought].append(move)
    return [max(ways, key=value) for ways in by_attack.values()]


def _raising(moves: Iterable[_Move], bonus: Callable[[_Move], int]) -> list[_Move]:
    """The best of each attack that has a bonus of its own. The rest break a cap only as the Characteristic does."""

    def has_its_own(move: _Move) -> bool:
        return bonus(move) > (max(0, bonus(move.style)) if move.style else 0)

    return _best_of_each(filter(has_its_own, moves), bonus)


@remembered
def damage_tallies(arsenal: Arsenal, strength: Strength) -> list[Tally]:
    blows: dict[tuple[str, bool], list[Attack]] = defaultdict(list)
    for attack in (attack for attack, _ in arsenal.attacks if attack.harms):
        blows[attack.blow].append(attack)
    blow_dc = {blow: sum(attack.dc for attack in attacks) for blow, attacks in blows.items()}

    def parts(move: _Move) -> tuple[list[Addend], list[Group]]:
        attack, bonuses, maneuver = move.attack, move.bonuses, move.maneuver
        used = strength.using(attack)
        minimum = f", minimum {attack.str_minimum}" if attack.str_minimum else ""
        addends = [
            Addend(attack.dc, attack.name, attack.id),
            Addend(blow_dc[attack.blow] - attack.dc, "the attacks that land with it"),
            Addend(strength_dc(attack, used), f"STR {used}{minimum}", arsenal.attacks[0][0].id),
            move.from_maneuver(maneuver.dc if maneuver and move.style else 0),
        ]
        if bonuses.advantage_points:
            named = list(addends_of(bonuses.advantage_points))
            what = f"Advantages from {'; '.join(each.name for each in named)}"
            addends.append(Addend(advantage_dc(attack, bonuses, used), what, named[0].ability))
        extra = arsenal.extra_dc[maneuver.ranged] if maneuver else []
        groups = [*bonuses.talents, *bonuses.occasional, *bonuses.linked, *extra]
        return addends[2:] if attack.source == "str" else addends, groups

    def value(move: _Move) -> int:
        addends, groups = parts(move)
        return (
            sum(each.amount for each in addends) + total_of(groups) + total_of(move.flexible_levels) // _LEVELS_PER_DC
        )

    def tally(move: _Move) -> Tally:
        addends, groups = parts(move)
        count = total_of(move.flexible_levels)
        named = list(addends_of(move.flexible_levels)) if count >= _LEVELS_PER_DC else []
        levels = Addend(
            count // _LEVELS_PER_DC, f"{count} levels at two for 1 DC: {'; '.join(each.name for each in named)}"
        )
        also = [each.id for each in blows[move.attack.blow] if each.lands_with]
        links = (*also, *(each.ability for each in named))
        return Tally([*addends, *addends_of(groups), levels], move.name, move.bought, links)

    harmful = (move for move in _moves(arsenal, _hurts) if move.attack.harms)
    return [tally(move) for move in _best_of_each(harmful, value)]


def ocv_tallies(arsenal: Arsenal, own: CombatValue, strength: Strength) -> list[Tally]:
    def parts(move: _Move) -> list[Addend]:
        attack = move.attack
        lost = Addend(-shortfall(attack, strength.using(attack)), "STR Minimum", attack.id)
        return [move.from_maneuver(move.maneuver.ocv if move.maneuver else 0), lost]

    def bonus(move: _Move) -> int:
        return sum(each.amount for each in parts(move)) + total_of(move.levels + move.bonuses.accuracy)

    def tally(move: _Move) -> Tally:
        addends = [*own.using(move.attack), *parts(move), *addends_of(move.bonuses.accuracy), *addends_of(move.levels)]
        return Tally(addends, move.name, move.bought)

    moves = _moves(arsenal, _aims)
    rolled = (
        move for move in moves if not move.attack.uses_omcv and (not move.maneuver or _rolls_to_hit(move.maneuver))
    )
    return [Tally(own.most), *map(tally, _raising(rolled, bonus))]


def dcv_tallies(arsenal: Arsenal, own: CombatValue) -> list[Tally]:
    def dodge(move: _Move) -> Addend:
        return move.from_maneuver(move.maneuver.dcv if move.maneuver else 0)

    def tally(move: _Move) -> Tally:
        return Tally([*own.using(move.attack), dodge(move), *addends_of(move.flexible_levels)], move.name, move.bought)

    moves = (move for move in _moves(arsenal, lambda maneuver: maneuver.dcv) if not move.attack.uses_omcv)
    return [
        Tally(own.most),
        *map(tally, _raising(moves, lambda move: dodge(move).amount + total_of(move.flexible_levels))),
    ]


def mental_tallies(arsenal: Arsenal, own: CombatValue) -> list[Tally]:
    idle = [each for each in arsenal.idle_mental_levels if each.amount > 0]
    moves = (_Move(attack, bonuses) for attack, bonuses in arsenal.attacks if attack.uses_omcv)
    raising = _raising(moves, lambda move: total_of(move.levels))
    return [
        Tally([*own.most, *idle]),
        *(Tally([*own.using(move.attack), *addends_of(move.levels)], move.name, move.bought) for move in raising),
    ]
