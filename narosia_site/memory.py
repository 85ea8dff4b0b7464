"""Keeps a server's memory small, and collects its garbage when no request is waiting for that."""

import ctypes
import gc
import platform

from django.core.signals import request_finished

_NEW_OBJECTS = 50_000  # between collections. A character of 100 abilities is 15,000
_M_ARENA_MAX = -8  # from glibc's malloc.h
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def free_memory() -> None:
    """What is remembered of a character forms cycles, which only a full collection frees."""
    gc.collect()
    if _GLIBC:
        _GLIBC.malloc_trim(0)  # or it keeps what was freed between things still in use


def _after_an_answer(**_: object) -> None:
    if gc.get_count()[0] > _NEW_OBJECTS:
        gc.collect()


def manage_memory() -> None:
    """Once the code and the catalogue are loaded. They are frozen, so that no collection reads them again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(_NEW_OBJECTS + 30_000, 0, 0)  # which only heavy work reaches
    request_finished.connect(_after_an_answer)
    if _GLIBC:
        # Otherwise each thread has a heap of its own, and keeps the most that it has ever needed.
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
