"""Keeps a server's memory small, and collects its garbage when no request is waiting for that."""

import ctypes
import gc
import platform
from dataclasses import dataclass

from django.core.signals import request_finished

# A character of 100 abilities is 15,000 objects.
_NEW_OBJECTS = 20_000
_MOST_SURVIVORS = 50_000
_NEW_IN_ONE_REQUEST = 80_000  # which only heavy work reaches
_M_ARENA_MAX = -8  # from glibc's malloc.h
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def free_memory() -> None:
    """What is remembered of a character forms cycles, which only a full collection frees."""
    gc.collect()
    if _GLIBC:
        _GLIBC.malloc_trim(0)  # or it keeps what was freed between things still in use


@dataclass
class _Collector:
    """A full collection stops every thread for up to 0.2 s, so it waits until much has outlived the quick ones."""

    survivors: int = 0

    def after_an_answer(self, **_: object) -> None:
        new = gc.get_count()[0]
        if new > _NEW_OBJECTS:
            self.survivors += new - gc.collect(generation=1)
        if self.survivors > _MOST_SURVIVORS:
            self.survivors = 0
            free_memory()


def manage_memory() -> None:
    """Once the code and the catalogue are loaded. They are frozen, so that no collection reads them again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(_NEW_IN_ONE_REQUEST, 0, 0)
    request_finished.connect(_Collector().after_an_answer, weak=False)
    if _GLIBC:
        # Otherwise each thread has a heap of its own, and keeps the most that it has ever needed.
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
