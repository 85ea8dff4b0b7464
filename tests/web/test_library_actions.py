"""Taking, buying and giving up change only what the History line names."""

from rules.effects.equipment import silver_in
from rules.sheet.wording import purse_text
from tests.cast import text_of
from tests.guided import choose, pick_of, row_named
from tests.rules.making import STANDARD


def skills(editor):
    return [each for each in editor.status.draft.build.abilities if each.section == "skills"]


def origins(editor, key):
    return [row.origin for row in editor.sheet.rows() if row.key == key]


def silver(editor):
    return silver_in(editor.sheet.profile.purse)


def last_line(editor):
    return editor.character.journal.first().what


def give_back(editor, item, **values):
    return editor.do("give-up", pick=pick_of(editor, item).id, **values)


def urchin_ranger(editor):
    choose(editor, "ranger", "street-urchin")
    editor.do("tick", pick=pick_of(editor, "street-urchin").id, key="stealth", on="1")


def test_buying_a_candle_takes_no_update_that_the_player_has_ignored(guided, librarian):
    choose(guided, "loriya", "rogue")
    librarian.change("rogue", text="Stealth 14-\nLockpicking")
    before = skills(guided)
    guided.do("take", item="candle")
    assert (skills(guided), guided.sheet.points.spent) == (before, 12 + 25 - 3)


def test_a_skill_that_the_player_removed_stays_removed(guided):
    urchin_ranger(guided)
    guided.arrange(row_named(guided, "Stealth").id, "remove")
    spent = guided.sheet.points.spent
    guided.do("take", item="oratory")
    assert (origins(guided, "stealth"), guided.sheet.points.spent) == ([], spent + 3)
    assert "Stealth, which you have already" not in text_of(guided.page(step="background"))


def test_a_removed_skill_does_not_come_back_when_a_later_template_that_gave_it_goes(guided):
    urchin_ranger(guided)
    guided.arrange(row_named(guided, "Stealth").id, "remove")
    choose(guided, "loriya", "tsverg")
    assert origins(guided, "stealth") == []


def test_what_was_held_back_returns_though_its_template_has_left_the_library(guided, librarian):
    choose(guided, "loriya", "ranger")
    librarian.post("remove-library-item", "ranger")
    assert "ranger" not in librarian.items
    choose(guided, "tsverg")
    assert (origins(guided, "stealth"), origins(guided, "enhanced-perception")) == (["Ranger"], ["Ranger"])
    assert guided.sheet.points.spent == 12 + 25
    assert "Chose Tsverg; gave up Loriya; Ranger now gives Stealth, Keen Senses" in last_line(guided)


def test_a_skill_added_by_hand_beside_a_templates_is_left_there(guided):
    choose(guided, "rogue")
    guided.add("lockpicking", "skills")
    choose(guided, "candle", "drothmal")
    assert len(origins(guided, "lockpicking")) == 2


def test_an_update_does_not_bring_back_what_the_player_removed(guided, librarian):
    choose(guided, "rogue")
    guided.arrange(row_named(guided, "Lockpicking").id, "remove")
    librarian.change("rogue", text="Lockpicking 14-")
    guided.do("update", pick=pick_of(guided, "rogue").id, version=librarian.items["rogue"].version(STANDARD))
    assert origins(guided, "lockpicking") == []


def test_a_race_from_the_editors_search_brings_no_silver_no_everyman_skills_and_no_stature(editor):
    editor.do("take", item="loriya")
    profile = editor.sheet.profile
    assert (silver(editor), profile.height_cm, [pick.name for pick in profile.picks]) == (0, 200, ["Loriya"])
    assert last_line(editor) == "Added Loriya"
    editor.do("take", item="tsverg")
    assert last_line(editor) == "Added Tsverg; gave up Loriya"
    give_back(editor, "tsverg")
    assert (silver(editor), last_line(editor)) == (0, "Gave up Tsverg")


def test_quick_start_offers_a_character_built_by_hand_its_everyman_skills_and_silver(editor):
    choose(editor, "rogue")
    assert (silver(editor), origins(editor, "deduction")) == (0, [])
    assert "Add the Everyman Skills" in text_of(editor.page(step="race"))
    assert "silver to start" in text_of(editor.page(step="equipment"))
    choose(editor, "=everyman", "=everyman")
    assert (silver(editor), origins(editor, "deduction")) == (0, ["Everyman Skills"])
    assert "Add the Everyman Skills" not in text_of(editor.page(step="race"))


def test_the_history_names_the_starting_silver_that_a_first_purchase_draws(editor):
    editor.do("take", item="longsword")
    assert last_line(editor) == "Bought Longsword; took 250 silver to start; paid 45 silver"


def test_the_history_names_the_silver_of_a_perk_and_the_stature_of_a_race(guided):
    choose(guided, "minor-noble")
    assert last_line(guided) == "Chose Minor Noble; took 175 silver to start"
    choose(guided, "loriya")
    assert last_line(guided) == "Chose Loriya; now 105 cm and 22 kg"


def test_a_choice_neither_counts_the_coins_again_nor_pays_what_something_else_made_due(guided):
    guided.set("", "purse.copper", 34)
    guided.do("take", item="nest-egg")
    choose(guided, "drothmal")
    assert purse_text(guided.sheet) == "250 silver, 34 copper"


def test_give_back_refunds_one_at_a_time_and_only_what_was_paid(guided):
    choose(guided, "longsword", "longsword")
    sword = row_named(guided, "Longsword").id
    guided.do("count", ability=sword, by=1)
    guided.set(sword, "price", 100)
    purses = []
    for _ in range(3):
        give_back(guided, "longsword")
        purses.append(silver(guided))
    assert (purses, guided.sheet.part("equipment").rows) == ([205, 250, 250], ())


def test_give_back_pressed_twice_gives_one_back(guided):
    choose(guided, "longsword", "longsword")
    give_back(guided, "longsword", had=2)
    give_back(guided, "longsword", had=2)
    assert (silver(guided), last_line(guided)) == (205, "Gave back Longsword; got 45 silver back")


def test_a_price_that_the_gm_raised_is_not_refunded(guided, librarian):
    choose(guided, "longsword")
    librarian.change("longsword", price="90")
    guided.do("update", pick=pick_of(guided, "longsword").id, version=librarian.items["longsword"].version(STANDARD))
    choose(guided, "longsword")
    assert silver(guided) == 250 - 45 - 90
    give_back(guided, "longsword")
    assert silver(guided) == 205
    give_back(guided, "longsword")
    assert silver(guided) == 250


def test_a_duplicate_is_not_refunded_and_does_not_stop_a_purchase(guided):
    choose(guided, "longsword")
    guided.arrange(row_named(guided, "Longsword").id, "duplicate")
    give_back(guided, "longsword")
    assert silver(guided) == 250
    guided.do("choose", item="longsword", had=0)
    assert silver(guided) == 205


def test_undo_takes_back_a_refund_with_its_receipt(guided):
    choose(guided, "longsword", "longsword")
    bought = guided.status.draft
    give_back(guided, "longsword")
    guided.do("undo")
    assert guided.status.draft == bought
    guided.do("undo")
    guided.do("count", ability=row_named(guided, "Longsword").id, by=1)
    give_back(guided, "longsword")
    give_back(guided, "longsword")
    assert silver(guided) == 250
