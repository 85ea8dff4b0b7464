"""A script that makes one PDF. It reads the layout's path from standard input, and writes to standard output."""

import signal
import sys
from pathlib import Path

import typst

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # no traceback when Ctrl+C stops the server
    fonts = typst.Fonts(font_paths=[Path(__file__).parent / "fonts"])
    # The input is empty if the server ends first.
    if layout := sys.stdin.buffer.read().decode():
        sys.stdout.buffer.write(typst.compile(layout, font_paths=fonts))
