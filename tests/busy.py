"""Heavy jobs that run until the test ends them."""

from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic, sleep

from builder.views.heavy import MOST_JOBS, Job, queue
from rules.core.progress import SupersededError, with_progress

PATIENCE = 30  # seconds, after which a test that is stuck fails


def until(is_so):
    give_up = monotonic() + PATIENCE
    while not is_so():
        assert monotonic() < give_up
        sleep(0.002)


class Held:
    """It is in the queue when it is made. Once it has its turn, it stays on the first of two files."""

    def __init__(self, account, ticket="1", **options):
        self.job, self.outcome = Job(account, ticket, **options), ""
        self._began, self.may_end = Event(), Event()
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()
        until(lambda: self.job in queue.find(account, ticket))

    def _run(self):
        try:
            with queue.turn(self.job):
                for _ in with_progress("ab", "Reading file"):
                    self._began.set()
                    self.may_end.wait()
            self.outcome = "done"
        except SupersededError:
            self.outcome = "stopped" if self._began.is_set() else "never begun"

    def begins(self):
        return self._began.wait(PATIENCE)

    def end(self):
        self.may_end.set()
        self._thread.join(PATIENCE)
        return self.outcome


@contextmanager
def holding():
    """Yields a function that makes a Held job. All are ended afterwards."""
    everything = []

    def hold(*arguments, **options):
        everything.append(Held(*arguments, **options))
        return everything[-1]

    try:
        yield hold
    finally:
        for each in everything:
            each.may_end.set()
        for each in everything:
            each.end()


@contextmanager
def full_queue():
    with holding() as hold:
        for other in range(MOST_JOBS):
            hold(-1 - other)
        yield
