"""The whole job by keyboard alone, and by tap alone on a phone."""

from playwright.sync_api import expect

from tests.browser.steps import add, number, points, saved


def tab_to(page, target, key="Tab"):
    expect(target).to_be_visible()
    for _ in range(120):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{target} cannot be reached by keyboard")


def press(page, target, key="Tab"):
    tab_to(page, target, key)
    page.keyboard.press("Enter")


def test_by_keyboard_alone(page, visit, gm):
    keys = page.keyboard
    tab_to(page, number(page, "STR"))
    for _ in range(3):
        keys.press("ArrowUp")
    expect(points(page)).to_contain_text("3 spent")

    keys.press("Control+k")
    keys.type("blats")
    expect(page.locator(".offers [data-query=blats]")).to_be_visible()
    keys.press("Enter")
    keys.press("Enter")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    keys.type("Spark")
    tab_to(page, number(page, "Dice"))
    keys.type("4")
    tab_to(page, page.get_by_role("searchbox", name="Add an Advantage or Limitation"))
    keys.type("focus")
    expect(page.locator(".modifiers [data-query=focus]")).to_be_visible()
    keys.press("ArrowDown")
    keys.press("Enter")
    expect(page.get_by_role("combobox", name="Kind")).to_be_visible()
    expect(page.get_by_role("searchbox", name="Add an Advantage or Limitation")).to_be_focused()
    expect(points(page)).to_contain_text("13 spent")  # 20 Active Points in an OAF
    press(page, page.get_by_role("link", name="Done"))
    expect(page.get_by_role("link", name="Spark")).to_be_focused()

    keys.press("/")
    keys.type("Stealth 12-")
    expect(page.locator(".offers [data-query='Stealth 12-']")).to_be_visible()
    keys.press("Enter")
    keys.press("Enter")
    expect(points(page)).to_contain_text("18 spent")
    press(page, page.get_by_role("button", name="Submit for approval"), "Shift+Tab")
    expect(page.get_by_text("Waiting for approval")).to_be_visible()

    desk = visit(gm)
    press(desk, desk.get_by_role("link", name="Review Wren"))
    press(desk, desk.get_by_role("button", name="Approve", exact=True))
    expect(desk.get_by_text("Wren is approved")).to_be_visible()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= 390")


def test_by_tap_alone_on_a_phone(visit, player, gm, character):
    page = visit(player, phone=True)
    page.get_by_role("link", name="Wren").tap()
    for _ in range(3):
        page.locator(".characteristic", has=number(page, "STR")).get_by_text("+", exact=True).tap()
    expect(points(page)).to_contain_text("3 spent")

    page.get_by_role("link", name="Powers").tap()
    page.get_by_role("button", name="See what you can add").tap()
    page.locator("[data-key=multipower]").tap()
    page.get_by_role("searchbox", name="Add something inside it").tap()
    page.locator("[data-key=blast]").tap()
    expect(points(page)).to_contain_text("34 spent")
    page.get_by_role("searchbox", name="Add an Advantage or Limitation").tap()
    page.locator("[data-key=gestures]").tap()
    page.get_by_label("Inside").select_option("")
    expect(points(page)).to_contain_text("37 spent")
    page.get_by_role("button", name="Move up").tap()
    expect(page.locator(".abilities > li").first).to_contain_text("Blast")
    expect(points(page)).to_be_in_viewport()
    assert fits(page)

    saved(page)
    page.get_by_role("button", name="Submit for approval").tap()
    expect(page.get_by_text("Waiting for approval")).to_be_visible()
    desk = visit(gm, phone=True)
    desk.get_by_role("link", name="Review Wren").tap()
    desk.get_by_role("button", name="Approve", exact=True).tap()
    expect(desk.get_by_text("Wren is approved")).to_be_visible()
    assert fits(desk)


def test_enter_steps_through_the_characteristics_and_the_live_rolls_show_their_odds(page):
    number(page, "STR").select_text()
    page.keyboard.type("15\n18\n")
    expect(points(page)).to_contain_text("21 spent")
    glance = page.locator("#at-a-glance")
    glance.locator("summary", has_text="DEX").click()
    expect(glance.get_by_text("succeeds 83.8% of the time")).to_be_visible()


def test_a_framework_is_filled_without_going_back_to_it(page):
    add(page, "multipower")
    for box, text in (("Add something inside it", "Blast 6d6"), ("Add more to Multipower", "Flight 20m")):
        page.get_by_role("searchbox", name=box).fill(text)
        page.keyboard.press("Enter")
    expect(points(page)).to_contain_text("35 spent")


def test_a_new_group_is_named_by_typing(page):
    add(page, "stealth")
    page.get_by_role("button", name="Group", exact=True).click()
    name = page.get_by_label("Name", exact=True)
    expect(name).to_be_focused()
    page.keyboard.type("Burglary")
    expect(name).to_have_value("Burglary")


def test_a_figure_reached_by_keyboard_shows_its_working(page):
    working = page.get_by_role("tooltip")
    number(page, "DEX").fill("20")
    page.keyboard.press("Tab")
    expect(working).to_contain_text("13-")
    page.keyboard.press("Escape")
    expect(working).to_be_hidden()

    page.get_by_role("link", name="Sheet", exact=True).click()
    tab_to(page, page.locator(".sheet .rolls summary", has_text="DEX"))
    expect(working).to_contain_text("13-")
    page.keyboard.press("Enter")
    expect(working).to_be_hidden()
    expect(page.locator("details[open] > .working")).to_contain_text("13-")
