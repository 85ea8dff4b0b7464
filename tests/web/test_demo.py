import json
from io import StringIO

import pytest
from django.contrib.auth import authenticate
from django.core.management import call_command
from django.test import RequestFactory

from builder.models import Character, User, Waiver
from builder.queries.approval import approval_status, approval_statuses
from tests.cast import Editor, text_of
from tests.desk import Desk

# The command migrates, which SQLite cannot do inside a test's transaction.
pytestmark = pytest.mark.django_db(transaction=True)


def run_demo():
    output = StringIO()
    call_command("demo", "--json", stdout=output)
    return json.loads(output.getvalue())


def test_the_demo_is_three_sound_characters_and_its_draft_is_approved_in_one_click(signed_in):
    demo = run_demo()
    gm, player, newcomer = (authenticate(RequestFactory().get("/"), **each) for each in demo["accounts"].values())
    assert not newcomer.memberships.exists()
    assert not User.objects.filter(is_owner=True).exists()
    cast = {each.state: each for each in approval_statuses(player.characters.standing_alone())}
    assert sorted(each.character.name for each in cast.values()) == sorted(demo["characters"])
    assert {state: len(each.findings.open) for state, each in cast.items()} == {"draft": 0, "waiting": 1, "approved": 0}
    assert [waiver.key.rpartition(":")[0] for waiver in Waiver.objects.all()] == ["cap:skill-roll"]
    for each in cast.values():
        assert 140 <= each.sheet.points.spent <= each.sheet.points.available
        assert each.sheet.points.complications >= 50
    assert [
        row.text for each in approval_statuses(Character.objects.all()) for row in each.sheet.rows() if row.unpriced
    ] == []

    companions = {each.name: each for hero in cast.values() for each in hero.sheet.companions}
    assert {name: each.role.noun for name, each in companions.items()} == {
        "Wick": "Follower",
        "Clapper": "Follower",
        "Sea Hawk": "form",
        "The Dabchick": "vehicle or base",
    }
    for each in companions.values():
        assert 0 < each.sheet.points.spent <= each.sheet.points.available
        assert each.sheet.findings == ()
    ship = approval_status(Character.objects.get(kind=Character.Kind.PROPERTY)).sheet
    assert (ship.points.spent, ship.points.available, ship.findings) == (30, 30, ())
    assert "house-sea-lore" in {row.key for row in cast["draft"].sheet.rows()}

    draft = cast["draft"].character
    editor, desk = Editor(signed_in(player), draft), Desk(signed_in(gm), draft)
    assert "Submit for approval" in text_of(editor.client.get(demo["draft"]["editor"]))
    assert draft.name in text_of(desk.client.get(demo["draft"]["review"]))
    editor.do("submit")
    desk.approve(1, desk.client.get(demo["draft"]["review"]))
    assert editor.status.label == "Approved"


def test_a_second_demo_takes_over_no_account():
    first, second = (run_demo()["accounts"].values() for _ in range(2))
    accounts = [*first, *second]
    assert len({each["password"] for each in accounts}) == 6
    assert all(User.objects.get(username=each["username"]).check_password(each["password"]) for each in accounts)
