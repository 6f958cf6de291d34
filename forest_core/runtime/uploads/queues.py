"""Files are read one at a time, which bounds memory. Small ones have a queue of their own."""

import logging
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from itertools import count
from queue import PriorityQueue

import pyarrow as pa

from forest_core.runtime import heap
from forest_core.runtime.jobs import Job
from forest_core.runtime.memory import BUDGET
from forest_core.runtime.uploads.loading import Loaded, Refusal, Report

Work = Callable[[Report], Loaded | Refusal]

SMALL_READING = 8_000_000
"""Bytes. A text file of about half a megabyte needs as many."""

# Arrow's own allocator keeps what a reading has freed, out of the reach of `heap.trim`.
pa.set_memory_pool(pa.system_memory_pool())


class JobQueue:
    """One job at a time, and always the smallest that is waiting."""

    def __init__(self) -> None:
        self._waiting: PriorityQueue[tuple[int, int, Job]] = PriorityQueue()
        self._arrivals, self._thread = count(), ThreadPoolExecutor(1, "reading")

    def put(self, size: int, job: Job) -> None:
        self._waiting.put((size, next(self._arrivals), job))
        self._thread.submit(self._run_next)

    def _run_next(self) -> None:
        self._waiting.get()[-1].run()
        heap.trim()


_SMALL, _LARGE = JobQueue(), JobQueue()


def enqueue(to_read: int, work: Work) -> Job[Loaded | Refusal]:
    """`to_read` is the memory that the work needs."""

    def read(job: Job[Loaded | Refusal]) -> Loaded | Refusal:
        try:
            with BUDGET.lending(to_read):
                heap.trim()
                return work(lambda status: job.report(0, status))
        except CancelledError:
            raise
        except Exception:
            logging.getLogger(__name__).exception("A file could not be loaded.")
            return Refusal("Something went wrong on our side. Try saving it as a CSV file.")

    job = Job(read, "Waiting for other files to be read")
    (_SMALL if to_read <= SMALL_READING else _LARGE).put(to_read, job)
    return job
