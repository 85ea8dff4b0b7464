"""Effects on a character's own figures: Characteristics, defenses, movement and senses."""

from typing import Literal

from rules.catalogue.model import Data


class MovementEffect(Data):
    type: Literal["movement"]


FigureEffect = MovementEffect
