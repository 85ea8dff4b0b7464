"""Heavy work takes turns, so that nobody else waits for it. static/js/heavy.js is the page's half.

A heavy request waits in its own thread, and is then answered as any other. If too many are waiting, it is turned away
before anything is done, and its page sends it again. A page names its requests by a *ticket*, with which it asks for
their progress. A request supersedes any earlier preview with the same ticket.

The queue is in memory, so each server process has its own, and nothing outlasts a crash. On PostgreSQL, a request is
also turned away while another process runs a job of its account.
"""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import wraps
from threading import Condition
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.operations.locks import AccountBusyError, locked_for_heavy_work
from builder.pdf.compiling import end_idle_process
from builder.queries.access import Request
from builder.storage.ability_rows import forget_older
from narosia_site.memory import free_memory
from narosia_site.starting import THREADS
from rules.core.progress import Progress, SupersededError, reporting_to

View = Callable[..., HttpResponseBase]

# With two, one long download holds up no other account. More would only take more memory.
ACCOUNTS_AT_ONCE = 2
MOST_JOBS = THREADS - 2
# An account that has a job already gets no place past this many, so that there is room for other accounts.
MOST_JOBS_FOR_ANOTHER = THREADS // 2
LIGHT_POST = 4096  # bytes, or some twenty spells
LARGE_POST = 100_000  # twice this takes 40 MB to read

# Each row that a request reads makes it wait this long for the GIL, while another thread computes.
_USUAL_SWITCH_INTERVAL = sys.getswitchinterval()
_SHORT_SWITCH_INTERVAL = 0.00005
_SECONDS_TO_RETRY = 2


class QueueFullError(Exception):
    pass


@dataclass(eq=False)
class Job:
    account: int
    ticket: str = ""
    is_preview: bool = False
    is_large: bool = False  # it needs much memory, so only one such runs at a time
    started: bool = False
    progress: Progress = field(default_factory=Progress)


class Queue:
    """Each account's jobs run in the order that they came. After each, the account goes to the back."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._jobs: dict[int, list[Job]] = {}  # by account, in the order of their turns

    def find(self, account: int, ticket: str) -> list[Job]:
        with self._changed:
            return [job for job in self._jobs.get(account, ()) if ticket and job.ticket == ticket]

    def supersede(self, account: int, ticket: str) -> None:
        with self._changed:
            for job in self.find(account, ticket):
                if job.is_preview:
                    job.progress.superseded = True
            self._changed.notify_all()

    @contextmanager
    def turn(self, job: Job) -> Iterator[None]:
        self._join(job)
        try:
            self._wait(job)
            with reporting_to(job.progress):
                yield
        finally:
            self._leave(job)

    def _join(self, job: Job) -> None:
        with self._changed:
            everyone = (each for jobs in self._jobs.values() for each in jobs)
            staying = sum(each.started or not each.progress.superseded for each in everyone)
            if staying >= (MOST_JOBS_FOR_ANOTHER if job.account in self._jobs else MOST_JOBS):
                raise QueueFullError
            self._jobs.setdefault(job.account, []).append(job)
            sys.setswitchinterval(_SHORT_SWITCH_INTERVAL)

    def _is_next(self, job: Job) -> bool:
        firsts = [jobs[0] for jobs in self._jobs.values()]
        running, waiting = [each for each in firsts if each.started], [each for each in firsts if not each.started]
        if any(each.is_large for each in running):
            waiting = [each for each in waiting if not each.is_large]
        return job in waiting[:1] and len(running) < ACCOUNTS_AT_ONCE

    def _wait(self, job: Job) -> None:
        with self._changed:
            self._changed.wait_for(lambda: job.progress.superseded or self._is_next(job))
            if job.progress.superseded:
                raise SupersededError
            job.started = True
            self._changed.notify_all()

    def _leave(self, job: Job) -> None:
        with self._changed:
            self._jobs[job.account].remove(job)
            if not self._jobs[job.account]:
                del self._jobs[job.account]
            elif job.started:
                self._jobs[job.account] = self._jobs.pop(job.account)
            if not self._jobs:
                sys.setswitchinterval(_USUAL_SWITCH_INTERVAL)
            self._changed.notify_all()


queue = Queue()


def heavy(view: View) -> View:
    """For a view that may compute for long."""
    return _taking_turns(view, lambda request: True)


def large(view: View) -> View:
    """For a heavy view that needs much memory, however little it is sent."""
    return _taking_turns(view, lambda request: True, is_large=True)


def heavy_post(view: View) -> View:
    """For a view that is heavy only when it is sent files or much text."""
    return _taking_turns(view, lambda request: bool(request.FILES) or _size(request) > LIGHT_POST)


def _size(request: Request) -> int:
    return int(request.META.get("CONTENT_LENGTH") or 0)


def _ticket(request: Request) -> str:
    ticket = request.POST.get("ticket") or request.GET.get("ticket", "")
    return ticket if re.fullmatch("[0-9a-z]{1,40}", ticket) else ""


def _taking_turns(view: View, is_heavy: Callable[[Request], bool], *, is_large: bool = False) -> View:
    @wraps(view)
    def answer(request: Request, **arguments: Any) -> HttpResponseBase:
        job = Job(request.user.pk, _ticket(request), is_preview=bool(request.htmx))
        job.is_large = is_large or _size(request) > LARGE_POST
        queue.supersede(job.account, job.ticket)
        if not is_heavy(request):
            return view(request, **arguments)
        try:
            with queue.turn(job), locked_for_heavy_work(job.account), _room() if job.is_large else nullcontext():
                response = view(request, **arguments)
        except (QueueFullError, AccountBusyError, SupersededError):
            # Requests can overtake each other, so the page may still want a preview that was superseded.
            return _send_again(request, job)
        if job.ticket and "Content-Disposition" in response:
            _tell_page(response, job, "done")
        return response

    return answer


@contextmanager
def _room() -> Iterator[None]:
    """Frees memory for a large job, and then frees what the job took."""
    end_idle_process()
    forget_older()
    free_memory()
    yield
    free_memory()


def _send_again(request: Request, job: Job) -> HttpResponse:
    headers = {"Retry-After": str(_SECONDS_TO_RETRY)}
    if request.htmx:
        return HttpResponse(status=429, headers=headers)
    if job.ticket:
        response = HttpResponse(status=204)  # the browser stays on its page, with the form's text and files
        _tell_page(response, job, "again")
        return response
    response = render(request, "429.html", {"keep_post": True}, status=429)
    response["Retry-After"] = _SECONDS_TO_RETRY
    if request.method == "GET":
        response["Refresh"] = _SECONDS_TO_RETRY
    return response


def _tell_page(response: HttpResponseBase, job: Job, outcome: str) -> None:
    """A script cannot read the answer to a plain form or link, but it can read a cookie."""
    response.set_cookie(f"heavy-{job.ticket}", outcome, max_age=600, samesite="Lax")


@require_safe
def progress(request: Request) -> HttpResponse:
    """Empty if this process has no such job."""
    text = ""
    if jobs := queue.find(request.user.pk, _ticket(request)):
        text = (jobs[0].progress.text or "Working") if jobs[0].started else "Waiting its turn"
    return HttpResponse(text, "text/plain; charset=utf-8")
