"""A script that makes PDFs. Each line of its input is a layout's path. It writes the PDF beside it, and answers."""

import signal
import sys
from pathlib import Path

import typst

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # no traceback when Ctrl+C stops the server
    fonts = typst.Fonts(font_paths=[Path(__file__).parent / "fonts"])
    for line in sys.stdin.buffer:
        layout = Path(line.decode().strip())
        layout.with_suffix(".pdf").write_bytes(typst.compile(layout, font_paths=fonts))
        print("done", flush=True)
        # typst keeps what it has set in its last ten runs, some 9 MB for each sheet. These bring that down to two.
        for _ in range(5):
            typst.compile(b"", font_paths=fonts)
