"""Ctrl-C and SIGTERM, for a command that must say truly how far it got."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_received: list[int] = []


def hold() -> None:
    """From now on they are only noted."""
    for each in _SIGNALS:
        signal.signal(each, lambda number, _: _received.append(number))


def last_chance() -> None:
    """Stops if one has come, and holds any that come later."""
    hold()
    if _received:
        raise KeyboardInterrupt


def _stop(number: int, _: object) -> None:
    _received.append(number)
    last_chance()  # so that a second one does not cut the tidying short


@contextmanager
def allowed() -> Iterator[None]:
    """Either one ends the block with KeyboardInterrupt, as does one that was held."""
    usual_hook = sys.unraisablehook

    def dropped(unraisable: "sys.UnraisableHookArgs") -> None:
        """Python prints and drops an exception in a finalizer. The next signal, or `last_chance`, then stops it."""
        if unraisable.exc_type is KeyboardInterrupt:
            for each in _SIGNALS:
                signal.signal(each, _stop)
        else:
            usual_hook(unraisable)

    sys.unraisablehook = dropped
    before = {each: signal.signal(each, _stop) for each in _SIGNALS}
    try:
        if _received:
            last_chance()
        yield
    except Exception:
        if _received:  # code that is cut short may fail in another way
            raise KeyboardInterrupt from None
        raise
    finally:
        sys.unraisablehook = usual_hook
        _received.clear()
        for each, handler in before.items():
            signal.signal(each, handler)
