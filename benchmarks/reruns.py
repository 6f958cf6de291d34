"""What one visitor costs the server, against the plain app.

python -m benchmarks.reruns [--beside COMMIT]
"""

import argparse
import asyncio
import statistics
from collections.abc import Callable
from typing import Any

from benchmarks import released
from benchmarks.servers import FOREST_LAB, PLAIN_APP, cpu_seconds, hardware, serving
from benchmarks.visitor import PlainVisitor, Visitor, visiting
from forest_core.classroom.course import MENUS, all_steps

ROUNDS = 5
SIZES = [size for size in range(80, 121, 2) if size != 100]


async def refits(server: Any, kind: type[PlainVisitor], seed: int, trees: int) -> tuple[float, float]:
    """Seconds of waiting, and of CPU, for a move. A new seed, and no size twice, so no cache helps."""
    async with visiting(server.url, kind) as visitor:
        await visitor.open(
            "playground" if kind is Visitor else "", {"view": "boundary", "trees": trees, "seed": seed}
        )
        before = cpu_seconds(server.pid)
        waits = [await visitor.move("bootstrap_size", size) for size in SIZES]
        assert visitor.errors == 0
        return statistics.mean(waits), (cpu_seconds(server.pid) - before) / len(SIZES)


async def every_step(server: Any, visit: Callable[[str], Any], laps: int) -> float:
    """Seconds of CPU for a step at its starting values."""
    steps = laps * [step for step in all_steps() if step.address not in MENUS["Teach"]]
    async with visit(server.url) as visitor:
        await visitor.open("course", {})
        before = cpu_seconds(server.pid)
        for step in steps:
            await visitor.open(step.address, {"view": step.slug, **step.preset})
        assert visitor.errors == 0
        return (cpu_seconds(server.pid) - before) / len(steps)


async def compare(ours: Any, plain: Any) -> None:
    apps = (ours, Visitor), (plain, PlainVisitor)
    rounds = [[(await refits(*app, seed, 200))[0] for app in apps] for seed in range(ROUNDS)]
    fast, slow = map(statistics.median, zip(*rounds, strict=True))
    print(f"Refits a second, with 200 trees: {1 / fast:.1f} against {1 / slow:.2f}, {slow / fast:.1f}x")
    print(f"CPU for a rerun of the plain app: {1000 * (await refits(plain, PlainVisitor, 0, 100))[1]:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    released.add_option(parser)
    commit = parser.parse_args().beside
    print(hardware())
    with serving(FOREST_LAB) as ours, serving(PLAIN_APP) as plain:
        asyncio.run(compare(ours, plain))
    for version in released.versions(commit):
        with serving(FOREST_LAB, version.folder) as server:
            first, later = (
                asyncio.run(every_step(server, version.visitors.visiting, laps)) for laps in (1, 10)
            )
        print(f"{version.name}, CPU for a step: {1000 * first:.0f} ms at first, {1000 * later:.2f} ms cached")


if __name__ == "__main__":
    main()
