"""python -m tests.sprite: makes static/vendor/game-icons.svg again from pictures.toml. Needs npm."""

import json
import subprocess
import tempfile
from pathlib import Path

from rules.library.pictures.table import pictures

SPRITE = Path(__file__).parent.parent / "static" / "vendor" / "game-icons.svg"
PACKAGES = ("@iconify-json/game-icons@1.2.4", "svgo@3.3.2")
CREDIT = "Icons by Lorc, Delapouite and others of game-icons.net, CC BY 3.0. See game-icons.LICENSE."
# Whole units on a grid of 512 are finer than any size that is shown, and halve the file.
SVGO = "module.exports = { plugins: [{ name: 'convertPathData', params: { floatPrecision: 0, makeArcs: false } }] }"


def main(folder):
    subprocess.run(["npm", "install", "--no-save", "--ignore-scripts", "--prefix", folder, *PACKAGES], check=True)
    modules = folder / "node_modules"
    icons = json.loads((modules / "@iconify-json/game-icons/icons.json").read_text())["icons"]
    symbols = (
        f'<symbol id="{key}" viewBox="0 0 512 512">{icons[each.icon]["body"]}</symbol>'
        for key, each in pictures().items()
    )
    whole, config = folder / "whole.svg", folder / "svgo.cjs"
    whole.write_text(f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(symbols)}</svg>')
    config.write_text(SVGO)
    subprocess.run([modules / ".bin/svgo", "--config", config, whole], check=True)
    small = whole.read_text().replace(' fill="currentColor"', "").replace("<symbol", "\n<symbol")
    SPRITE.write_text(f"<!-- {CREDIT} -->\n{small}\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
