"""How long the editor takes to load, and to answer a change."""

import os
import re
import shutil
from pathlib import Path

from tests.benchmark.timing import WARM_UP, in_turns, summary


def time_edits(player, made, runs):
    floor = f"/floor/{made['floor'].character.pk}/"
    actions = {
        "floor": lambda run: player.set_intelligence(made["floor"], 11 + run, floor),
        "edit, 100 abilities": lambda run: player.set_intelligence(made["small"], 11 + run),
        "edit, 1,000 abilities": lambda run: player.set_intelligence(made["large"], 11 + run),
    }
    return in_turns(actions, runs)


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
