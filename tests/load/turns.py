"""One account sends long pastes to every worker at once, while another sends one."""

from time import sleep

from tests.load.checking import expect, wait_for
from tests.load.players import all_at_once
from tests.load.servers import Site, postgresql, spare_port

PASTES, SPELLS = 6, 300
GRIMOIRE = "".join(f"Bolt {number}: Blast 2d6, Gestures (-1/4)\n" for number in range(SPELLS))


def _preview(player):
    return player.post(f"{player.page}edit/paste/", {"text": GRIMOIRE}, {"HX-Request": "true"})


def _until_answered(player):
    """How often it was turned away. It is sent again as a page sends it."""
    refusals = 0
    while (answer := _preview(player)).status == 429:
        refusals += 1
        sleep(1)
    expect("Bolt 199" in answer.body, f"a preview answered {answer.status}")
    return refusals


def across_workers(folder):
    ports = [spare_port(), spare_port()]
    with postgresql() as database:
        site = Site(folder, DATABASE_URL=database.url, NAROSIA_SECRET_KEY="t" * 50)
        _, busy, other = site.seat(2, ports)
        with site.two_gunicorns(ports):
            *refusals, of_other = all_at_once(_until_answered, [*[busy] * PASTES, other])
            expect(sum(refusals), "one account's pastes ran on two servers at once")
            expect(not of_other, "another account was turned away")
            site.expect_a_quiet_log()

            def crash():
                sleep(0.2)
                database.crash()

            all_at_once(lambda action: action(), [lambda: _preview(busy), crash])
            database.start()
            site.wait_until_healthy(ports)
            wait_for(lambda: _preview(busy).status == 200, "a paste after the database's restart")
    return f"{PASTES} pastes answered, after {sum(refusals)} were sent again; none of the other account's was"
