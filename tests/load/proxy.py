"""The HTTPS recipe, with the nginx settings taken from docs/hosting.md and a self-signed certificate."""

import re
import shutil
import ssl
import subprocess
from http.client import HTTPSConnection
from urllib.parse import urlencode, urlsplit

from tests.commands.running import ROOT
from tests.load.checking import expect, wait_for
from tests.load.players import CSRF, ask
from tests.load.servers import Site, spare_port

PASSWORD = "salt-road-lantern"


def _nginx(folder, http, https, port):
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    expect(nginx, "nginx is not installed")
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *request.split(), *files.split()], cwd=folder, capture_output=True, check=True)
    recipe = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
    for usual, ours in {
        "listen 80;": f"listen 127.0.0.1:{http};",
        "listen 443": f"listen 127.0.0.1:{https}",
        "127.0.0.1:8000": f"127.0.0.1:{port}",
        "/etc/letsencrypt/live/narosia.example.org": folder,
        "/var/log/nginx": folder,
    }.items():
        expect(usual in recipe, f"the recipe no longer holds {usual}")
        recipe = recipe.replace(usual, str(ours))
    scratch = "".join(f"{use}_temp_path {folder};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    whole = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {scratch} {recipe} }}"
    (folder / "nginx.conf").write_text(whole)
    return [nginx, "-e", "stderr", "-c", folder / "nginx.conf"]


def behind_nginx(folder):
    http, https, port = spare_port(), spare_port(), spare_port()
    address = f"https://127.0.0.1:{https}"
    site = Site(folder, NAROSIA_URL=address)

    def visit(path, form=None, source="127.0.0.2", **headers):
        trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
        connection = HTTPSConnection("127.0.0.1", https, timeout=20, context=trust, source_address=(source, 0))
        usual = {"Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF, "Origin": address}
        usual["Content-Type"] = "application/x-www-form-urlencoded"
        return ask(https, path, form and urlencode(form), usual | headers, connection)

    with site.waitress(port), site.running(_nginx(folder, http, https, port)):
        wait_for(lambda: visit("/health/").status == 200, "nginx")
        link = site.command("owner-link").strip()
        expect(link.startswith(address), f"the owner's link is {link}")
        path, account = urlsplit(link).path, {"username": "gm", "password1": PASSWORD, "password2": PASSWORD}
        expect(visit(path, account, Origin="https://elsewhere.example").status == 403, "another origin was let in")
        made = visit(path, account)
        cookies = made.headers.get_all("Set-Cookie") or []
        expect(made.status == 302 and cookies and all("Secure" in each for each in cookies), f"signing up: {made}")
        expect("max-age=15552000" in made.headers["Strict-Transport-Security"], "there is no HSTS")
        expect(visit("/", Host="elsewhere.example").status == 400, "another host was answered")
        expect(ask(http, "/").headers.get("Location") == f"{address}/", "plain HTTP is not sent to HTTPS")

        wrong, right = ({"username": "gm", "password": each} for each in ("wrong", PASSWORD))
        for attempt in range(8):
            visit("/accounts/login/", wrong, "127.0.0.3", **{"X-Forwarded-For": f"127.0.1.{attempt}"})
        forged = visit("/accounts/login/", right, "127.0.0.3", **{"X-Forwarded-For": "127.0.0.2"})
        expect(forged.status == 429, "a forged header dodged the throttle")
        expect(visit("/accounts/login/", right).status == 302, "another's guesses locked the owner out")
    logs = "".join(each.read_text() for each in folder.glob("*log"))
    expect(path not in logs and "Traceback" not in logs, f"the logs hold too much:\n{logs}")
    expect("no issues (0 silenced)" in site.command("check", "--deploy"), "check --deploy has something to say")
    return "sign-up, secure cookies, HSTS, origin and host checks, the throttle and check --deploy are all as meant"
