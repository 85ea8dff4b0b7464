"""Runs typst. Data reaches it only as JSON strings, which it never reads as markup."""

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from builder.pdf import press
from builder.pdf.printed import Paper

_HERE = Path(__file__).parent
_PAPERS: dict[Paper, str] = {"a4": "a4", "letter": "us-letter"}
_LARGE = 200_000  # letters of data: some 500 abilities
# Each thread that ran typst would keep a heap as large as its largest PDF.
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="typst")
_ONE_LARGE_AT_A_TIME = Lock()


def shortened(text: str, most: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[: most - 1].rstrip()}…"


def _in_this_process(layout: Path) -> bytes:
    pdf = _THREAD.submit(press.pressed, layout)
    # typst holds the GIL as it starts a run, so the answer gets a moment to go out first.
    _THREAD.submit(time.sleep, 0.005)
    _THREAD.submit(press.age_cache)
    return pdf.result()


def _in_its_own_process(layout: Path) -> bytes:
    """typst never gives back the hundreds of megabytes that a large PDF takes."""
    with _ONE_LARGE_AT_A_TIME:
        return subprocess.check_output([sys.executable, press.__file__, str(layout)])


def typeset(main: str, data: Mapping[str, object], paper: Paper, files: Mapping[str, bytes]) -> bytes:
    # In a file, because any change to `sys_inputs` makes typst forget the tables that it has already set.
    text = json.dumps({**data, "paper": _PAPERS[paper]}, ensure_ascii=False)
    run = _in_its_own_process if len(text) > _LARGE else _in_this_process
    # typst reads nothing outside its root, so the layouts join the data and portraits in a folder of their own.
    with TemporaryDirectory() as folder:
        root = Path(folder)
        for layout in _HERE.glob("*.typ"):
            shutil.copyfile(layout, root / layout.name)
        for name, content in {**files, "data.json": text.encode()}.items():
            (root / name).write_bytes(content)
        return run(root / main)
