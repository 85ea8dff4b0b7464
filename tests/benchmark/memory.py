"""What a server holds, read from Linux's /proc."""

import re
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import sleep

from tests.benchmark.heavy import grimoire, preview, someone_else
from tests.benchmark.scratch import Player, session_of

READ_EVERY = 0.02  # seconds


def resident_megabytes(pid):
    """With the processes that make its PDFs."""
    kilobytes = 0
    command = Path(f"/proc/{pid}/cmdline").read_bytes()
    for path in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):  # it has just ended
            # A child that has not yet begun its own program shows the server's memory as its own.
            is_typst = path.with_name("cmdline").read_bytes() != command
            found = re.search(rf"(?ms)^{'PPid' if is_typst else 'Pid'}:\s*{pid}$.*^VmRSS:\s*(\d+)", path.read_text())
            kilobytes += int(found[1]) if found else 0
    return round(kilobytes / 1024)


def peak_megabytes(pid):
    """Of the server alone."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) // 1024


def _peak_during(pid, *actions):
    peak = 0
    with ThreadPoolExecutor(len(actions)) as people:
        running = [people.submit(action) for action in actions]
        while wait(running, READ_EVERY).not_done:
            peak = max(peak, resident_megabytes(pid))
    for each in running:
        each.result()
    return peak


def _party_pdf(full):
    return f"/campaigns/{full.campaign.pk}/party/sheets.pdf"


def peak_with_party_pdf(site, pid, full):
    return _peak_during(pid, partial(Player(site, session_of(full.gm)).ask, _party_pdf(full)))


def peaks_with_paste(site, pid, full):
    """While one account's largest paste is read, a GM prints."""
    session, character = someone_else("second paster")
    gm, spells = Player(site, session_of(full.gm)), grimoire(9, notes=0)

    def peak_printing(path):
        def print_later():
            sleep(1)
            gm.ask(path)

        return _peak_during(pid, partial(preview, Player(site, session), character, spells), print_later)

    party = peak_printing(_party_pdf(full))
    one = peak_printing(f"/characters/{full.heroes[0].pk}/sheet.pdf")
    return {"peak_memory_with_paste_and_pdf_mb": one, "peak_memory_with_paste_and_party_pdf_mb": party}
