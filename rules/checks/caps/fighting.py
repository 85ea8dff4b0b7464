"""The most that a character can bring to each attack: Damage Classes, OCV and DCV."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from rules.catalogue.effects.actions import ManeuverEffect
from rules.checks.caps.measure import Tally
from rules.core.memo import remembered
from rules.effects.attacks.addends import advantage_points, dc_addends, dcv_addends, ocv_addends, odd_dc, talent_groups
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import LEVELS_PER_DC
from rules.effects.attacks.maneuvers import why_not
from rules.effects.attacks.moves import Arsenal, Move
from rules.effects.scope import Addend, addends_of, amount_of, total_of

Worth = Callable[[ManeuverEffect], int | None]  # None for a maneuver that is of no use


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


def _bought(move: Move) -> str:
    """The id of what was bought: a compound Power is one attack, and so is a weapon that can be thrown."""
    return move.attack.whole or move.attack.id


def _best_styles(arsenal: Arsenal, move: Move, worth: Worth) -> list[Move]:
    """The few maneuvers that could be the best for a weapon or a Power, with or without their own levels."""
    rated = [
        (value, style)
        for style in arsenal.martial_maneuvers
        if style.maneuver and (value := worth(style.maneuver)) is not None and not why_not(move, style)
    ]
    if not rated:
        return []
    best = [
        max(rated, key=lambda each: each[0]),
        max(rated, key=lambda each: each[0] + total_of(each[1].levels)),
        max(rated, key=lambda each: each[0] + total_of(each[1].flexible_levels)),
        max(rated, key=lambda each: LEVELS_PER_DC * each[0] + total_of(each[1].flexible_levels)),
    ]
    return list({style.attack.id: style for _, style in best}.values())


def _moves(arsenal: Arsenal, worth: Worth) -> Iterator[Move]:
    """Every attack alone, and with the maneuvers that could be its best."""
    styles: dict[tuple[bool, ...], list[Move]] = {}
    for move in arsenal.moves:
        attack = move.attack
        if not attack.maneuver or not why_not(arsenal.bare_hands, move):
            yield move
        if attack.source in ("weapon", "power"):
            # Attacks that are alike in these can use the same maneuvers.
            kind = attack.hth, attack.uses_omcv, attack.adds_str, "weapons" in attack.classes, move.bonuses.martial
            if kind not in styles:
                styles[kind] = _best_styles(arsenal, move, worth)
            yield from map(move.made_with, styles[kind])


def _aims(maneuver: ManeuverEffect) -> int | None:
    return maneuver.ocv if maneuver.is_attack else None


def _hurts(maneuver: ManeuverEffect) -> int | None:
    hurts = maneuver.damage in ("normal", "killing", "weapon") and not maneuver.disarms
    return maneuver.dc if hurts else None


def _best_of_each(moves: Iterable[Move], value: Callable[[Move], int]) -> list[Move]:
    by_attack = defaultdict(list)
    for move in moves:
        by_attack[_bought(move)].append(move)
    return [max(ways, key=value) if len(ways) > 1 else ways[0] for ways in by_attack.values()]


def _raising(arsenal: Arsenal, moves: Iterable[Move], bonus: Callable[[Move], int]) -> list[Move]:
    """The best of each attack that has a bonus of its own. The rest break a cap only as the Characteristic does."""

    def has_its_own(move: Move) -> bool:
        if move.style and not why_not(arsenal.bare_hands, move.style):  # which has a tally of its own
            return bonus(move) > max(0, bonus(move.style))
        return bonus(move) > 0

    return _best_of_each(filter(has_its_own, moves), bonus)


@remembered
def damage_tallies(arsenal: Arsenal, strength: Strength) -> list[Tally]:
    blow_dc: Counter[tuple[str, bool]] = Counter()
    joined: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for attack in (move.attack for move in arsenal.moves if move.attack.harms):
        blow_dc[attack.blow] += attack.dc
        if attack.lands_with:
            joined[attack.blow].append(attack.id)
    best: dict[str, Tally] = {}
    for move in (each for each in _moves(arsenal, _hurts) if each.attack.harms):
        blow, used = move.attack.blow, strength.using(move.attack)
        tally = _damage_tally(move, used, arsenal.bare_hands.attack.id, blow_dc[blow], joined[blow])
        if tally.key not in best or tally.value > best[tally.key].value:
            best[tally.key] = tally
    return list(best.values())


@remembered
def _damage_tally(move: Move, strength: int, strength_id: str, blow_dc: int, joined: list[str]) -> Tally:
    """`blow_dc` is of all the attacks that land as one blow with it, and `joined` has their ids."""
    attack, bonuses = move.attack, move.bonuses
    addends = dc_addends(move, strength, strength_id)
    if attack.source != "str":
        own = Addend(attack.dc, attack.name, attack.id)
        addends = [own, Addend(blow_dc - attack.dc, "the attacks that land with it"), *addends]
    if bonuses.advantage_points:
        named = list(addends_of(bonuses.advantage_points))
        points = advantage_points(move, strength, total_of(bonuses.advantage_percent), amount_of(named))
        what = f"Advantages from {'; '.join(each.name for each in named)}"
        addends.append(Addend(odd_dc(move, strength, points), what, named[0].ability))
    always, at_times = talent_groups(move)
    addends += addends_of([*always, *at_times, *bonuses.linked])
    count = total_of(move.flexible_levels)
    levels = list(addends_of(move.flexible_levels)) if count >= LEVELS_PER_DC else []
    names = "; ".join(each.name for each in levels)
    addends.append(Addend(count // LEVELS_PER_DC, f"{count} levels at two for 1 DC: {names}"))
    return Tally(addends, move.name, _bought(move), (*joined, *(each.ability for each in levels)))


@remembered
def _ocv_bonus(move: Move, strength: int) -> int:
    return amount_of(ocv_addends(move, strength)) + total_of(move.levels)


@remembered
def ocv_tallies(arsenal: Arsenal, own: CombatValue, strength: Strength) -> list[Tally]:
    def parts(move: Move) -> list[Addend]:
        return ocv_addends(move, strength.using(move.attack))

    def tally(move: Move) -> Tally:
        return Tally([*own.using(move.attack), *parts(move), *addends_of(move.levels)], move.name, _bought(move))

    moves = _moves(arsenal, _aims)
    rolled = (move for move in moves if not move.attack.uses_omcv and (not move.maneuver or move.maneuver.is_attack))
    return [
        Tally(own.most),
        *map(tally, _raising(arsenal, rolled, lambda move: _ocv_bonus(move, strength.using(move.attack)))),
    ]


@remembered
def _dcv_bonus(move: Move, shields: list[Addend]) -> int:
    return amount_of(dcv_addends(move, shields)) + total_of(move.flexible_levels)


@remembered
def dcv_tallies(arsenal: Arsenal, own: CombatValue) -> list[Tally]:
    shield_ids = {each.ability for each in arsenal.shields}

    def shields(move: Move) -> list[Addend]:
        return [each for each in own.using(move.attack) if each.ability in shield_ids]

    def tally(move: Move) -> Tally:
        parts = dcv_addends(move, shields(move))
        return Tally([*own.using(move.attack), *parts, *addends_of(move.flexible_levels)], move.name, _bought(move))

    moves = (move for move in _moves(arsenal, lambda maneuver: maneuver.dcv) if not move.attack.uses_omcv)
    raising = _raising(arsenal, moves, lambda move: _dcv_bonus(move, shields(move)))
    return [Tally(own.most), *map(tally, raising)]


def mental_tallies(arsenal: Arsenal, own: CombatValue) -> list[Tally]:
    idle = [each for each in arsenal.idle_mental_levels if each.amount > 0]
    moves = (move for move in arsenal.moves if move.attack.uses_omcv and move.levels)
    raising = _raising(arsenal, moves, lambda move: total_of(move.levels))
    return [
        Tally([*own.most, *idle]),
        *(Tally([*own.using(move.attack), *addends_of(move.levels)], move.name, _bought(move)) for move in raising),
    ]
