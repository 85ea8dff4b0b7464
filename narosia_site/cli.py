"""The `narosia` command: `manage.py` with `serve` as its default."""

import os
import sys
from importlib.metadata import version

import django
from django.core.management import execute_from_command_line, load_command_class

from narosia_site import interrupts, starting

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "narosia_site.settings")

_FOR_USERS = ("serve", "price", "convert", "import", "demo", "owner-link", "backup", "restore")
_NEED_NO_DATA = {"price", "convert", "help", "version", "--version"}


def manage(argv: list[str]) -> None:
    command = argv[1] if len(argv) > 1 else "help"
    if command == "runserver":
        os.environ.setdefault("NAROSIA_DEBUG", "1")
    with starting.one_line_errors():
        if command in _NEED_NO_DATA or {"--help", "-h"} & set(argv):
            os.environ.pop("DATABASE_URL", None)
            # Left to itself, Django would pass over a bad setting and report an unknown command.
            django.setup()
        elif command == "backup":
            django.setup()  # and no more, since the data folder may be full or read-only
        elif command == "restore":
            interrupts.hold()
            with starting.one_line_errors(starting.OLD_DATA_INTACT):
                starting.prepare(needs_secret=False)
        else:
            starting.prepare()
        execute_from_command_line(argv)


def _overview() -> str:
    """Django's own list would bury these among forty that only a developer needs."""
    django.setup()
    lines = (f"  {name:<12}{load_command_class('builder', name).help}" for name in _FOR_USERS)
    more = "`narosia COMMAND --help` gives a command's options, and `narosia help --commands` lists Django's too."
    return "\n".join(["usage: narosia [COMMAND], with serve as the default\n", *lines, "", more])


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in (["--version"], ["version"]):
        print(f"narosia {version('narosia')}")
    elif arguments in (["--help"], ["-h"], ["help"]):
        with starting.one_line_errors():
            print(_overview())
    elif not arguments or arguments[0].startswith("-"):
        manage(["narosia", "serve", *arguments])
    else:
        manage(["narosia", *arguments])
