"""The `narosia` command: `manage.py` with `serve` as its default."""

import os
import sys

from django.core.management import execute_from_command_line
from django.db import OperationalError

from narosia_site import data_folder

_NEED_NO_DATA = {"price", "convert", "help", "--help", "-h"}


def manage(argv: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "narosia_site.settings")
    command = argv[1] if len(argv) > 1 else "help"
    if command == "runserver":
        os.environ.setdefault("NAROSIA_DEBUG", "1")
    if command == "owner-link":
        argv = [argv[0], "owner_link", *argv[2:]]
    try:
        if command not in _NEED_NO_DATA:
            data_folder.prepare()
        execute_from_command_line(argv)
    except OperationalError as error:
        sys.exit(f"The database cannot be used: {str(error).splitlines()[0]}")
    except OSError as error:
        sys.exit(f"{error.filename or 'narosia'}: {error.strerror or error}")


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _NEED_NO_DATA):
        arguments.insert(0, "serve")
    manage(["narosia", *arguments])
