"""Threads take turns. Dozens that compete for the interpreter all finish later than in a queue."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf
from time import monotonic

MOST_HEAVY = 3
"""Background tasks take at most two of these places, so a visitor never waits for those alone."""


@dataclass(eq=False)
class Task:
    background: bool = False
    """Nobody is waiting to see it yet. This may change while it is queued or running."""
    is_cancelled: Callable[[], bool] = lambda: False
    heavy: bool = False
    """It holds much memory between its turns, so only a few such are under way at once."""
    turns: int = 0
    called: threading.Event = field(default_factory=threading.Event)


class Scheduler:
    """A few tasks run at a time, and a task's first turn comes before the further turns of longer ones.

    Background tasks use spare turns only, and are cancelled when others have to queue. Paused instead, one
    could hold a result that the others are waiting for.

    A turn that outlasts `patience`, such as one that compiles the kernel, lets one more task run beside it.
    """

    def __init__(self, at_once: int, seconds: float, patience: float) -> None:
        self._at_once, self._seconds, self._patience = at_once, seconds, patience
        self._lock, self._local = threading.Lock(), threading.local()
        self._began: dict[Task, float] = {}
        self._queue: list[Task] = []
        self._heavy: set[Task] = set()
        self._last_finish, self._last_queue = monotonic(), -inf

    @property
    def crowded(self) -> bool:
        """Whether a visitor is queueing, or was a moment ago."""
        return monotonic() - self._last_queue < self._patience

    @property
    def idle_seconds(self) -> float:
        return 0.0 if self._began or self._queue else monotonic() - self._last_finish

    @contextmanager
    def running(self, task: Task) -> Iterator[None]:
        self._local.task = task
        try:
            self._acquire(task)
            yield
        finally:
            self._local.task = None
            self._release(task, for_good=True)

    def checkpoint(self, *, ends_turn: bool = False) -> None:
        """Call this between two pieces of work. If the turn is up, it waits for another."""
        if (task := getattr(self._local, "task", None)) is None:
            return
        if task.background:
            if self.crowded:
                raise CancelledError
        elif ends_turn or monotonic() - self._began[task] > self._seconds:
            task.turns += 1
            self._release(task)
            self._acquire(task)

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Let others run during a wait, since one of them may be what it waits for."""
        task = getattr(self._local, "task", None)
        # A background task is in nobody's way, and might never be let back in.
        if task is None or task.background:
            yield
            return
        self._release(task)
        yield
        self._acquire(task)

    def dispatch(self) -> None:
        """Give out the turns that are free."""
        with self._lock:
            now = monotonic()
            for task in sorted(self._queue, key=lambda task: (task.background, task.turns > 0)):
                if task.heavy and task not in self._heavy and len(self._heavy) >= MOST_HEAVY:
                    continue
                if not self._has_room(task, now):
                    self._last_queue = self._last_queue if task.background else now
                    return
                self._queue.remove(task)
                self._began[task] = now
                if task.heavy:
                    self._heavy.add(task)
                task.called.set()

    def _has_room(self, task: Task, now: float) -> bool:
        if task.background:
            return len(self._began) < self._at_once and not self.crowded
        ages = [now - began for other, began in self._began.items() if not other.background]
        return len(ages) < self._at_once + any(age > self._patience for age in ages)

    def _acquire(self, task: Task) -> None:
        task.called.clear()
        with self._lock:
            self._queue.append(task)
        self.dispatch()
        while not task.called.wait(self._patience):
            if task.is_cancelled():
                raise CancelledError
            self.dispatch()

    def _release(self, task: Task, *, for_good: bool = False) -> None:
        with self._lock:
            if for_good:
                self._heavy.discard(task)
            self._began.pop(task, None)
            self._last_finish = monotonic()
            if task in self._queue:
                self._queue.remove(task)
        self.dispatch()


# Two, because one can be in a compiled kernel while the other runs Python.
SCHEDULER = Scheduler(at_once=2, seconds=0.2, patience=0.6)
