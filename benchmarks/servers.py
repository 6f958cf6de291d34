"""The servers that the benchmarks compare. All three read the same .streamlit/config.toml."""

import os
import platform
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import psutil

from tests.driving import ROOT, running_server

FOREST_LAB = "app.py"
PLAIN_APP = "benchmarks/peers/plain_app.py"
ONE_MAP = "benchmarks/peers/one_map.py"


def serving(script: str, folder: Path = ROOT, **environment: str) -> AbstractContextManager[Any]:
    """Forest Lab prepares the course while idle only with FOREST_LAB_WARM="1"."""
    return running_server(
        ("-m", "streamlit", "run", script), cwd=folder, env=environment | {"PYTHONPATH": str(folder)}
    )


def cpu_seconds(pid: int) -> float:
    return sum(psutil.Process(pid).cpu_times()[:2])


def wait_until_warm(pid: int) -> None:
    """An idle server works through the course. It is done once it has rested for 4 s."""
    before = -1.0
    while (now := cpu_seconds(pid)) - before > 0.15:
        before = now
        time.sleep(4)


@contextmanager
def sampling_memory(pid: int) -> Iterator[list[float]]:
    """The server's resident megabytes, four times a second."""
    samples: list[float] = []
    done = threading.Event()

    def sample() -> None:
        while not done.wait(0.25):
            samples.append(psutil.Process(pid).memory_info().rss / 1e6)

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield samples
    finally:
        done.set()
        sampler.join()


@contextmanager
def held_to_a_share(pid: int, cores: float) -> Iterator[None]:
    """As a container's quota does it: one core for that share of every 100 ms."""
    server, done = psutil.Process(pid), threading.Event()
    server.cpu_affinity(server.cpu_affinity()[:1])

    def throttle() -> None:
        while not done.wait(0.1 * cores):
            server.suspend()
            time.sleep(0.1 * (1 - cores))
            server.resume()

    throttler = threading.Thread(target=throttle)
    throttler.start()
    try:
        yield
    finally:
        done.set()
        throttler.join()


def hardware() -> str:
    return f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
