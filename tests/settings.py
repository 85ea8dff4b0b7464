"""The real settings, kept away from the user's own data."""

import os
import tempfile
from pathlib import Path

os.environ.setdefault("NAROSIA_SECRET_KEY", "only-for-tests")
os.environ["NAROSIA_DATA_DIR"] = (_scratch := tempfile.TemporaryDirectory()).name

from narosia_site.settings import *  # noqa: F403
from narosia_site.settings import DATABASES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

DATABASES["default"]["CONN_MAX_AGE"] = 0
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, not memory, so that the live server's threads lock as they do in use.
    DATABASES["default"]["NAME"] = Path(_scratch.name, "unused.sqlite3")
    DATABASES["default"]["TEST"] = {"NAME": str(Path(_scratch.name, "test.sqlite3"))}
