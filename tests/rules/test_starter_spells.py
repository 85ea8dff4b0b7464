"""Every starter spell is cast, by a caster with Skill 14-, and every die of its effect shows 4."""

import pytest

from rules import play
from rules.library import starter_library
from tests.rules.casting import chips, corrected, hero, real, switched_on, until, use
from tests.rules.choosing import buy
from tests.rules.playing import fight_of, fighter, on

SPELLS = {item.name: item.abilities[0] for item in starter_library() if item.kind == "spell"}
SKILLS = [
    buy("power-skill", subject=each, levels=3, characteristic="int") for each in ("Essence Shaping", "Channeling")
]
HEX = buy("flight", levels=20, spell=True)
# At STUN 30 and BODY 15, with 2 PD and 2 ED, and flying by magic.
FOE = fighter(HEX, name="Orc", stun=40, body=20, con=30)


def harm(caster, foe):
    return 30 - foe.status.stun, 15 - foe.status.body


def held(caster, foe):
    return [(each.body, each.pd) for each in foe.condition.lasting.entangles]


def blinded(caster, foe):
    return [each.remaining for each in foe.condition.lasting.flashes]


def kept_on(caster, foe):
    return [each.upkeep for each in caster.condition.on]


def warded(caster, foe):
    return caster.figures.pd.resistant, caster.figures.ed.resistant, kept_on(caster, foe)


# By name: whether it is cast on the foe, its END, what to look at, and what that should be.
EXPECTED = {
    "Essence Dart": (True, 2, harm, (18, 3)),
    "Ember Lance": (True, 3, harm, (22, 8)),
    "Thunderclap": (True, 2, harm, (14, 2)),
    "Rime Fetters": (True, 2, held, [(2, 2)]),
    "Glare": (True, 1, blinded, [3]),
    "Glass Skin": (False, 1, warded, (3, 3, [1])),
    "Inkcloud": (False, 1, kept_on, [1]),
    "Wisp": (False, 2, kept_on, [2]),
    "Mummer's Phantom": (False, 1, kept_on, [1]),
    "Unseen Hand": (False, 1, kept_on, [1]),
    "Sidestep": (False, 1, lambda caster, foe: (caster.left, caster.condition.on), (1, ())),
    "Gull's Wings": (False, 1, lambda caster, foe: caster.figures.movement["flight"], 8),
    "Spider's Grip": (False, 0, kept_on, [0]),
    "Fade": (False, 2, kept_on, [2]),
    "Unravel": (True, 2, lambda caster, foe: switched_on(foe), []),
    "Leaden Limbs": (True, 2, lambda caster, foe: foe.figures.strength, 2),
    "Owl's Eyes": (False, 0, kept_on, [0]),
    "Eel's Breath": (False, 0, kept_on, [0]),
    "Mend Wounds": (True, 2, harm, (0, -4)),
    "Searing Rebuke": (True, 3, harm, (22, 4)),
    "Hammer of Faith": (True, 2, harm, (16, 6)),
    "Mantle of Grace": (False, 1, warded, (2, 2, [1])),
    "Borrowed Might": (True, 1, lambda caster, foe: foe.figures.strength, 18),
    "Lion's Heart": (True, 1, lambda caster, foe: foe.figures.pre, 18),
    "Second Wind": (True, 1, harm, (-8, 0)),
    "Dawnburst": (True, 2, blinded, [4]),
    "Votive Light": (False, 2, kept_on, [2]),
    "Unholy Prickle": (False, 0, kept_on, [0]),
    "Chains of Oath": (True, 2, held, [(2, 2)]),
    "Word of Command": (True, 3, lambda caster, foe: chips(foe), ["Mind Control"]),
    "Lift the Curse": (True, 2, lambda caster, foe: switched_on(foe), []),
    "Quiet Mind": (False, 0, lambda caster, foe: caster.figures.mental.total, 8),
    "Pilgrim's Warmth": (False, 0, kept_on, [0]),
    "Hush": (False, 1, kept_on, [1]),
}


@pytest.mark.parametrize("name", SPELLS)
def test_a_starter_spell_does_its_work_and_nothing_if_its_roll_fails(name):
    spell, (on_foe, end, look, expected) = SPELLS[name], EXPECTED[name]
    start = until(use(on(fight_of(hero(*SKILLS, spell), FOE)), HEX, who="2").fight, 4)
    start, targets = corrected(start, "2", stun=30, body=15), ["2"] if on_foe else []
    assert start["1"].figures == hero(*SKILLS, spell)

    failed = use(start, spell, *targets, dice=real(required=15)).fight
    assert (failed["2"], failed.pending, failed["1"].condition.on, failed["1"].status.end) == (
        start["2"],
        None,
        (),
        50 - end,
    )

    fight = use(start, spell, *targets, dice=real(required=9, to_hit=9, effect="4 4")).fight
    if due := play.damage_due(fight):
        fight = play.roll_damage(fight, play.throw(play.dice_of(due), lambda: 4), 10).fight
    assert (look(fight["1"], fight["2"]), fight["1"].status.end) == (expected, 50 - end)


def test_the_starter_attacks_have_their_kinds_of_damage():
    kinds = {name: SPELLS[name].damage_kinds for name in ("Ember Lance", "Rime Fetters", "Searing Rebuke")}
    assert kinds == {"Ember Lance": ("fire",), "Rime Fetters": ("cold",), "Searing Rebuke": ("holy",)}
