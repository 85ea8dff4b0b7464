import time


class FailedError(Exception):
    pass


def expect(condition, failure):
    if not condition:
        raise FailedError(failure)


def wait_for(condition, what, seconds=30):
    """Returns how long it took."""
    started = time.monotonic()
    while not condition():
        expect(time.monotonic() - started < seconds, f"waited {seconds} s for {what}")
        time.sleep(0.05)
    return time.monotonic() - started
