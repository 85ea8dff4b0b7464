"""House rules that have moved once, and then meet a waiting paste, a namesake, a change or another export."""

from dataclasses import replace
from fractions import Fraction

import pytest
from django.urls import reverse

from builder.models import Campaign
from builder.operations import pastes
from builder.operations.campaign_rules import change_rules
from builder.operations.campaigns import bring_in, take_out
from rules.campaign import CampaignRules, ChangedCost, ExtraCharacteristic
from rules.campaign.house_entries import HouseModifier, HouseOption, HouseSkill, HouseTalent
from rules.campaign.talent_effects import TalentEffect
from rules.formats.carrying.adopting import adopted
from rules.formats.hdc.reading import read_template
from tests.cast import Editor, text_of
from tests.desk import form_on, import_character
from tests.guided import Librarian
from tests.rules.choosing import hdc_text
from tests.rules.house import SEA, SEA_LORE, SEAFARERS, template
from tests.rules.test_hdc_templates import bought
from tests.web.test_carrying import campaign_with, costs, exported, move, now, upload
from tests.web.test_carrying import sea as sea
from tests.web.test_carrying import tern as tern
from tests.web.test_set_up_file import a_set_up

FULL_MOON = bought("MODIFIER", 9, "MOONBOUND", BASECOST=-1, OPTIONID="FULL", OPTION_ALIAS="Full moon")
SAILOR = hdc_text(
    SEAFARERS,
    "",
    CHARACTERISTICS=bought("CUSTOM2", 1, LEVELS=4),
    SKILLS=bought("SKILL", 2, "KNOTS", BASECOST=2, LEVELS=2, CHARACTERISTIC="INT"),
    TALENTS=bought("TALENT", 3, "SEALEGS", BASECOST=1, LEVELS=3),
    POWERS=bought("POWER", 4, "ENERGYBLAST", FULL_MOON, LEVELS=4),
).encode()
SEAFARING = adopted(CampaignRules(), read_template(SEAFARERS.encode())[0]).rules


@pytest.mark.parametrize("joins", [False, True])
def test_a_waiting_paste_goes_with_its_character(tern, campaign, player, joins):
    if joins:
        take_out(now(tern), player)
    tern.arrange("3", "remove")
    bench = Editor(tern.client, pastes.put_on_workbench(now(tern), player, [], "")[0])
    bench.arrange(bench.write("Melee Master"), "remove")
    bench.write("Melee Master")
    if joins:
        bring_in(now(tern), campaign)
    else:
        take_out(now(tern), player)
    assert "Melee Master" in text_of(bench.page(section="talents"))
    assert not bench.offered("undo")
    [added] = pastes.close_workbench(now(tern), player, keep=True)
    assert (added.label, tern.row(added.id).cost) == ("Melee Master", 4)


def test_an_item_that_is_open_in_the_editor_follows_the_rules(campaign, gm, signed_in):
    bench = Librarian(signed_in(gm), campaign).open("rogue")
    flight = bench.write("Flight 10m")
    change_rules(
        campaign, {"house_skills": (SEA_LORE,), "changed_costs": (ChangedCost("flight", per_level=Fraction(2)),)}
    )
    assert (bench.row(flight).cost, bench.row(bench.add("sea-lore", "skills")).cost) == (20, 4)


def test_the_player_is_told_that_a_talent_has_lost_its_effect(tern, campaign):
    assert "What Melee Master gives no longer counts on the sheet." in move(tern, campaign)


@pytest.fixture
def sailor_in(gm, player, signed_in):
    def imported(rules):
        campaign = campaign_with(gm, player, rules)
        return Editor(signed_in(player), import_character(player, "a.hdc", SAILOR, campaign).character)

    return imported


def read_again(editor):
    return import_character(editor.character.owner, "b.hdc", exported(editor, "hdc")).sheet


