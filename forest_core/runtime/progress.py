"""Long work in short pieces. Between two pieces, whoever is watching can show progress or end the run."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Watcher = Callable[[float, str], None]
"""Is told the share of the work that is done, and what the work is."""

FIRST_PICTURE_SECONDS = 0.12
SECONDS_BETWEEN_PICTURES = 1.0


@dataclass
class _Watch:
    watcher: Watcher
    sharpens: bool
    piece: tuple[float, float] = (0.0, 1.0)
    """Where the piece under way starts in the whole, and how long it is."""
    text: str = ""


_watch: ContextVar[_Watch | None] = ContextVar("watch", default=None)


@contextmanager
def watched_by(watcher: Watcher, *, sharpens: bool = True) -> Iterator[None]:
    """`sharpens` says whether anyone will see the early pictures."""
    token = _watch.set(_Watch(watcher, sharpens))
    try:
        yield
    finally:
        _watch.reset(token)


def paced(items: Sequence[Item], text: str) -> Iterator[Item]:
    """The items, with progress reported before each. An inner loop shares out its piece of an outer one."""
    watch = _watch.get()
    if watch is None:
        yield from items
        return
    (start, length), outer_text = watch.piece, watch.text
    try:
        for done, item in enumerate(items):
            watch.piece = start + length * done / len(items), length / len(items)
            watch.text = outer_text or text
            watch.watcher(watch.piece[0], watch.text)
            yield item
    finally:
        watch.piece, watch.text = (start, length), outer_text


def sharpening(
    compute: Callable[[Item], Result], items: Sequence[Item], text: str, *, least: int = 1
) -> Iterator[list[Result]]:
    """The results so far, whenever a picture is due: first when `least` are in, and last with them all."""
    results: list[Result] = []
    watch, due = _watch.get(), monotonic() + FIRST_PICTURE_SECONDS
    for item in paced(items, text):
        results.append(compute(item))
        if watch and watch.sharpens and least <= len(results) < len(items) and monotonic() >= due:
            yield results.copy()
            due = monotonic() + SECONDS_BETWEEN_PICTURES
    yield results
