"""A drag of each step's main slider, away from its preset on an idle server, against the floor.

    python -m benchmarks.dragging [address/view ...]

A picture is timed from the start of its frame until it has been painted.
"""

import statistics
import sys
import time

from playwright.sync_api import Page

from benchmarks.servers import FOREST_LAB, ONE_MAP, hardware, serving
from benchmarks.timing import HEADLINE_STEPS, floor, open_step
from forest_core.classroom.course import step_named
from tests.driving import launch_chromium

SLIDER = ".slider:has(.play:not([hidden]))"

TIME_PICTURES = """lab => {
    const times = (window.pictureTimes = []);
    let frame;
    (function tick() {
        frame = performance.now();
        requestAnimationFrame(tick);
    })();
    lab.addEventListener("lab:drawn", () => {
        const start = frame;
        setTimeout(() => times.push(performance.now() - start));
    });
}"""


def stops_arrive(page: Page, received: list[int]) -> tuple[float, int]:
    """The milliseconds and the bytes."""
    box = page.locator(f"{SLIDER} [role=slider]").bounding_box()
    received.clear()
    start = time.perf_counter()
    page.mouse.move(box["x"] + 5, box["y"] + 5)
    page.wait_for_function("document.querySelector('.lab').dataset.fetching === 'false'", timeout=120_000)
    return 1000 * (time.perf_counter() - start), sum(received)


def picture_time(page: Page) -> float:
    rail = page.locator(f"{SLIDER} .rail").bounding_box()
    page.locator(".lab").evaluate(TIME_PICTURES)
    page.mouse.down()
    for place in [*range(21), *range(20, -1, -1)]:
        page.mouse.move(rail["x"] + rail["width"] * place / 20, rail["y"])
        page.wait_for_timeout(100)
    times = page.evaluate("window.pictureTimes")
    page.mouse.up()
    page.mouse.move(0, 0)
    return statistics.median(times)


def main() -> None:
    print(hardware())
    with serving(FOREST_LAB) as ours, serving(ONE_MAP) as peer, launch_chromium() as browser:
        page, received = browser.new_page(viewport={"width": 1366, "height": 768}), []
        page.on("response", lambda reply: received.append(int(reply.headers.get("content-length", 0))))
        baseline = floor(page, peer.url)
        print(f"The floor is {baseline:.0f} ms.")
        print(f"{'step':28}{'charts':>7}{'a picture':>18}{'all stops':>20}{'KB':>6}")
        for step in list(map(step_named, sys.argv[1:])) or HEADLINE_STEPS:
            open_step(page, ours.url, step, seed=1)
            if page.locator(SLIDER).count():
                (arrival, size), picture = stops_arrive(page, received), picture_time(page)
                print(
                    f"{step.name:28}{page.locator('.chart').count():7}"
                    f"{picture:8.0f} ms {picture / baseline:5.2f}x"
                    f"{arrival:10.0f} ms {arrival / baseline:5.1f}x{size / 1000:6.0f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
