"""What one account's largest pastes do to another person's edits."""

import re
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, count
from time import perf_counter, sleep

from rules.campaign import CampaignRules
from rules.core.fields import MAX_PASTE
from rules.sheet import make_sheet
from tests.benchmark.characters import build_of
from tests.benchmark.scratch import Player, session_of
from tests.benchmark.timing import WARM_UP, ratio, summary, timed

PASTES = 4
PAUSE = 0.1  # seconds between edits, as from a quick typist
SPELL = 110  # bytes; the average is more
PROSE = "The caster traces a sign in the air and speaks the name of the wind. "
ALONE, BESIDE = "edit, alone", "edit, beside four pastes"


def grimoire(seed, notes):
    """As many spells as fit the limit, each with three modifiers and with `notes` sentences of description."""
    described = f"Notes: {PROSE * notes}\n" if notes else ""
    enough = MAX_PASTE // (SPELL + len(described))
    rows = make_sheet(build_of(2 * enough, seed), CampaignRules()).part("powers").rows
    spells = [f"{row.name}: {row.text}\n{described}" for row in rows]
    sizes = accumulate(len(spell.encode()) for spell in spells)
    fitting = [spell for spell, size in zip(spells, sizes, strict=True) if size <= MAX_PASTE]
    assert len(fitting) < len(spells)
    return fitting


def preview(player, character, spells):
    page = player.ask(f"/characters/{character.pk}/edit/paste/", {"text": "".join(spells)}).decode()
    more = re.search(r"(\d+) more are not shown", page)
    if page.count('name="take"') + (int(more[1]) if more else 0) != len(spells):
        raise SystemExit("A paste's answer did not account for every spell")


def someone_else(name):
    from builder.models import User
    from builder.operations.characters import create_character
    from rules.formats.file import CharacterFile

    user = User.objects.create_user(name)
    return session_of(user), create_character(user, CharacterFile(build=build_of(0)))


def beside_heavy(site, session, status, *, quick):
    """The figures, and the times."""
    texts = [grimoire(seed, notes=13 if quick else 0) for seed in range(PASTES)]
    other_session, character = someone_else("paster")
    player, values = Player(site, session), count(11)

    def edit():
        sleep(PAUSE)
        return timed(player.set_intelligence, status, next(values))

    alone = [edit() for _ in range(WARM_UP + (10 if quick else 50))][WARM_UP:]
    started, beside = perf_counter(), []
    with ThreadPoolExecutor(PASTES) as windows:
        pastes = [windows.submit(preview, Player(site, other_session), character, text) for text in texts]
        while not all(paste.done() for paste in pastes):
            beside.append(edit())
    for paste in pastes:
        paste.result()
    times = {ALONE: summary(alone), BESIDE: summary(beside)}
    figures = {
        "wait_beside_heavy": ratio(times, BESIDE, ALONE),
        "worst_wait_beside_heavy_ms": round(max(beside)),
        "four_pastes_seconds": round(perf_counter() - started, 1),
    }
    return figures, times
