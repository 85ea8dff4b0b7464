"""The questions of `narosia restore` when it is given no file, as from a launcher."""

import re
import sys
from datetime import datetime
from pathlib import Path

from django.db import connection
from django.utils import timezone

from builder.transfer.backups import daily, file

_MOST_COPIES = 5  # of those made before a restore or an upgrade, which are never deleted
_WHICH = """Type a backup's number, or drag a downloaded one into this window, or leave it blank to stop.
Then press Enter: """


def _made(path: Path) -> datetime | None:
    made = file.heading_in(path).get("made")
    return datetime.fromisoformat(made) if made else None


def _when(made: datetime) -> str:
    return f"{timezone.localtime(made):%A %d %B %Y, %H:%M %Z}"


def _at_hand() -> list[tuple[daily.Backup, str]]:
    """Newest first, each with why it was made."""
    folder, copies = Path(connection.settings_dict["NAME"]).parent, []
    for reason, why in (("restore", "before a restore"), ("upgrade", "before an upgrade")):
        found = ((_made(path), path) for path in folder.glob(f"before-{reason}-*.narosia"))
        copies += [(daily.Backup(made, path), why) for made, path in found if made]
    newest = sorted(copies, reverse=True)[:_MOST_COPIES]
    return sorted([*newest, *((each, "daily") for each in daily.daily_backups())], reverse=True)


def _dragged(text: str) -> Path:
    """A terminal puts a dragged file's name in quotes or, on macOS, escapes it with backslashes."""
    name = text.strip("\"'")
    return Path(name if sys.platform == "win32" else re.sub(r"\\(.)", r"\1", name))


def ask_for_backup() -> Path | None:
    """None unless the person chose one and then agreed."""
    numbered = {}
    for number, (backup, why) in enumerate(_at_hand(), 1):
        numbered[str(number)] = backup.path
        print(f"{number:>3}  {_when(backup.made)} ({why})")
    if not numbered:
        print("Narosia has made no backups on this computer yet.")
    while answer := input(_WHICH).strip():
        path = numbered.get(answer) or _dragged(answer)
        if made := _made(path):
            print(f"\nThe whole site will go back to {_when(made)}. What it holds now is first kept as a backup.")
            return path if input("Type yes to do that, and press Enter: ").strip().casefold() == "yes" else None
        print("That is not a Narosia backup.")
    return None
