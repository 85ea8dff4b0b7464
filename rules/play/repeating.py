"""One more strike of Damage Over Time, a Constant attack or a Susceptibility."""

from dataclasses import replace

from rules.effects.powers.weaknesses import Susceptibility
from rules.play.combatant import Combatant
from rules.play.damage import Harm, body_counted, damage_against, dice_of
from rules.play.dice import Dice, Die, throw
from rules.play.fight import LogLine, Outcome, line_hiding_npc_numbers
from rules.play.health import hurt
from rules.play.landing import land_again, target_of, thrown_so_far
from rules.play.lasting.recurring import Recurring


def strike_recurring(who: Combatant, effect: Recurring, die: Die) -> Outcome:
    hit = effect.hit
    damage = damage_against(hit.attack, target_of(who, hit.conditions))
    if damage is None or who.status.dead:
        return who.swapping(effect, None), []
    thrown = throw(dice_of(damage), die)
    who, taken, lines = land_again(who, hit, damage, thrown, effect.earlier)
    if effect.every:
        earlier = thrown_so_far(effect.earlier, thrown) if effect.earlier else None
        later = replace(effect, strikes=effect.strikes - 1, due_in=effect.every, earlier=earlier)
        who = who.swapping(effect, later if later.strikes > 0 else None)
    opening, rolled = f"{effect.by}'s attack strikes {who.name} again.", f"The dice are {thrown}."
    public = (opening, "" if hit.by_npc else rolled, "" if who.npc else taken)
    return who, [LogLine(f"{opening} {rolled} {taken}".strip(), " ".join(filter(None, public))), *lines]


def strike_exposed(who: Combatant, to: Susceptibility, die: Die) -> Outcome:
    """No defense applies. It takes BODY too once they are Knocked Out, or if they take no STUN."""
    thrown = throw(Dice(to.dice), die)
    takes_stun = who.figures.takes_stun
    body = body_counted(thrown) if who.status.knocked_out or not takes_stun else 0
    harm = Harm(thrown.total if takes_stun else 0, body)
    who = replace(who, condition=hurt(who.condition, who.fighter, harm))
    numbers = f"{to.name}, {thrown}, takes {harm.stun} STUN and {harm.body} BODY"
    return who, [line_hiding_npc_numbers(who, f"{who.name} is hurt", numbers)]
