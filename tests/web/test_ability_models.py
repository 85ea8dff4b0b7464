"""An ability's columns, its key to its container, and the model of each section."""

import json
import re
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from builder import models
from builder.operations.accounts import delete_account
from builder.operations.characters import create_character
from builder.operations.editing import Edit, edit
from builder.storage.rows import Draft, load_drafts
from rules.build import Ability, Build, Modifier
from rules.build.guesses import without_guesses
from rules.formats.file import CharacterFile
from tests.cast import Editor
from tests.migrating import migrated_back_to
from tests.web.test_own_data import downloaded

BOLT = Ability(
    id="bolt",
    section="powers",
    key="blast",
    name="Fire Bolt",
    levels=8,
    modifiers=(Modifier(key="focus", option="oaf"),),
)


def group(ref, *members):
    return Ability(id=ref, section="powers", key="list", members=members)


NESTED = group("outer", group("inner", BOLT))


@pytest.fixture
def mage(player):
    return create_character(player, CharacterFile(build=Build(abilities=(NESTED,))))


def powers(character):
    abilities = load_drafts([character])[character.pk].build.abilities
    return tuple(each for each in abilities if each.section == "powers")


def set_powers(character, *new):
    def change(draft):
        others = [each for each in draft.build.abilities if each.section != "powers"]
        return Edit(Draft(replace(draft.build, abilities=(*others, *new)), draft.rules), "Rearranged")

    edit(character, character.owner, change)


def test_the_name_the_option_and_the_container_are_columns(mage):
    bolt = models.Power.objects.get(name="Fire Bolt", modifiers__option="oaf", container__container__ref="outer")
    assert list(bolt.container.members.all()) == [bolt]
    assert not {"name", "option"} & (bolt.details.keys() | bolt.modifiers.get().details.keys())


def test_each_sections_model_finds_only_its_own_abilities(editor):
    editor.write("Stealth\nMoney: Well Off\nEidetic Memory\nBlast 2d6")
    editor.write("Psychological Complication: Fears Deep Water (Common; Strong)")
    sections = {
        models.Skill: "skills",
        models.Perk: "perks",
        models.Talent: "talents",
        models.Power: "powers",
        models.Complication: "complications",
    }
    assert {model: model.objects.get().section for model in sections} == sections
    assert models.Characteristic.objects.count() == models.Ability.objects.count() - len(sections)


@pytest.mark.parametrize(
    "after",
    [
        (BOLT,),
        (group("outer", BOLT),),
        (group("inner", BOLT),),
        (group("new", group("newer", BOLT)),),
        (group("inner", group("outer", BOLT)),),
        (),
    ],
    ids=["both removed", "inner removed", "outer removed", "both replaced", "swapped", "all removed"],
)
def test_an_ability_outlives_the_container_that_it_leaves_and_undo_puts_it_back(mage, signed_in, player, after):
    set_powers(mage, *after)
    assert powers(mage) == after
    connection.check_constraints()
    Editor(signed_in(player), mage).do("undo")
    assert powers(mage) == (NESTED,)


def test_a_member_is_linked_to_its_own_characters_container(mage, player):
    twin = create_character(player, CharacterFile(build=Build(abilities=(NESTED,))))
    set_powers(twin, group("outer", group("inner", replace(BOLT, levels=9))))
    assert twin.abilities.get(ref="bolt").container.character == twin


def test_reading_nested_abilities_is_one_query(mage, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert powers(mage) == (NESTED,)


def test_changing_or_adding_a_member_touches_the_table_once_to_read_and_once_to_write(mage):
    second = Ability(id="second", section="powers", key="blast", levels=1)
    with CaptureQueriesContext(connection) as queries:
        set_powers(mage, group("outer", group("inner", replace(BOLT, levels=9), second)))
    on_the_table = [each["sql"] for each in queries if "builder_ability" in each["sql"]]
    assert [re.search("SELECT|INSERT|UPDATE|DELETE", sql)[0] for sql in on_the_table] == ["SELECT", "INSERT"]


@pytest.mark.django_db(transaction=True)
def test_a_backup_restores_a_member_that_is_older_than_its_container(mage, tmp_path):
    regrouped = group("newest", NESTED)
    set_powers(mage, regrouped)
    call_command("backup", tmp_path / "site.narosia")
    set_powers(mage)
    call_command("restore", tmp_path / "site.narosia", "--overwrite")
    assert powers(mage) == (regrouped,)


def test_the_data_download_has_the_columns(mage, signed_in, player):
    lines = downloaded(signed_in(player))["records/ability.jsonl"].splitlines()
    rows = {row["ref"]: row for row in map(json.loads, lines)}
    assert (rows["bolt"]["name"], rows["bolt"]["container_id"]) == ("Fire Bolt", rows["inner"]["id"])


def test_deleting_an_account_deletes_its_nested_abilities(mage, player):
    delete_account(player)
    connection.check_constraints()
    assert not models.Ability.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_the_upgrade_fills_the_columns_and_shows_no_row_that_had_lost_its_container(mage):
    with migrated_back_to("0007_workbench_owners") as apps:
        rows = apps.get_model("builder", "Ability").objects
        bolt = rows.get(ref="bolt")
        assert (bolt.container, bolt.details["name"]) == ("inner", "Fire Bolt")
        assert bolt.modifiers.get().details["option"] == "oaf"
        rows.create(character_id=mage.pk, ref="lost", container="gone", position=0, section="powers", key="blast")
    assert tuple(map(without_guesses, powers(mage))) == (NESTED,)
    assert models.Power.objects.get(name="Fire Bolt", modifiers__option="oaf").container.ref == "inner"
