"""How long the editor takes to load, and to answer a change."""

import os
import re
import shutil
from itertools import count
from pathlib import Path

from tests.benchmark.characters import build_of
from tests.benchmark.scratch import SETTINGS, Player, session_of
from tests.benchmark.timing import WARM_UP, in_turns, ratio, summary, timed
from tests.commands.running import serving

_SEEDS = count(10**7)  # beyond those of any other character


def _status(character):
    from builder.queries.approval import approval_status

    return approval_status(character)


def _beside(hero, build):
    """A new character of the same player, in the same campaign."""
    from builder.operations.characters import create_character
    from rules.formats.file import CharacterFile

    return _status(create_character(hero.owner, CharacterFile(build=build), hero.campaign))


def _grown(hero, size):
    """With that many abilities beside its Characteristics."""
    from builder.operations.editing import Edit, edit

    def grow(draft):
        had = sum(each.section != "characteristics" for each in draft.build.abilities)
        more = build_of(size, next(_SEEDS)).abilities[had:]
        return Edit(draft.with_changes(abilities=(*draft.build.abilities, *more)), "Added abilities")

    edit(hero, hero.owner, grow)
    return _status(hero)


def _floor(player, twin, value):
    player.set_intelligence(twin, value, f"/floor/{twin.character.pk}/")


def time_cold_edits(folder, heroes, starts):
    """A server meets each hero only once, so it is started several times. Strangers warm up its code."""
    statuses = [_status(hero) for hero in heroes]
    twins = [_beside(each.character, each.draft.build) for each in statuses]
    strangers = [_beside(heroes[0], build_of(100, next(_SEEDS))) for _ in range(WARM_UP)]
    sessions = [session_of(hero.owner) for hero in heroes]
    floors, edits = [], []
    for value in range(500, 500 + starts):
        with serving(folder, DJANGO_SETTINGS_MODULE=SETTINGS) as (site, _):
            players = [Player(site, session) for session in sessions]
            for stranger in strangers:
                players[0].set_intelligence(stranger, value)
            for player, status, twin in zip(players, statuses, twins, strict=True):
                for _ in range(WARM_UP):  # opens the connection, and outlasts any collection after the last edit
                    _floor(player, twin, 10)
                floors.append(timed(_floor, player, twin, value))
                edits.append(timed(player.set_intelligence, status, value))
    for each in (*twins, *strangers):
        each.character.delete()
    return {"floor, beside a cold edit": summary(floors), "cold edit": summary(edits)}


def time_edits(site, heroes, runs):
    """Each kind of edit has a hero of its own, as a change of field would make every keystroke a first one."""
    typing, casting, moving = (_grown(hero, 100) for hero in heroes[-3:])
    player, caster, mover = (Player(site, session_of(hero.owner)) for hero in heroes[-3:])
    builds = typing.draft.build, build_of(100), build_of(1000)
    twin, small, large = (_beside(typing.character, build) for build in builds)
    power = next(row.id for row in casting.sheet.part("powers").rows if row.key == "blast")
    opened = f"section=powers&open={power}"

    def in_another_field(run):
        ability = next(row.id for row in moving.sheet.characteristics if row.key == ("int", "dex")[run % 2])
        mover.change(moving, ability, f"value.{ability}", 11 + run)

    actions = {
        "floor": lambda run: _floor(player, twin, 11 + run),
        "edit": lambda run: player.set_intelligence(typing, 11 + run),
        "edit to a Power": lambda run: caster.change(casting, power, "levels", 11 + run, showing=opened),
        "edit, first in its field": in_another_field,
        "edit, new, 100 abilities": lambda run: player.set_intelligence(small, 11 + run),
        "edit, new, 1,000 abilities": lambda run: player.set_intelligence(large, 11 + run),
    }
    times = in_turns(actions, runs)
    for each in (twin, small, large):
        each.character.delete()
    return times


def edit_ratios(times):
    return {
        "edit_vs_floor": ratio(times, "edit", "floor"),
        "power_edit_vs_floor": ratio(times, "edit to a Power", "floor"),
        "cold_edit_vs_floor": ratio(times, "cold edit", "floor, beside a cold edit"),
        "edit_growth_10x": ratio(times, "edit, new, 1,000 abilities", "edit, new, 100 abilities"),
    }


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
