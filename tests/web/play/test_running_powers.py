"""What is on or under way, after the sheet, the gear or the fight has changed around it."""

from dataclasses import replace

import pytest

from builder.operations.editing import Edit, edit
from builder.storage.rows import Draft
from tests.rules.casting import COSTS_END, MAGIC_14, ROLLED, ward
from tests.rules.choosing import add, buy, mod
from tests.rules.making import armour
from tests.table import built


def swap(character, old, *new):
    def change(draft):
        abilities = (kept for each in draft.build.abilities for kept in (new if each.id == old.id else (each,)))
        return Edit(Draft(replace(draft.build, abilities=tuple(abilities)), draft.rules), "Changed")

    edit(character, character.owner, change)


@pytest.fixture(params=["in a fight", "outside one"])
def gather(request, head):
    def fight_or_not(**who):
        if request.param == "in a fight":
            head.add_to_fight(**who)
            head.run("begin")

    return fight_or_not


def test_a_power_that_is_stowed_stops_and_is_still_off_when_it_is_carried_again(seat, player, campaign, gather):
    charm = buy("resistant-protection", COSTS_END, section="equipment", name="Charm", amounts={"pd": 4, "ed": 4})
    witch = built(player, campaign, "Witch", charm)
    seat.play(witch, "use", power=charm.id)
    gather(Witch=1)
    assert "PD 6 (4 resistant)" in seat.sees(witch)
    for keeping in ("stowed", "worn"):
        seat.play(witch, "keep", key=charm.id, keeping=keeping)
    assert "PD 2 ED 2" in seat.sees(witch)
    assert "Use Charm" in seat.sees(witch)


def test_a_granted_ward_ends_when_it_leaves_its_casters_sheet(seat, player, campaign, ayla, gather):
    aegis = ward(mod("usable-on-others", "usable-by-other"), size=4)
    witch = built(player, campaign, "Witch", aegis)
    seat.play(witch, "use", power=aegis.id, target=f"character-{ayla.pk}")
    gather(Witch=1, Ayla=1)
    assert "PD 6 (4 resistant)" in seat.sees(ayla)
    swap(witch, aegis)
    assert "PD 2 ED 2" in seat.sees(ayla)


def test_a_ward_that_is_made_larger_while_it_is_on_costs_more(seat, player, campaign, gather):
    witch = built(player, campaign, "Witch", small := ward(COSTS_END))
    seat.play(witch, "use", power=small.id)
    gather(Witch=1)
    swap(witch, small, replace(small, amounts={"pd": 20, "ed": 20}))
    assert "Ward 6 END a Phase" in seat.sees(witch)


def test_ending_a_fight_says_what_is_broken_off_and_undo_takes_it_up_again(seat, head, player, campaign):
    built(player, campaign, "Witch", slow := ward(mod("extra-time", "extra-segment")))
    head.add_to_fight(Witch=1)
    head.run("begin")
    seat.do("use", who="1", power=slow.id)
    head.run("end")
    assert "Witch breaks off: Ward." in seat.sees()
    head.undo()
    head.do("next")
    assert "What Witch began is ready." in seat.sees()


def test_the_hit_location_table_counts_a_ward_only_while_it_is_on(seat, player, campaign):
    witch = built(player, campaign, "Witch", armour("Mail", 3), spell := ward(COSTS_END))
    assert "5 (3 resistant) 5 (3 resistant) Mail" in seat.sees(witch)
    seat.play(witch, "use", power=spell.id)
    assert "15 (13 resistant) 15 (13 resistant) Mail" in seat.sees(witch)


def test_a_load_weighs_on_rolls_by_str_as_it_is_now(seat, head, player, campaign):
    pack = buy("custom-power", "equipment", name="Pack", weight_kg=25)
    dance = buy("power-skill", subject="Magic", characteristic="dex")
    porter = built(player, campaign, "Porter", pack, dance, ward(ROLLED, size=3), str_=10)
    # 25 kg is under a tenth of the 400 kg that STR 20 lifts, and a quarter of what STR 10 does.
    for shown in ("DEX 11-", "Use Ward roll 10-"):
        assert shown in seat.sees(porter)
    head.play(porter, "impose", name="Weak", figure="str", amount=-10)
    for shown in ("DEX 9-", "Use Ward roll 8-", "Carrying 25 kg: -2 DCV"):
        assert shown in seat.sees(porter)


