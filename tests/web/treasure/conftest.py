import pytest

from builder.models import User
from builder.operations.campaigns import join
from tests.cast import Editor
from tests.party import Treasurer, hero


@pytest.fixture
def wren(character):
    return character


@pytest.fixture
def bran(fellow, campaign):
    return hero(fellow, campaign, "Bran")


@pytest.fixture
def cole(campaign):
    user = User.objects.create_user("third")
    join(campaign, user)
    return hero(user, campaign, "Cole")


@pytest.fixture
def as_gm(signed_in, gm, campaign):
    return Treasurer(signed_in(gm), campaign)


@pytest.fixture
def as_wren(editor, campaign):
    return Treasurer(editor.client, campaign)


@pytest.fixture
def as_bran(signed_in, fellow, campaign):
    return Treasurer(signed_in(fellow), campaign)


@pytest.fixture
def brans_editor(as_bran, bran):
    return Editor(as_bran.client, bran)
