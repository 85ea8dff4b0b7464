"""typst runs in processes of its own, which are replaced now and then, because it never gives memory back."""

import sys
from collections import deque
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, CalledProcessError, Popen
from threading import Semaphore

_COMMAND = [sys.executable, str(Path(__file__).with_name("run_typst.py"))]
# Its memory goes with the size of its last three PDFs: see `run_typst.py`. Three ordinary sheets are half of this.
_BYTES_PER_PROCESS = 1_200_000
_PDFS_PER_PROCESS = 40  # it also grows a little with each
# Two, so that one very long sheet does not hold up the rest.
_RUNNING = Semaphore(2)


class _Typst:
    def __init__(self) -> None:
        self.process = Popen(_COMMAND, stdin=PIPE, stdout=PIPE)
        self.sizes: list[int] = []

    def compile(self, layout: Path) -> bytes:
        assert self.process.stdin
        assert self.process.stdout
        self.process.stdin.write(f"{layout}\n".encode())
        self.process.stdin.flush()
        if not self.process.stdout.readline():
            raise CalledProcessError(self.process.wait(), _COMMAND)
        pdf = layout.with_suffix(".pdf").read_bytes()
        self.sizes.append(len(pdf))
        return pdf

    @property
    def is_worn(self) -> bool:
        return sum(self.sizes[-3:]) >= _BYTES_PER_PROCESS or len(self.sizes) >= _PDFS_PER_PROCESS


_idle = deque[_Typst](maxlen=1)


def _take() -> _Typst:
    try:
        typst = _idle.pop()
    except IndexError:
        return _Typst()
    return typst if typst.process.poll() is None else _Typst()


def end_idle_process() -> None:
    """Frees up to 90 MB. The next PDF starts another."""
    with suppress(IndexError):
        _idle.pop().process.communicate()


def compile_pdf(layout: Path) -> bytes:
    with _RUNNING:
        typst = _take()
        pdf = typst.compile(layout)
        if not typst.is_worn and not _idle:
            _idle.append(typst)
        else:
            typst.process.communicate()  # it stops at the end of its input
    return pdf
