"""A class of visitors, each acting about every five seconds.

python -m benchmarks.classroom LOAD [--minutes 1] [--beside COMMIT]

playground  100 who drag, with seeds of their own
course      1,000 on the core path
roam        100 on every step, with seeds of their own
mixed       30 on the core path beside 30 who roam
"""

import argparse
import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import released
from benchmarks.servers import (
    FOREST_LAB,
    PLAIN_APP,
    hardware,
    held_to_a_share,
    sampling_memory,
    serving,
    wait_until_warm,
)
from benchmarks.visitor import PlainVisitor, Visitor, visiting
from forest_core.classroom.course import MENUS, all_steps, core_path
from forest_core.lab.lesson import Step
from tests.driving import ROOT

PAUSE_SECONDS = 5
MOVES_A_STEP = 4
PATH = core_path()

Behaviour = Callable[[Any, random.Random, int, int], Awaitable[float]]
"""One action of a visitor, given their generator, their seed and how many actions went before."""


@dataclass
class Outcome:
    waits: list[float] = field(default_factory=list)
    first_pictures: list[float] = field(default_factory=list)
    errors: int = 0

    @property
    def tail(self) -> float:
        return float(np.percentile(self.waits, 95))

    def __str__(self) -> str:
        first, last = (np.percentile(times, [50, 95]).round(2) for times in (self.first_pictures, self.waits))
        return (
            f"{len(self.waits)} moves, {self.errors} errors; "
            f"median and 95% seconds to a first picture {first}, to the end {last}"
        )


async def drag(visitor: Visitor, key: str, value: float) -> float:
    """A browser asks for the stops as the drag begins, and for the scene as it ends."""
    await visitor.stops(key, visitor.sliders[key]["stops"], make=True)
    return await visitor.move(key, value)


async def refitting(visitor: PlainVisitor, rng: random.Random, seed: int, turn: int) -> float:
    """No size comes twice, and none is a stop, so every move grows a new forest."""
    ours, sizes = hasattr(visitor, "scene"), [size for size in range(51, 150) if size % 5]
    if turn == 0:
        return await visitor.open("playground" if ours else "", {"seed": seed})
    size = sizes[(seed + 37 * turn) % len(sizes)]
    return await (drag if ours else PlainVisitor.move)(visitor, "bootstrap_size", size)


@cache
def _link(step: Step) -> dict[str, str]:
    return step.link({}) if step in PATH else dict(step.preset)


async def _open(visitor: Visitor, step: Step, **changes: int) -> float:
    return await visitor.open(step.address, {"view": step.slug, **_link(step), **changes})


async def roaming(visitor: Visitor, rng: random.Random, seed: int, turn: int) -> float:
    if turn % (MOVES_A_STEP + 1) == 0 or not visitor.sliders:
        steps = [step for step in all_steps() if step.address not in MENUS["Teach"]]
        return await _open(visitor, rng.choice(steps), seed=seed)
    key = "bootstrap_size" if "bootstrap_size" in visitor.sliders else next(iter(visitor.sliders))
    return await drag(visitor, key, rng.choice(visitor.sliders[key]["stops"]))


async def following_the_course(visitor: Visitor, rng: random.Random, seed: int, turn: int) -> float:
    """Two drags on each step. The browser fetches the main slider's stops once, as the step opens."""
    key, path = visitor.scene.get("slider"), PATH
    if turn % 3 and key:
        return await visitor.move(key, rng.choice(visitor.sliders[key]["stops"]))
    wait = await _open(visitor, path[(seed + turn // 3) % len(path)])
    first_picture = visitor.first_picture
    if key := visitor.scene["slider"]:
        await visitor.stops(key, visitor.sliders[key]["stops"], make=False)
    visitor.first_picture = first_picture
    return wait


async def run_class(
    url: str, act: Behaviour, n_visitors: int, seconds: float, visit: Callable[[str], Any] = visiting
) -> Outcome:
    outcome, end = Outcome(), time.monotonic() + PAUSE_SECONDS + seconds

    async def attend(seed: int) -> None:
        rng, turn = random.Random(seed), 0
        await asyncio.sleep(rng.uniform(0, PAUSE_SECONDS))
        async with visit(url) as visitor:
            while time.monotonic() < end:
                start = time.monotonic()
                wait = await act(visitor, rng, seed, turn)
                if turn:
                    outcome.waits.append(wait)
                    outcome.first_pictures.append(visitor.first_picture)
                turn += 1
                await asyncio.sleep(rng.uniform(0.5, 1.5) * PAUSE_SECONDS - (time.monotonic() - start))
            outcome.errors += visitor.errors

    results = await asyncio.gather(*map(attend, range(1, n_visitors + 1)), return_exceptions=True)
    outcome.errors += sum(result is not None for result in results)
    return outcome


async def first_visit(url: str, visit: Callable[[str], Any] = visiting) -> None:
    async with visit(url) as visitor:
        await refitting(visitor, random.Random(0), 0, 0)


LOADS: dict[str, dict[Behaviour, int]] = {
    "playground": {refitting: 100},
    "course": {following_the_course: 1000},
    "roam": {roaming: 100},
    "mixed": {following_the_course: 30, roaming: 30},
}


def measure(
    name: str, script: str, folder: Path, visit: Callable[[str], Any], options: argparse.Namespace
) -> None:
    """On a fresh server, once it is warm."""
    groups = {act: options.visitors or size for act, size in LOADS[options.load].items()}

    async def attend(url: str) -> list[Outcome]:
        classes = (run_class(url, act, size, 60 * options.minutes, visit) for act, size in groups.items())
        return await asyncio.gather(*classes)

    with serving(script, folder, FOREST_LAB_WARM="1") as server:
        asyncio.run(first_visit(server.url, visit))
        wait_until_warm(server.pid)
        throttle = held_to_a_share(server.pid, options.cores) if options.cores else nullcontext()
        with sampling_memory(server.pid) as memory, throttle:
            outcomes = asyncio.run(attend(server.url))
    for (act, size), outcome in zip(groups.items(), outcomes, strict=True):
        print(f"{name}, {size} {act.__name__}: {outcome}")
    peaks = [round(max(minute)) for minute in np.array_split(memory, options.minutes)]
    print(f"{name}, peak MB by the minute: {peaks}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("load", choices=LOADS)
    parser.add_argument("--minutes", type=int, default=1)
    parser.add_argument("--visitors", type=int, help="How many there are in each group.")
    parser.add_argument("--cores", type=float, help="Hold the server to this share of one core.")
    parser.add_argument(
        "--plain", action="store_true", help="Then put the playground's load on the plain app."
    )
    released.add_option(parser)
    options = parser.parse_args()
    print(hardware())
    for step in PATH:
        _link(step)
    for version in released.versions(options.beside):
        measure(version.name, FOREST_LAB, version.folder, version.visitors.visiting, options)
    if options.plain:
        options.load = "playground"
        measure("The plain app", PLAIN_APP, ROOT, partial(visiting, kind=PlainVisitor), options)


if __name__ == "__main__":
    main()
