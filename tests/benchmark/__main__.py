"""python -m tests.benchmark [--quick] [--json]. docs/benchmarks.md gives the method."""

import argparse
import json
import tempfile
from pathlib import Path

from tests.benchmark.measures import measure


def report(figures):
    print(f"{'':28}{'median':>10}{'p95':>10}")
    for name, times in figures["milliseconds"].items():
        print(f"{name:28}{times['median']:>7.1f} ms{times['p95']:>7.1f} ms")
    print()
    for name, value in figures.items():
        if name != "milliseconds":
            print(f"{name:40}{value:>8}")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark")
    parser.add_argument("--quick", action="store_true", help="fewer runs, and no browser or memory figures")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        figures = measure(Path(folder), quick=options.quick)
    if options.json:
        print(json.dumps(figures))
    else:
        report(figures)


main()
