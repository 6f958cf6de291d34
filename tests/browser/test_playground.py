"""One forest in several tabs, and its overview."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from forest_core.charts.describing import described
from tests.browser.acting import go_to, press
from tests.driving import drag, link_of, slider_of, wait_for_stops, wait_until_idle
from tests.scenes import Visit

SLIDERS = ("trees", "max_features", "bootstrap_size")
COUNT_DRAWINGS = """() => {
    const react = Plotly.react;
    window.drawings = 0;
    Plotly.react = (...given) => (window.drawings++, react(...given));
}"""


def test_the_forest_follows_through_tabs_charts_next_and_a_reload_until_it_is_reset(open_page):
    page = open_page("playground?dataset=moons&trees=9&edits=moons~a0.50_0.50_0")
    press(page, "Pin to compare")
    slider_of(page, "trees").press("ArrowRight")
    wait_until_idle(page)
    tuned = link_of(page)
    assert (tuned["view"], tuned["trees"]) == ("overview", "10") and "trees:9" in tuned["pin"]

    page.locator(".pictures").get_by_role("link", name="Out of bag").click()
    wait_until_idle(page)
    assert link_of(page) == tuned | {"view": "out_of_bag"}
    page.locator(".st-key-next a").click()
    go_to(page, "Variance and correlation")
    page.reload()
    wait_until_idle(page)
    # The box is left by the click on the tab, and neither the number nor the click is lost.
    page.get_by_label("Seed").fill("3")
    go_to(page, "Grow it")
    assert link_of(page) == tuned | {"view": "viewer", "seed": "3"}

    press(page, "Reset")
    wait_until_idle(page)
    assert link_of(page) == Visit("playground", view="viewer").link


@pytest.mark.parametrize("present", ["false", "true"])
@pytest.mark.parametrize("settings", ["", "dataset=sine&trees=120&pin=trees:5", "dataset=digits&trees=3"])
def test_all_of_the_overview_is_in_view_on_a_projector(open_page, settings, present):
    page = open_page(f"playground?{settings}&present={present}")
    floor = page.locator(".way").bounding_box()["y"]
    charts = [each.bounding_box() for each in page.locator(".chart").all()]
    sliders = [slider_of(page, key).bounding_box() for key in SLIDERS]
    assert len(charts) == 4 and min(box["y"] for box in charts) > max(box["y"] for box in sliders)
    for box in [*charts, page.locator(".sentence").bounding_box(), page.locator(".asides").bounding_box()]:
        assert box["y"] + box["height"] <= floor and box["x"] + box["width"] <= 1366


def test_on_a_phone_the_sliders_stay_in_view_above_each_chart(open_page):
    page = open_page("playground?trees=5", 390, 844, has_touch=True, is_mobile=True)
    for chart in page.locator(".chart").all():
        chart.evaluate("chart => chart.scrollIntoView({ block: 'center' })")
        for key in SLIDERS:
            expect(slider_of(page, key)).to_be_in_viewport(ratio=1)
            assert slider_of(page, key).bounding_box()["y"] < chart.bounding_box()["y"]
    assert drag(page, "max_features", 0) == 1


def test_a_drag_moves_the_quick_charts_while_the_slow_one_has_not_come(open_page):
    page, held = open_page("playground?trees=5&seed=92"), []
    page.route(lambda url: "api/scene" in url and "draft=" not in url, lambda route: held.append(route))
    page.locator(".opener").first.click()
    m = drag(page, "max_features", 0, release=False)
    whole = [described(chart) for chart in Visit("playground", **link_of(page) | {"max_features": m}).charts]
    charts = page.locator(".chart")
    for place in range(3):
        expect(charts.nth(place)).to_have_attribute("aria-label", whole[place])
    expect(charts.last).to_contain_text("measuring")
    expect(page.locator(".in-words").first).to_have_text(whole[0])
    page.mouse.up()
    expect(page.locator(".lab")).to_have_attribute("data-stale", "false")
    page.unroute_all()
    wait_until_idle(page)
    expect(charts.last).to_have_attribute("aria-label", whole[3])
    expect(page.locator(".in-words table")).to_be_visible()


@pytest.mark.parametrize(
    ("link", "key"),
    [("playground?trees=9", "max_features"), ("tree?view=grow", "depth"), ("variance?view=floor", "trees")],
)
def test_a_drag_draws_nothing_anew_and_shows_what_its_release_does(open_page, link, key):
    page = open_page(link)
    wait_for_stops(page, key)
    page.wait_for_selector('.lab[data-drawing="false"]')
    page.evaluate(COUNT_DRAWINGS)

    def pixels():
        wait_until_idle(page)
        return np.array(Image.open(io.BytesIO(page.locator(".pictures").screenshot())), int)

    before = pixels()
    for share in (0, 1, 0.3):
        drag(page, key, share, release=False)
    dragged = pixels()
    assert page.evaluate("drawings") == 0
    page.mouse.up()
    expect(page.locator(".still > *")).to_have_count(0)
    assert np.mean(np.abs(pixels() - dragged) > 40) < 1e-4 < np.mean(np.abs(before - dragged) > 40)


def test_a_slider_says_where_a_budget_stops_it(open_page):
    page = open_page("playground?view=variance&trees=100&rows=20")
    expect(page.locator(".st-key-trees .cut")).to_be_hidden()
    slider_of(page, "trees").press("End")
    expect(page.locator(".st-key-trees .cut")).to_have_text("variance measured to B = 100")
    expect(slider_of(page, "trees")).to_have_attribute(
        "aria-valuetext", "500, but variance measured to B = 100"
    )
