"""Every step on a phone, and the cut under a finger."""

import numpy as np
import pytest
from playwright.sync_api import expect

from forest_core.classroom.course import all_steps, pages
from tests.browser.acting import PHONE, on_screen, open_step, swipe
from tests.browser.auditing import TOO_WIDE
from tests.driving import link_of, slider_of, wait_until_idle
from tests.scenes import at_preset

# How far each picture's far edge is from the main slider, unless that slider stays in view.
APART = """() => {
    const slider = document.querySelector(".slider:has(.play:not([hidden]))")
        ?? document.querySelector(".main .slider");
    if (!slider || getComputedStyle(slider).position === "sticky") return [];
    const control = slider.getBoundingClientRect();
    return [...document.querySelectorAll(".frame:not(:empty)")].map((frame) => frame.getBoundingClientRect())
        .map(({ top, bottom }) => Math.max(bottom, control.bottom) - Math.min(top, control.top));
}"""
COVERED_TITLES = """() => [...document.querySelectorAll(".charted")].filter((chart) =>
    chart.querySelector(".gtitle")?.getBoundingClientRect().right
        > chart.querySelector(".opener").getBoundingClientRect().left
).map((chart) => `under its button: ${chart.dataset.name}`)"""


@pytest.mark.parametrize("address", pages())
def test_every_step_is_whole_and_has_its_slider_with_its_pictures(open_page, address):
    page, faults = open_page(address, **PHONE), {}
    for step in all_steps():
        if step.address == address:
            open_step(page, step.name)
            found = [f"{pixels:.0f} px apart" for pixels in page.evaluate(APART) if pixels > 790]
            found += page.evaluate(COVERED_TITLES) + page.evaluate(TOO_WIDE)
            faults |= {step.name: found} if found else {}
    assert faults == {}


def test_the_sliders_stay_with_the_viewers_trees_and_a_pinned_map(open_page):
    page = open_page("playground?view=viewer", **PHONE)
    page.locator(".thumbnails").scroll_into_view_if_needed()
    for key in "trees", "max_features", "bootstrap_size":
        expect(slider_of(page, key)).to_be_in_viewport(ratio=1)
    open_step(page, "playground/boundary", trees=5, pin="trees:1")
    expect(page.locator(".st-key-picture .gtitle")).to_contain_text("Now")
    page.locator(".st-key-second_picture").evaluate("frame => frame.scrollIntoView({ block: 'end' })")
    for part in ".st-key-trees", ".st-key-picture .chart", ".st-key-second_picture .chart":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("feature", "axis"), [("across", 0), ("up", 1)])
def test_the_cut_follows_a_finger_and_stays_where_it_is_dropped(open_page, feature, axis):
    page = open_page(f"tree?view=cut&cut_feature={feature}", **PHONE)
    chart = at_preset("tree/cut").charts[0]

    def at(share):
        return on_screen(
            page, *(np.interp(share, [0, 1], [each.low, each.high]) for each in (chart.x, chart.y))
        )

    start = at(0.8)
    end = np.where(np.arange(2) == axis, at(0.37), at(0.7))
    swipe(page, *np.linspace(start, end, 8).tolist())
    wait_until_idle(page)
    assert link_of(page)["cut"] == "37"
    assert at(0.8) == start, "The page moved under the finger."


def test_the_best_cut_can_be_reached(open_page):
    page = open_page("tree?view=cut&cut_feature=up&best_cut=true")
    best = at_preset("tree/cut", cut_feature="up", best_cut=True).series("best cut")
    page.mouse.move(*on_screen(page, 45, 180))
    page.mouse.down()
    page.mouse.move(*on_screen(page, 45, best.y[0]), steps=5)
    yours, lowest = page.locator(".sentence strong").all()
    expect(yours).to_have_text(lowest.inner_text())
    page.mouse.up()
    wait_until_idle(page)
    expect(yours).to_have_text(lowest.inner_text())


def test_next_on_a_slow_link_shows_work_and_outlasts_a_touch_of_the_old_slider(open_page):
    page, held = open_page("course", **PHONE), []
    page.route("**/api/scene/tree?view=grow*", lambda route: held.append(route))
    open_step(page, "tree/cut")
    rail = page.locator(".rail").first.bounding_box()
    page.locator(".next").tap()
    page.touchscreen.tap(rail["x"] + rail["width"] / 2, rail["y"])
    page.wait_for_function(
        "getComputedStyle(document.querySelector('.lab'), '::after').content.includes('Working')"
    )
    expect(page.locator(".st-key-picture")).to_be_visible()
    held[-1].continue_()
    expect(page.locator(".question")).to_have_text("What if we cut again?")
    assert link_of(page)["view"] == "grow"
