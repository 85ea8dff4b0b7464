import pytest
from django.urls import reverse

from builder.models import Campaign, Character
from builder.operations.campaign_rules import change_rules
from builder.operations.campaigns import create_campaign
from rules.campaign import CAP_NAMES, NAROSIA_STEPS, Cap
from rules.campaign.presets import NAROSIA, PRESETS
from rules.sheet.wording import purse_text
from tests.cast import Editor, text_of
from tests.desk import form_on
from tests.guided import begin, choose, pick_of


def assert_legal(editor, total=150, matching=50):
    sheet = editor.sheet
    assert (sheet.points.spent, sheet.points.complications, sheet.findings) == (total, matching, ())
    assert sheet.profile.name
    assert sheet.part("equipment").rows


def test_it_is_offered_at_home_and_in_a_campaign(signed_in, stranger, player, campaign):
    for user, page in ((stranger, "/"), (player, campaign.get_absolute_url())):
        assert reverse("quick-start") in signed_in(user).get(page).content.decode()


def test_it_cannot_begin_in_a_campaign_of_others(signed_in, stranger, campaign):
    assert signed_in(stranger).post(reverse("quick-start"), {"campaign": campaign.pk}).status_code == 200
    assert not Character.objects.exists()


def test_it_is_left_and_resumed_at_the_first_step_that_lacks_something(guided):
    choose(guided, "drothmal", "icewalker")
    assert "Resume Quick Start" in text_of(guided.client.get("/"))
    assert guided.page(step="next")["Location"].endswith("?step=archetype")
    page = text_of(guided.page(step="archetype"))
    assert "20 spent of 150" in page
    assert "Fighter unofficial 25 points" in page


def test_a_choice_is_swapped_and_undone(guided):
    choose(guided, "drothmal", "elliya")
    assert ([trait.value for trait in guided.sheet.traits], guided.characteristic("STR").own) == (["Elliya"], 10)
    assert "Step 1 of 11" in text_of(guided.do("undo", showing="step=race"))
    assert ([trait.value for trait in guided.sheet.traits], guided.characteristic("STR").own) == (["Drothmal"], 15)


def test_a_skill_from_two_templates_is_paid_for_once(guided):
    choose(guided, "loriya", "rogue")
    assert [row.origin for row in guided.sheet.rows() if row.key == "stealth"] == ["Loriya"]
    assert "Stealth, which you have already: 3 points back" in text_of(guided.page(step="archetype"))


@pytest.mark.parametrize("item", ["quick", "torch"])
def test_a_button_pressed_twice_chooses_once(guided, item):
    guided.do("choose", item=item, had=0)
    once = guided.status.draft
    guided.do("choose", item=item, had=0)
    assert guided.status.draft == once
    guided.do("choose", item=item, had=1)
    assert guided.status.draft != once


def test_ticking_an_option_of_a_full_choice_takes_the_place_of_another(guided):
    choose(guided, "atlan")
    assert guided.characteristic("STR").own == 13
    guided.do("tick", pick=pick_of(guided, "atlan").id, key="int", on="1")
    assert [guided.characteristic(name).own for name in ("STR", "INT")] == [10, 13]
    assert guided.sheet.points.spent == 12


def test_equipment_is_paid_for_refunded_and_refused_past_the_purse(guided):
    choose(guided, "longsword")
    assert purse_text(guided.sheet) == "205 silver"
    assert "the purse holds 205 silver" in text_of(guided.post("choose", item="plate-harness"))
    guided.do("give-up", pick=pick_of(guided, "longsword").id)
    assert purse_text(guided.sheet) == "250 silver"


def test_one_step_is_filled_without_the_others(guided):
    guided.do("surprise", only="further")
    assert (guided.sheet.points.spent, guided.sheet.points.complications, guided.sheet.traits) == (30, 0, ())


