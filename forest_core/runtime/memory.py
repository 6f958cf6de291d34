"""One budget for the server's memory. What can be computed again makes way, and the rest is refused."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol
from weakref import WeakKeyDictionary, WeakSet

from forest_core.errors import InputError

OPTION = "FOREST_LAB_MEMORY"
DEFAULT_MEGABYTES = 690
"""The least that Community Cloud gives. Like a host's, these megabytes are millions of bytes."""
LEAST_MEGABYTES = 550
PROGRAM_BYTES = 430_000_000
"""Python, the libraries, the visitors' sessions, the work under way and ALWAYS_CACHED."""
ALWAYS_CACHED = 16_000_000
ROOM_FOR_FORESTS = 40_000_000
"""Tables never take this, since they would be of no use without forests."""
ROOM_FOR_SMALL_TABLES = 10_000_000
_SMALL_TABLE = 1_000_000
NO_ROOM = (
    "The server's memory is full of tables that are in use. "
    "Try again in a few minutes, or bring fewer rows or columns."
)


class Ticket:
    """The owner of a claim for something that cannot own one, such as bytes."""


class NoRoomError(InputError):
    pass


class Cache(Protocol):
    last_used: float

    @property
    def used_bytes(self) -> float: ...

    def shed(self, n_bytes: float) -> float: ...


class Claim(NamedTuple):
    held: int
    to_read: int
    """What a file needs for the moment of reading it. Large files take turns, so only the largest counts."""


class Budget:
    def __init__(self, room: int, headroom: int = 0) -> None:
        """Caches leave `headroom` free, for the work of a whole class on large tables."""
        self.room, self._headroom = room, headroom
        self._caches: WeakSet[Cache] = WeakSet()
        self._claims: WeakKeyDictionary[object, Claim] = WeakKeyDictionary()
        self._lent = 0
        self._lock = threading.RLock()

    @property
    def held_bytes(self) -> int:
        with self._lock:
            return sum(claim.held for claim in self._claims.values())

    def watch(self, cache: Cache) -> None:
        with self._lock:
            self._caches.add(cache)

    def has_room(self, held: int, to_read: int = 0) -> bool:
        with self._lock:
            passing = max(ROOM_FOR_FORESTS, to_read, *(claim.to_read for claim in self._claims.values()))
            spare = ROOM_FOR_SMALL_TABLES if held > _SMALL_TABLE else 0
            return self.held_bytes + held + passing + spare <= self.room

    def claim(self, owner: object, held: int, to_read: int = 0) -> None:
        """Set bytes aside for as long as `owner` exists, or refuse."""
        with self._lock:
            if not self.has_room(held, to_read):
                raise NoRoomError(NO_ROOM)
            self._claims[owner] = Claim(held, to_read)
        self.trim()

    def transfer(self, giver: object, owner: object, held: int, to_read: int = 0) -> None:
        """Claim bytes, with the first call on those that `giver` was keeping for them."""
        with self._lock:
            self._claims.pop(giver, None)
            self.claim(owner, held, to_read)

    @contextmanager
    def reserving(self, n_bytes: int) -> Iterator[Ticket]:
        """Set bytes aside for a request's body while it arrives, or refuse."""
        self.claim(ticket := Ticket(), n_bytes)
        try:
            yield ticket
        finally:
            with self._lock:
                self._claims.pop(ticket, None)

    @contextmanager
    def lending(self, n_bytes: int) -> Iterator[None]:
        """Take room from the caches for a reading, which its file's claim has allowed for."""
        self._lend(n_bytes)
        try:
            yield
        finally:
            self._lend(-n_bytes)

    def trim(self) -> None:
        """Shrink the caches to what is left, starting with the one that has been idle longest."""
        with self._lock:
            left = max(ALWAYS_CACHED, self.room - self._headroom - self.held_bytes - self._lent)
            excess = sum(cache.used_bytes for cache in self._caches) - left
            for cache in sorted(self._caches, key=lambda cache: cache.last_used) if excess > 0 else ():
                excess -= cache.shed(excess)

    def _lend(self, n_bytes: int) -> None:
        with self._lock:
            self._lent += n_bytes
        self.trim()


def room_in(megabytes: str) -> int:
    """The bytes that a server of this size has for tables and caches."""
    if not (megabytes.strip().isdecimal() and int(megabytes) >= LEAST_MEGABYTES):
        raise InputError(
            f"The memory must be a whole number of megabytes, at least {LEAST_MEGABYTES}, not “{megabytes}”."
        )
    return int(megabytes) * 10**6 - PROGRAM_BYTES


def configured_room() -> int:
    return room_in(os.environ.get(OPTION, str(DEFAULT_MEGABYTES)))


BUDGET = Budget(room_in(str(DEFAULT_MEGABYTES)), headroom=75_000_000)
