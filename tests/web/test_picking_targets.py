"""The editor's fields for what applies to what."""

from rules.build.edits import find
from rules.sheet.wording import roll_text
from tests.cast import text_of
from tests.guided import Librarian, pick_of, row_named


def levels_by_name(editor):
    return {each.name: each.levels for each in editor.sheet.attacks}


def test_a_level_counts_with_everything_until_its_attack_is_picked(editor):
    bolt, level = editor.write("Bolt: Blast 4d6"), editor.add("combat-skill-levels", "skills")
    assert levels_by_name(editor) == {"Strike": 1, "Bolt": 1}
    editor.set(level, "applies-to", f"abilities:{bolt}")
    assert levels_by_name(editor) == {"Strike": 0, "Bolt": 1}
    assert editor.row(level).text.startswith("+1 with Bolt")


def test_undoing_the_removal_of_an_attack_gives_it_its_levels_again(editor):
    bolt = editor.write("Bolt: Blast 4d6")
    level = editor.write("+2 with Bolt")
    editor.arrange(bolt, "remove")
    assert "something that has been removed" in text_of(editor.page(section="skills", open=level))
    editor.do("undo")
    assert levels_by_name(editor) == {"Strike": 0, "Bolt": 2}


def test_a_guessed_weapon_group_is_marked_until_it_is_corrected(editor):
    sword = editor.write("Sword: HKA 1d6")
    assert "Guessed from its text" in text_of(editor.page(section="powers", open=sword))
    editor.set(sword, "weapon_group", "axes")
    assert "Guessed from its text" not in text_of(editor.page(section="powers", open=sword))
    assert editor.sheet.attacks[1].weapon_group == "axes"


def test_a_spell_rolls_the_skill_that_is_picked(editor):
    editor.write("Power: Magic 13-")
    bolt = editor.write("Bolt: Blast 4d6")
    editor.modify(bolt, "requires-a-roll", "skill-roll")
    editor.set(bolt, "modifier.requires-a-roll.1.applies-to", "subjects:Magic")
    assert roll_text(editor.row(bolt)) == "11-"


def test_a_blast_meets_the_defense_that_is_picked(editor):
    bolt = editor.write("Bolt: Blast 4d6")
    editor.set(bolt, "defense", "pd")
    assert editor.sheet.attacks[1].damage.defense == "pd"
    assert find(editor.status.draft.build.abilities, bolt).subject == "PD"


def test_autofire_loses_its_surcharge_with_the_area(editor):
    blast = editor.write("Blast 4d6, Autofire (3 shots), Area Of Effect (8m Radius)")
    editor.set(blast, "modifier.area-of-effect.1.remove", "")
    assert editor.row(blast).active == 25


def test_autofire_on_a_list_follows_each_member_through_a_move_and_undo(editor):
    volley, burst = editor.add("list", "powers"), editor.write("Blast 4d6, Area Of Effect (8m Radius)")
    editor.do("add-modifier", ability=volley, text="Autofire (3 shots)")
    editor.set(burst, "inside", volley)
    assert editor.row(burst).active == 55  # 20 × (1 + 1¼ + ½)
    editor.set(burst, "modifier.area-of-effect.1.remove", "")
    assert editor.row(burst).active == 25
    editor.do("undo")
    assert editor.row(burst).active == 55


def test_a_player_is_not_asked_to_check_the_gm_s_longsword(editor):
    editor.do("take", item="longsword")
    sword = next(row for row in editor.sheet.rows() if row.title == "Longsword")
    page = text_of(editor.page(section="equipment", open=sword.id))
    assert "Weapon group" in page
    assert "Guessed" not in page


def test_a_level_stays_with_its_attack_when_that_is_renamed_duplicated_moved_and_switched(editor):
    bolt, level = editor.write("Bolt: Blast 4d6"), editor.add("combat-skill-levels", "skills")
    editor.set(level, "applies-to", f"abilities:{bolt}")
    editor.arrange(bolt, "duplicate")
    editor.set(bolt, "name", "Spark")
    editor.set(bolt, "inside", editor.add("multipower"))
    editor.arrange(bolt, "off")
    assert levels_by_name(editor) == {"Strike": 0, "Bolt": 0}
    editor.arrange(bolt, "on")
    assert levels_by_name(editor) == {"Strike": 0, "Bolt": 0, "Spark": 1}


def take_renamed_longsword(editor, desk, campaign):
    Librarian(desk.client, campaign).change("longsword", name="Arming Sword")
    (update,) = editor.page().context["updates"]
    editor.do("update", pick=pick_of(editor, "longsword").id, version=update.version)


def test_a_granted_level_stays_with_a_weapon_that_the_library_renames(editor, desk, campaign):
    editor.do("take", item="longsword")
    desk.grant("+2 with Longsword (any single attack)")
    take_renamed_longsword(editor, desk, campaign)
    assert (levels_by_name(editor), editor.sheet.points.spent) == ({"Strike": 0, "Arming Sword": 2}, 0)


def level_with(editor, attack):
    level = editor.add("combat-skill-levels", "skills")
    editor.set(level, "applies-to", f"abilities:{attack}")
    return level


def test_a_level_prints_the_new_name_of_its_attack_until_that_is_undone(editor):
    bolt = editor.write("Bolt: Blast 4d6")
    level, reworded = level_with(editor, bolt), level_with(editor, bolt)
    editor.set(reworded, "option_text", "with my first spell")
    editor.set(bolt, "name", "Spark")
    assert editor.row(level).text.startswith("+1 with Spark (")
    assert editor.row(reworded).text.startswith("+1 with my first spell (")
    editor.do("undo")
    assert editor.row(level).text.startswith("+1 with Bolt (")


def test_a_level_prints_the_attack_that_replaces_a_removed_one(editor):
    bolt, axe = editor.write("Bolt: Blast 4d6"), editor.write("Axe: HKA 1d6")
    level = level_with(editor, bolt)
    editor.arrange(bolt, "remove")
    editor.set(level, "applies-to", f"abilities:{axe}")
    assert editor.row(level).text.startswith("+1 with Axe (")
    editor.set(level, f"applies-to.abilities:{bolt}.remove", "")
    assert editor.row(level).text.startswith("+1 with Axe (")


def test_a_level_prints_the_name_that_the_library_gives_its_weapon(editor, desk, campaign):
    editor.do("take", item="longsword")
    level = level_with(editor, row_named(editor, "Longsword").id)
    take_renamed_longsword(editor, desk, campaign)
    assert editor.row(level).text.startswith("+1 with Arming Sword (")


def test_picking_an_attack_that_another_window_removed_says_so(editor):
    bolt, level = editor.write("Bolt: Blast 4d6"), editor.add("combat-skill-levels", "skills")
    editor.arrange(bolt, "remove")
    refusal = editor.post("change", ability=level, field="applies-to", value=f"abilities:{bolt}")
    assert (refusal.status_code, "no longer on the list" in text_of(refusal)) == (422, True)


def test_the_gm_s_longsword_is_the_gm_s_again_when_its_group_is_put_back(editor):
    editor.do("take", item="longsword")
    sword = row_named(editor, "Longsword").id
    for group, from_gm in (("axes", False), ("swords", True)):
        editor.set(sword, "weapon_group", group)
        assert find(editor.status.draft.build.abilities, sword).from_gm == from_gm
