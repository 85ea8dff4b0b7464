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


def shortened(text: str, most: int) -> str:
    line = " ".join(text.split())
    if len(line) <= most:
        return line
    whole_words = line[:most].rpartition(" ")[0]
    # A word is cut only where leaving it out would lose most of the text.
    kept = whole_words if len(whole_words) >= most // 3 else line[: most - 1]
    return f"{kept.rstrip(' ,;')}…"


def typeset(main: str, data: Mapping[str, object], paper: Paper, files: Mapping[str, bytes]) -> bytes:
    text = json.dumps({**data, "paper": _PAPERS[paper]}, ensure_ascii=False)
    # typst reads nothing outside its root, so the layouts join the data and portraits in a folder of their own.
    with TemporaryDirectory() as folder:
        root = Path(folder)
        for layout in _HERE.glob("*.typ"):
            shutil.copyfile(layout, root / layout.name)
        shutil.copyfile(_SPRITE, root / _SPRITE.name)
        for name, content in {**files, "data.json": text.encode()}.items():
            (root / name).write_bytes(content)
        return compile_pdf(root / main)
