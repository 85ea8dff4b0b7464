"""Short ways to attack in a fight, by name. The hero has the id 1 and acts first."""

from dataclasses import replace

from rules import play
from rules.effects.attacks.choice import AttackChoice
from rules.effects.attacks.maneuvers import standard_moves
from rules.play import Use
from tests.rules.casting import hero, real
from tests.rules.playing import NO_DICE, fight_of, fighter


def foe(name, *abilities, **numbers):
    """Too tough to Stun or fell, unless `numbers` say otherwise."""
    return fighter(*abilities, name=name, **{"stun": 200, "body": 100, "con": 100} | numbers)


def brawl(*abilities, foes=None, **numbers):
    """The foes act one after another, with no DEX Roll."""
    foes = foes or [foe(name) for name in ("Orc", "Imp", "Rat")]
    return fight_of(hero(*abilities, **numbers), *(replace(each, initiative=9 - at) for at, each in enumerate(foes)))


def choice_of(who, attack="Strike", maneuver="Strike", **picks):
    ids = {each.name: each.attack.id for each in (*standard_moves().values(), *who.fighter.arsenal.moves)}
    return AttackChoice(attack=ids[attack], maneuver="strike" if maneuver == "Strike" else ids[maneuver], **picks)


def strike(fight, *names, at="2", who="1", rolled=10, dice=None, die=NO_DICE, use=None, **picks):
    """`at` has an id for each letter. `dice` are further real dice."""
    choice, roller = choice_of(fight[who], *names, **picks), real(to_hit=rolled, **dice or {})
    roller.die = die
    return play.attack(fight, who, choice, Use(power="", targets=tuple(at), **use or {}), roller)


def damage(fight, *faces, location=None, **options):
    return play.roll_damage(fight, play.thrown(faces), location, **options).fight


def lost(fight, who):
    return fight[who].condition.stun_lost, fight[who].condition.body_lost


def said(step):
    return " ".join(line.text for line in step.log)
