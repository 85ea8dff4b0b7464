"""Who may use the routes of the library and Quick Start. Any that is not named is the GM's."""

ANYONE_SIGNED_IN = {"quick-start"}
ANY_MEMBER = {"library", "bestiary"}
PLAYER_AND_GM = set()
PLAYER_ALONE = set()


def ids(campaign, character):
    """One of everything that these addresses can name."""
    return {"item": campaign.library.first().pk, "creature": campaign.library.get(ref="creature-troll").pk}
