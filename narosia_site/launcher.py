"""What start-windows.bat and start-macos.command run. Nothing is installed yet, so it imports no dependency."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Not .venv, which a programmer may have set up in another way.
ENVIRONMENT = ROOT / ".venv-launcher"
_INSTALLED_FROM = ("builder", "narosia_site", "rules", "static", "templates", "pyproject.toml", "requirements.txt")
_QUESTION = """What would you like to do?
  1  Start Narosia for this computer only
  2  Start it for friends on this network too
  3  Go back to a backup
Type 1, 2 or 3, or paste your tunnel's https address, and press Enter: """


def _program(name: str) -> Path:
    return ENVIRONMENT / (f"Scripts/{name}.exe" if sys.platform == "win32" else f"bin/{name}")


def _digest() -> str:
    """Changes with a newer download. An environment also stops working if it is moved or its Python is replaced."""
    digest = hashlib.sha256(os.fsencode(f"{ROOT} {sys.version}"))
    for name in _INSTALLED_FROM:
        for path in sorted([ROOT / name, *(ROOT / name).rglob("*")]):
            # Python and the Finder leave files of their own.
            if path.is_file() and path.suffix != ".pyc" and not path.name.startswith("."):
                digest.update(os.fsencode(path) + path.read_bytes())
    return digest.hexdigest()


def _install() -> None:
    record, digest = ENVIRONMENT / "installed", _digest()
    if record.is_file() and record.read_text() == digest:
        return
    print("Setting Narosia up. This takes a few minutes, and needs the internet.", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", ENVIRONMENT]):
        sys.exit(f"Nothing can be set up in {ROOT}. Close Narosia if it is running, or move the folder to Documents.")
    if subprocess.call([_program("python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", ROOT]):
        sys.exit("Narosia could not be set up, for the reason above. Check your connection, and start it again.")
    record.write_text(digest)


def _run(arguments: list[str]) -> int:
    # Ctrl-C reaches the command too, which then stops cleanly.
    usual = signal.signal(signal.SIGINT, lambda *_: None)
    status = subprocess.call([_program("narosia"), *arguments])
    signal.signal(signal.SIGINT, usual)
    return status


def _ask_how_to_serve() -> list[str]:
    """The arguments for `narosia`. It asks again after a restore, so the window stays open with the outcome."""
    while True:
        answer = input(_QUESTION).strip()
        if answer in ("", "1"):
            return []
        if answer == "2":
            return ["--host", "0.0.0.0"]
        if answer.lower().startswith("https://"):
            os.environ["NAROSIA_URL"] = answer
            return []
        if answer == "3":
            _run(["restore"])
            print()
        else:
            print("That is not 1, 2, 3 or an address that begins with https://\n")


def main() -> None:
    try:
        _install()
        arguments = sys.argv[1:] or _ask_how_to_serve()
    except (KeyboardInterrupt, EOFError):
        sys.exit("\nNarosia was not started.")
    sys.exit(_run(arguments))


if __name__ == "__main__":
    main()
