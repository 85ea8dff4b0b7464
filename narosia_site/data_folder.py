"""Where the secret, the settings file and SQLite live, unless DATABASE_URL is set. Only their owner can read them."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkstemp
from typing import BinaryIO

from filelock import FileLock

from narosia_site.config import read_config

_BLANK_SETTINGS = """# Narosia's settings. Type each value after its = sign, save this file, and start Narosia again.
# Any may be left blank. docs/hosting.md, in Narosia's folder, lists more to add at the end.

# Your mail provider's SMTP settings. Put a password that holds a # between 'straight quotes'.
NAROSIA_SMTP_HOST=
NAROSIA_SMTP_PORT=
NAROSIA_SMTP_USER=
NAROSIA_SMTP_PASSWORD=

# The sender, if the SMTP user is not an email address.
NAROSIA_MAIL_FROM=

# Such as Europe/Paris.
NAROSIA_TIME_ZONE=
"""


def folder() -> Path:
    return read_config().data_folder


def database() -> Path:
    return folder() / "narosia.sqlite3"


def new_secret() -> str:
    return secrets.token_urlsafe(50)


def secret() -> str:
    """Empty until `prepare` has run, so that commands that keep nothing write nothing."""
    config = read_config()
    if config.NAROSIA_SECRET_KEY or config.DATABASE_URL:
        return config.NAROSIA_SECRET_KEY
    file = folder() / "secret"
    return file.read_text(encoding="ascii", errors="replace").strip() if file.is_file() else ""


@contextmanager
def written_whole(path: Path) -> Iterator[BinaryIO]:
    """A private file that takes the place of `path` only once all of it is on the disk."""
    handle, name = mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def keep_private(file: Path) -> None:
    """Creates it if need be. One that was copied here may have come with a wider mode."""
    file.touch(mode=0o600)
    with suppress(OSError):  # not every file system has modes
        file.chmod(0o600)


def _offer_settings(path: Path) -> None:
    if not path.exists():
        with written_whole(path) as file:
            file.write(_BLANK_SETTINGS.encode())
    keep_private(path)


def prepare() -> None:
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    keep_private(database())
    config = read_config()
    if config.settings_file:
        with suppress(OSError):  # the site must start on a full disk too
            _offer_settings(config.settings_file)
    if config.NAROSIA_SECRET_KEY:
        return
    # Under a lock, so that workers starting together agree on one secret.
    with FileLock(folder() / "secret.lock", mode=0o600):
        if not secret():
            with written_whole(folder() / "secret") as file:
                file.write(new_secret().encode())
    keep_private(folder() / "secret")
