"""What an entry, an option, an adder or a modifier does. In the data files, `type` names the class."""

from typing import Annotated

from pydantic import Field

from rules.catalogue.effects.actions import ActionEffect
from rules.catalogue.effects.attacking import AttackingEffect
from rules.catalogue.effects.companions import CompanionEffects
from rules.catalogue.effects.figures import FigureEffect
from rules.catalogue.effects.lasting import AfterEffect
from rules.catalogue.effects.using import UsingEffect

Effect = Annotated[
    ActionEffect | AttackingEffect | CompanionEffects | FigureEffect | UsingEffect | AfterEffect,
    Field(discriminator="type"),
]
