"""Foes that belong to no campaign, to weigh a character against."""

from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import POINTS_PER_DC, Damage, points_of
from rules.effects.combat import Defense
from rules.play.fighter import Fighter


def _attack(name: str, ocv: int, dcv: int, damage: Damage) -> Attack:
    dc = int(points_of(damage, POINTS_PER_DC) // POINTS_PER_DC)
    return Attack(id=name, name=name, source="weapon", ocv=ocv, dcv=dcv, damage=damage, dc=dc)


def foe_of(
    name: str,
    *,
    dcv: int,
    pd: int,
    ed: int,
    resistant: int,
    con: int,
    dmcv: int = 3,
    mental: int = 0,
    attack: tuple[str, int, Damage] | None = None,
) -> Fighter:
    """Only what the odds depend on. `attack` is a name, an OCV and its dice."""
    return Fighter(
        name=name,
        spd=2,
        initiative=10,
        dex_roll=11,
        con=con,
        rec=4,
        stun=20,
        end=20,
        body=10,
        ocv=attack[1] if attack else 3,
        dcv=dcv,
        omcv=3,
        dmcv=dmcv,
        pd=Defense(max(pd, resistant), resistant),
        ed=Defense(max(ed, resistant), resistant),
        mental=Defense(mental),
        attacks=(_attack(attack[0], attack[1], dcv, attack[2]),) if attack else (),
    )


STOCK_FOES = {
    "ruffian": foe_of("Ruffian", dcv=3, pd=3, ed=2, resistant=0, con=10, attack=("Cudgel", 3, Damage(dice=4))),
    "guard": foe_of(
        "Town guard",
        dcv=4,
        pd=7,
        ed=6,
        resistant=3,
        con=13,
        attack=("Spear", 4, Damage(dice=1, pips=1, kind="killing")),
    ),
    "champion": foe_of(
        "Champion", dcv=7, pd=12, ed=11, resistant=6, con=18, attack=("Sword", 7, Damage(dice=2, kind="killing"))
    ),
    "giant": foe_of("Giant", dcv=3, pd=15, ed=12, resistant=4, con=25, attack=("Tree trunk", 5, Damage(dice=10))),
}
