"""The macOS launcher runs under bash, with a Python that installs nothing. The Windows one can only be read."""

import shutil
import subprocess
import sys

import pytest

from tests.commands.running import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The launcher that is run needs bash")

# Stands in for `python -m venv`. Its pip fails while there is a file called offline.
VENV = """
import sys
from pathlib import Path
programs = Path(sys.argv[-1], "bin")
programs.mkdir(parents=True, exist_ok=True)
scripts = {"python": 'test ! -e offline && echo "pip installs $6"', "narosia": 'echo "narosia [$*] [$NAROSIA_URL]"'}
for name, script in scripts.items():
    (programs / name).write_text(f"#!/bin/sh\\n{script}\\ntest ! -e offline")
    (programs / name).chmod(0o755)
"""


@pytest.fixture
def download(tmp_path):
    folder = tmp_path / "Zoë's games & more" / "narosia (1)"
    (folder / "narosia_site").mkdir(parents=True)
    for name in ("start-macos.command", "narosia_site/launcher.py", "requirements.txt"):
        shutil.copy(ROOT / name, folder / name)
    (tmp_path / "venv.py").write_text(VENV)
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/dirname").symlink_to(shutil.which("dirname"))
    (tmp_path / "bin/python3").symlink_to(sys.executable)
    return folder


@pytest.fixture
def start(tmp_path):
    """From another folder, as the Finder does."""

    def run(folder, *arguments, typed="\n"):
        command, path = [folder / "start-macos.command", *arguments], {"PATH": str(tmp_path / "bin")}
        return subprocess.run(command, cwd=tmp_path, env=path, input=typed, capture_output=True, text=True)

    return run


def test_it_installs_once_and_again_after_a_newer_download_or_a_move(download, start):
    assert f"pip installs {download}\n" in start(download).stdout
    (download / "narosia_site/.DS_Store").touch()
    again = start(download)
    assert (again.returncode, "pip" in again.stdout, "narosia []" in again.stdout) == (0, False, True)
    (download / "narosia_site/newer.py").write_text("")
    assert "pip installs" in start(download).stdout
    assert "pip installs" in start(download.rename(download.with_name("moved"))).stdout


def test_a_failed_install_says_so_and_is_tried_again(download, start, tmp_path):
    (tmp_path / "offline").touch()
    failed = start(download)
    assert (failed.returncode, "Check your connection" in failed.stderr) == (1, True)
    (tmp_path / "offline").unlink()
    assert "pip installs" in start(download).stdout


@pytest.mark.parametrize(
    ("arguments", "typed", "runs"),
    [
        ([], "1\n", "[] []"),
        ([], "yes\n 2 \n", "[--host 0.0.0.0] []"),
        ([], "https://tunnel.example/ \n", "[] [https://tunnel.example/]"),
        (["restore", "my site.narosia"], "", "[restore my site.narosia] []"),
    ],
)
def test_friends_are_let_in_only_when_asked_for(download, start, arguments, typed, runs):
    assert start(download, *arguments, typed=typed).stdout.endswith(f"narosia {runs}\n")


def test_after_a_restore_it_asks_again_and_starts(download, start):
    before, after = start(download, typed="3\n2\n").stdout.split("narosia [restore] []\n")
    assert "Go back to a backup" in before
    assert after.endswith("narosia [--host 0.0.0.0] []\n")


@pytest.mark.parametrize("old", [False, True])
def test_without_a_new_enough_python_it_says_so_and_keeps_its_window_open(download, tmp_path, old):
    python = tmp_path / "bin/python3"
    python.unlink()
    if old:
        python.write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "import sys; sys.version_info = (3, 9, 6); $2"')
        python.chmod(0o755)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([download / "start-macos.command"], env={"PATH": str(python.parent)}, **pipes) as window:
        assert window.stdout.readline().startswith("Narosia needs Python 3.11 or later")
        with pytest.raises(subprocess.TimeoutExpired):
            window.wait(0.2)
        window.communicate("\n")
    assert window.returncode == 1


def test_the_windows_launcher_is_ascii_with_windows_line_endings():
    script = (ROOT / "start-windows.bat").read_bytes()
    assert script.isascii()
    assert script.count(b"\n") == script.count(b"\r\n") > 0