def test_surprise_me_keeps_what_was_chosen_and_ends_ready_to_submit(guided):
    choose(guided, "tsverg", "shaper")
    response = guided.do("surprise", showing="step=race")
    assert response["Editor-Address"].endswith("?step=finish")
    assert "Submit for approval" in text_of(response)
    assert {"Tsverg", "Shaper"} < {trait.value for trait in guided.sheet.traits}
    assert_legal(guided)
    assert "Waiting for approval" in text_of(guided.do("submit", showing="step=finish"))
    assert "Resume Quick Start" not in text_of(guided.client.get("/"))


def test_a_lone_character_has_no_caps_and_joins_a_campaign_with_no_findings(signed_in, player, campaign):
    lone = begin(signed_in(player), surprise="")
    assert {getattr(lone.status.draft.rules, name) for name in CAP_NAMES} == {Cap()}
    lone.client.post(reverse("bring-in", args=[campaign.pk]), {"character": lone.character.pk})
    assert lone.status.needs_approval
    assert_legal(lone)


def test_a_gm_gets_an_instant_npc(signed_in, gm, campaign):
    client = signed_in(gm)
    client.post(reverse("new-npc", args=[campaign.pk]), {"surprise": ""})
    assert_legal(Editor(client, campaign.characters.get(kind="npc")))


def test_steps_and_silver_are_the_gms_to_set(signed_in, gm, player, campaign):
    client, url = signed_in(gm), reverse("quick-start-steps", args=[campaign.pk])
    form = form_on(client.get(url), url)
    for change, cause in {
        ("step-0-points", "51"): "take 151 points",
        ("step-5-kinds", "RACE"): "Race has a step already",
        ("step-5-kinds", "Spell"): "Spell is not a kind of template",
    }.items():
        assert cause in text_of(client.post(url, form | dict([change])))
    client.post(url, form | {"step-0-kinds": "", "step-5-kinds": " Star  sign ", "starting_silver": 275})
    guided = begin(signed_in(player), campaign)
    steps = [step.name for step in guided.page(step="finish").context["steps"]]
    assert steps[:5] == ["Archetype", "Disposition", "Background", "Characteristic Sets", "Star Sign"]
    assert purse_text(guided.sheet) == "275 silver"
    change_rules(campaign, {"total_points": 175})
    assert Campaign.objects.get().rules.quick_start_steps[-1].kinds == ("star-sign",)


def test_the_steps_fit_a_smaller_budget(signed_in, gm, campaign):
    for preset in PRESETS.values():
        assert sum(step.points for step in preset.rules.quick_start_steps) < preset.rules.total_points
    assert NAROSIA.rules.quick_start_steps == NAROSIA_STEPS
    small = create_campaign(gm, "Villagers", PRESETS["skilled-normal"].rules)
    assert_legal(begin(signed_in(gm), small, surprise=""), 50, 25)
    change_rules(campaign, {"total_points": 50})
    assert Campaign.objects.get(pk=campaign.pk).rules.quick_start_steps == small.rules.quick_start_steps


def test_every_step_opens_with_an_empty_library_and_old_picks_can_be_given_up(signed_in, gm, guided, campaign):
    choose(guided, "drothmal")
    signed_in(gm).post(reverse("remove-unofficial", args=[campaign.pk]))
    for step in guided.page(step="finish").context["steps"]:
        assert guided.page(step=step.key).status_code == 200
    assert "Give up Drothmal" in text_of(guided.page(step="race"))
    assert "no longer in the library" in text_of(guided.post("choose", item="elliya"))
    guided.do("give-up", pick=pick_of(guided, "drothmal").id)
    guided.do("surprise")
    assert guided.sheet.points.spent == 0


def test_a_card_warns_of_a_cap_that_the_weapon_still_to_be_bought_would_break(guided):
    choose(guided, "fighter", "battle-trained", "deadly")  # OCV 6, and +2 with Swords
    offered = guided.page(step="further", category="Characteristics").context["offered"]
    (warning,) = next(each.card.warnings for each in offered if each.card.item.name == "Sharper Aim")
    assert warning.startswith("OCV can reach 9")
    assert not guided.sheet.part("equipment").rows
