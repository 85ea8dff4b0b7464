"""Who may use the routes of the party's ships and keeps. Any that is not named is the GM's."""

from builder.operations.party_property import begin_property
from rules.campaign.fresh_builds import fresh_build
from rules.formats.file import CharacterFile

ANYONE_SIGNED_IN = set()
ANY_MEMBER = {"shares", "add-share"}
PLAYER_AND_GM = set()
PLAYER_ALONE = set()


def ids(campaign, character):
    gm = campaign.memberships.get(is_gm=True).user
    return {"sheet": begin_property(campaign, gm, CharacterFile(build=fresh_build("vehicle", campaign.rules))).pk}
