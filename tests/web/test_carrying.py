"""Characters and library items that go from one campaign to another."""

from dataclasses import replace
from fractions import Fraction

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from builder.models import Campaign, Character
from builder.operations import ledger
from builder.operations.campaign_rules import change_rules
from builder.operations.campaigns import bring_in, create_campaign, delete_campaign, join, take_out
from builder.operations.characters import as_file, copy_character, create_character
from builder.queries.libraries import campaign_library
from builder.views import paste
from rules.build import Ability, Build, Modifier, Overlap, Pick, Profile, Scope
from rules.campaign import CampaignRules
from rules.campaign.house_entries import HouseModifier, HouseOption, HouseSkill, HouseTalent
from rules.campaign.presets import NAROSIA
from rules.campaign.talent_effects import TalentEffect
from rules.campaign.template_maxima import TemplateMaxima
from rules.catalogue.validation import check_build
from rules.core.uploads import text_of as file_text
from rules.formats.carrying import carried_over
from rules.formats.file import CharacterFile
from tests.cast import Editor, text_of
from tests.desk import import_character
from tests.guided import Librarian
from tests.rules.choosing import hdc_text
from tests.rules.house import AT_SEA, SEA_LORE, SEAFARERS, TIDE_BOUND

SECRET = HouseSkill(key="eel-charming", name="Eel Charming", retired=True)
MOON = HouseModifier(key="moon", name="Moon-Bound", options=(HouseOption(key="full", name="Full", value=Fraction(-1)),))
MASTER = HouseTalent(
    key="master", name="Melee Master", per_level=Fraction(4), effect=TalentEffect(kind="dc", attacks="hth")
)
RULES = replace(
    NAROSIA.rules,
    **AT_SEA | {"house_skills": (SEA_LORE, SECRET), "house_modifiers": (TIDE_BOUND, MOON), "house_talents": (MASTER,)},
    banned=("eel-charming",),
)
TERN = Build(
    profile=Profile(name="Tern"),
    abilities=(
        Ability(id="1", section="characteristics", key="int", levels=8),
        Ability(id="2", section="skills", key="sea-lore", levels=1, notes="From her aunt."),
        Ability(id="3", section="talents", key="master", levels=2),
        Ability(
            id="4",
            section="powers",
            key="blast",
            levels=6,
            modifiers=(
                Modifier(key="tide-bound"),
                Modifier(key="moon", option="full"),
                Modifier(key="requires-a-roll", option="skill-roll", applies_to=Scope(entries=("sea-lore",))),
            ),
        ),
    ),
)
COSTS = {"1": 8, "2": 4 + 2, "3": 8, "4": 10}  # the Blast is 30 ÷ (1 + ½ + 1 + ½)


def campaign_with(gm, player, rules, name="Elsewhere"):
    campaign = create_campaign(gm, name, rules)
    join(campaign, player)
    return campaign


@pytest.fixture
def sea(gm, player):
    return campaign_with(gm, player, RULES, "The Open Sea")


@pytest.fixture
def tern(signed_in, player, sea):
    return Editor(signed_in(player), create_character(player, CharacterFile(build=TERN), sea))


def now(editor):
    return Character.objects.get(pk=editor.character.pk)


def move(editor, campaign):
    take_out(now(editor), editor.character.owner)
    return bring_in(now(editor), campaign)


def costs(sheet):
    return {row.id: row.cost for row in sheet.rows() if row.cost}


def exported(editor, suffix):
    return editor.client.get(reverse(f"export-{suffix}", args=[editor.character.pk])).getvalue()


def assert_every_page_opens(editor):
    for route in ("editor", "sheet", "play", "history", "stat-block", "export-json", "export-hdc", "review", "ledger"):
        assert editor.client.get(reverse(route, args=[editor.character.pk]), follow=True).status_code == 200, route
    for ability in editor.status.draft.build.abilities[-3:]:
        assert editor.page(section=ability.section, open=ability.id).status_code == 200


@pytest.mark.parametrize("deleted", [False, True])
def test_one_that_leaves_keeps_the_entries_that_it_uses_and_every_cost(tern, sea, gm, deleted):
    if deleted:
        delete_campaign(sea, gm)
    else:
        take_out(now(tern), gm)
    assert costs(tern.sheet) == COSTS
    assert [each.key for each in tern.status.draft.rules.house_entries] == ["sea-lore", "tide-bound", "moon", "master"]
    assert tern.row(tern.write("Flight 10m")).cost == 20
    assert_every_page_opens(tern)


