"""Nothing typed is disturbed or lost."""

from playwright.sync_api import expect

from tests.browser.steps import add, number, points, saved, section
from tests.cast import PASSWORD

CHANGES = "**/edit/change/"


def slow_down(page, latency):
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    limits = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", limits)


def test_typing_on_a_slow_line_is_never_disturbed(page, editor):
    slow_down(page, 150)
    for name, value in (("STR", "18"), ("DEX", "14"), ("CON", "13")):
        number(page, name).select_text()
        number(page, name).press_sequentially(value, delay=110)
    section(page, "Name and story")
    story = "Born at sea, and never quite ashore."
    background = page.get_by_label("Background")
    for word in story.split(" "):
        background.press_sequentially(word + " ", delay=15)
        page.wait_for_timeout(330)  # long enough for a save to start, and to land in the next word
    saved(page)
    expect(background).to_have_value(story + " ")
    expect(background).to_be_focused()
    assert (editor.sheet.profile.background, editor.sheet.points.spent) == (story, 8 + 8 + 3)


def test_a_wrong_value_keeps_its_message_while_other_edits_land(page):
    number(page, "STR").fill("5000")
    number(page, "DEX").fill("12")
    expect(points(page)).to_contain_text("4 spent")
    expect(number(page, "STR")).to_have_value("5000")
    expect(number(page, "STR")).to_have_accessible_description("Enter a whole number from 0 to 999.")
    expect(page.locator("#saved")).to_have_text("Not saved")
    number(page, "STR").fill("15")
    expect(points(page)).to_contain_text("9 spent")
    expect(number(page, "STR")).to_have_accessible_description("")
    saved(page)


def test_two_tabs_merge_and_a_clash_shows_both_values(page, visit, player, editor):
    other = visit(player, page.url)
    number(other, "STR").fill("15")
    expect(points(other)).to_contain_text("5 spent")
    number(page, "STR").fill("18")
    expect(page.get_by_text("changed elsewhere to 15, and you entered 18")).to_be_visible()
    page.get_by_role("button", name="Keep mine").click()
    expect(points(page)).to_contain_text("8 spent")

    number(other, "STR").fill("12")
    other.get_by_role("button", name="Use the other").click()
    expect(number(other, "STR")).to_have_value("18")
    number(other, "DEX").fill("11")
    expect(points(other)).to_contain_text("10 spent")
    number(page, "CON").fill("11")
    expect(number(page, "DEX")).to_have_value("11")
    assert editor.sheet.points.spent == 11


def test_a_dropped_connection_keeps_what_was_typed_and_retries(page):
    page.route(CHANGES, lambda route: route.abort())
    number(page, "STR").fill("15")
    expect(page.get_by_role("button", name="Retry now")).to_be_visible()
    number(page, "DEX").fill("12")
    expect(page.locator("#saved")).to_have_text("Not saved")
    page.unroute(CHANGES)
    expect(points(page)).to_contain_text("9 spent", timeout=20_000)
    saved(page)


def test_an_addition_whose_answer_was_lost_is_not_added_twice(page):
    def land_but_lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/edit/add/", land_but_lose_the_answer, times=1)
    page.locator("#search").fill("stealth")
    page.locator("#search").press("Enter")
    expect(points(page)).to_contain_text("3 spent")
    saved(page)
    expect(page.locator(".abilities > li")).to_have_count(1)


def test_an_expired_sign_in_keeps_the_edit_through_signing_in_again(page):
    page.context.clear_cookies(name="sessionid")
    number(page, "STR").fill("15")
    page.get_by_role("link", name="Sign in again").click()
    page.get_by_label("Username").fill("player")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(points(page)).to_contain_text("5 spent")
    expect(number(page, "STR")).to_have_value("15")


def test_leaving_straight_after_typing_keeps_it(page):
    section(page, "Name and story")
    page.get_by_label("Background").fill("Raised by gulls.")
    page.get_by_role("link", name="Sheet", exact=True).click()
    expect(page.get_by_text("Raised by gulls.")).to_be_visible()


