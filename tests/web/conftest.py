import pytest

from builder.models import User
from builder.operations.campaigns import join
from builder.storage import rows
from tests.desk import Desk
from tests.guided import Librarian, begin


@pytest.fixture
def desk(signed_in, gm, character):
    """The GM, looking at the player's character."""
    return Desk(signed_in(gm), character)


@pytest.fixture
def own(editor):
    """The player, on the same pages."""
    return Desk(editor.client, editor.character)


@pytest.fixture
def fellow(campaign):
    """Another player in the campaign."""
    user = User.objects.create_user("fellow")
    join(campaign, user)
    return user


@pytest.fixture
def librarian(signed_in, gm, campaign):
    """The GM, in the library."""
    return Librarian(signed_in(gm), campaign)


@pytest.fixture
def guided(signed_in, player, campaign):
    """The player's editor of a character that has just begun Quick Start."""
    return begin(signed_in(player), campaign)


@pytest.fixture
def loaded(monkeypatch):
    """The keys of the characters whose abilities have been read."""
    keys, load = set(), rows.load_abilities

    def noting(characters):
        keys.update(characters)
        return load(characters)

    monkeypatch.setattr(rows, "load_abilities", noting)
    return keys
