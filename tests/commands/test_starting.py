import re
import subprocess
import sys
import zipfile
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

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
    with serving(tmp_path, PYTHONPATH=str(installed)) as (site, _):
        assert b"Sign in" in urlopen(f"{site}/accounts/login/").read()
        (installed / "narosia_site/static/css/base.css").write_text("from the wheel")
        assert urlopen(f"{site}/static/css/base.css").read().startswith(b"from the wheel")