@pytest.mark.parametrize("suffix", ["json", "hdc"])
def test_its_file_holds_its_own_entries_and_comes_back_as_them(tern, sea, player, suffix):
    data = exported(tern, suffix)
    assert "eel" not in file_text(data).lower()
    assert costs(import_character(player, f"t.{suffix}", data).sheet) == COSTS
    change_rules(sea, {"house_skills": (replace(SEA_LORE, name="Tide Lore", base=Fraction(5)),)})
    report = import_character(player, f"t.{suffix}", data, Campaign.objects.get(pk=sea.pk))
    assert costs(report.sheet) == COSTS | {"2": 5 + 2}
    assert as_file(report.character).build.abilities[-3:] == tern.status.draft.build.abilities[-3:]
    assert "Tide Lore differs here. A Skill on INT: 5 points" in " ".join(report.notes)


@pytest.mark.parametrize("how", ["json", "hdc", "brought"])
def test_in_a_campaign_without_them_they_are_custom_at_the_same_cost(tern, campaign, player, how):
    before = campaign.rules
    if how == "brought":
        notes = move(tern, campaign)
    else:
        report = import_character(player, f"t.{how}", exported(tern, how), campaign)
        tern.character, notes = report.character, report.notes
    assert (costs(tern.sheet), tern.row("2").roll, tern.row("2").key) == (COSTS, 14, "custom-skill")
    assert "Moon-Bound (Full; -1)" in tern.row("4").text
    assert "Read tides" in tern.row("2").priced.ability.notes
    assert {each.ability for each in tern.sheet.review if each.kind == "custom"} == {"2", "3", "4"}
    assert "Sea Lore is not in this campaign" in " ".join(notes)
    assert tern.row("4").priced.ability.modifiers[-1].applies_to == Scope(abilities=("2",))
    assert Campaign.objects.get(pk=campaign.pk).rules == before
    assert_every_page_opens(tern)


@pytest.mark.parametrize("suffix", ["json", "hdc"])
def test_a_modifier_whose_options_came_or_went_since_it_was_taken_comes_back_as_it_is(tern, sea, player, suffix):
    new = HouseOption(key="new", name="New", value=Fraction(-2))
    moon = replace(MOON, options=(new, replace(MOON.options[0], retired=True)))
    change_rules(sea, {"house_modifiers": (replace(TIDE_BOUND, options=(new,)), moon)})
    report = import_character(player, f"t.{suffix}", exported(tern, suffix), Campaign.objects.get(pk=sea.pk))
    assert as_file(report.character).build.abilities[-1] == tern.status.draft.build.abilities[-1]


def test_an_entry_of_the_same_name_is_used_and_the_player_is_told(tern, gm, player):
    theirs = replace(SEA_LORE, key="other", name="sea-lore", base=Fraction(2))
    no_full_moon = replace(MOON, key="m", options=(HouseOption(key="new", name="New", value=Fraction(-2)),))
    removed = replace(TIDE_BOUND, key="t", retired=True)
    other = campaign_with(gm, player, CampaignRules(house_skills=(theirs,), house_modifiers=(no_full_moon, removed)))
    take_out(now(tern), player)
    answer = tern.client.post(reverse("bring-in", args=[other.pk]), {"character": tern.character.pk}, follow=True)
    assert "Sea Lore was taken to be this campaign’s sea-lore, by its name." in text_of(answer)
    assert (tern.row("2").key, costs(tern.sheet)) == ("other", COSTS | {"2": 2 + 2})
    modifiers = tern.row("4").priced.ability.modifiers
    assert ([each.key for each in modifiers[:2]], modifiers[2].applies_to.entries) == (["custom"] * 2, ("other",))


def test_going_back_restores_it_with_its_approval_and_its_gift(tern, sea, campaign, gm, player, signed_in):
    ledger.grant(now(tern), gm, "Swimming +4m; Tide-Bound (-½)", "A blessing")
    tern.do("submit")
    now(tern).revisions.update(state="approved")
    before = tern.status.draft.build
    assert [each.granted for each in before.abilities].count(True) == 1
    move(tern, campaign)
    assert tern.sheet.points.spent == sum(COSTS.values()) + 1
    take_out(now(tern), player)
    assert tern.sheet.points.spent == sum(COSTS.values())
    bring_in(now(tern), sea)
    assert (tern.status.draft.build, tern.status.state) == (before, "approved")


def test_what_the_player_has_since_changed_stays_custom(tern, sea, campaign):
    move(tern, campaign)
    tern.set("2", "levels", 9)
    move(tern, sea)
    assert [(tern.row(each).key, tern.row(each).cost) for each in "23"] == [("custom-skill", 9), ("master", 8)]


def test_an_old_revision_can_be_read_and_restored_where_its_entries_are_gone(tern, campaign):
    tern.do("submit")
    move(tern, campaign)
    tern.arrange("2", "remove")
    pk = tern.character.pk
    assert "Sea Lore 14-" in text_of(tern.client.get(reverse("revision", args=[pk, 1])))
    assert tern.client.get(reverse("compare", args=[pk]), {"from": "1"}).status_code == 200
    tern.client.post(reverse("restore", args=[pk, 1]))
    assert costs(tern.sheet) == COSTS


