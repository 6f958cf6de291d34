"""Results that are worth keeping, in stores that are bounded in bytes, each and all together."""

import sys
import threading
from collections.abc import Callable, Hashable
from dataclasses import is_dataclass
from functools import wraps
from time import monotonic
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache

from forest_core.runtime.memory import BUDGET
from forest_core.runtime.scheduler import SCHEDULER

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MEGABYTE = 2**20
_BOOKKEEPING = 1000  # bytes for an entry's key and its place in the store


def size_of(value: Any) -> int:
    if hasattr(value, "nbytes"):
        return value.nbytes + 128
    if is_dataclass(value):
        return size_of(vars(value))
    if isinstance(value, dict):
        return size_of(list(value.values()))
    if isinstance(value, tuple | list):
        return sys.getsizeof(value) + sum(map(size_of, value))
    return sys.getsizeof(value)


class Store:
    """Forgets the least recently used. Threads that want the same result share one computation."""

    def __init__(self, max_bytes: int) -> None:
        self.max_bytes = max_bytes
        self._results: LRUCache[Hashable, tuple[Any, int]] = LRUCache(max_bytes, lambda entry: entry[1])
        self._under_way: dict[Hashable, threading.Event] = {}
        self._lock = threading.RLock()  # The collector may close a store at any moment.
        self.last_used = monotonic()
        self._closed = False
        BUDGET.watch(self)

    @property
    def used_bytes(self) -> float:
        return self._results.currsize

    def peek(self, key: Hashable) -> Any:
        """The result if it is here, and otherwise None."""
        with self._lock:
            self.last_used = monotonic()
            return self._results.get(key, [None])[0]

    def put(self, key: Hashable, result: Any) -> None:
        size = size_of(result) + _BOOKKEEPING
        with self._lock:
            self.last_used = monotonic()
            if size <= self.max_bytes and not self._closed:
                self._results[key] = result, size
        BUDGET.trim()

    def get(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        while True:
            with self._lock:
                self.last_used = monotonic()
                if (entry := self._results.get(key)) is not None:
                    return entry[0]
                if (finished := self._under_way.get(key)) is None:
                    finished = self._under_way[key] = threading.Event()
                    break
            # If the other visitor moves on before it is done, the next to wake takes the work over.
            with SCHEDULER.suspended():
                finished.wait()
        try:
            result = compute()
            self.put(key, result)
            return result
        finally:
            with self._lock:
                del self._under_way[key]
            finished.set()

    def clear(self) -> None:
        with self._lock:
            self._results.clear()

    def close(self) -> None:
        """Empty it for good, though work that is under way may still ask it to keep something."""
        self._closed = True
        self.clear()

    def shed(self, n_bytes: float) -> float:
        """Forget at least this much, if there is as much, and say how much it was."""
        with self._lock:
            before = self.used_bytes
            while self._results and before - self.used_bytes < n_bytes:
                self._results.popitem()
            return before - self.used_bytes


SHARED = Store(52 * MEGABYTE)


def cached(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Keep the results of a pure function of hashable arguments. Never change a result in place.

    An argument that has a `store` decides where they go, which keeps an upload's results with its owner.
    So pass the Source or the Experiment, never the rows themselves.
    """

    @wraps(function)
    def remembering(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        stores = (getattr(argument, "store", SHARED) for argument in (*args, *kwargs.values()))
        store = next((store for store in stores if store is not SHARED), SHARED)
        return store.get((function, args, *kwargs.items()), lambda: function(*args, **kwargs))

    return remembering
