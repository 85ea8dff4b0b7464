"""A script that makes PDFs. Each line of its input is a layout's path. It writes the PDF beside it, and answers."""

import signal
import sys
from pathlib import Path

import typst

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # no traceback when Ctrl+C stops the server
    fonts = typst.Fonts(font_paths=[Path(__file__).parent / "fonts"])
    compiler = typst.Compiler(font_paths=fonts)  # it parses a layout again only if its text has changed
    for line in sys.stdin.buffer:
        layout = Path(line.decode().strip())
        compiler.compile(layout, output=layout.with_suffix(".pdf"), root=layout.parent)
        print("done", flush=True)
        # typst keeps what it has set in its last ten runs, some 9 MB for each sheet. These bring that down to two.
        for _ in range(5):
            typst.compile(b"", font_paths=fonts)
