"""What the commands that read character files share."""

from pathlib import Path

from django.core.management import BaseCommand

from rules.fields import MAX_UPLOAD, RefusedError


def contents(name: str) -> bytes:
    """Enough of the file to read it, or to see that it is too large."""
    try:
        with Path(name).open("rb") as file:
            return file.read(MAX_UPLOAD + 1)
    except OSError as error:
        raise RefusedError(error.strerror or str(error)) from None


class FileCommand(BaseCommand):
    requires_system_checks = []

    def refused(self, name: str, cause: object) -> None:
        self.stderr.write(" ".join(f"{name}: {cause}".splitlines()))
