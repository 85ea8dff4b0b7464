"""A GM makes, changes and removes house rules in forms, and nothing that uses one breaks."""

from fractions import Fraction

import pytest
from django.urls import reverse

from builder.models import Character
from builder.operations.campaign_rules import change_rules
from rules.campaign.talent_effects import TalentEffect
from tests.cast import Editor, text_of
from tests.desk import form_on, hidden, rules_of, save_rules

LORE = {"key": "lore", "name": "Sea Lore", "characteristic": "int", "base": "3", "per_level": "2"}
ROWS = {"option-TOTAL_FORMS": 3, "option-INITIAL_FORMS": 0}
TIDE = ROWS | {"key": "tide", "name": "Tide-Bound", "kind": "limitation", "value": "1/2"}
TIDES = TIDE | {"value": "", "option-0-name": "Spring tide", "option-0-value": "-1"}
LEGS = {"key": "legs", "name": "Sea Legs", "kind": "talent", "per_level": "2", "effect": "skills", "amount": "2"}


@pytest.fixture
def send(desk, campaign):
    """Opens a form and sends it. With `confirm`, again after the preview."""

    def send(route, values, query="", confirm=True):
        address = f"{reverse(route, args=[campaign.pk])}?{query}"
        opened = hidden(desk.client.get(address))
        response = desk.client.post(address, opened | values)
        if confirm and response.status_code == 200 and hidden(response)["shown"]:
            response = desk.client.post(address, values | hidden(response))
        return response

    return send


def remove(send, key):
    assert send("remove-house-entry", {"key": key, "retired": "True"}, f"entry={key}").status_code == 302


def page(editor, route, *args, **query):
    response = editor.client.get(reverse(route, args=[editor.character.pk, *args]), query)
    assert response.status_code == 200
    return response


def test_each_form_sent_twice_makes_one_rule_which_players_read(send, campaign, editor):
    for _ in range(2):
        answers = [
            send("house-skill", LORE | {"summary": "<b>Tides</b> and weather."}),
            send("house-modifier", TIDES),
            send("house-talent", LEGS | {"skills": "climbing, sea lore", "attacks": "hth", "most_levels": 3}),
            send("changed-cost", {"per_level": "1½"}, "entry=ability:flight"),
            send("changed-cost", {"base": "1/2"}, "entry=modifier:no-knockback"),
            send("template-maxima", {"str": "+3", "moves_caps": "on"}, "template=tsverg"),
            send("characteristic-caps", {"dex": "18"}),
        ]
        assert {each.status_code for each in answers} == {302}
    rules = rules_of(campaign)
    assert (len(rules.house_entries), len(rules.changed_costs), len(rules.house_modifiers[0].options)) == (3, 2, 1)
    assert rules.house_talents[0].effect == TalentEffect(kind="skills", amount=2, skills=("climbing", "lore"))
    shown = editor.client.get(campaign.get_absolute_url())
    assert b"<b>Tides" not in shown.content
    for words in (
        "A Skill on INT: 3 points, and 2 for each +1.",
        "A Limitation: Spring tide (-1).",
        "A Talent: 2 points a level, up to 3 levels. Each gives +2 to Climbing, Sea Lore.",
        "Cost for each metre is 1½, not 1.",
        "Value is -½, not -¼.",
        "Maxima and caps move: STR +3.",
        "DEX alone 18",
    ):
        assert words in text_of(shown)


