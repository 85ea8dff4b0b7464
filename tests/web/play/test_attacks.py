"""The controls of an attack, in a fight and on the Play tab."""

import pytest

from builder.presenters.defending import open_attack
from tests.cast import text_of
from tests.rules.making import buy, element, knows, levels, mod, weapon
from tests.table import built, npc, to_hit

SWORD = weapon("Sword", 1, 12, extra="plus-one-pip")
OFFENSIVE = buy("offensive-strike")
BALL = buy("blast", name="Ball", levels=2, modifiers=(mod("area-of-effect", option="radius", levels=4),))
DARTS = buy("blast", name="Darts", levels=2, modifiers=(mod("autofire", option="3-shots"),))
PICKED = {"attack": SWORD.id, "drawn_for": SWORD.id, "maneuver": OFFENSIVE.id, "split": "0 0 1"}


@pytest.fixture
def hero(player, campaign):
    arts = (knows(), element("common-melee-weapons"), OFFENSIVE, levels(2, option="with-hth-combat"))
    return built(player, campaign, "Hero", SWORD, BALL, DARTS, *arts, str_=8, dex=10, ocv=5, end=40)


@pytest.fixture
def fight(head, hero, orc):
    head.add_to_fight(Hero=1, Orc=2)
    head.run("begin")


def test_the_sums_follow_the_choice_and_it_is_remembered_after_the_fight(seat, head, hero, fight):
    assert "OCV 10 DCV 3 1½d6 Killing" in seat.sees()
    assert "OCV 6 DCV 4 3d6+1 Killing" in text_of(seat.page(who="1", **PICKED))
    assert "OCV 10 DCV 3 1½d6 Killing" in text_of(seat.page(who="2", **PICKED))
    seat.do("attack", who="1", target="2", **PICKED, **to_hit("9"))
    assert "Roll damage: 3d6+1 Killing" in seat.sees()
    head.run("end")
    assert "Sword with Offensive Strike · 3d6+1 Killing" in seat.sees(hero)


@pytest.mark.parametrize("wrong", [{"metres": "far"}, {"split": "9 9 9"}, {"maneuver": "dance"}, {"push": "99"}])
def test_a_choice_that_cannot_be_made_is_drawn_as_near_as_it_can_be_and_refused_if_sent(seat, fight, wrong):
    assert "Killing" in text_of(seat.page(who="1", **PICKED | wrong))
    assert seat.refusal("table-do", "attack", who="1", target="2", **PICKED | wrong)
    assert seat.fighter("Hero").left == 2


def test_a_player_moves_an_area_only_if_it_strayed_and_undo_takes_it_all_back(seat, head, fight):
    start = head.scene.fight
    seat.do("attack", who="1", attack=BALL.id, target=["2", "3"], **to_hit("9"))
    assert "where it was aimed" in seat.refusal("table-do", "strayed", who="1", target=["2"])
    assert "Only the GM" in seat.refusal("table-do", "cover", who="1", target=["2"])
    head.run("rule-miss")
    seat.do("strayed", who="1", target=["1", "3"])
    seat.do("damage", real="6 6")
    assert [who.condition.stun_lost for who in head.scene.fight.combatants] == [10, 0, 10]
    for _ in range(4):
        head.undo()
    assert head.scene.fight == start


def test_a_player_aborts_only_their_own(seat, head, fight):
    assert "no such character" in seat.refusal("table-do", "defend", who="2", key="dodge")
    head.do("next")
    assert "Abort to a defense" in seat.sees()
    seat.do("defend", who="1", key="dodge")
    assert seat.fighter("Hero").defends_with() == 8


@pytest.mark.parametrize("leave", [{"do": "end"}, {"do": "remove", "who": "1"}])
def test_nobody_is_left_grabbed_after_the_fight(seat, head, hero, fight, leave):
    punch = head.fighter("Orc 1").fighter.attacks[0].id
    head.do("next")
    head.do("attack", who="2", attack=punch, drawn_for=punch, maneuver="grab", target="1", **to_hit("3"))
    head.do("apply-maneuver", who="2")
    assert "Grabbed by Orc 1" in seat.sees(hero)
    head.run(**leave)
    assert not head.scene.vitals[str(hero.pk)].condition.lasting