def test_a_double_click_adds_once(page, editor):
    page.locator("#search").fill("stealth")
    page.get_by_role("button", name="Stealth").first.dblclick()
    expect(points(page)).to_contain_text("3 spent")
    page.get_by_role("button", name="Duplicate").dblclick()
    expect(points(page)).to_contain_text("6 spent")
    saved(page)
    assert editor.sheet.points.spent == 6


def test_undo_and_redo_work_across_a_reload(page):
    number(page, "STR").fill("15")
    add(page, "stealth")
    page.reload()
    page.get_by_role("button", name="Undo").click()
    expect(points(page)).to_contain_text("5 spent")
    section(page, "Characteristics")
    number(page, "STR").focus()
    page.keyboard.press("Control+z")
    expect(number(page, "STR")).to_have_value("10")
    page.reload()
    page.get_by_role("button", name="Redo").click()
    expect(points(page)).to_contain_text("5 spent")


def test_back_shows_what_is_current(page, editor):
    page.get_by_role("link", name="Sheet", exact=True).click()
    expect(page.get_by_role("heading", name="Attacks")).to_be_visible()
    editor.set_values(STR=15)
    page.go_back()
    expect(number(page, "STR")).to_have_value("15")
    section(page, "Skills")
    editor.set_values(STR=16)
    page.go_back()
    expect(number(page, "STR")).to_have_value("16")


def test_what_is_typed_before_the_script_arrives_is_saved(page):
    held = []
    page.route("**/js/editor.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    number(page, "STR").fill("15")
    held[0].continue_()
    expect(points(page)).to_contain_text("5 spent")


def test_searches_entered_faster_than_they_are_answered_each_land_or_are_named(page, editor):
    section(page, "Skills")
    slow_down(page, 150)
    page.locator("#search").focus()
    page.keyboard.type("stealth\nblast\nclimbing\nflight\nriding\n", delay=10)
    expect(points(page)).to_contain_text("9 spent")
    assert {row.key for part in editor.sheet.parts[1:] for row in part.rows} == {"stealth", "climbing", "riding"}
    expect(page.locator("#refused")).to_contain_text("Nothing was added for “blast”")
    expect(page.locator("#refused")).to_contain_text("Nothing was added for “flight”")


def test_the_next_search_survives_the_move_to_another_section(page):
    held = []
    page.route("**/edit/add/", lambda route: held.append(route))
    page.locator("#search").focus()
    with page.expect_request("**/edit/add/"):
        page.keyboard.type("blast\n")
    page.keyboard.type("lock")
    held[0].continue_()
    expect(page.locator("#list-title")).to_have_text("Powers")
    page.keyboard.type("picking")
    expect(page.locator("#search")).to_have_value("lockpicking")


def test_a_search_entered_with_the_server_away_is_kept(page):
    page.context.set_offline(True)
    page.locator("#search").fill("stealth")
    page.locator("#search").press("Enter")
    expect(page.locator("#saved")).to_have_text("Not saved")
    page.context.set_offline(False)
    expect(points(page)).to_contain_text("3 spent")


def test_a_waiting_edit_does_not_overtake_an_undo(page):
    page.context.set_offline(True)
    number(page, "DEX").fill("11")
    expect(page.locator("#saved")).to_have_text("Not saved")
    number(page, "STR").fill("15")
    page.keyboard.press("Control+z")
    number(page, "STR").fill("18")
    page.context.set_offline(False)
    expect(points(page)).to_contain_text("10 spent")
    saved(page)


def test_undo_in_a_refused_field_takes_back_only_that_and_otherwise_says_what_it_undid(page):
    number(page, "DEX").fill("12")
    number(page, "STR").fill("5000")
    expect(page.locator("#saved")).to_have_text("Not saved")
    page.keyboard.press("Control+z")
    expect(number(page, "STR")).to_have_value("10")
    saved(page)
    expect(points(page)).to_contain_text("4 spent")
    page.keyboard.press("Control+z")
    expect(page.get_by_text("Undone: DEX")).to_be_visible()
