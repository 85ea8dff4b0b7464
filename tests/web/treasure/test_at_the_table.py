import pytest

from builder.models.play import PlayState
from builder.storage.formats import VITALS
from rules.play.condition import Condition, Vitals
from tests.table import Seat, npc


@pytest.fixture
def table(as_gm, gm, campaign):
    return Seat(as_gm.client, gm, campaign)


def attacks_of(table, name):
    return " ".join(each.name for each in table.fighter(name).fighter.attacks)


@pytest.mark.parametrize("given", [True, False])
def test_a_sword_passed_on_in_a_fight_leaves_its_holders_attacks(
    given, table, editor, desk, as_gm, as_wren, wren, bran
):
    if given:
        as_gm.give(wren, items={"longsword": 1})
    else:
        editor.do("take", item="longsword")
    editor.do("submit")
    desk.approve(1)
    table.add_to_fight(Wren=1, Bran=1)
    table.run("begin")
    seat = Seat(editor.client, wren.owner, wren.campaign)
    stamp = seat.stamp(wren)
    assert ["Longsword" in attacks_of(table, name) for name in ("Wren", "Bran")] == [True, False]
    as_wren.pass_piece(wren, "Longsword", bran)
    assert ["Longsword" in attacks_of(table, name) for name in ("Wren", "Bran")] == [False, True]
    assert seat.stamp(wren) != stamp
    assert "Longsword" not in seat.sees(wren)


def test_undoing_a_wound_does_not_refill_a_wand_that_came_since(table, desk, as_gm, as_wren, gm, wren, bran):
    wand = desk.grant("Wand: Blast 4d6; OAF (-1), 6 Charges (-3/4)", equipment="on")
    PlayState.objects.create(character=wren, stored=VITALS.dump(Vitals(Condition(charges_used={wand: 4}))))
    npc(gm, wren.campaign, "Ogre", dex=10, str_=20)
    table.add_to_fight(Ogre=1, Bran=1)
    table.run("begin")
    table.play(bran, "adjust", how="set", what="stun", amount=3)
    assert table.fighter("Bran").condition.stun_lost == 17
    as_wren.pass_piece(wren, "Wand", bran)
    table.undo()
    condition = table.fighter("Bran").condition
    assert (condition.stun_lost, list(condition.charges_used.values())) == (0, [4])
