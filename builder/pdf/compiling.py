"""typst runs in processes of its own, which are replaced now and then, because it never gives memory back."""

import sys
from collections import deque
from pathlib import Path
from subprocess import PIPE, CalledProcessError, Popen
from threading import Semaphore

_COMMAND = [sys.executable, str(Path(__file__).with_name("run_typst.py"))]
# Its memory grows with what it has typeset. This is some 12 ordinary sheets, or one very long one.
_BYTES_PER_PROCESS = 1_200_000
# Two, so that one very long sheet does not hold up the rest.
_RUNNING = Semaphore(2)


class _Typst:
    def __init__(self) -> None:
        self.process = Popen(_COMMAND, stdin=PIPE, stdout=PIPE)
        self.bytes_made = 0

    def compile(self, layout: Path) -> bytes:
        assert self.process.stdin
        assert self.process.stdout
        self.process.stdin.write(f"{layout}\n".encode())
        self.process.stdin.flush()
        if not self.process.stdout.readline():
            raise CalledProcessError(self.process.wait(), _COMMAND)
        pdf = layout.with_suffix(".pdf").read_bytes()
        self.bytes_made += len(pdf)
        return pdf


_idle = deque[_Typst](maxlen=1)


def _take() -> _Typst:
    try:
        typst = _idle.pop()
    except IndexError:
        return _Typst()
    return typst if typst.process.poll() is None else _Typst()


def compile_pdf(layout: Path) -> bytes:
    with _RUNNING:
        typst = _take()
        pdf = typst.compile(layout)
        if typst.bytes_made < _BYTES_PER_PROCESS and not _idle:
            _idle.append(typst)
        else:
            typst.process.communicate()  # it stops at the end of its input
    return pdf
