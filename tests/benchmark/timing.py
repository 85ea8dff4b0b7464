"""Rivals take turns, so that a busy machine slows both alike."""

import statistics
from time import perf_counter

WARM_UP = 3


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


def ratio(times, one, other):
    return round(times[one]["median"] / times[other]["median"], 2)
