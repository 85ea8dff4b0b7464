from dataclasses import replace

import pytest
from django.urls import reverse

from builder.models import Campaign, Character
from builder.operations import approval
from builder.operations.campaign_rules import change_rules
from builder.queries.approval import approval_status
from rules.campaign.magic import Requirement
from rules.campaign.presets import EVERYMAN_SKILLS
from rules.review.diff import Difference, compare
from tests.cast import text_of
from tests.desk import hidden

WIZARDRY = {
    "key": "wizardry",
    "name": "Wizardry",
    "divisor": "3",
    "skill": "power-skill",
    "skill_subject": "Magic",
    "needs_roll": "on",
    "required": "Gestures, Incantations",
    "ceiling_kind": "skill",
    "ceiling": "4",
}


@pytest.fixture
def send(signed_in, gm, campaign):
    """Opens a form and sends it. With `confirm`, again after the preview."""
    client = signed_in(gm)

    def send(values, route="magic-system", system="", confirm=True):
        address = f"{reverse(route, args=[campaign.pk])}?system={system}"
        response = client.post(address, values | hidden(client.get(address)))
        if confirm and response.status_code == 200 and hidden(response)["shown"]:
            response = client.post(address, values | hidden(response))
        return response

    return send


def systems(campaign):
    return Campaign.objects.get(pk=campaign.pk).rules.magic_systems


def new_spell(editor, system, power="blast"):
    editor.do("new-spell", field=system, value=power)
    return editor.sheet.part("powers").rows[-1].id


def test_a_gm_sets_up_a_system_and_players_read_it(send, campaign, editor):
    assert send(WIZARDRY).status_code == send(WIZARDRY).status_code == 302
    assert [each.name for each in systems(campaign)] == ["Shaping", "Channeling", "Wizardry"]
    page = text_of(editor.client.get(campaign.get_absolute_url()))
    assert "Shaping (unofficial)" in page
    assert "divided by 3. Casters need the Skill Power: Magic, and roll it to cast each spell. Every spell" in page


def test_modifiers_are_read_as_people_type_them(send, campaign):
    send(WIZARDRY | {"needs_roll": "", "required": " gesture and INCANTATIONS or focus;\n\nRequires a roll,"})
    system = systems(campaign)[-1]
    assert system.required == (Requirement(("gestures",)), Requirement(("incantations", "focus")))
    assert system.needs_roll


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"name": " shaping"}, "called shaping already"),
        ({"required": "Gestues"}, "Did you mean Gestures?"),
        ({"forbidden": "Gestures"}, "both required and forbidden"),
        ({"skill_subject": ""}, "Power needs a subject"),
        ({"skill": ""}, "Pick a casting Skill"),
        ({"ceiling": ""}, "Give the Active Points"),
        ({"ceiling_kind": ""}, "Pick the kind of ceiling"),
        ({"divisor": "0"}, "greater than or equal to 1"),
    ],
)
def test_a_wrong_form_says_why_and_saves_nothing(send, campaign, values, message):
    assert message in text_of(send(WIZARDRY | values))
    assert len(systems(campaign)) == 2


def test_a_new_spell_is_legal_once_the_skill_is_bought_and_a_second_tap_does_nothing(send, editor):
    send(WIZARDRY)
    spell = new_spell(editor, "wizardry")
    editor.set(spell, "levels", 6)
    assert "Buy Power: Magic" in text_of(editor.page(section="powers"))
    assert "Buy Power: Magic" in text_of(editor.page(step="finish"))
    assert "Buy Power: Magic" not in text_of(editor.client.get(reverse("sheet", args=[editor.character.pk])))
    for _ in range(2):
        editor.do("mend", finding="magic-skill:wizardry", mend="buy")
    assert (editor.sheet.findings, editor.sheet.points.spent, editor.row(spell).rolls.always) == ((), 3 + 5, 8)
    editor.do("undo")
    assert editor.sheet.points.spent == 5


@pytest.mark.parametrize(("system", "power"), [("gone", "blast"), ("shaping", ""), ("shaping", "stealth")])
def test_a_new_spell_needs_a_system_and_a_power(editor, system, power):
    assert editor.post("new-spell", field=system, value=power).status_code == 422


def test_a_power_is_made_a_spell_and_moved_to_another_system(editor):
    power = editor.add("flight")
    editor.set(power, "magic_system", "shaping")
    assert set(editor.row(power).priced.has) == {"requires-a-roll", "spell", "gestures", "incantations"}
    editor.set(power, "magic_system", "channeling")
    assert [each.what for each in editor.sheet.findings] == ["Spells of Channeling need the Skill Power: Channeling"]


def test_a_pasted_spells_system_is_shown_as_a_guess_and_can_be_corrected(editor):
    editor.write("Power: Essence Shaping")
    spell = editor.write("Bolt: Blast 6d6; Requires A Magic Roll (-1/2)")
    assert (editor.row(spell).priced.magic.name, editor.row(spell).rolls.always) == ("Shaping", 8)
    assert "Guessed from its Limitations" in text_of(editor.page(section="powers", open=spell))
    editor.set(spell, "magic_system", "")
    assert (editor.row(spell).spell, editor.sheet.findings) == (False, ())


def test_removing_a_system_shows_whom_it_affects_and_leaves_the_revision_alone(send, editor, gm, campaign):
    send(WIZARDRY)
    spell = new_spell(editor, "wizardry")
    editor.set(spell, "levels", 6)
    editor.do("mend", finding="magic-skill:wizardry", mend="buy")
    editor.do("submit")
    approval.approve(editor.character, 1, gm)
    assert "affect 1 character" in text_of(send({"key": "wizardry"}, "remove-magic-system", "wizardry", confirm=False))
    send({"key": "wizardry"}, "remove-magic-system", "wizardry")
    assert (len(systems(campaign)), editor.row(spell).cost) == (2, 15)
    assert editor.character.revisions.get().rules.magic_systems[-1].divisor == 3
    assert editor.page(section="powers", open=spell).status_code == 200


def test_a_form_that_another_gm_has_overtaken_is_shown_again(send, signed_in, gm, campaign):
    client, address = signed_in(gm), reverse("magic-system", args=[campaign.pk]) + "?system=shaping"
    opened = hidden(client.get(address))
    change_rules(campaign, {"magic_systems": (replace(systems(campaign)[0], divisor=2),)})
    assert "changed after you opened" in text_of(client.post(address, WIZARDRY | {"key": "shaping"} | opened))
    assert systems(campaign)[0].divisor == 2


def test_a_new_character_has_the_everyman_skills_and_is_not_in_quick_start(editor, campaign):
    editor.client.post(reverse("new-character"), {"name": "Ash", "campaign": campaign.pk})
    status = approval_status(Character.objects.get(name="Ash"))
    assert [row.key for row in status.sheet.part("skills").rows] == [*EVERYMAN_SKILLS, "language"]
    assert (status.sheet.points.spent, status.sheet.findings, status.in_quick_start) == (0, (), False)


def test_one_button_gives_them_to_an_older_character(editor):
    assert "Add the Everyman Skills" in text_of(editor.page(section="skills"))
    editor.do("choose", item="=everyman")
    assert "Add the Everyman Skills" not in text_of(editor.page(section="skills"))


def test_the_changes_between_revisions_name_the_system(send, editor):
    send(WIZARDRY | {"key": "k1"})
    power = editor.add("flight")
    before = editor.status
    editor.set(power, "magic_system", "k1")
    after = editor.status
    [change] = compare(before.draft.build, before.sheet, after.draft.build, after.sheet).changes
    assert Difference("Magic system", "none", "Wizardry") in change.details
