import dataclasses

import pytest

from rules.core.frozen import replace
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