def test_undo_does_not_bring_back_an_entry_that_the_campaign_lacks(tern, campaign, player):
    take_out(now(tern), player)
    for ability in "234":
        tern.arrange(ability, "remove")
    assert tern.offered("undo")
    bring_in(now(tern), campaign)
    assert not tern.offered("undo")


@pytest.mark.parametrize("button", [{"add": "1"}, {"edit": ""}])
def test_a_paste_is_kept_if_its_hero_leaves_its_house_entry_meanwhile(editor, campaign, player, monkeypatch, button):
    change_rules(campaign, {"house_skills": (SEA_LORE,)})
    read_for = paste.read_for

    def read_and_leave(*arguments, **options):
        block = read_for(*arguments, **options)
        take_out(now(editor), player)
        return block

    monkeypatch.setattr(paste, "read_for", read_and_leave)
    page = editor.client.post(reverse("paste", args=[editor.character.pk]), {"text": "Sea Lore", **button})
    assert "rules have just changed, so try again" in text_of(page)
    assert page.context["text"] == "Sea Lore"
    assert not now(editor).abilities.filter(section="skills").exists()


def test_a_copy_in_the_same_campaign_is_the_same(tern, player):
    assert as_file(copy_character(now(tern), player)).build.abilities == tern.status.draft.build.abilities


def test_what_a_pick_holds_back_is_carried_too():
    overlap = Overlap(entry="sea-lore", title="Sea Lore", ability=TERN.abilities[1])
    build = Build(profile=Profile(picks=(Pick(id="1", item="x", kind="race", name="X", overlaps=(overlap,)),)))
    away = carried_over(build, RULES, CampaignRules()).build
    check_build(away, CampaignRules().ruleset)
    assert carried_over(away, CampaignRules(), RULES).build == build


def test_a_file_with_a_template_is_priced_by_the_campaign_which_says_what_differs(campaign, player):
    own = '<STR XMLID="STR" ID="1" LEVELS="4"/><CUSTOM2 XMLID="CUSTOM2" ID="2" LEVELS="3"/>'
    data = hdc_text(SEAFARERS, "", CHARACTERISTICS=own).encode()
    assert costs(import_character(player, "a.hdc", data).sheet) == {"1": 8, "2": 2}
    report = import_character(player, "a.hdc", data, campaign)
    assert costs(report.sheet) == {"1": 4, "2": 2}
    assert {
        "STR: starting value is 10 here, and was 8.",
        "STR: cost for each point is 1 here, and was 2.",
        "Grit is not a Characteristic of this campaign. The points in it keep their cost.",
    } <= set(report.notes)
    unbought = import_character(player, "b.hdc", hdc_text(SEAFARERS, "").encode(), campaign)
    assert "Grit" not in [row.name for row in unbought.sheet.characteristics]


def test_a_library_file_and_a_copied_ability_go_into_a_campaign_that_lacks_their_entries(
    tern, sea, campaign, gm, signed_in
):
    librarian = Librarian(signed_in(gm), sea)
    librarian.change("monster-lore", text="Sea Lore 12-")
    data = librarian.client.get(librarian.url("library-export")).getvalue()
    assert (b"Sea Lore" in data, b"Tide-Bound" in data) == (True, False)
    Librarian(librarian.client, campaign).post("library-import", upload=SimpleUploadedFile("sea.json", data))
    librarian.client.post(
        reverse("save-to-library", args=[tern.character.pk]), {"ability": "3", "campaign": campaign.pk}
    )
    after = Campaign.objects.get(pk=campaign.pk)
    items = [item for item in campaign_library(after).values() if any(each.former for each in item.abilities)]
    assert [(item.abilities[0].label, item.points(after.rules)) for item in items] == [
        ("Sea Lore", 6),
        ("Melee Master", 8),
    ]
    assert after.rules == campaign.rules


def upload(client, route, *args, data, field="upload", **values):
    return client.post(reverse(route, args=args), {field: SimpleUploadedFile("sea.file", data), **values})


def test_an_hdc_that_comes_back_to_its_campaign_has_its_races_maxima(gm, player, signed_in):
    dwarves = TemplateMaxima(item="tsverg", name="Tsverg", changes={"str": 3})
    campaign = campaign_with(gm, player, replace(NAROSIA.rules, maxima={"str": 20}, template_maxima=(dwarves,)))
    profile = Profile(picks=(Pick(id="1", item="tsverg", kind="race", name="Tsverg"),))
    build = Build(profile=profile, abilities=(Ability(id="1", section="characteristics", key="str", levels=13),))
    editor = Editor(signed_in(player), create_character(player, CharacterFile(build=build), campaign))
    report = import_character(player, "dwarf.hdc", exported(editor, "hdc"), campaign)
    assert costs(report.sheet) == {"1": 13}
