"""Names, looks and patrons. The names and statures are our own inventions."""

from collections.abc import Collection, Container
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count, product
from random import Random

from rules.build import Profile

PATRONS = (
    *("Aelos", "Alantra", "Droth", "Elendra", "Endroren", "Grethken"),
    *("Larayil", "Modren", "Phensral", "Toletren", "Vale", "Zevas"),
)
_DARK_PATRON = "Endroren"  # for a player to choose, not for the dice
_HAIR = ("Black", "Ash grey", "Auburn", "Flaxen", "Brown", "White", "Copper")
_EYES = ("Grey", "Green", "Amber", "Brown", "Blue", "Violet")


@dataclass(frozen=True)
class _Race:
    height_cm: int
    weight_kg: int
    given: str
    family: str


_HUMAN = _Race(
    175,
    72,
    "Corvane Ilsabet Maravel Tessaly Odrin Veyra Hadrel Sunniver Calloch Brisane Peregard Ysolt",
    "Tidewell Ashgrove Dunmarrow Quillon Saltmere Harrowgate Vantry Oakenshaw Greywater Pellam",
)
# By the id of the starter item, which stays the same when a GM renames it.
_RACES = {
    "atlan": _HUMAN,
    "drothmal": _Race(
        210,
        125,
        "Brakka Urrosh Kethra Gorrum Vashka Drunn Hrolga Tormak Skarra Ommur",
        "Icebreaker Ninescars Stormback Longwinter Elkrunner Frostjaw Emberkeeper Neverkneel",
    ),
    "elliya": _Race(
        182,
        62,
        "Aeliryn Saevel Ithiane Loravel Nimuriel Thessil Yllaren Eirolas Vaelith Ciriane",
        "Dawnbough Mistharrow Silverfen Rainsong Willowmere Starfallow Greenmantle Evenlight",
    ),
    "loriya": _Race(
        105,
        22,
        "Pipkin Tansel Wrennet Fennick Dillo Merrit Sorrel Quibble Nettie Brindle",
        "Thistledown Underfern Quickbramble Puddlefoot Honeywick Burrowlark Mossbutton Dewpenny",
    ),
    "tsverg": _Race(
        135,
        78,
        "Dvorra Korvek Brunja Hazdrik Ulvena Grodny Tsavka Marrok Zedrun Ostrava",
        "Deepdelve Anvilwake Coalbraid Flintvein Ironlode Lampbearer Slatehewer Copperkettle",
    ),
}


def with_stature(profile: Profile, race_id: str) -> Profile:
    """With the race's usual height and weight, unless the player has given their own."""
    usual = [(Profile.height_cm, Profile.weight_kg), *((each.height_cm, each.weight_kg) for each in _RACES.values())]
    race = _RACES.get(race_id)
    if race is None or (profile.height_cm, profile.weight_kg) not in usual:
        return profile
    return replace(profile, height_cm=Fraction(race.height_cm), weight_kg=Fraction(race.weight_kg))


def numbered_name(name: str, taken: Container[str]) -> str:
    """The name or, if that is among the case-folded `taken`, the name with the first free number."""
    names = (name if number == 1 else f"{name[:200]} {number}" for number in count(1))
    return next(each for each in names if each.casefold() not in taken)


def unused_name(race_id: str, taken: Collection[str], random: Random) -> str:
    """None of the case-folded `taken`. While there are any left, it shares neither of its words with one."""
    race, heard = _RACES.get(race_id, _HUMAN), {word for name in taken for word in name.split()}

    def repeats(name: tuple[str, str]) -> tuple[bool, bool, bool]:
        given, family = (word.casefold() for word in name)
        return f"{given} {family}" in taken, given in heard, family in heard

    names = list(product(race.given.split(), race.family.split()))
    random.shuffle(names)
    return numbered_name(" ".join(min(names, key=repeats)), taken)


def with_name_and_looks(profile: Profile, race_id: str, random: Random) -> Profile:
    """With a name, looks and a patron wherever the player has left them empty."""
    race = _RACES.get(race_id, _HUMAN)
    name = f"{random.choice(race.given.split())} {random.choice(race.family.split())}"
    return replace(
        profile,
        name=profile.name.strip() or name,
        hair=profile.hair or random.choice(_HAIR),
        eyes=profile.eyes or random.choice(_EYES),
        patron=profile.patron or random.choice([each for each in PATRONS if each != _DARK_PATRON]),
    )
