"""House rules beside Extra Characteristics, other windows, presets and the library's changes."""

import io
from dataclasses import replace

import pytest
from django.urls import reverse
from pypdf import PdfReader

from builder.forms.house_rules.magic import ModifierGroups
from builder.operations.campaign_rules import change_rules
from builder.operations.characters import create_character
from rules.build import Ability, Build, Pick, Profile
from rules.campaign import ExtraCharacteristic, standard_ruleset
from rules.campaign.magic import MagicSystem
from rules.formats.file import CharacterFile
from tests.cast import text_of
from tests.desk import form_on, import_character, rules_of
from tests.guided import Librarian
from tests.web.test_house_rules import LEGS, LORE, TIDE, TIDES, page, remove
from tests.web.test_house_rules import send as send

FAITH = ExtraCharacteristic(name="Faith", start=10, maximum=15)


def test_skills_talents_and_races_follow_an_extra_characteristic_through_a_rename(send, campaign, editor, player):
    change_rules(campaign, {"extra_characteristics": (FAITH,), "skill_maximum": 13})
    send("house-skill", LORE | {"name": "Prayer", "characteristic": "=faith"})
    send("house-talent", LEGS | {"name": "Devout", "effect": "characteristic", "characteristic": "=faith", "amount": 5})
    send("template-maxima", {"=faith": 2}, "template=tsverg")
    change_rules(campaign, {"extra_characteristics": (replace(FAITH, name="Piety", stored_as="Faith"),)})
    editor.do("take", item="tsverg")
    editor.set_values(Piety=18)
    prayer = editor.add("lore", "skills")
    editor.set(prayer, "levels", 1)
    editor.add("legs", "talents")
    alone = [
        import_character(player, f"a.{each}", page(editor, f"export-{each}").getvalue()) for each in ("json", "hdc")
    ]
    for sheet in (editor.sheet, *(each.sheet for each in alone)):
        piety = next(row for row in sheet.characteristics if row.name == "Piety")
        skill = next(row for row in sheet.rows() if row.key == "lore")
        assert (piety.value.most, piety.cost) == (18 + 5, 8 + 1)  # a tsverg's maximum is 17
        assert (skill.rolls.most, skill.cost) == (14 + 1, 3 + 2 * 2)  # 13- as bought, so the +1 costs double
        assert "9 + Piety " in " ".join(step.text for step in skill.working)
    assert "A Skill on Piety" in text_of(editor.client.get(campaign.get_absolute_url()))
    assert editor.row(editor.write("Prayer 16-")).key == "lore"
    page(editor, "play")

    change_rules(campaign, {"extra_characteristics": ()})
    assert editor.row(prayer).rolls.most == 11 + 1
    assert "A Skill at 11-" in text_of(editor.client.get(campaign.get_absolute_url()))


def test_the_gm_sees_whose_limits_a_template_moves_whatever_a_file_calls_it(send, campaign, player, signed_in, gm):
    send("template-maxima", {"str": 3, "moves_caps": "on"}, "template=tsverg")
    profile = Profile(picks=(Pick(id="1", item="tsverg", kind="race", name="Atlan"),))
    build = Build(profile=profile, abilities=(Ability(id="1", section="characteristics", key="str", levels=16),))
    character = create_character(player, CharacterFile(build=build), campaign)
    review = text_of(signed_in(gm).get(reverse("review", args=[character.pk])))
    assert "Its limits are 3 higher for Tsverg, by a house rule" in review


def test_a_races_limits_follow_its_rename(send, campaign, editor, desk):
    send("template-maxima", {"str": 3}, "template=tsverg")
    Librarian(desk.client, campaign).change("tsverg", name="Dwarf")
    assert [each.name for each in rules_of(campaign).template_maxima] == ["Dwarf"]


def test_a_rules_page_that_was_open_and_a_preset_leave_house_rules_alone(send, campaign, desk):
    url = reverse("campaign-rules", args=[campaign.pk])
    opened = form_on(desk.client.get(url), url)
    send("house-skill", LORE)
    send("changed-cost", {"per_level": "2"}, "entry=ability:flight")
    send("template-maxima", {"str": 3}, "template=tsverg")
    before = rules_of(campaign)
    assert desk.client.post(url, opened | {"house_rules": "No boats."}).status_code == 302
    preview = desk.client.post(url, form_on(desk.client.get(url, {"preset": "standard-heroic"}), url))
    assert desk.client.post(url, form_on(preview, url)).status_code == 302
    after = rules_of(campaign)
    assert after.total_points == 175
    for name in ("house_skills", "changed_costs", "template_maxima", "magic_systems"):
        assert getattr(after, name) == getattr(before, name) != ()


def test_an_open_editor_and_undo_outlast_a_removed_entry_option_and_system(send, campaign, editor):
    send("house-skill", LORE)
    send("house-modifier", TIDES)
    option = rules_of(campaign).house_modifiers[0].options[0].key
    lore, flight = editor.add("lore", "skills"), editor.add("flight")
    editor.modify(flight, "tide", option)
    editor.set(flight, "magic_system", "shaping")
    before = editor.sheet.points.spent
    editor.arrange(lore, "remove")
    remove(send, "lore")
    send("house-modifier", TIDE)
    change_rules(campaign, {"magic_systems": ()})
    editor.do("undo")
    assert editor.sheet.points.spent == before
    for stale in (
        editor.post("add", key="lore", section="skills"),
        editor.post("change", ability=flight, field="magic_system", value="channeling"),
    ):
        assert stale.status_code in (400, 409, 422)
    assert editor.sheet.points.spent == before


def test_every_option_can_be_typed_as_the_form_shows_it():
    field = ModifierGroups("", "")
    field.catalogue = standard_ruleset()
    assert field.clean("gestures, oaf or Focus: OIF") == (("gestures",), ("focus/oaf", "focus/oif"))
    listed = [each for each in field.catalogue.modifiers.values() if not each.banded]
    for key in (f"{entry.key}/{option.key}" for entry in listed for option in entry.options):
        assert (field.clean(field.prepare_value(((key,), ("beam",)))), len(key) <= 100) == (((key,), ("beam",)), True)


@pytest.mark.parametrize("cards", ["", "on"])
def test_the_pdf_says_that_a_spell_has_no_roll_and_prints_names_as_text(send, campaign, editor, cards):
    system = MagicSystem(key="m", name='<b>#"M"', skill="power-skill", subject="#panic() *x*", needs_roll=True)
    change_rules(campaign, {"magic_systems": (system,)})
    send("house-skill", LORE | {"name": "#Sea *Lore* & $x"})
    editor.add("lore", "skills")
    editor.do("new-spell", field="m", value="blast")
    pages = PdfReader(io.BytesIO(page(editor, "pdf", cards=cards, edition="gm").getvalue())).pages
    text = " ".join(" ".join(each.extract_text() for each in pages).split())
    for said in ("No roll without the Skill #panic() *x*", "#Sea *Lore* & $x", '<b>#"M"'):
        assert said in text
    assert ("none: no Skill" in text) == bool(cards)
    assert b"<b>#" not in editor.page(section="powers").content + page(editor, "sheet").content
