"""Where the secret and the SQLite database live. Both are readable by their owner alone."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from platformdirs import user_data_path


def folder() -> Path:
    named = os.environ.get("NAROSIA_DATA_DIR")
    return Path(named).expanduser().resolve() if named else user_data_path("narosia", appauthor=False)


def database() -> Path:
    return folder() / "narosia.sqlite3"


def secret() -> str:
    """Empty until `prepare` has run, so that commands that keep nothing write nothing."""
    file = folder() / "secret"
    return os.environ.get("NAROSIA_SECRET_KEY") or (file.read_text().strip() if file.is_file() else "")


def prepare() -> None:
    if not os.environ.get("DATABASE_URL"):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        database().touch(mode=0o600)
    if not secret():
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        # Linked into place whole, so that workers starting together agree on one secret.
        with NamedTemporaryFile("w", dir=folder()) as fresh, suppress(FileExistsError):
            fresh.write(secrets.token_urlsafe(50))
            fresh.flush()
            os.link(fresh.name, folder() / "secret")
