"""The questions of `narosia restore` when it is given no file, as from a launcher."""

import os
import shlex
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from django.db import connection
from django.utils import timezone

from builder.transfer.backups import daily, file

_WHICH = """Type a backup's number, or drag a downloaded one into this window, or leave it blank to stop.
Then press Enter: """


def _made(path: Path) -> datetime | None:
    made = file.heading_in(path).get("made")
    return datetime.fromisoformat(made) if made else None


def _when(made: datetime) -> str:
    return f"{timezone.localtime(made):%A %d %B %Y, %H:%M %Z}"


def _at_hand() -> list[tuple[datetime, Path, str]]:
    """Newest first, each with why it was made, or with the name that someone gave it."""
    notes = {path: path.name for path in daily.folder().glob("[!.]*")}
    notes |= {each.path: "daily" for each in daily.daily_backups()}
    beside = Path(connection.settings_dict["NAME"]).parent
    for reason, why in (("restore", "before a restore"), ("upgrade", "before an upgrade")):
        notes |= dict.fromkeys(beside.glob(f"before-{reason}-*.narosia"), why)
    return sorted(((made, path, note) for path, note in notes.items() if (made := _made(path))), reverse=True)


def _dragged(text: str) -> Path | None:
    """A terminal quotes a dragged file's name as its shell needs, and a person who types one does not."""
    names = [text, text.strip('"')]  # Windows has only double quotes, and its backslashes escape nothing
    with suppress(ValueError):
        names.append(" ".join(shlex.split(text)))
    # Path's own methods raise for an unknown user or a name that is too long.
    names = [os.path.expanduser(name) for name in names]  # noqa: PTH111
    return next((Path(name) for name in names if os.path.exists(name)), None)  # noqa: PTH110


def ask_for_backup() -> Path | None:
    """None unless the person chose one and then agreed."""
    numbered = {}
    for number, (made, path, note) in enumerate(_at_hand(), 1):
        numbered[str(number)] = path
        print(f"{number:>3}  {_when(made)} ({note})")
    if not numbered:
        print("Narosia has made no backups on this computer yet.")
    while answer := input(_WHICH).strip():
        chosen = numbered.get(answer) or _dragged(answer)
        if chosen is None:
            print("There is no backup of that number or name.")
        elif moment := _made(chosen):
            print(f"\nThe whole site will go back to {_when(moment)}. What it holds now is first kept as a backup.")
            return chosen if input("Type yes to do that, and press Enter: ").strip().casefold() == "yes" else None
        else:
            print("That is not a Narosia backup, or it cannot be read.")
    return None
