"""Runs the real `narosia` command, as a user would, in a folder of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
_MAIN = "from narosia_site.cli import main; main()"
NAROSIA = [sys.executable, "-c", _MAIN]


def environment(folder, **changes):
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith(("NAROSIA_", "DJANGO_", "DATABASE_"))
    }
    return kept | {"NAROSIA_DATA_DIR": str(folder / "data"), "PYTHONPATH": str(ROOT)} | changes


def narosia(folder, *arguments, **changes):
    command = [*NAROSIA, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, env=environment(folder, **changes), capture_output=True, text=True)


@contextmanager
def serving(folder, *arguments, first="", **changes):
    """Yields the site's address, and the process, whose first line has been read. `first` is code to run in it."""
    command = [sys.executable, "-c", f"{first}\n{_MAIN}", "--port", "0", "--no-browser", *arguments]
    with subprocess.Popen(
        command, cwd=folder, env=environment(folder, **changes), stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield re.search(r"http://[^/]+", server.stdout.readline())[0], server
        finally:
            server.terminate()
