"""From a move to its painted picture, against the floor.

python -m benchmarks.release_to_paint                 a slider, at values that nothing holds
python -m benchmarks.release_to_paint --quarter-core  Next, along the core path of a warm but throttled server
"""

import argparse
import statistics
from collections.abc import Iterator
from typing import Any

from playwright.sync_api import Page

from benchmarks.servers import FOREST_LAB, ONE_MAP, hardware, held_to_a_share, serving, wait_until_warm
from benchmarks.timing import HEADLINE_STEPS, floor, key_to_paint, open_step
from forest_core.classroom.course import core_path
from tests.driving import launch_chromium, wait_until_idle

MOVES = 5


def new_values(page: Page, server: Any) -> Iterator[tuple[str, float]]:
    """By keyboard, which asks for no stops. The bootstrap size, where there is one, regrows every tree."""
    for step in HEADLINE_STEPS:
        open_step(page, server.url, step, seed=1)
        sliders = [
            page.locator(f"{where} [role=slider]:visible") for where in (".st-key-bootstrap_size", ".main")
        ]
        if slider := next((each.first for each in sliders if each.count()), None):
            value, low, high = (
                float(slider.get_attribute(f"aria-value{end}")) for end in ("now", "min", "max")
            )
            room, key = max((high - value, "ArrowRight"), (value - low, "ArrowLeft"))
            slider.focus()
            moves = MOVES if high <= 1 else min(MOVES, int(room))
            yield step.name, statistics.median(key_to_paint(page, key) for _ in range(moves))
            if step.has_draft:
                times = (key_to_paint(page, key, whole=True) for _ in range(moves))
                yield f"{step.name}, whole", statistics.median(times)


def throttled_path(page: Page, server: Any) -> Iterator[tuple[str, float]]:
    first, *rest = core_path()
    open_step(page, server.url, first)
    wait_until_warm(server.pid)
    with held_to_a_share(server.pid, 0.25):
        for step in rest:
            # Unlike Next, Back opens a step with its picture, which is the dearer case.
            page.evaluate(
                "([path, query]) => history.pushState({}, '', `${path}?${new URLSearchParams(query)}`)",
                [step.address, {"view": step.slug, **step.preset}],
            )
            page.evaluate("() => { onkeydown = () => dispatchEvent(new PopStateEvent('popstate')); }")
            yield step.name, key_to_paint(page, "Shift")
            wait_until_idle(page)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--quarter-core", action="store_true")
    throttled = parser.parse_args().quarter_core
    print(hardware())
    with (
        serving(FOREST_LAB, FOREST_LAB_WARM=str(int(throttled))) as ours,
        serving(ONE_MAP) as peer,
        launch_chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        before = floor(page, peer.url)
        times = dict((throttled_path if throttled else new_values)(page, ours))
        baseline = statistics.mean([before, floor(page, peer.url)])
    for name, time in times.items():
        print(f"{name:30} {time:4.0f} ms / {baseline:3.0f} ms = {time / baseline:.1f}x")


if __name__ == "__main__":
    main()