def test_levels_bought_as_a_spell_count_only_while_it_is_on(seat, player, campaign):
    fury = buy("combat-skill-levels", ROLLED, section="powers", name="Fury", option="with-hth-combat", levels=2)
    grace = buy("skill-levels", ROLLED, section="powers", name="Grace", option="with-all-agility-skills", levels=2)
    witch = built(player, campaign, "Witch", MAGIC_14, buy("climbing"), fury, grace)
    assert "2 levels" not in seat.sees(witch)
    seat.roll(witch, "Climbing", "9", levels=[grace.id])
    assert "against 11-" in seat.last.lines[0]
    for spell in (fury, grace):
        seat.play(witch, "use", power=spell.id, **{"real-required": "3"})
    assert "2 levels" in seat.sees(witch)
    seat.roll(witch, "Climbing", "9", levels=[grace.id])
    assert "against 13-" in seat.last.lines[0]


def test_the_levels_of_a_ring_are_stowed_with_it(seat, player, campaign):
    ring = buy("combat-skill-levels", section="equipment", name="Ring", option="with-hth-combat", levels=2)
    thief = built(player, campaign, "Thief", ring)
    assert "2 levels" in seat.sees(thief)
    seat.play(thief, "keep", key=ring.id, keeping="stowed")
    assert "2 levels" not in seat.sees(thief)


def test_levels_built_into_an_attack_spell_need_no_casting_of_their_own(seat, player, campaign):
    aim = buy("combat-skill-levels", section="powers", option="with-any-single-attack", levels=2)
    bolt = buy("compound-power", buy("blast", levels=4), aim, mod("gestures"), name="Bolt", spell=True)
    witch = built(player, campaign, "Witch", bolt)
    assert "2 levels" in seat.sees(witch)
    assert 'name="power"' not in seat.board(witch)


def test_a_variable_slots_button_gives_its_roll_and_end_at_the_points_that_are_free(seat, player, campaign):
    gale, bark = buy("flight", levels=40), ward(COSTS_END, ROLLED, fixed_slot=False)
    witch = built(player, campaign, "Witch", MAGIC_14, buy("multipower", gale, bark, amounts={"reserve": 50}))
    seat.play(witch, "use", power=gale.id)
    assert "Use Ward at 10 of 30 points · roll 13- · 1 END a Phase" in seat.sees(witch)


def pool(name, *spells):
    return buy("variable-power-pool", *spells, add("control-cost", levels=30), name=name, levels=30)


def test_two_pools_each_keep_a_list_of_the_same_name(seat, player, campaign):
    pools = [pool(name, buy("flight", levels=10)) for name in ("Book", "Scroll")]
    witch = built(player, campaign, "Witch", *pools)
    for each in pools:
        seat.play(witch, "save-list", key=each.id, slot=[each.members[0].id], name="Siege")
    assert seat.sees(witch).count("Prepare Siege") == 2
    seat.play(witch, "forget-list", key=pools[0].id, name="Siege")
    assert seat.sees(witch).count("Prepare Siege") == 1


def test_no_phase_is_spent_on_preparing_what_is_prepared(seat, head, player, campaign):
    built(player, campaign, "Witch", book := pool("Book", wings := buy("flight", levels=10)))
    head.add_to_fight(Witch=1)
    head.run("begin")
    assert "prepared already" in seat.refusal("table-do", "prepare", who="1", key=book.id, slot=[wings.id])


def test_each_empty_weapon_has_its_own_reload(seat, head, player, campaign):
    bows = [
        buy("blast", mod("charges", None, add("clips", levels=2), levels=1), name=name) for name in ("Bow", "Sling")
    ]
    archer = built(player, campaign, "Archer", *bows)
    for bow in bows:
        seat.play(archer, "roll", attack=bow.id)
    head.add_to_fight(Archer=1)
    head.run("begin")
    assert "Reload Bow Reload Sling" in seat.sees()
