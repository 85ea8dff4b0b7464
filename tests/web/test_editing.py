import pytest
from django.urls import reverse

from rules.sheet.wording import cost_text
from tests.cast import text_of


def test_a_characteristic_saves_at_once_and_the_answer_holds_the_new_totals(editor):
    response = editor.try_value("DEX", 20)
    assert "20 spent of 150" in text_of(response)
    assert "<html" not in response.content.decode()
    assert (editor.characteristic("DEX").cost, editor.characteristic("DEX").roll) == (20, 13)


@pytest.mark.parametrize(
    ("name", "value", "cost"), [("END", 26, 2), ("DEX", 8, -4), ("Running", 10, -2), ("END", 17, 0)]
)
def test_increments_and_sell_backs(editor, name, value, cost):
    editor.set_values(**{name: value})
    assert editor.sheet.points.spent == cost


@pytest.mark.parametrize("typed", ["", "abc", "12.5", "-1", "1000", "1e9", "9" * 5000, "\x00"])
def test_a_wrong_value_gets_a_message_and_loses_nothing(editor, typed):
    editor.set_values(STR=15)
    response = editor.try_value("STR", typed)
    assert (response.status_code, text_of(response)) == (422, "Enter a whole number from 0 to 999.")
    assert editor.characteristic("STR").own == 15


@pytest.mark.parametrize("typed", [" 15 ", "+15", "15.0", "１５"])
def test_a_number_as_people_type_it(editor, typed):
    editor.set_values(STR=typed)
    assert editor.characteristic("STR").own == 15


def test_the_fire_bolt_of_the_rules(editor):
    bolt = editor.add("blast")
    editor.set(bolt, "levels", 8)
    editor.modify(bolt, "armor-piercing")
    editor.modify(bolt, "focus", "oaf")
    editor.modify(bolt, "gestures")
    row = editor.row(bolt)
    assert (row.active, row.real, row.end) == (50, 22, 5)
    assert "50 ÷ (1 + 1¼) = 22.2, so 22" in text_of(editor.page(open=bolt))


def test_a_modifiers_value_follows_from_the_choices(editor):
    blast = editor.add("blast")
    editor.set(blast, "levels", 8)
    editor.modify(blast, "area-of-effect")
    editor.set(blast, "modifier.area-of-effect.1.levels", 8)
    assert editor.row(blast).active == 60
    editor.modify(blast, "charges")
    editor.set(blast, "modifier.charges.1.levels", 6)
    editor.set(blast, "modifier.charges.1.has.recoverable", "on")
    assert editor.row(blast).real == 48  # 6 Charges are -3/4, and two steps on is -1/4


@pytest.mark.parametrize("order", [1, -1])
def test_autofire_takes_its_surcharge_on_an_area_attack(editor, order):
    blast = editor.write("Blast 4d6")
    for text in ["Autofire (3 shots)", "Area Of Effect (8m Radius)"][::order]:
        editor.do("add-modifier", ability=blast, text=text)
    assert editor.row(blast).active == 55  # 20 × (1 + 1¼ + ½)


def test_a_pasted_value_stands_until_a_choice_behind_it_changes(editor):
    blast = editor.write("Blast 8d6; Gestures (-1)")
    assert editor.row(blast).real == 20
    editor.set(blast, "modifier.gestures.1.comment", "a flourish")
    editor.set(blast, "levels", 6)
    assert editor.row(blast).real == 15
    editor.set(blast, "modifier.gestures.1.has.requires-both-hands", "on")
    assert editor.row(blast).real == 20


def test_a_custom_modifier_and_a_custom_adder(editor):
    power = editor.add("custom-power")
    editor.set(power, "base", "10")
    editor.set(power, "own-adder", "")
    editor.set(power, "adder.custom.1.base", "5")
    editor.modify(power, "custom")
    editor.set(power, "modifier.custom.1.value", "-1")
    assert (editor.row(power).active, editor.row(power).real) == (15, 7)


def test_skill_rolls_follow_their_characteristic(editor):
    deduction = editor.add("deduction", "skills")
    assert editor.row(deduction).roll == 11
    editor.set_values(INT=13)
    assert editor.row(deduction).roll == 12
    editor.set(deduction, "training", "familiarity")
    assert (editor.row(deduction).roll, editor.row(deduction).cost) == (8, 1)


def test_items_of_a_group_cost_no_more_than_the_group(editor):
    familiarity = editor.add("weapon-familiarity", "skills")
    for item, cost in (("blades", 1), ("polearms-and-spears", 2), ("two-handed-weapons", 2)):
        editor.set(familiarity, "add-adder", f"common-melee-weapons/{item}")
        assert editor.row(familiarity).cost == cost


def test_complications_not_taken_lower_the_budget(editor):
    trouble = editor.add("custom-complication", "complications")
    editor.set(trouble, "base", 35)
    assert editor.sheet.points.available == 135