@pytest.mark.parametrize(
    ("route", "values", "message"),
    [
        ("house-skill", LORE | {"name": " stealth "}, "standard Stealth"),
        ("house-skill", LORE | {"characteristic": ""}, "Give the roll"),
        ("house-skill", LORE | {"key": "stealth"}, "Another entry has the key"),
        ("house-modifier", TIDE | {"value": "+½"}, "an Advantage’s value"),
        ("house-modifier", TIDE | {"kind": "advantage", "value": "−½"}, "a Limitation’s value"),
        ("house-modifier", TIDE | {"value": "0.3"}, "in quarters"),
        ("house-modifier", TIDE | {"value": ""}, "or list its options"),
        ("house-modifier", TIDES | {"option-0-value": ""}, "Give its value"),
        ("house-modifier", TIDES | {"option-1-name": "SPRING TIDE", "option-1-value": 2}, "already an option"),
        ("house-modifier", TIDES | {"option-TOTAL_FORMS": 51}, "at most 50"),
        ("house-talent", LEGS | {"skills": "Language"}, "no roll to add to"),
        ("changed-cost", {"per_level": "-1"}, "Give 0 or more"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_saved(send, campaign, route, values, message):
    assert message in text_of(send(route, values, "entry=ability:flight" if route == "changed-cost" else ""))
    assert rules_of(campaign) == campaign.rules


def test_the_gm_sees_whom_a_cost_affects_and_a_revision_keeps_its_own(send, campaign, editor):
    flight = editor.write("Flight 12m")
    editor.do("submit")
    preview = text_of(send("changed-cost", {"per_level": "2"}, "entry=ability:flight", confirm=False))
    assert ("affect 1 character" in preview, editor.row(flight).cost) == (True, 12)
    send("changed-cost", {"per_level": "2"}, "entry=ability:flight")
    assert editor.row(flight).cost == 24
    assert "a house rule, where the standard is 12" in text_of(page(editor, "sheet"))
    assert editor.character.revisions.get().rules.changed_costs == ()
    send("changed-cost", {"per_level": ""}, "entry=ability:flight")
    assert rules_of(campaign).changed_costs == ()


def test_a_second_gms_change_is_not_overwritten_unseen(send, desk, campaign):
    send("house-skill", LORE)
    opened = hidden(desk.client.get(reverse("house-skill", args=[campaign.pk]), {"entry": "lore"}))
    send("house-skill", LORE | {"base": "5"}, "entry=lore")
    assert "were changed after" in text_of(send("house-skill", LORE | opened, "entry=lore", confirm=False))
    assert rules_of(campaign).house_skills[0].base == 5


def test_what_uses_a_removed_entry_goes_on_working(send, desk, campaign, editor):
    send("house-skill", LORE)
    send("house-modifier", TIDES)
    send("house-talent", LEGS)
    lore, flight = editor.write("Sea Lore (INT)"), editor.write("Flight 12m; Tide-Bound (-1)")
    legs, gift = editor.add("legs", "talents"), desk.grant("Sea Lore 12-")
    assert "House rule" in text_of(page(editor, "search", q="sea lore"))
    editor.do("submit")
    editor.arrange(lore, "remove")
    send("house-modifier", TIDE, "entry=tide")
    warning = desk.client.get(reverse("remove-house-entry", args=[campaign.pk]), {"entry": "tide"})
    assert f"who have it: {editor.character}" in text_of(warning)
    for key in ("lore", "tide", "legs"):
        remove(send, key)
    editor.do("undo")
    assert [editor.row(each).cost for each in (lore, flight, legs, gift)] == [3, 6, 2, 0]
    assert "Spring tide (-1), since removed" in text_of(editor.page(section="powers", open=flight))
    assert "adds to no roll until you pick" in text_of(editor.page(section="talents", open=legs))
    for route in ("sheet", "play", "review", "stat-block"):
        assert "Sea Lore" in text_of(page(editor, route))
    assert "Tide-Bound" in text_of(page(editor, "revision", 1))
    page(editor, "pdf")
    assert "House rule" not in text_of(page(editor, "search", q="sea lore"))
    assert "has removed Sea Lore" in text_of(editor.post("add", key="lore", section="skills"))
    assert "Sea Lore" not in text_of(editor.client.get(campaign.get_absolute_url()))
    send("bring-back-house-entry", {"key": "lore", "retired": "False"}, "entry=lore")
    assert editor.row(editor.add("lore", "skills")).cost == 3


def test_an_option_keeps_its_holders_through_a_rename_and_comes_back_by_name(send, campaign):
    send("house-modifier", TIDES)
    key = rules_of(campaign).house_modifiers[0].options[0].key
    neap = TIDES | {"option-0-name": "Neap tide", "option-0-value": "¾"}
    for values in (neap | {"option-0-key": key}, TIDE, neap):
        assert send("house-modifier", values, "entry=tide").status_code == 302
    [option] = rules_of(campaign).house_modifiers[0].options
    assert (option.key, option.name, option.value, option.retired) == (key, "Neap tide", Fraction(-3, 4), False)


def test_a_dwarf_may_be_stronger(send, campaign, editor):
    change_rules(campaign, {"maxima": {"str": 20}})
    editor.do("take", item="tsverg")
    editor.set_values(STR=25)
    assert ("cap:str" in [each.key for each in editor.sheet.findings], editor.sheet.characteristics[0].cost) == (
        True,
        20,
    )
    send("template-maxima", {"str": "3", "moves_caps": "on"}, "template=tsverg")
    assert ("cap:str" in [each.key for each in editor.sheet.findings], editor.sheet.characteristics[0].cost) == (
        False,
        17,
    )


def test_parts_and_house_entries_are_banned_by_name_and_outlast_another_save(send, desk, campaign, editor):
    send("house-skill", LORE)
    save_rules(desk.client, campaign, banned="resurrection, sea lore", ask_first="Focus (OAF)", skill_maximum=13)
    rules = rules_of(campaign)
    assert {"healing/resurrection", "lore"} <= set(rules.banned)
    assert (len(rules.ask_first), rules.skill_maximum) == (1, 13)
    url = reverse("campaign-rules", args=[campaign.pk])
    assert "Healing: Resurrection" in form_on(desk.client.get(url), url)["banned"]
    save_rules(desk.client, campaign)
    assert rules_of(campaign) == rules
    editor.write("Healing BODY 2d6, Resurrection")
    assert any("uses Resurrection, which is banned" in each.what for each in editor.sheet.findings)


def test_a_house_skill_can_be_everymans(send, desk, campaign, editor):
    send("house-skill", LORE)
    save_rules(desk.client, campaign, everyman_skills="Sea Lore")
    editor.client.post(reverse("new-character"), {"name": "Tern", "campaign": campaign.pk})
    newcomer = Editor(editor.client, Character.objects.latest("pk"))
    assert ("Sea Lore", 8, 0) in [(row.title, row.roll, row.cost) for row in newcomer.sheet.rows()]


def test_the_gm_sees_who_has_a_talent_whose_effect_alone_changes(send, editor):
    send("house-talent", LEGS | {"effect": "initiative"})
    editor.add("legs", "talents")
    preview = text_of(send("house-talent", LEGS | {"effect": "perception"}, "entry=legs", confirm=False))
    assert "affect 1 character" in preview
    assert "+2 to Perception" in preview
