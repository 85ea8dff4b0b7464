"""The attack that is open, and what can be done out of turn."""

from dataclasses import dataclass

from builder.operations.play.attacking import wants_location, wants_multiplier
from builder.operations.play.scene import Scene
from builder.presenters.powers import Choices
from rules import play
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import dice_text
from rules.effects.attacks.maneuvers import standard_moves
from rules.play import Combatant, Fight
from rules.play.aborting import can_abort_to, has_action, longest_dive, why_not_abort
from rules.play.attacking import where_it_lands, with_stance
from rules.play.choosing import attack_of, defenses_for, started_by_attacks
from rules.play.hits import hits_to_come
from rules.play.judging import awaits_ruling, to_judge
from rules.play.pending import Pending

_CHOSEN_KNOCKBACK = [key for key in play.KNOCKBACK_DICE if key not in ("killing", "martial-maneuver")]


@dataclass(frozen=True, kw_only=True)
class OpenAttack:
    """An attack that has been rolled, and is still open. Of an NPC's, a player is shown only the result."""

    attacker: Combatant
    headline: str
    hit: bool
    theirs: bool  # this person rolls its damage or drops it
    begun: bool  # some of its damage has been rolled
    dice: str = ""
    more: int = 0  # rolls of damage after this one
    location: str = ""  # the label of the roll that goes with the damage
    special: bool = False
    maneuver: str = ""  # what a hit with no dice does
    contest: bool = False  # of STR
    knockback: tuple[tuple[str, str], ...] = ()
    conditions: tuple[tuple[str, str, bool], ...] = ()  # for the GM to judge, each with the last answer
    awaits_ruling: bool = False
    may_stay_put: bool = False
    area: Attack | None = None  # if this person may say who is in it
    inside: tuple[str, ...] = ()
    distances: dict[str, int] | None = None


@dataclass(frozen=True)
class Defender:
    who: Combatant
    maneuvers: list[tuple[str, str, str]]  # the key, the name, and the figure that it gives
    powers: Choices
    longest_dive: int  # 0: no dive is possible

    @property
    def has_any(self) -> bool:
        return bool(self.maneuvers or self.powers or self.longest_dive)


def _headline(fight: Fight, pending: Pending) -> str:
    attacker, target = fight[pending.attacker].name, fight[pending.target].name
    if pending.blocked:
        return f"{target} Blocks {attacker}."
    if not pending.check.success:
        missed = "the spot" if pending.attack.covers_area else target
        return f"{attacker} misses {missed}. {where_it_lands(pending)}".strip()
    return f"{attacker} hits {', '.join(fight[each.id].name for each in pending.struck) or 'no one'}."


def _maneuver_button(pending: Pending) -> str:
    if not (maneuver := pending.attack.maneuver) or not pending.struck:
        return "Done"
    if maneuver.grabs:
        return "Take hold"
    if maneuver.disarms:
        return "Roll STR to disarm"
    return "Knock down" if maneuver.does("target-falls") else "Done"


def _strays_little(pending: Pending) -> bool:
    """Whether a missed area may still cover those it was aimed at. Never an Explosion, whose distances change."""
    area = pending.attack.area
    if not area or area.explosion or pending.check.forced is not None:
        return False
    return pending.astray < area.metres


def location_label(scene: Scene, attack: Attack) -> str:
    """Of the roll that goes with its damage. Empty if there is none."""
    if wants_multiplier(attack):
        return "STUN multiplier’s die"
    if aim := attack.aim:
        return f"{aim.name}’s {aim.dice}d6" if aim.dice and attack.takes_location else ""
    return "Hit Location" if wants_location(scene, attack) else ""


def open_attack(scene: Scene) -> OpenAttack | None:
    fight = scene.fight
    if (pending := fight.pending) is None:
        return None
    attacker, attack, hit = fight[pending.attacker], pending.attack, pending.check.success
    due = play.damage_due(fight)
    special = due is not None and due.defense == "special"
    begun = pending.to_come is not None
    theirs = scene.gm or (scene.owns(attacker) and not special and not awaits_ruling(fight))
    if not theirs:
        headline, waits = _headline(fight, pending), scene.owns(attacker)
        return OpenAttack(attacker=attacker, headline=headline, hit=hit, theirs=False, begun=begun, awaits_ruling=waits)
    knocks = scene.table.knockback and attack.knockback_times > 0
    return OpenAttack(
        attacker=attacker,
        headline=_headline(fight, pending),
        hit=hit,
        theirs=True,
        begun=begun,
        dice=f"{dice_text(due)} {attack.power_name or due.kind.title()}" if due else "",
        more=len(hits_to_come(pending)) + sum(each.check.success for each in pending.others) if due else 0,
        location=location_label(scene, attack),
        special=special,
        maneuver=_maneuver_button(pending),
        contest=bool(attack.maneuver and attack.maneuver.disarms),
        knockback=tuple((key, key.replace("-", " ").capitalize()) for key in _CHOSEN_KNOCKBACK if knocks),
        conditions=tuple((key, name, bool(met)) for key, (name, met) in to_judge(fight).items() if scene.gm),
        awaits_ruling=awaits_ruling(fight),
        may_stay_put=not knocks and bool(attack.maneuver and attack.maneuver.does("takes-half-or-all")),
        area=attack if attack.covers_area and not begun and (scene.gm or not hit) else None,
        inside=tuple(each.id for each in pending.caught) if hit or _strays_little(pending) else (),
        distances={each.id: each.metres for each in pending.caught if hit},
    )


def defender(who: Combatant, *, aborting: bool) -> Defender:
    maneuvers, arsenal = [], who.figures.arsenal
    names = {each.attack.id: each.name for each in (*standard_moves().values(), *(arsenal.moves if arsenal else ()))}
    for key, choice in defenses_for(who).items():
        used = attack_of(who, choice)
        if not aborting or (used.maneuver and used.maneuver.does("abort")):
            figure = f"OCV {who.attacks_with(used)}"
            if used.ocv is None:
                figure = f"DCV {with_stance(who, used).defends_with()}"
            maneuvers.append((key, names[key], figure))
    powers = [each for each in who.fighter.powers if aborting and can_abort_to(each)]
    powers = [each for each in powers if each.id not in started_by_attacks(who)]
    held = who.condition.lasting.grabs or who.condition.lasting.entangles
    return Defender(
        who,
        maneuvers,
        [(each.id, f"{each.verb} {each.name}") for each in powers if not play.why_not_usable(who, each)],
        0 if held else longest_dive(who),
    )


def aborters(scene: Scene) -> list[Defender]:
    """Those of this person's who could Abort now."""
    fight = scene.fight
    if fight.pending and fight.pending.check.success:
        return []
    free = (who for who in fight.in_order() if scene.controls(who) and not has_action(fight, who))
    able = (defender(who, aborting=True) for who in free if not why_not_abort(fight, who))
    return [each for each in able if each.has_any]


def divers(scene: Scene) -> list[Defender]:
    """Those of this person's who could still get out of the area that has just landed."""
    fight, pending = scene.fight, scene.fight.pending
    if not (pending and pending.check.success and pending.attack.covers_area and pending.to_come is None):
        return []
    found = []
    for each in pending.struck:
        who = fight[each.id]
        if scene.controls(who) and who.able and (has_action(fight, who) or not why_not_abort(fight, who)):
            found.append(defender(who, aborting=True))
    return [each for each in found if each.longest_dive]
