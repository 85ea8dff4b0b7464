"""Effects on what a character does: attacks, levels, adjustments, and what it takes to use a Power."""

from typing import Literal

from rules.catalogue.model import Data


class AttackEffect(Data):
    type: Literal["attack"]


ActionEffect = AttackEffect
