"""Which of a pool's known spells are prepared. This is play, and needs no approval."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.core.fields import RefusedError, printable
from rules.effects.powers.power import Pool
from rules.play.actions import HALVES, acting_anywhere, close_missed_attack
from rules.play.activation import make_required_roll
from rules.play.combatant import Combatant
from rules.play.condition import Condition
from rules.play.dice import Roller
from rules.play.fight import Fight, FightStep, line_hiding_npc, line_hiding_npc_numbers, update_combatant
from rules.play.slots import prepared_in, slots_of

MOST_LISTS = 20
LONGEST_NAME = 60


@dataclass(frozen=True, kw_only=True)
class KnownSpell:
    id: str  # of its slot
    name: str
    cost: int  # its Real Cost
    active: int
    prepared: bool


@dataclass(frozen=True, kw_only=True)
class PreparedPool:
    id: str
    pool: Pool
    known: tuple[KnownSpell, ...]
    lists: dict[str, tuple[str, ...]]  # the saved ones, by name, with only the spells that are still known

    @property
    def used(self) -> int:
        """The points that the prepared spells take."""
        return sum(each.cost for each in self.known if each.prepared)


def _prepared_pool(who: Combatant, key: str) -> PreparedPool:
    if key not in who.fighter.pools:
        raise RefusedError(f"{who.name} has no such pool.")
    slots, ready = slots_of(who.fighter, key), prepared_in(who.fighter, who.condition, key)
    known = []
    for slot in slots.values():
        powers = [each for each in who.fighter.powers if each.slot == slot]
        name = " and ".join(dict.fromkeys(each.name for each in powers))
        active = sum(each.active for each in powers)
        known.append(KnownSpell(id=slot.id, name=name, cost=slot.claim, active=active, prepared=slot.id in ready))
    lists = {name: tuple(each for each in saved if each in slots) for name, saved in who.condition.spell_lists.items()}
    lists = {name: saved for name, saved in lists.items() if saved}
    return PreparedPool(id=key, pool=who.fighter.pools[key], known=tuple(known), lists=lists)


def prepared_pools(who: Combatant) -> list[PreparedPool]:
    return sorted((_prepared_pool(who, key) for key in who.fighter.pools), key=lambda each: each.pool.name)


def _chosen(pool: PreparedPool, slots: Iterable[str]) -> list[KnownSpell]:
    wanted = set(slots)
    chosen = [each for each in pool.known if each.id in wanted]
    if len(chosen) < len(wanted):
        raise RefusedError(f"{pool.pool.name} does not hold all of those.")
    if (used := sum(each.cost for each in chosen)) > pool.pool.size:
        raise RefusedError(f"Those take {used} points, and {pool.pool.name} holds {pool.pool.size}.")
    return chosen


def prepare(
    fight: Fight, combatant: str, pool: str, slots: Iterable[str], roller: Roller, *, modifier: int = 0
) -> FightStep:
    """Just those slots. In a fight it takes the pool's action and its roll, and what is no longer prepared stops."""
    fight = close_missed_attack(fight)
    before = _prepared_pool(fight[combatant], pool)
    terms, chosen = before.pool, _chosen(before, slots)
    if fight.turn and terms.not_in_combat:
        raise RefusedError(f"{terms.name} cannot be changed in a fight.")
    if fight.turn and chosen == [each for each in before.known if each.prepared]:
        raise RefusedError("Those are prepared already.")
    who = acting_anywhere(fight, combatant, HALVES[terms.action])
    if pool in who.tried:
        raise RefusedError(f"{terms.name} can be tried again in the next Phase.")
    rolled = ""
    if fight.turn and terms.roll:
        active = sum(each.active for each in chosen if not each.prepared)
        check = make_required_roll(who, terms.roll, active, modifier + who.boost, roller, high=fight.high)
        who = replace(who, boost=0)
        rolled = f"{terms.roll.name}, {check.text}"
        if not check.success:
            line = line_hiding_npc(who, f"{who.name} fails to change {terms.name}: {rolled}.")
            return update_combatant(fight, replace(who, tried=(*who.tried, pool)), [line])
    ids = tuple(each.id for each in chosen)
    dropped = {
        each.id for each in who.fighter.powers if each.slot and each.slot.framework == pool and each.slot.id not in ids
    }
    on = tuple(each for each in who.condition.on if each.granted or each.power not in dropped)
    who = who.with_condition(prepared=who.condition.prepared | {pool: ids}, on=on)
    names = ", ".join(each.name for each in chosen) or "nothing"
    numbers = f"{names}, {sum(each.cost for each in chosen)} of {terms.size}"
    if rolled:
        numbers = f"{rolled}; {numbers}"
    return update_combatant(fight, who, [line_hiding_npc_numbers(who, f"{who.name} prepares", numbers)])


def save_list(who: Combatant, name: str, pool: str, slots: Iterable[str]) -> Condition:
    """It replaces this pool's list of the same name, in any letter case."""
    name = " ".join(printable(name).split())
    chosen = _chosen(_prepared_pool(who, pool), slots)
    if not 0 < len(name) <= LONGEST_NAME or not chosen:
        raise RefusedError(f"A list has at least one spell, and a name of at most {LONGEST_NAME} characters.")
    lists = dict(forget_list(who, name, pool).spell_lists)
    name = next((each for each in lists if each.casefold() == name.casefold()), name)
    if name not in lists and len(lists) >= MOST_LISTS:
        raise RefusedError(f"You can keep {MOST_LISTS} lists. Remove one first.")
    lists[name] = (*lists.get(name, ()), *(each.id for each in chosen))
    return replace(who.condition, spell_lists=lists)


def forget_list(who: Combatant, name: str, pool: str) -> Condition:
    """Another pool keeps its list of that name."""
    elsewhere = {slot for key in who.fighter.pools if key != pool for slot in slots_of(who.fighter, key)}
    lists = {}
    for each, saved in who.condition.spell_lists.items():
        if each.casefold() != name.casefold():
            lists[each] = saved
        elif kept := tuple(slot for slot in saved if slot in elsewhere):
            lists[each] = kept
    return replace(who.condition, spell_lists=lists)
