"""The recipes that reach the site by HTTPS."""

import re
from urllib.parse import quote, urlsplit

from tests.load import proxies
from tests.load.checking import expect, wait_for
from tests.load.players import CSRF, ask
from tests.load.servers import Site, spare_port

PASSWORD = "salt-road-lantern"
ACCOUNT = {"username": "gm", "password1": PASSWORD, "password2": PASSWORD}
SIGN_IN = {"username": "gm", "password": PASSWORD}
SECRET = "a-secret-token"


def _sign_up(site, proxy):
    """Returns the owner's link."""
    link = site.command("owner-link").strip()
    expect(link.startswith(proxy.address), f"the owner's link is {link}")
    path = urlsplit(link).path
    expect(proxy.visit(path, ACCOUNT, Origin="https://elsewhere.example").status == 403, "another origin was let in")
    made = proxy.visit(path, ACCOUNT)
    cookies = made.headers.get_all("Set-Cookie") or []
    expect(made.status == 302 and cookies and all("Secure" in each for each in cookies), f"signing up: {made}")
    expect("max-age=15552000" in made.headers["Strict-Transport-Security"], "there is no HSTS")
    return path


def _guess_passwords(proxy):
    wrong = SIGN_IN | {"password": "wrong"}
    for attempt in range(8):
        proxy.visit("/accounts/login/", wrong, "127.0.0.3", **{"X-Forwarded-For": f"127.0.1.{attempt}"})
    forged = proxy.visit("/accounts/login/", SIGN_IN, "127.0.0.3", **{"X-Forwarded-For": "127.0.0.2"})
    expect(forged.status == 429, "a forged header dodged the throttle")
    expect(proxy.visit("/accounts/login/", SIGN_IN).status == 302, "another's guesses locked the owner out")


def _open_secret_links(proxy):
    """Returns the statuses."""
    paths = [f"/invite/{SECRET}/", f"/shared/{SECRET}/", f"/accounts/reset/MQ/{SECRET}/"]
    paths.append(f"/accounts/login/?next={quote(paths[0], safe='')}")
    return {proxy.visit(path, Referer=proxy.address + path).status for path in paths}


def _behind(make_proxy, folder):
    folder.mkdir()
    port = spare_port()
    proxy = make_proxy(folder, port)
    site = Site(folder, NAROSIA_URL=proxy.address)
    with site.running(proxy.command):
        with site.waitress(port):
            wait_for(lambda: proxy.visit("/health/").status == 200, "the proxy")
            owners_link = _sign_up(site, proxy)
            # nginx passes it on to be refused. Caddy answers by itself, with an empty page.
            foreign = proxy.visit("/accounts/login/", Host="elsewhere.example")
            expect(foreign.status == 400 or (foreign.status, foreign.body) == (200, ""), "another host was answered")
            redirect = ask(proxy.http, f"/invite/{SECRET}/").headers.get("Location")
            expect(redirect == f"{proxy.address}/invite/{SECRET}/", "plain HTTP is not sent to HTTPS")
            _guess_passwords(proxy)
            expect(_open_secret_links(proxy) <= {200, 404, 410}, "a link that is not known was an error")
        # With the site stopped, the proxy has errors of its own to log.
        expect(_open_secret_links(proxy) == {502}, "the proxy did not find the site stopped")
    logs = "".join(each.read_text() for each in folder.glob("*log"))
    expect(not any(each in logs for each in (owners_link, SECRET, "Traceback")), f"the logs hold too much:\n{logs}")
    expect("no issues (0 silenced)" in site.command("check", "--deploy"), "check --deploy has something to say")
    return logs


def behind_proxies(folder):
    expect("connection refused" in _behind(proxies.caddy, folder / "caddy"), "Caddy's log does not say what failed")
    _behind(proxies.nginx, folder / "nginx")
    return "with Caddy and nginx: sign-up, cookies, HSTS, origin and host checks, the throttle and logs are as meant"


def _signed_in(proxy):
    answer = proxy.visit("/accounts/login/", SIGN_IN)
    expect(answer.headers.get("Location") == "/", f"signing in: {answer}")
    session = re.search("sessionid=[^;]+", " ".join(answer.headers.get_all("Set-Cookie")))[0]
    return {"Cookie": f"{session}; csrftoken={CSRF}"}


def through_a_tunnel(folder):
    """Caddy stands in for the tunnel. Each evening it has a new address, and on the first it rewrites the Host."""
    port, campaign, invites = spare_port(), None, set()
    for rewrite_host in (True, False):
        tunnel = proxies.caddy(folder, port, rewrite_host=rewrite_host)
        site = Site(folder, NAROSIA_URL=tunnel.address)
        with site.running(tunnel.command), site.waitress(port):
            wait_for(lambda tunnel=tunnel: tunnel.visit("/health/").status == 200, "the tunnel")
            if campaign is None:
                _sign_up(site, tunnel)
                _guess_passwords(tunnel)
                form = {"name": "The Salt Road", "preset": "narosia"}
                campaign = tunnel.visit("/campaigns/new/", form, **_signed_in(tunnel)).headers.get("Location")
                expect(campaign, "no campaign was made")
            page = tunnel.visit(campaign, **_signed_in(tunnel)).body
            invite = re.search(f'value="{tunnel.address}(/invite/[^"]+)"', page)
            expect(invite and tunnel.visit(invite[1]).status == 200, "the invite link is not at the tunnel's address")
            invites.add(invite[1])
            on_the_laptop = ask(port, "/").headers
            expect(on_the_laptop["Location"] == f"{tunnel.address}/", "the laptop's browser is not sent to the tunnel")
            expect("no-store" in on_the_laptop.get("Cache-Control", ""), "its browser would keep to an old address")
    expect(len(invites) == 1, "the invite did not outlast the address")
    return "at two addresses, with the Host rewritten and not: sign-up, the throttle, invites and the laptop's browser"
