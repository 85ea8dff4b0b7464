"""The most that a character can bring to each attack: Damage Classes, OCV and DCV."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from rules.catalogue.entry import Maneuver
from rules.checks.caps.measure import Tally
from rules.core.memo import remembered
from rules.effects.attacks.arsenal import Armed, Arsenal, advantage_dc, shortfall, strength_dc
from rules.effects.attacks.strikes import Strike
from rules.effects.scope import Addend, Group, addends_of, total_of

_LEVELS_PER_DC = 2


@dataclass(frozen=True)
class _Move:
    """An attack, alone or made with a martial maneuver."""

    armed: Armed
    style: Armed | None = None

    @property
    def name(self) -> str:
        name = self.armed.strike.name
        return f"{name} with {self.style.strike.name}" if self.style else name

    @property
    def attack(self) -> str:
        """The id of what was bought: a compound Power is one attack, and so is a weapon that can be thrown."""
        return self.armed.strike.whole or self.armed.strike.id

    @property
    def maneuver(self) -> Maneuver | None:
        return (self.style or self.armed).strike.maneuver

    @property
    def levels(self) -> list[Group]:
        """Those that cover the attack or the maneuver, each once."""
        if self.style and self.style.strike.hth == self.armed.strike.hth:
            return list(dict.fromkeys(self.armed.levels + self.style.levels))
        return self.armed.levels

    def from_maneuver(self, amount: int | None) -> Addend:
        strike = (self.style or self.armed).strike
        return Addend(amount or 0, strike.name, strike.id)


def _fits(maneuver: Maneuver, custom: bool, ranged: bool) -> bool:
    return maneuver.ocv is None or maneuver.ranged == ranged or custom


def _moves(arsenal: Arsenal, worth: Callable[[Maneuver], int | None]) -> Iterator[_Move]:
    """Every attack alone, and with those few maneuvers that could be its best. `worth` is None for one of no use."""
    best: dict[bool, list[Armed]] = {}
    for ranged in (False, True):
        rated = [
            (value, total_of(armed.levels), armed)
            for armed in arsenal.attacks
            if (maneuver := armed.strike.maneuver)
            and _fits(maneuver, armed.strike.custom, ranged)
            and (value := worth(maneuver)) is not None
        ]
        ranks = ((1, 0), (1, 1), (_LEVELS_PER_DC, 1))
        tops = (max(rated, key=lambda each: a * each[0] + b * each[1])[2] for a, b in ranks if rated)
        best[ranged] = list({armed.strike.id: armed for armed in tops}.values())
    for armed in arsenal.attacks:
        strike = armed.strike
        yield _Move(armed)
        if strike.source in ("weapon", "power") and not strike.uses_omcv:
            yield from (_Move(armed, style) for style in best[not strike.hth])


def _hurts(maneuver: Maneuver) -> int | None:
    hurts = maneuver.damage in ("normal", "killing", "weapon") and "disarm" not in maneuver.tags
    return maneuver.dc if hurts and (maneuver.with_weapon or maneuver.ranged) else None


def _best_of_each(moves: Iterable[_Move], value: Callable[[_Move], int]) -> list[_Move]:
    by_attack = defaultdict(list)
    for move in moves:
        by_attack[move.attack].append(move)
    return [max(ways, key=value) for ways in by_attack.values()]


def _raising(moves: Iterable[_Move], bonus: Callable[[_Move], int]) -> list[_Move]:
    """The best of each attack that has a bonus of its own. The rest break a cap only as the Characteristic does."""

    def has_its_own(move: _Move) -> bool:
        return bonus(move) > (max(0, bonus(_Move(move.style))) if move.style else 0)

    return _best_of_each(filter(has_its_own, moves), bonus)


@remembered
def damage_tallies(arsenal: Arsenal, strength: int) -> list[Tally]:
    blows: dict[tuple[str, bool], list[Strike]] = defaultdict(list)
    for strike in (armed.strike for armed in arsenal.attacks if armed.strike.harms):
        blows[strike.blow].append(strike)
    blow_dc = {blow: sum(strike.dc for strike in strikes) for blow, strikes in blows.items()}

    def parts(move: _Move) -> tuple[list[Addend], list[Group]]:
        armed, strike, maneuver = move.armed, move.armed.strike, move.maneuver
        minimum = f", minimum {strike.str_minimum}" if strike.str_minimum else ""
        addends = [
            Addend(strike.dc, strike.name, strike.id),
            Addend(blow_dc[strike.blow] - strike.dc, "the attacks that land with it"),
            Addend(strength_dc(strike, strength), f"STR {strength}{minimum}", arsenal.attacks[0].strike.id),
            move.from_maneuver(maneuver.dc if maneuver and move.style else 0),
        ]
        if armed.advantage_points:
            named = list(addends_of(armed.advantage_points))
            what = f"Advantages from {'; '.join(each.name for each in named)}"
            addends.append(Addend(advantage_dc(armed, strength), what, named[0].ability))
        extra = arsenal.extra_dc[maneuver.ranged] if maneuver else []
        groups = [*armed.talents, *armed.occasional, *armed.linked, *extra]
        return addends[2:] if strike.source == "str" else addends, groups

    def value(move: _Move) -> int:
        addends, groups = parts(move)
        return sum(each.amount for each in addends) + total_of(groups) + total_of(move.levels) // _LEVELS_PER_DC

    def tally(move: _Move) -> Tally:
        addends, groups = parts(move)
        count = total_of(move.levels)
        named = list(addends_of(move.levels)) if count >= _LEVELS_PER_DC else []
        levels = Addend(
            count // _LEVELS_PER_DC, f"{count} levels at two for 1 DC: {'; '.join(each.name for each in named)}"
        )
        also = [each.id for each in blows[move.armed.strike.blow] if each.lands_with]
        links = (*also, *(each.ability for each in named))
        return Tally([*addends, *addends_of(groups), levels], move.name, move.attack, links)

    harmful = (move for move in _moves(arsenal, _hurts) if move.armed.strike.harms)
    return [tally(move) for move in _best_of_each(harmful, value)]


@remembered
def ocv_tallies(arsenal: Arsenal, own: Sequence[Addend], strength: int) -> list[Tally]:
    def parts(move: _Move) -> list[Addend]:
        strike = move.armed.strike
        lost = Addend(-shortfall(strike, strength), "STR Minimum", strike.id)
        return [move.from_maneuver(move.maneuver.ocv if move.maneuver else 0), lost]

    def bonus(move: _Move) -> int:
        return sum(each.amount for each in parts(move)) + total_of(move.levels + move.armed.accuracy)

    def tally(move: _Move) -> Tally:
        addends = [*own, *parts(move), *addends_of(move.armed.accuracy), *addends_of(move.levels)]
        return Tally(addends, move.name, move.attack)

    moves = _moves(arsenal, lambda maneuver: maneuver.ocv if maneuver.with_weapon or maneuver.ranged else None)
    rolled = (
        move
        for move in moves
        if not move.armed.strike.uses_omcv and (not move.maneuver or move.maneuver.ocv is not None)
    )
    return [Tally(own), *map(tally, _raising(rolled, bonus))]


@remembered
def dcv_tallies(arsenal: Arsenal, own: Sequence[Addend]) -> list[Tally]:
    def dodge(move: _Move) -> Addend:
        return move.from_maneuver(move.maneuver.dcv if move.maneuver else 0)

    def tally(move: _Move) -> Tally:
        return Tally([*own, dodge(move), *addends_of(move.levels)], move.name, move.attack)

    moves = (move for move in _moves(arsenal, lambda maneuver: maneuver.dcv) if not move.armed.strike.uses_omcv)
    return [Tally(own), *map(tally, _raising(moves, lambda move: dodge(move).amount + total_of(move.levels)))]


def mental_tallies(arsenal: Arsenal, own: Sequence[Addend]) -> list[Tally]:
    idle = [each for each in arsenal.idle_mental_levels if each.amount > 0]
    moves = (_Move(armed) for armed in arsenal.attacks if armed.strike.uses_omcv)
    raising = _raising(moves, lambda move: total_of(move.levels))
    return [
        Tally([*own, *idle]),
        *(Tally([*own, *addends_of(move.levels)], move.name, move.attack) for move in raising),
    ]
