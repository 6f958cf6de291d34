"""Timing paints in a browser, and the floor that they are held against."""

import statistics
from urllib.parse import urlencode

from playwright.sync_api import Page

from forest_core.classroom.course import core_path, pages
from forest_core.lab.lesson import Step
from tests.driving import wait_until_idle

HEADLINE_STEPS = [*core_path(), *pages()["playground"].steps.values()]

# What has been drawn is painted by the time that the next frame ends.
_STREAMLIT_PAINTED = """() => {
    const drawn = () => [...document.querySelectorAll(".js-plotly-plot:has(.main-svg)")];
    const [old] = drawn();
    window.painted = new Promise(resolve => addEventListener("pointerup", () => {
        const start = performance.now();
        (function look() {
            if (drawn().some(plot => plot !== old)) setTimeout(() => resolve(performance.now() - start));
            else requestAnimationFrame(look);
        })();
    }, {once: true, capture: true}));
}"""

_LAB_PAINTED = """([type, whole]) => {
    const lab = document.querySelector(".lab");
    window.painted = new Promise(resolve => addEventListener(type, () => {
        const start = performance.now();
        lab.addEventListener("lab:drawn", function look({detail}) {
            if (lab.dataset.stale === "true" || !detail.scene.pictures.length) return;
            if (whole && detail.early) return;
            lab.removeEventListener("lab:drawn", look);
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
    }, {once: true, capture: true}));
}"""


def open_step(page: Page, url: str, step: Step, **changes: int) -> None:
    page.goto(f"{url}/{step.address}?{urlencode({'view': step.slug, **changes})}")
    wait_until_idle(page)


def key_to_paint(page: Page, key: str, *, whole: bool = False) -> float:
    """Milliseconds from a key to the first picture of what it asks for, or else to the `whole` scene."""
    page.evaluate(_LAB_PAINTED, ["keydown", whole])
    page.keyboard.press(key)
    milliseconds = page.evaluate("window.painted")
    wait_until_idle(page)
    return milliseconds


def floor(page: Page, url: str) -> float:
    """Milliseconds from release to paint on a Streamlit page with one ready map."""
    page.goto(url)
    page.wait_for_selector(".main-svg")
    times = []
    for place in (0.12, 0.55, 0.22, 0.45, 0.03, 0.65, 0.39, 0.75):
        page.wait_for_timeout(400)
        track = page.locator(".st-key-bootstrap_size").bounding_box()
        page.evaluate(_STREAMLIT_PAINTED)
        page.mouse.click(track["x"] + place * track["width"], track["y"] + track["height"] - 20, delay=60)
        times.append(page.evaluate("window.painted"))
    return statistics.median(times[1:])
