"""Heroes with companions, for the tests of play."""

from dataclasses import replace

from builder.models import Character
from builder.operations import approval
from builder.operations.characters import create_character
from builder.queries.approval import approval_status
from rules.build import Companion, Profile
from rules.checks.findings import digest
from rules.formats.file import CharacterFile
from tests.rules.making import build_of, buy, stat


def sheet(name, *abilities, kind="character", **levels):
    """`levels` are bought on top of the starting Characteristics."""
    bought = (stat(key.rstrip("_"), each) for key, each in levels.items())
    return build_of(*bought, *abilities, profile=Profile(name=name, sheet_kind=kind))


def perk(key, points=50, number=1, *details):
    return buy(key, *details, id=key, amounts={"points": points, "number": number})


def owning(build, *bought):
    """Each of `bought` is an ability and then its sheets, whose ids are their names in lower case."""
    companions = tuple(
        Companion(id=each.profile.name.lower(), ability=ability.id, build=each)
        for ability, *sheets in bought
        for each in sheets
    )
    return replace(build, abilities=(*build.abilities, *(each[0] for each in bought)), companions=companions)


def keeper(owner, campaign, build, *bought, kind=Character.Kind.PLAYER):
    return create_character(owner, CharacterFile(build=owning(build, *bought)), campaign, kind=kind)


def row(character, name):
    return character.companions.get(name=name)


def approve(character, gm):
    character.refresh_from_db()
    approval.submit(character)
    status = approval_status(character)
    approval.approve(character, status.waiting.number, gm, reason="Agreed", seen=digest(status.findings.open))
