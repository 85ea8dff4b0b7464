"""The project's own settings for Caddy and nginx, moved to loopback and a scratch folder."""

import re
import shutil
import ssl
import subprocess
from http.client import HTTPSConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from tests.commands.running import ROOT
from tests.load.checking import expect
from tests.load.players import CSRF, Answer, ask
from tests.load.servers import spare_port


class Proxy(NamedTuple):
    command: list
    http: int
    https: int
    authority: Path  # the certificate that a visitor trusts

    @property
    def address(self):
        return f"https://127.0.0.1:{self.https}"

    def visit(self, path, form=None, source="127.0.0.2", **headers):
        try:
            trust = ssl.create_default_context(cafile=self.authority)
        except OSError as error:  # Caddy writes it as it starts
            return Answer(0, str(error), {}, 0)
        connection = HTTPSConnection("127.0.0.1", self.https, timeout=20, context=trust, source_address=(source, 0))
        usual = {"Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF, "Origin": self.address}
        usual["Content-Type"] = "application/x-www-form-urlencoded"
        return ask(self.https, path, form and urlencode(form), usual | headers, connection)


def _changed(recipe, changes):
    for usual, ours in changes.items():
        expect(usual in recipe, f"the recipe no longer holds {usual}")
        recipe = recipe.replace(usual, str(ours))
    return recipe


def caddy(folder, port, *, rewrite_host=False):
    """The Caddyfile, with a certificate from Caddy's own authority, which the machine is not made to trust."""
    expect(shutil.which("caddy"), "Caddy is not installed")
    http, https = spare_port(), spare_port()
    options = f"admin off\nskip_install_trust\nstorage file_system {folder}/caddy\nhttp_port {http}"
    changes = {"\n{\n": f"\n{{\n{options}\n", "\treverse_proxy": "bind 127.0.0.1\ntls internal\nreverse_proxy"}
    if rewrite_host:
        changes["transport http"] = f"header_up Host localhost:{port}\ntransport http"
    (folder / "Caddyfile").write_text(_changed((ROOT / "Caddyfile").read_text(), changes))
    settings = [f"NAROSIA_URL=https://127.0.0.1:{https}", f"NAROSIA_UPSTREAM=127.0.0.1:{port}"]
    settings += [f"{name}={folder}" for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")]
    command = ["env", *settings, "caddy", "run", "--config", folder / "Caddyfile"]
    return Proxy(command, http, https, folder / "caddy/pki/authorities/local/root.crt")


def nginx(folder, port):
    """The settings in docs/servers.md, with a self-signed certificate."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    expect(program, "nginx is not installed")
    http, https = spare_port(), spare_port()
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *request.split(), *files.split()], cwd=folder, capture_output=True, check=True)
    changes = {
        "listen 80;": f"listen 127.0.0.1:{http};",
        "listen 443": f"listen 127.0.0.1:{https}",
        "127.0.0.1:8000": f"127.0.0.1:{port}",
        "/etc/letsencrypt/live/narosia.example.org": folder,
        "/var/log/nginx": folder,
    }
    recipe = _changed(re.search(r"```nginx\n(.*?)```", (ROOT / "docs/servers.md").read_text(), re.S)[1], changes)
    scratch = "".join(f"{use}_temp_path {folder};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    whole = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {scratch} {recipe} }}"
    (folder / "nginx.conf").write_text(whole)
    return Proxy([program, "-e", "stderr", "-c", folder / "nginx.conf"], http, https, folder / "fullchain.pem")