def test_an_enhancer_gathers_the_skills_it_covers(editor):
    before = editor.add("knowledge-skill", "skills")
    editor.add("scholar", "skills")
    after = editor.add("knowledge-skill", "skills")
    stealth = editor.add("stealth", "skills")
    assert [editor.row(each).cost for each in (before, after, stealth)] == [1, 1, 3]


def test_a_power_moved_out_of_a_framework_pays_its_own_cost(editor):
    reserve = editor.add("multipower")
    slot = editor.add("blast", into=reserve)
    editor.set(slot, "levels", 6)
    assert cost_text(editor.row(slot)) == "3f"
    editor.set(slot, "slot", "variable")
    assert cost_text(editor.row(slot)) == "6v"
    editor.set(slot, "inside", "")
    assert editor.row(slot).cost == 30


def test_a_list_cannot_be_put_inside_itself(editor):
    outer = editor.add("list")
    inner = editor.add("list", into=outer)
    assert editor.post("change", ability=outer, field="inside", value=inner).status_code == 422


def test_duplicate_reorder_group_and_remove(editor):
    first, second = editor.add("stealth", "skills"), editor.add("climbing", "skills")
    editor.arrange(second, "up")
    editor.arrange(first, "duplicate")
    assert [row.key for row in editor.sheet.part("skills").rows] == ["climbing", "stealth", "stealth"]
    editor.arrange(second, "group")
    heading = editor.sheet.part("skills").rows[0].id
    assert editor.row(second).depth == 1
    editor.arrange(heading, "unpack")
    editor.arrange(first, "remove")
    assert [(row.key, row.depth) for row in editor.sheet.part("skills").rows] == [("climbing", 0), ("stealth", 0)]


def test_an_ability_switched_off_costs_nothing_and_is_kept(editor):
    stealth = editor.add("stealth", "skills")
    editor.arrange(stealth, "off")
    assert (editor.sheet.points.spent, editor.sheet.part("skills").rows) == (0, ())
    assert "Stealth" in text_of(editor.page(section="skills"))
    editor.arrange(stealth, "on")
    assert editor.sheet.points.spent == 3


def test_a_characteristic_cannot_be_removed(editor):
    assert editor.post("arrange", ability=editor.characteristic("STR").id, how="remove").status_code == 422


def test_name_description_and_background(editor):
    for field in ("name", "description", "background"):
        editor.set("", field, f"Her {field}\x00 ")
    profile = editor.sheet.profile
    assert (profile.name, profile.description, profile.background) == ("Her name", "Her description", "Her background")


@pytest.mark.parametrize("field", ["total_points", "matching_complications", "experience", "spell_divisor"])
def test_a_player_cannot_change_a_campaigns_budget(editor, field):
    assert editor.post("change", ability="", field=field, value=500).status_code == 422
    assert editor.sheet.points.available == 100


def test_the_fifty_first_modifier_is_refused(editor):
    blast = editor.add("blast")
    for _ in range(50):
        editor.modify(blast, "custom")
    response = editor.post("add-modifier", ability=blast, key="gestures")
    assert response.status_code == 422
    assert "50 modifiers" in text_of(response)


def test_nesting_stops_at_eight(editor):
    holder = ""
    for _ in range(8):
        holder = editor.add("list", into=holder)
    assert editor.post("add", key="list", section="powers", into=holder).status_code == 422


@pytest.mark.parametrize(("how", "place"), [("duplicate", 1), ("group", 0)])
def test_a_new_copy_or_group_is_the_one_left_open(editor, how, place):
    address = editor.arrange(editor.add("blast"), how)["Editor-Address"]
    assert address.endswith(f"open={editor.sheet.part('powers').rows[place].id}")


def test_a_slot_shows_what_it_inherits_and_keeps_its_part_die_beside_its_dice(editor):
    reserve = editor.add("multipower")
    editor.modify(reserve, "gestures")
    page = text_of(editor.page(open=editor.add("blast", into=reserve)))
    assert "Gestures (-¼), from what holds it" in page
    assert page.index("no part of a die") < page.index("Inside")


def test_the_history_names_a_write_up_that_was_added(editor):
    editor.write("Fire Bolt: Blast 8d6\nStealth 13-")
    history = editor.client.get(reverse("history", args=[editor.character.pk]))
    assert "Added Fire Bolt: Blast 8d6, and 1 more just now" in text_of(history)


def test_phases_say_where_they_come_from(editor):
    editor.set_values(SPD=4)
    assert "Phases 3 6 9 12 A Turn has 12 Segments, and SPD 4 acts in these" in text_of(editor.page())


def test_perception_shows_its_odds(editor):
    assert "11- succeeds 62.5% of the time" in text_of(editor.page()).partition("Perception 11-")[2][:80]
