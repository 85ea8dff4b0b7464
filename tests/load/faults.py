"""The server, and then the database, are killed in the middle of edits."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

from tests.load.checking import expect, wait_for
from tests.load.players import all_at_once, ask
from tests.load.servers import Site, postgresql, spare_port

PLAYERS, MOST_EDITS, KILLS, CRASHES = 8, 300, 20, 3
INTEGRITY = """
import json
from django.db import connection
print(json.dumps(connection.cursor().execute("PRAGMA integrity_check").fetchone()))
"""


def _struck(players, strike, pause):
    """Everyone edits until an edit fails. Returns the answer that each had to that one."""

    def until_it_fails(player):
        answers = (player.next_edit() for _ in range(MOST_EDITS))
        return next((answer for answer in answers if answer.status != 200), None)

    before = [player.saved for player in players]
    with ThreadPoolExecutor(1) as pool:
        editing = pool.submit(all_at_once, until_it_fails, players)
        wait_for(lambda: all(each.saved > was for each, was in zip(players, before, strict=True)), "everyone to edit")
        time.sleep(pause)
        strike()
    expect(all(editing.result()), "someone finished before the fault")
    return editing.result()


def _expect_nothing_lost_or_doubled(players):
    for player in players:
        player.expect_every_edit(or_one_more=True)
        expect(player.next_edit().status == 200, "an edit failed again once all was well")
        player.expect_every_edit()


def kills(folder):
    site, port, chance = Site(folder), spare_port(), Random(1)
    _, *players = site.seat(PLAYERS, [port])
    for _ in range(KILLS):
        with site.waitress(port) as server:
            _expect_nothing_lost_or_doubled(players)
            failures = _struck(players, server.kill, chance.uniform(0, 0.3))
        expect({each.status for each in failures} == {0}, "an edit failed before the kill")
    with site.waitress(port):
        _expect_nothing_lost_or_doubled(players)
    expect(site.python(INTEGRITY) == ["ok"], "SQLite finds the database damaged")
    site.expect_a_quiet_log()
    return f"{KILLS} kills, {sum(player.saved for player in players)} edits, none lost and none doubled"


def outage(folder):
    refusals, recoveries = [], []
    with postgresql() as database:
        site, ports = Site(folder, DATABASE_URL=database.url), [spare_port(), spare_port()]
        _, *players = site.seat(PLAYERS, ports)
        with site.two_gunicorns(ports):
            for _ in range(CRASHES):
                refusals += _struck(players, database.crash, 0.3)
                refusals += [ask(port, "/health/") for port in ports] + [players[0].get("/"), players[0].next_edit()]
                database.start()
                recoveries.append(site.wait_until_healthy(ports))
                _expect_nothing_lost_or_doubled(players)
    statuses = Counter(answer.status for answer in refusals)
    expect(statuses.keys() == {503}, f"without a database the answers were {dict(statuses)}")
    expect("Traceback" not in site.log.read_text(), f"the log has a traceback:\n{site.log.read_text()[-3000:]}")
    return (
        f"{CRASHES} crashes, {sum(player.saved for player in players)} edits, none lost and none doubled; "
        f"503 within {max(each.seconds for each in refusals):.2f} s; healthy {max(recoveries):.2f} s after its return"
    )
