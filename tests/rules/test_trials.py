"""Trial fights. A share of wins is allowed three standard errors; the seeds are fixed, so no test is a gamble."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from math import sqrt

import pytest

from rules.campaign.fresh_builds import fresh_build
from rules.effects.combat import Defense
from rules.encounters import MOST_TURNS, Contender, Lineup, Results, play_trial, unused_by, why_not_tried
from rules.play import fighter_of
from rules.sheet import make_sheet
from tests.rules.casting import COSTS_END, ward
from tests.rules.choosing import buy, mod
from tests.rules.making import CAMPAIGN, knows, stat, weapon
from tests.rules.playing import fighter

DUMMY = fighter(name="Dummy", spd=0, dcv=-20)


def tried(lineup, times, seed=1):
    results = Results()
    for number in range(times):
        results.add(play_trial(lineup, seed, number))
    return results


def against(hero, foe, copies=1, **options):
    return Lineup([Contender(hero, "player"), Contender(foe, "foe", copies)], **{"hit_locations": False} | options)


def assert_near(count, times, chance):
    assert abs(count / times - chance) <= 3 * sqrt(chance * (1 - chance) / times)


def exact_duel(to_hit, dice, defenses, full, con, rec):
    """The chance that the first wins, from the rules alone. Both have SPD 2, and the first has the higher DEX."""
    totals = [Counter(map(sum, product(range(1, 7), repeat=count))) for count in dice]

    @cache
    def wins(step, stun, stunned):
        """Steps go by fours: each acts in Segment 12, both recover, and each acts in Segment 6."""
        if step == 4 * MOST_TURNS:
            return 0
        actor, target = step % 2, 1 - step % 2

        def then(left, now_stunned):
            after = (stun[0], left) if target else (left, stun[1])
            if step % 4 == 1:
                after = tuple(min(most, each + rec) for most, each in zip(full, after, strict=True))
            return wins(step + 1, after, now_stunned)

        if stunned:
            return then(stun[target], False)
        chance = (1 - to_hit[actor]) * then(stun[target], False)
        for total, ways in totals[actor].items():
            through = max(0, total - defenses[target])
            outcome = target if through >= stun[target] else then(stun[target] - through, through > con)
            chance += to_hit[actor] * ways / 6 ** dice[actor] * outcome
        return chance

    return wins(0, full, False)


def test_a_duel_is_won_as_often_as_the_exact_odds_say():
    quick = fighter(stat("str", 10), stat("dex", 5), stat("ocv", 1), stat("pd", 4), body=99, end=999)
    strong = fighter(stat("str", 15), stat("pd", 2), stat("stun", 4), name="Orc", body=99, end=999)
    exact = exact_duel((160 / 216, 135 / 216), (4, 5), (6, 4), (20, 24), con=10, rec=4)
    assert 0.3 < exact < 0.7
    assert_near(tried(against(quick, strong), 1500).won_by("heroes"), 1500, exact)


@pytest.mark.parametrize(("copies", "times"), [(1, 1000), (3, 300)])
def test_a_mirror_match_is_even(copies, times):
    guard = fighter(stat("str", 5), stat("spd", 1), stat("end", 20), knows(), weapon("Sword", 1))
    heroes = [Contender(guard, "player")] * copies
    results = tried(Lineup([*heroes, Contender(guard, "foe", copies)]), times)
    assert results.won_by("") == 0
    assert_near(results.won_by("heroes"), times, 1 / 2)


def test_a_seed_gives_the_same_fights_in_any_order_and_another_seed_others():
    hero, orc = fighter(stat("str", 10)), fighter(name="Orc")

    def trials(seed, numbers):
        lineup = against(hero, orc, 2)
        return {number: play_trial(lineup, seed, number) for number in numbers}

    assert trials(1, range(8)) == trials(1, reversed(range(8))) != trials(2, range(8))


def test_a_fight_that_nobody_can_win_is_undecided():
    wall = fighter(pd=Defense(40))
    trial = play_trial(against(wall, wall), 1, 0)
    assert (trial.winner, trial.turns, trial.fallen) == ("", MOST_TURNS, ())


def test_every_copy_that_falls_is_counted_and_an_area_takes_up_to_half_at_once():
    def trial(*details):
        hero = fighter(buy("blast", *details, levels=40), stat("ocv", 30), stat("end", 999))
        return play_trial(against(hero, DUMMY, 8), 1, 0)

    one_by_one, area = trial(), trial(mod("area-of-effect", "radius", levels=16))
    assert one_by_one.fallen == one_by_one.dying == area.fallen == (1,) * 8
    assert (one_by_one.turns, area.turns) == (4, 2)  # eight Phases at SPD 2, and 4 + 2 + 1 + 1 in four


def test_charges_run_out_and_then_the_next_best_attack_is_used():
    once = buy("blast", mod("charges", levels=1), name="Once", levels=40)
    hero = fighter(once, stat("str", 10), stat("ocv", 30))
    trial = play_trial(against(hero, DUMMY, 2), 1, 0)
    assert trial.winner == "heroes"
    assert {key for _, key in trial.used} >= {once.id, hero.attacks[0].id}


def test_one_who_is_out_of_end_takes_a_recovery_and_burns_no_stun():
    """Each blast takes all 20 END, and a Recovery gives 10, as does the end of each Turn."""
    hero = fighter(buy("blast", levels=40), stat("ocv", 30), stat("rec", 6), stat("str", -10), stun=1)
    trial = play_trial(against(hero, DUMMY, 3), 1, 0)
    assert (trial.winner, trial.turns) == ("heroes", 3)


def test_an_attack_with_extra_time_lands_on_whoever_still_stands():
    slow = fighter(buy("blast", mod("extra-time", "extra-phase"), levels=40), stat("ocv", 30), stat("end", 999))
    lineup = Lineup([Contender(slow, "player"), Contender(slow, "ally", 2), Contender(DUMMY, "foe", 3)])
    assert {(each.winner, each.turns) for each in (play_trial(lineup, 1, number) for number in range(3))} == {
        ("heroes", 1)
    }


def test_it_names_what_it_did_not_use():
    abilities = (
        buy("blast", name="Bolt", levels=6),
        buy("flash", name="Glare", levels=3),
        buy("healing", name="Mend", levels=2),
        buy("flight", name="Wings", levels=10),
        weapon("Twig", 1, key="blast"),
        ward(COSTS_END),
    )
    lineup = against(fighter(*abilities, stat("end", 200)), fighter(name="Orc"))
    results = tried(lineup, 3)
    assert sorted(unused_by(lineup, 0, results)) == ["Glare", "Mend", "Twig", "Wings"]
    assert unused_by(lineup, 1, results) == []


def test_results_give_wilsons_interval_and_the_median():
    results = Results(endings=Counter({("heroes", 2): 81, ("foes", 5): 182}))
    assert [float(each) for each in results.likely] == pytest.approx([0.2553, 0.3662], abs=1e-4)
    assert results.usual_turns == 5


def test_it_takes_two_sides_and_no_army():
    assert "one hero and one foe" in why_not_tried(Lineup([Contender(DUMMY, "foe")]))
    assert "more than 40" in why_not_tried(against(DUMMY, DUMMY, 40))
    assert why_not_tried(against(DUMMY, DUMMY, 39)) == ""


@pytest.mark.parametrize("kind", ["vehicle", "base", "automaton"])
def test_what_is_not_alive_is_down_at_0_body_too(kind):
    build = fresh_build(kind, CAMPAIGN, "Thing")
    thing = replace(fighter_of(make_sheet(build, CAMPAIGN), build), takes_stun=False, spd=0, body=100)
    hero = fighter(buy("blast", levels=40), stat("ocv", 30), stat("end", 999))
    trial = play_trial(against(hero, thing), 1, 0)
    assert (trial.winner, trial.dying, trial.turns) == ("heroes", (1,), 2)  # three hits of about 38 BODY


def test_a_base_is_picked_last_and_gives_up_with_its_people():
    build = fresh_build("base", CAMPAIGN, "Keep")
    keep = replace(fighter_of(make_sheet(build, CAMPAIGN), build), body=9999)
    ogre = fighter(buy("blast", levels=40), stat("ocv", 30), stat("end", 999), name="Ogre")
    lineup = Lineup([Contender(keep, "player"), Contender(DUMMY, "player", 2), Contender(ogre, "foe")])
    trials = [play_trial(lineup, 1, number) for number in range(10)]
    assert {(each.winner, each.fallen) for each in trials} == {("foes", (1, 1))}


def test_a_phase_in_a_crowd_counts_for_more_towards_the_end_of_the_trials():
    idle = fighter(stat("pd", 50))
    # With SPD 2 it has 20 Phases in 10 Turns, and nobody else has any.
    walls = replace(idle, spd=0)
    assert [play_trial(against(idle, walls, foes), 1, 0).effort for foes in (1, 9, 29)] == [20, 20, 60]
