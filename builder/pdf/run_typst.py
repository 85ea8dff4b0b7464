"""python run_typst.py LAYOUT FONT_FOLDER writes a PDF to standard output. It imports little, so that it starts fast."""

import sys

import typst

if __name__ == "__main__":
    layout, fonts = sys.argv[1:]
    sys.stdout.buffer.write(typst.compile(layout, font_paths=[fonts]))