def test_only_the_gm_is_asked_whether_an_attack_meets_a_weakness(seat, head, gm, campaign, hero):
    weakness = buy("vulnerability", name="Insults")
    npc(gm, campaign, "Wolf", weakness)
    head.add_to_fight(Hero=1, Wolf=1)
    head.run("begin")
    seat.attack("Hero", "Wolf")
    assert ("Tick what applies" in head.sees(), "Insults" in seat.sees()) == (True, False)


def test_autofire_from_the_sheet_pays_for_each_shot_and_offers_damage_for_each(seat, hero):
    seat.play(hero, "attack", attack=DARTS.id, drawn_for=DARTS.id, shots=3, real="9")
    entry = seat.last.key
    assert "END 57 of 60" in seat.sees(hero)
    seat.play(hero, "damage", entry=entry)
    assert "No more hits" in seat.sees(hero)
    seat.play(hero, "no-damage", entry=entry)
    assert "Roll damage" not in seat.sees(hero)


def test_one_who_is_knocked_out_cannot_attack_from_the_sheet(seat, hero):
    seat.play(hero, "adjust", how="set", what="stun", amount=0)
    assert "Knocked Out and cannot act" in seat.refusal("play-do", "roll", hero, attack=SWORD.id)


@pytest.mark.parametrize(("rolled", "astray", "inside"), [("15", 2, ("2", "3")), ("17", 6, ())])
def test_an_area_that_strays_less_than_its_size_keeps_its_ticks(seat, fight, rolled, astray, inside):
    """OCV 8 at 16m hits the spot on 14."""
    aim = {"attack": BALL.id, "drawn_for": BALL.id, "metres": 16, "target": ["2", "3"]}
    seat.do("attack", who="1", **aim, **to_hit(rolled))
    assert open_attack(seat.scene).inside == inside
    assert f"Hero misses the spot. It lands {astray}m from the spot" in seat.sees()


def test_undo_in_the_middle_of_autofire_offers_that_hit_again(seat, head, fight):
    seat.do("attack", who="1", attack=DARTS.id, drawn_for=DARTS.id, shots=3, target="2", **to_hit("4"))
    for real in ("2 2", "6 6"):
        seat.do("damage", real=real, location="10")
    head.undo()
    for real in ("2 3", "3 3"):
        seat.do("damage", real=real, location="10")
    assert (head.scene.fight.pending, head.scene.fight["2"].condition.stun_lost) == (None, 2 + 3 + 4)


def test_the_dodge_button_counts_being_prone(seat, head, fight):
    """DCV 3, 3 for the Dodge and 2 levels."""
    assert "Dodge DCV 8" in seat.sees()
    head.do("knock-down", who="1")
    assert "Dodge DCV 4" in seat.sees()


def test_a_players_damage_waits_for_the_gms_ruling_and_then_counts_it(seat, head, gm, campaign, hero):
    weakness = buy("vulnerability", name="Insults")
    npc(gm, campaign, "Wolf", weakness)
    head.add_to_fight(Hero=1, Wolf=1)
    head.run("begin")
    seat.do("attack", who="1", attack=DARTS.id, target="2", **to_hit("9"))
    assert "The GM has to rule" in seat.sees()
    assert "has to rule" in seat.refusal("table-do", "damage", real="4 4")
    assert seat.refusal("table-do", "rule-on-hit")
    head.run("rule-on-hit", condition=weakness.id)
    seat.do("damage", real="4 4", location="10")
    assert head.fighter("Wolf").condition.stun_lost == 12 - 2


@pytest.mark.parametrize(("aim", "real", "place"), [("Vitals", "", "Vitals"), ("Low Shot", "6 6", "Feet")])
def test_a_placed_shot_lands_where_it_was_aimed(seat, fight, aim, real, place):
    seat.do("attack", who="1", target="2", aim=aim, **PICKED, **to_hit("3"))
    seat.do("damage", location=real)
    assert f"is hit in the {place}" in seat.last.lines[0]
