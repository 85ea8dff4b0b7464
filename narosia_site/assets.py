"""Where templates and static files are."""

from hashlib import sha256
from pathlib import Path

import django_htmx

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries them inside the package; a checkout has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def edition() -> str:
    """Follows the static files' contents. It is part of their address, so no browser keeps one past an upgrade."""
    digest = sha256()
    for folder in (ROOT, Path(django_htmx.__file__).parent):
        for file in sorted((folder / "static").rglob("*.*")):
            digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:10]
