"""The sample campaign's two encounters: an easy one, and one that may go badly."""

from builder.models import Campaign, Character, User
from builder.operations.encounters.preparing import add_npc, create_encounter, describe
from builder.queries.bestiary import bestiary
from rules.build import Purse
from rules.library import Item
from rules.treasure import Lot, Parcel


def _prepare(
    campaign: Campaign,
    gm: User,
    *,
    name: str,
    notes: str,
    foes: list[tuple[Character | Item, int]],
    treasure: Parcel,
    experience: int,
) -> None:
    encounter = create_encounter(campaign, name)
    describe(encounter, name=name, notes=notes, treasure=treasure, experience=experience, version=encounter.version)
    for foe, count in foes:
        add_npc(encounter, gm, foe, count)


def prepare_encounters(campaign: Campaign, gm: User, innkeeper: Character) -> None:
    creatures = bestiary(campaign)
    _prepare(
        campaign,
        gm,
        name="The false light",
        notes="The wreckers wait at the third marker until the tide turns. They run if Mother Corrow falls.",
        foes=[(innkeeper, 1), (creatures["creature-bandit"], 3)],
        treasure=Parcel(coins=Purse(silver=300), lots=(Lot(item="longsword", name="Longsword"),)),
        experience=2,
    )
    _prepare(
        campaign,
        gm,
        name="The toll at the broken arch",
        notes="The troll asks for one horse. Its goblins are under the arch, and come out in the second Turn.",
        foes=[(creatures["creature-troll"], 1), (creatures["creature-goblin"], 4)],
        treasure=Parcel(coins=Purse(gold=4, silver=25)),
        experience=3,
    )
