"""Who may use the routes of play. Any that is not named is the GM's."""

ANYONE_SIGNED_IN = set()
ANY_MEMBER = {"table", "table-log", "table-do"}
PLAYER_AND_GM = {"play", "play-do", "odds"}
PLAYER_ALONE = set()


def ids(campaign, character):
    """One of everything that these addresses can name."""
    return {}
