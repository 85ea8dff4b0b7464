"""python -m tests.load [NAME...]. All traffic stays on loopback. docs/servers.md gives the method."""

import argparse
import signal
import sys
import tempfile
from pathlib import Path

from tests.load import crowd, faults, https, limits, races, turns
from tests.load.checking import FailedError

TRIALS = {
    "crowd-sqlite": crowd.on_sqlite,
    "crowd-postgresql": crowd.on_postgresql,
    "kills": faults.kills,
    "outage": faults.outage,
    "races-sqlite": races.on_sqlite,
    "races-postgresql": races.on_postgresql,
    "turns": turns.across_workers,
    "limits": limits.refusals,
    "proxy": https.behind_proxies,
    "tunnel": https.through_a_tunnel,
}
LONGEST_TRIAL = 300


def out_of_time(*_):
    raise FailedError(f"it took more than {LONGEST_TRIAL} s")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.load")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(TRIALS))
    names = parser.parse_args().names or TRIALS
    if unknown := set(names) - TRIALS.keys():
        parser.error(f"there is no trial called {unknown.pop()}")
    signal.signal(signal.SIGALRM, out_of_time)
    failed = False
    for name in names:
        signal.alarm(LONGEST_TRIAL)
        with tempfile.TemporaryDirectory() as folder:
            try:
                print(f"{name}: {TRIALS[name](Path(folder))}", flush=True)
            except FailedError as failure:
                print(f"{name} FAILED: {failure}", flush=True)
                failed = True
    sys.exit(failed)


main()
