"""Fifty players edit at once with no pause, while the site is backed up."""

import statistics
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter

from tests.load.checking import expect, wait_for
from tests.load.players import all_at_once
from tests.load.servers import Site, postgresql, spare_port

PLAYERS, EDITS, ABILITIES = 50, 20, 40
# An edit writes to three tables, and a backup that caught it half way would show them out of step.
IN_STEP = """
from builder.models import Character
print([[each.version, each.journal.count(), sum("Tide" in f"{row.name} {row.details}" for row in each.abilities.all())
        + each.abilities.get(key="ego").levels] for each in Character.objects.all()])
"""


def _crowd(site, players):
    def edit(player):
        return [player.next_edit() for _ in range(EDITS)]

    def back_up():
        wait_for(lambda: all(player.saved for player in players), "everyone to edit")
        site.command("backup", "busy.narosia")

    started = perf_counter()
    with ThreadPoolExecutor(1) as pool:
        backup = pool.submit(back_up)
        answers = [answer for each in all_at_once(edit, players) for answer in each]
        seconds = perf_counter() - started
        backup.result()
    statuses = Counter(answer.status for answer in answers)
    expect(statuses.keys() == {200}, f"the edits were answered {dict(statuses)}\n{site.log.read_text()[-2000:]}")
    for player in players:
        player.expect_every_edit()
    site.expect_a_quiet_log()

    copy = Site(site.folder, NAROSIA_DATA_DIR=str(site.folder / "copy"))
    copy.command("restore", "busy.narosia")
    counts = copy.python(IN_STEP)
    apart = {(version - edits, journal - edits) for version, journal, edits in counts}
    expect((len(counts), len(apart)) == (len(players), 1), f"the backup's tables are out of step: {counts}")
    cuts = statistics.quantiles([answer.seconds * 1000 for answer in answers], n=20)
    return (
        f"{len(answers)} edits, all present; {len(answers) / seconds:.0f} a second, median {cuts[9]:.0f} ms, "
        f"p95 {cuts[18]:.0f} ms; a whole backup was made at edit {sum(edits for *_, edits in counts)}"
    )


def on_sqlite(folder):
    site, port = Site(folder), spare_port()
    _, *seated = site.seat(PLAYERS, [port], ABILITIES)
    with site.waitress(port):
        return _crowd(site, seated)


def on_postgresql(folder):
    """The servers start together on an empty database, with no secret given."""
    with postgresql() as database:
        site, ports = Site(folder, DATABASE_URL=database.url, HOME=str(folder / "home")), [spare_port(), spare_port()]
        with site.two_gunicorns(ports):
            _, *seated = site.seat(PLAYERS, ports, ABILITIES)
            report = _crowd(site, seated)
    kept = {path.name for path in folder.iterdir()} - {"log", "busy.narosia", "copy"}
    expect(not kept, f"the servers wrote {kept}")
    return report
