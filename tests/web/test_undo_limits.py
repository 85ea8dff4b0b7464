"""Undo reaches neither into a campaign that the character has left, nor into the GM's ledger."""

import pytest

from builder.models import Character
from builder.operations.campaigns import bring_in, create_campaign, take_out
from builder.operations.characters import create_character
from rules.build import Build
from rules.formats.file import CharacterFile
from tests.cast import Editor
from tests.desk import Desk


def powers(editor):
    return [(each.key, each.granted) for each in editor.status.draft.build.abilities if each.section == "powers"]


@pytest.mark.parametrize("how", ["off", "remove"])
def test_undo_after_leaving_does_not_turn_a_gift_into_a_purchase(editor, desk, player, campaign, how):
    gift = desk.grant("Nightvision")
    take_out(Character.objects.get(pk=editor.character.pk), player)
    other = create_campaign(player, "The Fens", campaign.rules)
    bring_in(editor.character, other)
    editor.arrange(gift, how)
    take_out(Character.objects.get(pk=editor.character.pk), player)
    left_with = powers(editor)
    editor.do("undo")
    assert (powers(editor), editor.sheet.points.spent) == (left_with, 0)


def test_a_gms_undo_passes_over_their_own_grant_and_its_taking_back(signed_in, gm, campaign):
    npc = create_character(gm, CharacterFile(build=Build()), campaign, kind=Character.Kind.NPC)
    editor, desk = Editor(signed_in(gm), npc), Desk(signed_in(gm), npc)
    editor.set_values(STR=15)
    desk.grant("Nightvision")
    editor.do("undo")
    assert (editor.characteristic("STR").own, powers(editor)) == (10, [("nightvision", True)])
    editor.do("redo")
    desk.post("take-back", npc.ledger.get().pk)
    editor.do("undo")
    assert (editor.characteristic("STR").own, powers(editor)) == (10, [])
