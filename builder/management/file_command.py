"""What the commands that read character files share."""

import sys
from io import TextIOWrapper
from pathlib import Path
from typing import cast

from django.core.management import BaseCommand

from rules.core.fields import MAX_UPLOAD, RefusedError


def contents(name: str) -> bytes:
    """Enough of the file to read it, or to see that it is too large."""
    try:
        with Path(name).open("rb") as file:
            return file.read(MAX_UPLOAD + 1)
    except OSError as error:
        raise RefusedError(error.strerror or str(error)) from None


class FileCommand(BaseCommand):
    requires_system_checks = []

    def run_from_argv(self, argv: list[str]) -> None:
        # A pipe on Windows, or a bare locale, has no ½.
        cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8", errors="backslashreplace")
        super().run_from_argv(argv)

    def refused(self, name: str, cause: object) -> None:
        self.stderr.write(" ".join(f"{name}: {cause}".splitlines()))
