"""How long a sheet takes to print, beside typst alone."""

import json

import typst

from rules.sheet.wording import cost_text, end_text
from tests.benchmark.timing import WARM_UP, summary, timed

PLAIN_TABLE = b"#table(columns: (auto, 1fr, auto), ..json(bytes(sys.inputs.rows)).flatten())"


def time_pdfs(player, make, runs):
    """A new character every time, since typst keeps the parts of a sheet that it has set before."""
    fonts = typst.Fonts(include_system_fonts=False)
    times = {"typst, one plain table": [], "PDF request": [], "PDF again, after an edit": []}
    plain, first, again = times.values()
    for run in range(WARM_UP + runs):
        status = make(100, seed=2 + run)
        pdf = f"/characters/{status.character.pk}/sheet.pdf"
        abilities = (row for part in status.sheet.parts if part.section != "characteristics" for row in part.rows)
        inputs = {"rows": json.dumps([[cost_text(row), f"{row.name} {row.text}", end_text(row)] for row in abilities])}
        player.set_intelligence(status, 11 + run)
        plain.append(timed(lambda inputs: typst.compile(PLAIN_TABLE, font_paths=fonts, sys_inputs=inputs), inputs))
        first.append(timed(player.ask, pdf))
        player.set_intelligence(status, 500 + run)
        again.append(timed(player.ask, pdf))
    return {name: summary(each[WARM_UP:]) for name, each in times.items()}
