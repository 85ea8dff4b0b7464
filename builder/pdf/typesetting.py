"""Hands typst its layouts and data. Data reaches it only as JSON strings, which it never reads as markup."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from builder.pdf.compiling import compile_pdf
from builder.pdf.printed import Paper
from narosia_site import assets

_HERE = Path(__file__).parent
_SPRITE = assets.ROOT / "static" / "vendor" / "game-icons.svg"
_PAPERS: dict[Paper, str] = {"a4": "a4", "letter": "us-letter"}
_LONG_WORD = 20  # letters, as in `book` in `look.typ`


def _has_long_word(as_json: str) -> bool:
    """Few sheets hold one, and typst is slow to search every paragraph for it."""
    return max(map(len, as_json.replace('\\"', "'").replace('"', " ").split(" "))) >= _LONG_WORD


def typeset(main: str, data: Mapping[str, object], paper: Paper, files: Mapping[str, bytes]) -> bytes:
    text = json.dumps(data, ensure_ascii=False)
    setup = json.dumps({"paper": _PAPERS[paper], "has_long_word": _has_long_word(text)})
    # typst reads nothing outside its root, so the layouts join the data and portraits in a folder of their own.
    with TemporaryDirectory() as folder:
        root = Path(folder)
        for layout in _HERE.glob("*.typ"):
            shutil.copyfile(layout, root / layout.name)
        shutil.copyfile(_SPRITE, root / _SPRITE.name)
        for name, content in {**files, "data.json": text.encode(), "setup.json": setup.encode()}.items():
            (root / name).write_bytes(content)
        return compile_pdf(root / main)
