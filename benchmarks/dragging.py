"""A drag of each step's main slider, away from its preset on an idle server, against the floor.

    python -m benchmarks.dragging [address/view ...]

In the playground it drags all three sliders. A picture is timed from the start of its frame until it has
been painted. "Quick" is when every stop has come but for a slow chart, and "drawn" when all are drawn ahead.
"""

import statistics
import sys

from playwright.sync_api import Page

from benchmarks.servers import FOREST_LAB, ONE_MAP, hardware, serving
from benchmarks.timing import HEADLINE_STEPS, floor, open_step
from forest_core.classroom.course import step_named
from forest_core.lab.choosing import MAIN_SLIDERS
from tests.driving import launch_chromium

MAIN_SLIDER = ".slider:has(.play:not([hidden]))"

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


# The times at which the last draft came, and at which the fetching and then the drawing ended.
TIME_STOPS = """lab => {
    const marks = (window.stopMarks = {});
    addEventListener("pointerover", () => (marks.start = performance.now()), {once: true, capture: true});
    new MutationObserver(() => {
        const {fetching, drawing} = lab.dataset;
        if (fetching === "true") return Object.assign(marks, {hasBegun: true});
        if (marks.hasBegun) marks.whole ??= performance.now();
        if (marks.hasBegun && drawing === "false") marks.drawn ??= performance.now();
    }).observe(lab, {attributes: true});
    new PerformanceObserver(list => {
        for (const one of list.getEntries()) if (one.name.includes("draft=")) marks.quick = one.responseEnd;
    }).observe({type: "resource"});
}"""


def stops_arrive(page: Page, slider: str) -> list[float]:
    """The milliseconds until the stops' quick charts are in, until all are, and until all are drawn."""
    page.wait_for_selector('.lab[data-fetching="false"]:not([data-drawing="true"])')
    box = page.locator(f"{slider} [role=slider]").bounding_box()
    page.locator(".lab").evaluate(TIME_STOPS)
    page.mouse.move(box["x"] + 5, box["y"] + 5)
    page.wait_for_function("window.stopMarks.drawn", timeout=120_000, polling=100)
    marks = page.evaluate("window.stopMarks")
    return [marks.get(name, marks["whole"]) - marks["start"] for name in ("quick", "whole", "drawn")]


def picture_time(page: Page, slider: str) -> float:
    rail = page.locator(f"{slider} .rail").bounding_box()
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
        print(f"{'step':40}{'charts':>7}{'a picture':>16}{'quick':>8}{'all':>8}{'drawn':>8}{'KB':>6}")
        steps = list(map(step_named, sys.argv[1:])) or HEADLINE_STEPS
        drags = [
            (step, key) for step in steps for key in (MAIN_SLIDERS if step.address == "playground" else [""])
        ]
        for seed, (step, key) in enumerate(drags, 1):
            open_step(page, ours.url, step, seed=seed)
            if page.locator(slider := f".st-key-{key}" if key else MAIN_SLIDER).count():
                received.clear()
                waits = "".join(f"{wait / baseline:7.1f}x" for wait in stops_arrive(page, slider))
                size, picture = sum(received), picture_time(page, slider)
                print(
                    f"{f'{step.name} {key}':40}{page.locator('.chart').count():7}"
                    f"{picture:6.0f} ms {picture / baseline:5.2f}x{waits}{size / 1000:6.0f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
