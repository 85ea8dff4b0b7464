"""The GM's pages after three years, beside the same pages of a tenth of that campaign."""

from concurrent.futures import ThreadPoolExecutor

from tests.benchmark.scratch import Player, session_of
from tests.benchmark.timing import in_turns, ratio

PAGES = {
    "home": "/",
    "campaign": "/campaigns/{}/",
    "party": "/campaigns/{}/party/",
    "NPCs side by side": "/campaigns/{}/party/?show=npcs",
    "NPCs": "/campaigns/{}/npcs/",
    "library": "/campaigns/{}/library/",
    "table": "/campaigns/{}/table/",
}


def _loading(site, filled, page):
    gm, path = Player(site, session_of(filled.gm)), PAGES[page].format(filled.campaign.pk)
    return lambda run: gm.ask(path)


def time_pages(site, full, tenth, runs):
    times = {}
    for page in PAGES:
        loads = {f"{page}, a tenth": _loading(site, tenth, page), f"{page}, full": _loading(site, full, page)}
        times |= in_turns(loads, runs)
    return times


def growth(times):
    return max(ratio(times, f"{page}, full", f"{page}, a tenth") for page in PAGES)


def load_slowest_four_at_once(site, full, times):
    slowest = max(PAGES, key=lambda page: times[f"{page}, full"]["median"])
    loads = [_loading(site, full, slowest) for _ in range(4)]
    with ThreadPoolExecutor(len(loads)) as pool:
        list(pool.map(lambda load: load(0), loads))


def database_megabytes():
    from django.db import connection

    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return round(cursor.fetchone()[0] / 2**20)
