"""What the trial fights did not use, and so what their result leaves out."""

from collections.abc import Iterator

from rules.encounters.lineup import Lineup
from rules.encounters.results import Results
from rules.play import Fighter, conditions_to_judge


def _left_to_the_gm(fighter: Fighter) -> dict[str, str]:
    """Names by id."""
    found = conditions_to_judge(fighter) | {each.id: each.name for each in fighter.susceptibilities}
    return found | {each.ability: each.name for attack in fighter.attacks for each in attack.occasional_dc}


def _at_work(lineup: Lineup, member: int) -> Iterator[str]:
    """The ids of what counts without being chosen."""
    who = lineup.ready[member]
    passive = (each for each in who.fighter.powers if each.does == "passive")
    for power in (*passive, *(power for _, power in who.running)):
        yield from (power.id, *power.parts)


def unused_by(lineup: Lineup, member: int, results: Results) -> list[str]:
    """The names of its Powers, weapons, maneuvers and weaknesses that no trial brought into play."""
    fighter = lineup.members[member].fighter
    used = {key for each, key in results.used if each == member}.union(_at_work(lineup, member))
    used |= {each.starts for each in fighter.powers if each.id in used}
    names = {each.id: each.name for each in fighter.powers if each.active or not each.gear}
    if arsenal := fighter.arsenal:
        held = (each.attack for each in arsenal.moves if each is not arsenal.bare_hands and not each.attack.thrown)
        names |= {each.id: each.name for each in held if each.carried}
    unused = [name for key, name in names.items() if key not in used]
    return list(dict.fromkeys([*unused, *_left_to_the_gm(fighter).values()]))
