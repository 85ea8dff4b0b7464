"""Follows plain links from the home page through the demo, and holds each kind of page to the same bar."""

import json
from io import StringIO
from urllib.parse import parse_qs, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.management import call_command
from django.urls import resolve

from builder.models import User
from tests.cast import PASSWORD

WCAG_22_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
DOWNLOADS = (".pdf", ".json", ".hdc", ".jpg", ".zip", "/download/")


@pytest.fixture
def cast(transactional_db):
    printed = StringIO()
    call_command("demo", "--json", stdout=printed)
    people = {}
    for role, account in json.loads(printed.getvalue())["accounts"].items():
        people[role] = user = User.objects.get(username=account["username"])
        user.is_owner = role == "gm"
        user.set_password(PASSWORD)
        user.save()
    return people


def kind_of(address):
    parts = urlsplit(address)
    query = parse_qs(parts.query)
    return resolve(parts.path).url_name, *query.get("section", []), "open" in query


def faults_of(page):
    page.evaluate("document.querySelectorAll('details:not([name])').forEach((each) => each.open = true)")
    page.evaluate("scrollTo(0, 0)")  # or whatever lies under the points bar counts as too small to tap
    # So does whatever lies under Quick Start's Next bar, until it is scrolled clear.
    page.evaluate("document.querySelectorAll('#onward').forEach((each) => each.style.position = 'static')")
    violations = Axe().run(page, options=WCAG_22_AA).response["violations"]
    faults = [f"{each['id']}: {each['nodes'][0]['html'][:150]}" for each in violations]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        faults.append("it is wider than the screen")
    lines = page.evaluate("new Set([...document.querySelectorAll('.tabs a')].map((each) => each.offsetTop)).size")
    a_gms_tabs = page.locator('.tabs[aria-label="Campaign"] > a').count() > 6
    if lines > (2 if a_gms_tabs else 1):
        faults.append(f"its tabs take {lines} lines")
    return faults


def crawl(page):
    """The faults of one page of each kind."""
    faults, addresses = {}, ["/"]
    while addresses:
        address = addresses.pop(0)
        if kind_of(address) not in faults:
            status = page.goto(address).status
            faults[kind_of(address)] = faults_of(page) if status == 200 else [f"{address} answers {status}"]
            links = page.evaluate("[...document.links].filter((a) => a.host === location.host).map((a) => a.href)")
            addresses += [link for link in links if not urlsplit(link).path.endswith(DOWNLOADS)]
    return faults


@pytest.mark.parametrize(
    ("role", "phone", "colours", "must_reach"),
    [
        ("player", True, "dark", {"editor", "sheet", "review", "paste", "history", "guide", "shares"}),
        ("gm", False, "light", {"editor", "review", "party", "campaign-rules", "people", "site"}),
    ],
)
def test_every_page_meets_wcag_and_fits_the_screen(visit, cast, role, phone, colours, must_reach):
    faults = crawl(visit(cast[role], phone=phone, color_scheme=colours))
    assert {kind[0] for kind in faults} >= must_reach
    assert {kind: found for kind, found in faults.items() if found} == {}


def test_the_pages_of_someone_not_signed_in_meet_wcag_and_fit_the_screen(visit, campaign):
    page = visit(phone=True)
    for address in ("/accounts/login/", campaign.invites.get().get_absolute_url(), "/invite/gone/", "/nowhere/"):
        page.goto(address)
        assert faults_of(page) == [], address
