"""python -m tests.benchmark.trials: Try it, for four heroes against six foes, and what it does to others' edits."""

import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import perf_counter

from tests.benchmark.scratch import SETTINGS, Player, scratch_site
from tests.benchmark.timing import summary, timed
from tests.commands.running import serving

FOES = {"creature-troll": 1, "creature-bandit": 2, "creature-goblin": 3}


def prepare():
    """The GM's session, and the address of Try it."""
    from django.test import Client

    from builder.demo import make_demo
    from builder.models import User
    from builder.operations.encounters.preparing import add_npc, create_encounter
    from builder.queries.bestiary import bestiary
    from tests.rules.making import armour, knows, weapon
    from tests.table import built

    demo = make_demo()
    gm, client = User.objects.get(username=demo.accounts["gm"]["username"]), Client()
    gear = (knows(), weapon("Sword", 1), armour("Mail", 4))
    built(demo.draft.owner, demo.campaign, "Knight", *gear, str_=8, con=8, ocv=3, dcv=2, spd=1, pd=4, end=20, stun=15)
    encounter = create_encounter(demo.campaign, "Benchmark")
    for creature, count in FOES.items():
        add_npc(encounter, gm, bestiary(demo.campaign)[creature], count)
    client.force_login(gm)
    return client.cookies["sessionid"].value, f"{encounter.get_absolute_url()}try/"


def try_it(gm, path):
    started, form, times = perf_counter(), {"seed": 1}, []
    while True:
        asked, page = perf_counter(), gm.ask(path, form).decode()
        times.append(perf_counter() - asked)
        if not (more := re.search(r'name="so_far" value="([^"]+)"', page)):
            fights = re.search(r"Of (\d+) fights", page)[1]
            took = perf_counter() - started
            return f"{fights} fights in {took:.1f} s, in {len(times)} requests of at most {max(times):.2f} s"
        form["so_far"] = more[1]


def main():
    with tempfile.TemporaryDirectory() as folder:
        session, make = scratch_site(Path(folder))
        edited, (gm_session, path) = make(100), prepare()
        with serving(Path(folder), DJANGO_SETTINGS_MODULE=SETTINGS) as (site, _), ThreadPoolExecutor(1) as other:
            player, gm = Player(site, session), Player(site, gm_session)
            print("Try it:", try_it(gm, path))
            print(
                "An edit alone, in ms:",
                summary([timed(player.set_intelligence, edited, 11 + n) for n in range(30)][3:]),
            )
            trying, times = other.submit(try_it, Player(site, gm_session), path), []
            while not trying.done() and len(times) < 30:
                times.append(timed(player.set_intelligence, edited, 100 + len(times)))
            print("An edit during Try it, in ms:", summary(times))
            trying.result()


main()
