"""The `narosia` command: `manage.py` with `serve` as its default."""

import os
import sys

import django
from django.core.management import execute_from_command_line

from narosia_site import starting

_NEED_NO_DATA = {"price", "convert", "help", "--help", "-h", "version", "--version"}


def manage(argv: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "narosia_site.settings")
    command = argv[1] if len(argv) > 1 else "help"
    if command == "runserver":
        os.environ.setdefault("NAROSIA_DEBUG", "1")
    if command == "owner-link":
        argv = [argv[0], "owner_link", *argv[2:]]
    with starting.one_line_errors():
        if command in _NEED_NO_DATA or {"--help", "-h"} & set(argv):
            os.environ.pop("DATABASE_URL", None)
            # Left to itself, Django would pass over a bad setting and report an unknown command.
            django.setup()
        else:
            starting.prepare(needs_secret=command not in ("backup", "restore"))
        execute_from_command_line(argv)


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _NEED_NO_DATA):
        arguments.insert(0, "serve")
    manage(["narosia", *arguments])
