import dataclasses

import pytest
from pydantic import TypeAdapter

from rules.build import Ability
from rules.core.frozen import replace, shrink
from rules.core.memo import remembered
from rules.formats.write_up import read_write_ups
from rules.play import Combatant, Condition, Dice
from tests.rules.playing import fighter


def test_it_gives_what_the_standard_one_does_and_keeps_nothing_that_was_cached():
    who = Combatant(id="1", ref="", side="foe", fighter=fighter())
    assert who.status.stun == 20
    hurt = replace(who, condition=Condition(stun_lost=5))
    assert hurt == dataclasses.replace(who, condition=Condition(stun_lost=5))
    assert (who.status.stun, hurt.status.stun) == (20, 15)


def test_it_refuses_an_unknown_field_and_a_class_that_checks_its_fields():
    with pytest.raises(TypeError, match="no field stun"):
        replace(Condition(), stun=1)
    with pytest.raises(TypeError, match="checks its fields"):
        replace(Dice(1), whole=999)


def bolt():
    return read_write_ups("Bolt: Blast 2d6, Gestures (-1/4)")[0].ability


def test_a_shrunk_ability_is_the_same_to_read_copy_and_store():
    whole, small = bolt(), bolt()
    shrink(small)
    assert len(vars(small).keys() & small.__dataclass_fields__) < 10
    assert small == whole
    assert replace(small, levels=3) == dataclasses.replace(small, levels=3) == dataclasses.replace(whole, levels=3)
    assert TypeAdapter(Ability).dump_json(small) == TypeAdapter(Ability).dump_json(whole)


def test_a_copy_of_a_shrunk_ability_remembers_nothing_of_it():
    dice, small = remembered(lambda ability: ability.levels), bolt()
    shrink(small)
    assert (dice(small), dice(replace(small, levels=3))) == (2, 3)
