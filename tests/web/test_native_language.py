"""A character has one free native language, whether it was begun in the editor or in Quick Start."""

import pytest
from django.urls import reverse

from builder.models import Character
from rules.library.picks import by_id
from tests.cast import Editor, text_of
from tests.guided import choose, pick_of

KEPT = "You keep your own native language, in place of Language (Elori)."


@pytest.fixture
def begun(signed_in, player, campaign):
    client = signed_in(player)
    client.post(reverse("new-character"), {"name": "Wren", "campaign": campaign.pk})
    return Editor(client, Character.objects.get(name="Wren"))


def languages(editor):
    return [each for each in editor.status.draft.build.abilities if each.key == "language"]


def spoken(editor):
    """The native ones, and the others."""
    held = languages(editor)
    return tuple(sorted(each.subject for each in held if each.native == native) for native in (True, False))


def change_native(editor, field, value):
    editor.set(next(each.id for each in languages(editor) if each.native), field, value)


def give_up(editor, item):
    editor.do("give-up", pick=pick_of(editor, item).id)


def test_a_culture_names_a_blank_one_for_as_long_as_it_is_held(begun):
    choose(begun, "elori")
    assert spoken(begun) == (["Elori"], ["Common"])
    assert "You keep your own" not in text_of(begun.page(step="culture"))
    give_up(begun, "elori")
    assert spoken(begun) == ([""], [])


def test_one_that_the_player_named_stays_through_every_change_of_culture(begun):
    change_native(begun, "subject", "Marsh Cant")
    before = by_id(begun.status.draft.build.abilities)
    assert "native languages" not in text_of(begun.page(step="culture"))
    choose(begun, "elori")
    assert (spoken(begun), begun.sheet.points.spent) == ((["Marsh Cant"], ["Common"]), 8)
    assert KEPT in text_of(begun.page(step="culture"))
    choose(begun, "aetaltan")
    assert spoken(begun) == (["Marsh Cant"], [])
    begun.do("undo")
    assert spoken(begun) == (["Marsh Cant"], ["Common"])
    give_up(begun, "elori")
    assert by_id(begun.status.draft.build.abilities) == before


def test_one_that_the_player_paid_to_improve_stays(begun):
    change_native(begun, "option", "imitate-dialects")
    choose(begun, "elori")
    assert [each.option for each in languages(begun) if each.native] == ["imitate-dialects"]
    assert begun.sheet.points.spent == 8 + 1


def test_a_cultures_own_that_the_player_changed_is_the_only_native_one_after_a_swap(begun):
    choose(begun, "elori")
    change_native(begun, "option", "imitate-dialects")
    choose(begun, "malderg")
    assert spoken(begun) == (["Elori"], ["Common"])


def test_without_their_own_the_player_can_have_the_cultures(begun):
    change_native(begun, "subject", "Marsh Cant")
    choose(begun, "elori")
    change_native(begun, "native", "")
    assert KEPT not in text_of(begun.page(step="culture"))
    give_up(begun, "elori")
    choose(begun, "elori")
    assert spoken(begun) == (["Elori"], ["Common", "Marsh Cant"])
