"""What is timed. Rivals take turns, so that a busy machine slows both alike."""

import json
import os
import re
import shutil
import statistics
from contextlib import suppress
from http.client import HTTPConnection
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from time import perf_counter
from urllib.parse import urlencode, urlsplit

import django
import typst

from narosia_site import data_folder
from rules.sheet.wording import cost_text, end_text
from tests.benchmark.characters import build_of
from tests.commands.running import serving

LIMITS = {"edit_vs_floor": 4, "edit_growth_10x": 10, "pdf_vs_typst": 4}
SETTINGS = "tests.benchmark.settings"
WARM_UP = 3
CSRF = "b" * 32
PLAIN_TABLE = b"#table(columns: (auto, 1fr, auto), ..json(bytes(sys.inputs.rows)).flatten())"


def timed(action, *arguments):
    started = perf_counter()
    action(*arguments)
    return (perf_counter() - started) * 1000


def in_turns(actions, runs):
    times = {name: [] for name in actions}
    for run in range(WARM_UP + runs):
        for name, action in actions.items():
            times[name].append(timed(action, run))
    return {name: summary(each[WARM_UP:]) for name, each in times.items()}


def summary(times):
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return {"median": round(statistics.median(times), 2), "p95": round(p95, 2)}


def scratch_site(folder):
    """A player's session, and a function that makes them a character in a campaign with caps."""
    os.environ.pop("DATABASE_URL", None)
    os.environ.pop("NAROSIA_SECRET_KEY", None)
    os.environ.update(NAROSIA_DATA_DIR=str(folder / "data"), DJANGO_SETTINGS_MODULE=SETTINGS)
    data_folder.prepare()
    django.setup()
    from django.core.management import call_command
    from django.test import Client

    from builder.models import User
    from builder.operations.campaigns import create_campaign, join
    from builder.operations.characters import create_character
    from builder.queries.approval import approval_status
    from rules.campaign.presets import NAROSIA
    from rules.formats.file import CharacterFile

    call_command("migrate", verbosity=0)
    campaign = create_campaign(User.objects.create_user("gm", is_owner=True), "Benchmark", NAROSIA.rules)
    player = User.objects.create_user("player")
    join(campaign, player)
    client = Client()
    client.force_login(player)

    def make(size, seed=1):
        return approval_status(create_character(player, CharacterFile(build=build_of(size, seed)), campaign))

    return client.cookies["sessionid"].value, make


class Player:
    def __init__(self, site, session):
        self.numbers = count(1)
        self.connection = HTTPConnection(urlsplit(site).netloc)
        self.headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}

    def ask(self, path, form=None):
        headers = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"} if form else {}
        self.connection.request("POST" if form else "GET", path, form and urlencode(form), self.headers | headers)
        response = self.connection.getresponse()
        body = response.read()
        if response.status != 200:
            raise SystemExit(f"{path} answered {response.status}")
        return body

    def set_intelligence(self, status, value, path=""):
        """INT, because Skill rolls, Perception and the caps on both follow it."""
        ability = next(row.id for row in status.sheet.characteristics if row.key == "int")
        form = {"ability": ability, "field": f"value.{ability}", "value": value}
        form |= {"visit": "benchmark", "token": f"benchmark.{next(self.numbers)}"}
        body = self.ask(path or f"/characters/{status.character.pk}/edit/change/", form)
        if not path and f'value="{value}"'.encode() not in body:
            raise SystemExit("An edit's answer did not show the new value")


def time_edits(player, made, runs):
    floor = f"/floor/{made['floor'].character.pk}/"
    actions = {
        "floor": lambda run: player.set_intelligence(made["floor"], 11 + run, floor),
        "edit, 100 abilities": lambda run: player.set_intelligence(made["small"], 11 + run),
        "edit, 1,000 abilities": lambda run: player.set_intelligence(made["large"], 11 + run),
    }
    return in_turns(actions, runs)


