"""What a piece of equipment fetches."""

from dataclasses import replace
from fractions import Fraction
from math import floor

from rules.build import Ability
from rules.campaign import CampaignRules
from rules.core.fields import RefusedError
from rules.effects.equipment.gear import worth
from rules.library.picks import title_of
from rules.treasure.holdings import Thing, charges_in

USUAL_PERCENT = 50


def offer_for(piece: Ability, percent: int) -> Fraction:
    """For one, in silver. It is rounded down to a whole bit, so that buying and selling never makes money."""
    bits = floor(worth([replace(piece, quantity=1)]) * percent)  # a bit is 1% of a silver
    return Fraction(max(0, bits), 100)


def proceeds_of(thing: Thing, percent: int, rules: CampaignRules) -> Fraction:
    name, offer = title_of(thing.piece, rules), offer_for(thing.piece, percent)
    if not offer:
        raise RefusedError(f"Nobody will pay for {name}.")
    in_one = charges_in(replace(thing.piece, quantity=1), rules)
    if in_one and all(thing.charges_used.get(key, 0) >= full for key, full in in_one.items()):
        raise RefusedError(f"Nobody will pay for {name} that has no Charges left.")
    return offer * thing.piece.quantity
