"""Runs typst. Data reaches it only as JSON strings, which it never reads as markup."""

import json
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Semaphore

from builder.pdf.printed import Paper

_HERE = Path(__file__).parent
_PAPERS: dict[Paper, str] = {"a4": "a4", "letter": "us-letter"}
# The limit bounds memory. It is two so that one very long sheet does not hold up the rest.
_RUNNING = Semaphore(2)


def shortened(text: str, most: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[: most - 1].rstrip()}…"


def _compile(layout: Path) -> bytes:
    """In a process of its own, because typst never gives back the memory that it has used."""
    with _RUNNING:
        return subprocess.check_output([sys.executable, _HERE / "run_typst.py", layout, _HERE / "fonts"])


def typeset(main: str, data: Mapping[str, object], paper: Paper, files: Mapping[str, bytes]) -> bytes:
    text = json.dumps({**data, "paper": _PAPERS[paper]}, ensure_ascii=False)
    # typst reads nothing outside its root, so the layouts join the data and portraits in a folder of their own.
    with TemporaryDirectory() as folder:
        root = Path(folder)
        for layout in _HERE.glob("*.typ"):
            shutil.copyfile(layout, root / layout.name)
        for name, content in {**files, "data.json": text.encode()}.items():
            (root / name).write_bytes(content)
        return _compile(root / main)
