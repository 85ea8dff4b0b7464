"""Each PDF is made in a process of its own, because typst never gives back the memory that it has used."""

import sys
from collections import deque
from pathlib import Path
from subprocess import PIPE, CalledProcessError, Popen
from threading import Semaphore

_COMMAND = [sys.executable, str(Path(__file__).with_name("run_typst.py"))]
# The limit bounds memory. It is two so that one very long sheet does not hold up the rest.
_RUNNING = Semaphore(2)
# Starting Python and finding the fonts is a quarter of the work, so the next process starts before it is needed.
_waiting = deque[Popen[bytes]]()


def _start() -> Popen[bytes]:
    return Popen(_COMMAND, stdin=PIPE, stdout=PIPE)


def compile_pdf(layout: Path) -> bytes:
    with _RUNNING:
        try:
            process = _waiting.popleft()
        except IndexError:
            process = _start()
        pdf, _ = process.communicate(str(layout).encode())
        _waiting.append(_start())
    if process.returncode:
        raise CalledProcessError(process.returncode, _COMMAND)
    return pdf
