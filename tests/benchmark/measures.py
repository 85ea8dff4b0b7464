"""Takes every measurement, and gathers the figures."""

import shutil
from importlib.util import find_spec
from pathlib import Path
from time import perf_counter

from tests.benchmark.edits import edit_ratios, first_load, time_cold_edits, time_edits, time_keystrokes
from tests.benchmark.growth import database_megabytes, growth, load_slowest_four_at_once, time_pages
from tests.benchmark.heavy import beside_heavy
from tests.benchmark.memory import peak_megabytes, peak_with_party_pdf, peaks_with_paste, resident_megabytes
from tests.benchmark.pdfs import time_pdfs
from tests.benchmark.scratch import SETTINGS, Player, scratch_site
from tests.benchmark.timing import ratio
from tests.commands.running import serving


def measure(folder, *, quick):
    session, make = scratch_site(folder)
    from tests.benchmark.three_years import TENTH, fill

    full = fill()
    others = {"three_years_database_mb": database_megabytes()}
    tenth, small = fill(TENTH, "tenth"), make(100)
    times = time_cold_edits(folder, full.heroes, 2 if quick else 10)
    started = perf_counter()
    with serving(folder, DJANGO_SETTINGS_MODULE=SETTINGS) as (site, server):
        player = Player(site, session)
        player.ask("/accounts/login/")
        others["startup_seconds"] = round(perf_counter() - started, 2)
        others["editor_first_load_kb"] = round(first_load(player, small) / 1024)
        times |= time_edits(site, full.heroes, 30 if quick else 200)
        if not quick and find_spec("playwright") and shutil.which("chromium"):
            times |= time_keystrokes(site, session, small, 40)
        times |= time_pdfs(Player(site, session), make, 10 if quick else 100)
        if not quick and Path("/proc").is_dir():
            others["memory_after_200_pdfs_mb"] = resident_megabytes(server.pid)
    with serving(folder, DJANGO_SETTINGS_MODULE=SETTINGS) as (site, server):
        times |= time_pages(site, full, tenth, 7 if quick else 40)
        if Path("/proc").is_dir():
            load_slowest_four_at_once(site, full, times)
            others["memory_after_four_pages_mb"] = resident_megabytes(server.pid)
            if not quick:
                others["peak_memory_with_party_pdf_mb"] = peak_with_party_pdf(site, server.pid, full)
        heavy, heavy_times = beside_heavy(site, session, small, quick=quick)
        others, times = heavy | others, times | heavy_times
        if Path("/proc").is_dir():
            others["peak_memory_with_pastes_mb"] = peak_megabytes(server.pid)
            if not quick:
                others |= peaks_with_paste(site, server.pid, full)

    ratios = {
        **edit_ratios(times),
        "campaign_growth_10x": growth(times),
        "pdf_vs_typst": ratio(times, "PDF request", "typst, one plain table"),
    }
    return ratios | others | {"milliseconds": times}
