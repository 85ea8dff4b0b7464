"""Filling in the House rules page's forms. Each leaves its form for the test to check and save."""


def fill_in_wizardry(desk):
    desk.get_by_role("link", name="Add a magic system").click()
    desk.get_by_label("Name", exact=True).fill("Wizardry")
    desk.get_by_label("Divide spell costs by").fill("3")
    desk.get_by_label("Every spell must take").fill("Gestures and Incantations")
    desk.get_by_label("Ceiling on Active Points").select_option(label="Follows the Skill")
    desk.get_by_label("Active Points", exact=True).fill("3")


def fill_in_dearer_flight(desk):
    desk.get_by_label("Change the cost of").select_option(label="Flight")
    desk.get_by_role("button", name="Change its cost").click()
    desk.get_by_label("Cost for each metre").fill("2")


def fill_in_stronger_dwarves(desk):
    desk.get_by_label("Race or other template").select_option("tsverg")
    desk.get_by_role("button", name="Set its limits").click()
    desk.get_by_label("STR", exact=True).fill("3")
