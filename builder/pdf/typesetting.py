"""Runs typst. Data reaches it only as JSON strings, which it never reads as markup."""

import json
import re
import shutil
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from builder.pdf.printed import Paper

_HERE = Path(__file__).parent
_PAPERS: dict[Paper, str] = {"a4": "a4", "letter": "us-letter"}
_LONG_WORD = re.compile(r"[^ \t\n]{40,}|\w{24,}")
_CLINGING = ("Mn", "Mc", "Me", "Cf")
_MAY_BREAK = "\u200b"


@cache
def _fonts() -> typst.Fonts:
    """Ours, typst's own and the system's, found once for all threads."""
    return typst.Fonts(font_paths=[_HERE / "fonts"])


def shortened(text: str, most: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[: most - 1].rstrip()}…"


def _breakable(word: re.Match[str]) -> str:
    """A word wider than its column would run off the page, so it may break anywhere but before an accent."""
    return "".join(letter if unicodedata.category(letter) in _CLINGING else _MAY_BREAK + letter for letter in word[0])


def _wrappable(data: object) -> object:
    if isinstance(data, str):
        return _LONG_WORD.sub(_breakable, data)
    if isinstance(data, dict):
        return {key: _wrappable(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_wrappable(value) for value in data]
    return data


def typeset(main: str, data: Mapping[str, object], paper: Paper, files: Mapping[str, bytes]) -> bytes:
    inputs = {"data": json.dumps(_wrappable(data)), "paper": _PAPERS[paper], "title": str(data["title"])}
    # typst reads nothing outside its root, so the layouts join the portraits in a folder of their own.
    with TemporaryDirectory() as folder:
        root = Path(folder)
        for layout in _HERE.glob("*.typ"):
            shutil.copyfile(layout, root / layout.name)
        for name, content in files.items():
            (root / name).write_bytes(content)
        return typst.compile(root / main, root=root, font_paths=_fonts(), sys_inputs=inputs)
