"""Work that outlasts a request. Requests for one thing share a job, which stops once none awaits it."""

import asyncio
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from time import monotonic
from typing import Generic, TypeVar

from forest_core.errors import InputError
from forest_core.runtime import heap
from forest_core.runtime.scheduler import SCHEDULER, Task

Result = TypeVar("Result")

SECONDS_BETWEEN_REPORTS = 0.5
LONGEST_WAIT = 4.0
"""A request is answered after this many seconds, with or without news, so that no proxy gives it up."""
SECONDS_TO_ASK_AGAIN = 5.0
SECONDS_AFTER_ABORT = 0.2
"""Time for a request that replaces an aborted one to arrive, as when a drag ends on a stop being made."""
MOST_JOBS = 500


class BusyError(InputError):
    pass


class Job(Generic[Result]):
    def __init__(self, work: "Callable[[Job[Result]], Result]", status: str) -> None:
        self.future: Future[Result] = Future()
        self.progress: tuple[float, str] = 0.0, status
        self.partial: bytes | None = None
        """What there is to show so far."""
        self._work: Callable[[Job[Result]], Result] | None = work
        self._listeners: set[Callable[[], object]] = set()
        self._reported, self._has_news = monotonic(), False
        self._deadline = monotonic() + SECONDS_TO_ASK_AGAIN

    def is_abandoned(self) -> bool:
        return self._work is None or (not self._listeners and monotonic() > self._deadline)

    def cancel(self) -> None:
        """Let go of the work and all that it holds at once, though the job may still be queued."""
        self._work = None

    def run(self) -> None:
        try:
            self.future.set_result(self._run_once())
        except CancelledError:
            self.future.cancel()
        except Exception as error:
            self.future.set_exception(error)
        self._notify()

    def _run_once(self) -> Result:
        try:
            if (work := self._work) is None or self.is_abandoned():
                raise CancelledError
            return work(self)
        finally:
            self._work = None

    def report(self, share: float, status: str, partial: bytes | None = None) -> None:
        """The work calls this between its pieces. It raises CancelledError if the work should stop."""
        if self.is_abandoned():
            raise CancelledError
        self.progress, self.partial = (share, status), partial or self.partial
        if partial or monotonic() - self._reported > SECONDS_BETWEEN_REPORTS:
            self._reported, self._has_news = monotonic(), True
            self._notify()
        # This visitor has something to look at now, so those who have nothing go first.
        SCHEDULER.checkpoint(ends_turn=bool(partial))

    async def result(self, *, reports: bool = True) -> Result | None:
        """None if the job goes on, or was stopped: ask again. Without `reports`, progress is no news."""
        loop, news = asyncio.get_running_loop(), asyncio.Event()

        def listener() -> None:
            if reports or self.future.done():
                loop.call_soon_threadsafe(news.set)

        self._listeners.add(listener)
        grace = SECONDS_AFTER_ABORT
        try:
            if not (self.future.done() or (reports and self._has_news)):
                with suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), LONGEST_WAIT)
            grace, self._has_news = SECONDS_TO_ASK_AGAIN, self._has_news and not reports
        finally:
            self._deadline = monotonic() + grace
            self._listeners.discard(listener)
        return self.future.result() if self.future.done() and not self.future.cancelled() else None

    def _notify(self) -> None:
        for listener in self._listeners.copy():
            listener()


class SharedJobs(Generic[Result]):
    """The jobs under way, by what they make. Each has a thread, and takes its turns from the scheduler."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, tuple[Job[Result], Task]] = {}

    def join(
        self, key: Hashable, work: Callable[[Job[Result]], Result], *, background: bool, heavy: bool = False
    ) -> Job[Result]:
        """Only the event loop calls this."""
        if found := self._jobs.get(key):
            job, task = found
            task.background &= background
            SCHEDULER.dispatch()
            return job
        if len(self._jobs) >= (MOST_JOBS // 2 if background else MOST_JOBS):
            raise BusyError("The server has too much to do just now. Try again in a moment.")

        def scheduled(job: Job[Result]) -> Result:
            with SCHEDULER.running(task):
                start, result = monotonic(), work(job)
                if monotonic() - start > SECONDS_BETWEEN_REPORTS:
                    heap.trim()
                return result

        job = Job(scheduled, "Waiting for the server")
        task = Task(background, job.is_abandoned, heavy)
        self._jobs[key] = job, task
        job.future.add_done_callback(lambda _: self._jobs.pop(key))
        threading.Thread(target=job.run, name="job", daemon=True).start()
        return job
