"""The player sees and corrects what a Power adjusts, its kinds of damage, its Side Effect and its Time Limit."""

from rules.build import edits
from rules.campaign import CampaignRules
from rules.formats import hdc
from rules.formats.file import CharacterFile
from tests.cast import text_of


def stored(editor, ability):
    return edits.find(editor.status.draft.build.abilities, ability)


def test_what_an_aid_raises_is_picked_and_printed(editor):
    aid = editor.add("aid")
    editor.set(aid, "adjusts", "str")
    assert (stored(editor, aid).adjusts, stored(editor, aid).subject) == (("str",), "STR")
    editor.set(aid, "adjusts.str.remove", "")
    assert (stored(editor, aid).adjusts, stored(editor, aid).subject) == ((), "")


def test_a_pasted_drain_is_guessed_and_says_so(editor):
    drain = editor.write("Frost Touch: Drain DEX 2d6")
    assert (stored(editor, drain).adjusts, stored(editor, drain).damage_kinds) == (("dex",), ("cold",))
    assert "Lowers: DEX (guessed from its text)" in text_of(editor.page(section="powers", open=drain))


def test_picks_are_tidied_and_kept_through_an_hdc_file(editor):
    bolt = editor.add("blast")
    editor.set(bolt, "damage_kinds", " Silver,star  FIRE and silver")
    for key in ("side-effects", "time-limit"):
        editor.modify(bolt, key)
    side_effects, limit = (f"modifier.{each.key}.{each.id}" for each in stored(editor, bolt).modifiers)
    editor.set(bolt, f"{side_effects}.side_effect", "drain")
    editor.set(bolt, f"{side_effects}.adjusts", "con")
    editor.set(bolt, f"{limit}.time_limit", "300")
    reading = hdc.read(hdc.write(CharacterFile(build=editor.status.draft.build, rules=CampaignRules())))
    (back,) = (each for each in reading.file.build.abilities if each.key == "blast")
    assert back.damage_kinds == ("silver", "star fire")
    assert [(each.side_effect, each.adjusts, each.time_limit) for each in back.modifiers] == [
        ("drain", ("con",), 0),
        ("", (), 300),
    ]
