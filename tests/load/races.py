"""Submit, approve and award land on the same characters at the same moment, each as a double click."""

import re
from functools import partial
from random import Random
from threading import Barrier

from tests.load.checking import expect
from tests.load.players import all_at_once
from tests.load.servers import Site, postgresql, spare_port

PLAYERS, ROUNDS = 3, 15
STORED = """
import json
from builder.models import Character
print(json.dumps({each.pk: {
    "awards": sorted(each.ledger.values_list("reason", flat=True)),
    "revisions": [[one.number, one.state, one.note, bool(one.decided_by)] for one in each.revisions.order_by("number")],
} for each in Character.objects.all()}))
"""


def _together(actions):
    start = Barrier(len(actions))

    def on_the_signal(action):
        start.wait(30)
        return action()

    return all_at_once(on_the_signal, actions)


def _round(gm, players, number, chance):
    actions = []
    for player in players:
        player.set_ego(11 + number % 2)
        player.edit("submit")
        page = gm.get(f"{player.page}review/").body
        read = re.search(r"revisions/(\d+)/return/", page)
        expect(read, "a submission is not waiting")
        seen = re.findall(r'name="seen" value="([^"]*)"', page)
        form = {"reason": "Raced", "seen": seen[0] if seen else "", "note": f"Read {read[1]}"}
        player.set_ego(13 + number % 2)
        actions += [
            partial(player.edit, "submit"),
            partial(gm.post, f"{player.page}revisions/{read[1]}/approve/", form),
        ]
        alone = {"points": 1, "reason": f"Alone {number}", "token": f"alone-{number}"}
        actions.append(partial(gm.post, f"{player.page}experience/award/", alone))
    party = {"points": 1, "reason": f"All {number}", "token": f"all-{number}"}
    party["characters"] = [player.character for player in players]
    actions.append(partial(gm.post, f"/campaigns/{gm.campaign}/experience/", party))
    return _together(chance.sample(actions * 2, len(actions) * 2))


def _race(site, gm, players):
    chance = Random(1)
    answers = [answer for number in range(ROUNDS) for answer in _round(gm, players, number, chance)]
    statuses = {answer.status for answer in answers}
    expect(statuses <= {200, 302, 409}, f"the answers were {statuses}\n{site.log.read_text()[-2000:]}")
    site.expect_a_quiet_log()
    approved = 0
    for stored in site.python(STORED).values():
        awards = sorted(f"{to} {number}" for to in ("Alone", "All") for number in range(ROUNDS))
        expect(stored["awards"] == awards, f"an award is lost or doubled: {stored['awards']}")
        numbers, states, *_ = zip(*stored["revisions"], strict=True)
        expect(numbers == tuple(range(1, 2 * ROUNDS + 1)), f"a submission is lost or doubled: {numbers}")
        expect(states.count("waiting") == 1 and states[-1] == "waiting", f"the wrong revisions are waiting: {states}")
        for number, state, note, decided in stored["revisions"]:
            expect((note, decided) == ((f"Read {number}", True) if state == "approved" else ("", False)), "a mix-up")
        approved += states.count("approved")
    expect(approved, "no approval ever came first")
    return (
        f"{len(answers)} requests; each award and submission landed once; of {ROUNDS * len(players)} approvals "
        f"{approved} came first, and the rest were refused as out of date"
    )


def on_sqlite(folder):
    site, port = Site(folder), spare_port()
    gm, *players = site.seat(PLAYERS, [port])
    with site.waitress(port):
        return _race(site, gm, players)


def on_postgresql(folder):
    with postgresql() as database:
        site, ports = Site(folder, DATABASE_URL=database.url), [spare_port(), spare_port()]
        gm, *players = site.seat(PLAYERS, ports)
        with site.two_gunicorns(ports):
            return _race(site, gm, players)
