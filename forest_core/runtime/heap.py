"""Return freed memory to the system. A busy server would otherwise hold twice what it uses."""

import ctypes
import gc
import platform
from functools import cache

from forest_core.runtime.cache import MEGABYTE

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


@cache
def configure_malloc() -> None:
    """Left alone, glibc opens eight heaps a core, and learns to keep up to 64 MB spare in each."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, MEGABYTE // 2)
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, 8 * MEGABYTE)


def trim() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def freeze() -> None:
    """A full collection stops all requests for a quarter second, mostly to walk the libraries' objects."""
    gc.collect()
    gc.freeze()
