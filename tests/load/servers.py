"""Real servers, each on a spare loopback port, and each ended by its own process id."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.commands.running import NAROSIA, environment, narosia
from tests.load.checking import expect, wait_for
from tests.load.players import Player, ask


def spare_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Site:
    """A folder and the settings that its servers share."""

    def __init__(self, folder, **settings):
        self.folder, self.settings, self.log = folder, settings, folder / "log"

    def command(self, *arguments):
        done = narosia(self.folder, *arguments, **self.settings)
        expect(done.returncode == 0, f"narosia {arguments[0]}: {done.stderr}")
        return done.stdout

    def python(self, code):
        """What the code prints, as JSON."""
        return json.loads(self.command("shell", "--no-imports", "-c", code))

    def seat(self, players, ports, abilities=0):
        """The GM, then the players."""
        self.command("migrate")
        seats = self.python(f"from tests.load.seats import print_seats; print_seats({players}, {abilities})")
        return [Player(ports, **seat) for seat in seats]

    @contextmanager
    def running(self, command):
        with self.log.open("a") as log:
            settings = environment(self.folder, **self.settings)
            process = subprocess.Popen(
                command, cwd=self.folder, env=settings, stdout=log, stderr=log, start_new_session=True
            )
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    @contextmanager
    def waitress(self, port, before=()):
        with self.running([*before, *NAROSIA, "--port", str(port), "--no-browser"]) as process:
            self.wait_until_healthy([port])
            yield process

    @contextmanager
    def two_gunicorns(self, ports):
        """Started at the same moment, with two workers each."""
        command = [sys.executable, "-m", "gunicorn", "-c", "python:narosia_site.gunicorn", "--workers", "2", "--bind"]
        with self.running([*command, f"127.0.0.1:{ports[0]}"]), self.running([*command, f"127.0.0.1:{ports[1]}"]):
            self.wait_until_healthy(ports)
            yield

    def wait_until_healthy(self, ports):
        return wait_for(lambda: all(ask(port, "/health/").status == 200 for port in ports), "the server")

    def expect_a_quiet_log(self):
        expect("ERROR" not in self.log.read_text(), f"errors were logged:\n{self.log.read_text()[-3000:]}")


class PostgreSQL:
    def __init__(self, folder, owner):
        programs = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")) or [shutil.which("pg_ctl")]
        expect(programs[-1], "PostgreSQL is not installed")
        self.pg_ctl, self.folder, self.owner, self.port = programs[-1], folder, owner, spare_port()
        self.url = f"postgres://narosia@127.0.0.1:{self.port}/postgres"
        self.control("initdb", "-o", "-U narosia -A trust -E UTF8 --no-locale --no-sync")

    def control(self, *arguments, check=True):
        command = [self.pg_ctl, "-D", f"{self.folder}/data", *arguments]
        subprocess.run(command, user=self.owner, cwd="/", capture_output=True, check=check)

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1"
        self.control("start", "-w", "-l", f"{self.folder}/log", "-o", options)

    def crash(self):
        self.control("stop", "-m", "immediate", check=False)


@contextmanager
def postgresql():
    with tempfile.TemporaryDirectory() as folder:
        owner = "postgres" if os.getuid() == 0 else None  # it refuses to run as root
        if owner:
            shutil.chown(folder, owner)
        database = PostgreSQL(folder, owner)
        try:
            database.start()
            yield database
        finally:
            database.crash()
