import re
import signal
import socket
import subprocess
import sys
import tomllib
import zipfile
from contextlib import nullcontext
from queue import Queue
from types import SimpleNamespace
from unittest.mock import Mock, call
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import ifaddr
import pytest
from django.core.management import call_command, get_commands

from builder.management.commands import serve
from builder.views import links
from narosia_site import listening
from tests.commands.running import ROOT, narosia, serving


def test_the_first_start_needs_nothing_and_is_private(tmp_path):
    with serving(tmp_path) as (site, server):
        assert site.startswith("http://127.0.0.1:")
        link = re.search(r"http\S+", server.stdout.readline())[0]
        assert narosia(tmp_path, "owner-link", "--site", site).stdout.strip() == link
        page = urlopen(link)
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        for address in re.findall(r'"(/static/[^"]+)"', page.read().decode()):
            assert urlopen(site + address).status == 200
        with pytest.raises(HTTPError, match="400") as refusal:
            urlopen(Request(link, headers={"Host": "elsewhere.example"}))
        assert b"DEBUG" not in refusal.value.read()
        assert {path.stat().st_mode & 0o077 for path in (tmp_path / "data").iterdir()} == {0}

        busy = narosia(tmp_path, "--port", site.rpartition(":")[2], "--no-browser")
        assert (busy.returncode, busy.stderr.count("\n")) == (1, 1)


def test_the_wheel_carries_all_that_it_needs_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    installed = tmp_path / "installed"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(installed)
    (tmp_path / "spell.txt").write_text("Blast 8d6\n")
    assert narosia(tmp_path, "convert", "spell.txt", "spell.pdf", PYTHONPATH=str(installed)).returncode == 0
    (installed / "narosia_site/static/css/base.css").write_text("from the wheel")
    with serving(tmp_path, PYTHONPATH=str(installed)) as (site, _):
        sheet = re.search(r'/static/[^"]+base.css', urlopen(f"{site}/accounts/login/").read().decode())[0]
        assert urlopen(site + sheet).read() == b"from the wheel"


def test_at_the_table_it_answers_to_its_network_addresses_and_ctrl_c_ends_it_cleanly(tmp_path, capfd, monkeypatch):
    monkeypatch.setattr(links, "default_route_address", str)
    no_gateway = "from builder.views import links; links.default_route_address = str"
    with serving(tmp_path, "--host", "0.0.0.0", first=no_gateway) as (site, server):
        assert site.startswith("http://127.0.0.1:")
        for address in links.network_addresses():
            host = f"{address}:{site.rpartition(':')[2]}"
            assert server.stdout.readline() == f"Others reach it at http://{host}/\n"
            assert urlopen(Request(f"{site}/accounts/login/", headers={"Host": host})).status == 200
        with pytest.raises(HTTPError, match="404"):
            urlopen(f"{site}/nowhere")
        server.send_signal(signal.SIGINT)
        assert server.wait(10) == 0
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("route", "expected"),
    [
        (("192.168.86.31", 50000), ["192.168.86.31", "192.168.56.1", "10.8.0.2", "172.20.10.2"]),
        (("172.20.10.2", 50000), ["172.20.10.2", "192.168.56.1", "192.168.86.31", "10.8.0.2"]),
        (OSError("Network is unreachable"), ["192.168.56.1", "192.168.86.31", "10.8.0.2", "172.20.10.2"]),
    ],
)
def test_the_default_routes_address_comes_first_and_useless_ones_are_left_out(monkeypatch, route, expected):
    """192.168.56.1 is VirtualBox's, and 172.20.10.2 is on a phone's hotspot. The probe has no way to send."""
    ips = ["127.0.0.1", "172.20.10.2", "169.254.3.4", ("fe80::1", 0, 2), "10.8.0.2", "192.168.56.1", "192.168.86.31"]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", [ifaddr.IP(ip, 24, "") for ip in ips])])
    probe = SimpleNamespace(connect=Mock(side_effect=[route]), getsockname=lambda: route)
    opening = Mock(return_value=nullcontext(probe))
    monkeypatch.setattr(socket, "socket", opening)
    assert links.network_addresses() == expected
    opening.assert_called_once_with(socket.AF_INET, socket.SOCK_DGRAM)


@pytest.mark.parametrize(("platform", "option"), [("win32", -5), ("darwin", socket.SO_REUSEADDR)])
def test_only_windows_takes_its_port_exclusively(monkeypatch, platform, option):
    listener = Mock()
    monkeypatch.setattr(socket, "socket", lambda *_: listener)
    monkeypatch.setattr(socket, "SO_EXCLUSIVEADDRUSE", -5, raising=False)
    monkeypatch.setattr(listening, "sys", SimpleNamespace(platform=platform))
    listening.listen("127.0.0.1", 8000)
    assert listener.mock_calls[:2] == [call.setsockopt(socket.SOL_SOCKET, option, 1), call.bind(("127.0.0.1", 8000))]


def test_a_busy_port_is_found_before_the_database_is_migrated(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as running:
        busy = narosia(tmp_path, "--port", running.getsockname()[1], "--no-browser")
    assert "Narosia may be running already" in busy.stderr
    assert (tmp_path / "data/narosia.sqlite3").stat().st_size == 0


def test_help_and_version_are_this_products_own_and_keep_no_data(tmp_path):
    released = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert narosia(tmp_path, "--version").stdout == f"narosia {released}\n"
    listed = set(re.findall(r"^  (\S+)", narosia(tmp_path, "--help").stdout, re.M))
    assert listed == {name for name, app in get_commands().items() if app == "builder"} - {"migrate"}
    assert "--site" in narosia(tmp_path, "help", "owner-link").stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("addresses", "says"), [(["192.168.1.20"], "http://192.168.1.20:8000/"), ([], "no network")])
def test_at_the_table_the_laptops_own_browser_stays_on_loopback(addresses, says, monkeypatch, settings, capsys):
    opened = Queue()
    settings.ALLOWED_HOSTS, settings.SITE_URL = [], ""
    monkeypatch.setattr(serve, "listen", lambda *address: [SimpleNamespace(getsockname=lambda: address)])
    monkeypatch.setattr(serve, "create_server", lambda *_, **__: SimpleNamespace(run=lambda: None))
    monkeypatch.setattr(serve, "network_addresses", lambda: addresses)
    monkeypatch.setattr(serve.signal, "signal", lambda *_: None)
    monkeypatch.setattr(serve.webbrowser, "open", opened.put)
    monkeypatch.setattr(serve.daily, "start", Mock())
    call_command("serve", "--host", "0.0.0.0")
    assert says in capsys.readouterr().out
    assert (serve.daily.start.call_count, settings.LISTENS_ON) == (1, "0.0.0.0")
    assert opened.get(timeout=10).startswith("http://127.0.0.1:8000/accounts/owner/")