def time_pdfs(player, make, runs):
    """A new character every time, since typst keeps the parts of a sheet that it has set before."""
    fonts = typst.Fonts(include_system_fonts=False)
    times = {"typst, one plain table": [], "PDF request": [], "PDF again, after an edit": []}
    plain, first, again = times.values()
    for run in range(WARM_UP + runs):
        status = make(100, seed=2 + run)
        pdf = f"/characters/{status.character.pk}/sheet.pdf"
        abilities = (row for part in status.sheet.parts if part.section != "characteristics" for row in part.rows)
        inputs = {"rows": json.dumps([[cost_text(row), f"{row.name} {row.text}", end_text(row)] for row in abilities])}
        player.set_intelligence(status, 11 + run)
        plain.append(timed(lambda inputs: typst.compile(PLAIN_TABLE, font_paths=fonts, sys_inputs=inputs), inputs))
        first.append(timed(player.ask, pdf))
        player.set_intelligence(status, 500 + run)
        again.append(timed(player.ask, pdf))
    return {name: summary(each[WARM_UP:]) for name, each in times.items()}


def first_load(player, status):
    """Bytes of the editor and of all that it links to or imports, uncompressed."""
    sizes, wanted = {}, [f"/characters/{status.character.pk}/edit/"]
    while wanted:
        path = wanted.pop()
        if path not in sizes:
            body = player.ask(path)
            sizes[path] = len(body)
            for link in re.findall(rb'"(/static/[^"]+|\.\.?/[^"]+\.(?:js|woff2))"', body):
                wanted.append(os.path.normpath(Path(path).parent / link.decode()))
    return sum(sizes.values())


def time_keystrokes(site, session, status, runs):
    from playwright.sync_api import sync_playwright

    watch_the_total = """() => { window.took = new Promise((done) => addEventListener("keydown", ({ timeStamp }) =>
        new MutationObserver(() => requestAnimationFrame(() => done(performance.now() - timeStamp)))
          .observe(document.querySelector("#points p"), { subtree: true, characterData: true, childList: true }),
        { once: true })) }"""
    times = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        page.goto(f"{site}/characters/{status.character.pk}/edit/")
        page.get_by_role("spinbutton", name="DEX", exact=True).focus()
        for _ in range(WARM_UP + runs):
            page.evaluate(watch_the_total)
            page.keyboard.press("ArrowUp")
            times.append(page.evaluate("window.took"))
    return {"keystroke to new total": summary(times[WARM_UP:])}


def resident_megabytes(pid):
    """With the process that makes its PDFs."""
    kilobytes = 0
    for path in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):  # it has just ended
            status = path.read_text()
            if re.search(rf"^P?Pid:\s*{pid}$", status, re.MULTILINE):
                kilobytes += int(re.search(r"VmRSS:\s*(\d+)", status)[1])
    return round(kilobytes / 1024)


def measure(folder, *, quick):
    session, make = scratch_site(folder)
    made = {"floor": make(100), "small": make(100), "large": make(1000)}
    started = perf_counter()
    with serving(folder, DJANGO_SETTINGS_MODULE=SETTINGS) as (site, server):
        player = Player(site, session)
        player.ask("/accounts/login/")
        others = {"startup_seconds": round(perf_counter() - started, 2)}
        others["editor_first_load_kb"] = round(first_load(player, made["small"]) / 1024)
        times = time_edits(player, made, 30 if quick else 200)
        if not quick and find_spec("playwright") and shutil.which("chromium"):
            times |= time_keystrokes(site, session, made["small"], 40)
        times |= time_pdfs(player, make, 10 if quick else 100)
        if not quick and Path("/proc").is_dir():
            others["memory_after_200_pdfs_mb"] = resident_megabytes(server.pid)

    def ratio(one, other):
        return round(times[one]["median"] / times[other]["median"], 2)

    ratios = {
        "edit_vs_floor": ratio("edit, 100 abilities", "floor"),
        "edit_growth_10x": ratio("edit, 1,000 abilities", "edit, 100 abilities"),
        "pdf_vs_typst": ratio("PDF request", "typst, one plain table"),
    }
    return ratios | others | {"milliseconds": times}
