import pytest

from builder.models import User
from builder.operations.campaigns import join
from tests.desk import Desk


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