def test_an_export_has_the_campaigns_entries_and_not_their_namesakes_in_its_old_template(sailor_in):
    full = HouseOption(key="f", name="Full moon", value=Fraction(-3))
    rules = CampaignRules(
        house_skills=(HouseSkill(key="k", name="Knots", characteristic="dex", base=Fraction(5)),),
        house_talents=(HouseTalent(key="l", name="Sea Legs", per_level=Fraction(3)),),
        house_modifiers=(HouseModifier(key="m", name="Moon-Bound", options=(full,)),),
    )
    sheet = read_again(sailor_in(rules))
    rows = {row.id: row for row in sheet.rows()}
    assert costs(sheet) == {"1": 2, "2": 5 + 2 * 2, "3": 3 * 3, "4": 20 // 4}
    assert (rows["2"].key, rows["2"].roll, rows["3"].key, "m" in rows["4"].priced.has) == ("k", 11 + 2, "l", True)


def test_an_export_follows_a_renamed_characteristic_and_a_talent_that_became_a_perk(sailor_in):
    sailor, [grit], [legs] = sailor_in(SEAFARING), SEAFARING.extra_characteristics, SEAFARING.house_talents
    changes = {
        "extra_characteristics": (replace(grit, name="Guts", stored_as="Grit"),),
        "house_talents": (replace(legs, kind="perk", per_level=Fraction(5)),),
    }
    change_rules(sailor.character.campaign, changes)
    sheet = read_again(sailor)
    values = {row.name: row.value.most for row in sheet.characteristics}
    assert (costs(sheet)["3"], values["Guts"], "Grit" in values) == (1 + 3 * 5, 6 + 4, False)


def test_an_export_says_which_option_a_custom_modifier_had(sailor_in):
    blast = next(row for row in read_again(sailor_in(CampaignRules())).rows() if row.id == "4")
    assert "Moon-Bound (Full moon; -1)" in blast.text


def test_a_templates_characteristic_cannot_take_a_house_entrys_name():
    adoption = adopted(SEA, CampaignRules(extra_characteristics=(ExtraCharacteristic(name="sea lore"),)))
    assert (adoption.rules, adoption.left) == (
        SEA,
        ["sea lore: this campaign has a house rule called Sea Lore already."],
    )


def test_the_rules_can_be_saved_where_a_file_has_given_a_characteristic_a_house_entrys_name(sea, gm, signed_in):
    change_rules(sea, {"extra_characteristics": (ExtraCharacteristic(name="Sea Lore"),)})
    client, url = signed_in(gm), reverse("campaign-rules", args=[sea.pk])
    filled = form_on(client.get(url), url)
    assert "already a house rule" in text_of(client.post(url, filled | {"extra-1-name": "Tide-Bound"}))
    assert client.post(url, filled).status_code == 302


def test_a_templates_talent_helps_the_campaigns_own_skill_of_that_name():
    knack = HouseTalent(key="knack", name="Old Salt", effect=TalentEffect(kind="skills", skills=("theirs", "stealth")))
    theirs = CampaignRules(house_skills=(replace(SEA_LORE, key="theirs"),), house_talents=(knack,))
    assert adopted(SEA, theirs).rules.house_talents[0].effect.skills == ("sea-lore", "stealth")


def test_a_layer_without_its_base_spoils_nothing_that_the_base_defined():
    sections = {
        "CHARACTERISTICS": '<CUSTOM2 LVLCOST="4"/>',
        "TALENTS": '<TALENT XMLID="SEALEGS" LVLCOST="3"/>',
        "POWERS": '<FLIGHT LVLCOST="3"/>',
    }
    stated, left = read_template(template("", "Seafarers.hdt", **sections).encode())
    rules = adopted(SEAFARING, stated).rules
    assert replace(rules, changed_costs=()) == replace(SEAFARING, changed_costs=())
    assert rules.ruleset.abilities["flight"].per_level == 3
    assert [each.partition(":")[0] for each in left if "by hand" in each] == ["CUSTOM2", "SEALEGS"]


@pytest.mark.parametrize("values", [{"name": " "}, {"name": "Second", "total_points": 10}])
def test_a_refused_form_asks_for_its_set_up_again(gm, signed_in, values):
    answer = upload(signed_in(gm), "new-campaign", data=a_set_up(), field="set_up", **values)
    assert ("Choose the file again." in text_of(answer), Campaign.objects.exists()) == (True, False)
