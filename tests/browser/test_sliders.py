"""Redrawing in the drag, and long work."""

import re

from playwright.sync_api import expect

from forest_core.charts.describing import described
from tests.driving import drag, link_of, slider_of, wait_for_stops, wait_until_idle
from tests.scenes import Visit

SLOW = "dataset=esl&rows=2000&noise_features=50&max_features=100&bootstrap_size=300"


def expect_scene(page, **settings):
    """The sentence and the first chart are those of the step at these settings."""
    visit = Visit("playground", **link_of(page) | settings)
    words = visit.sentence.replace("**", "")
    expect(page.locator(".st-key-sentence")).to_have_text(words, timeout=30_000)
    expect(page.locator(".st-key-picture .chart")).to_have_attribute("aria-label", described(visit.charts[0]))
    expect(page.locator(".lab")).to_have_attribute("data-stale", "false")


def test_each_slider_redraws_in_the_drag_without_the_server_and_nothing_remounts(open_page):
    page = open_page("playground?view=boundary&trees=20")
    plot, requests = page.locator(".js-plotly-plot").first.element_handle(), []
    page.on("request", lambda request: "view=boundary" in request.url and requests.append(request))
    for key in ("trees", "max_features", "bootstrap_size"):
        requests.clear()
        wait_for_stops(page, key)
        answered = [request for request in requests if "prefetch=idle" in request.url and not request.failure]
        assert 0 < sum(request.sizes()["responseBodySize"] for request in answered) < 1_000_000
        before, n_sent = link_of(page), len(requests)
        for share in (1, 0.3):
            value = drag(page, key, share, release=False)
            expect_scene(page, **{key: value})
        assert (link_of(page), len(requests)) == (before, n_sent)
        page.mouse.up()
        wait_until_idle(page)
        assert link_of(page) == before | {key: str(value)}
    assert plot.evaluate("plot => plot.isConnected")


def test_the_keyboard_reaches_every_value_and_play_runs_the_stops(open_page):
    page = open_page("playground?view=out_of_bag&trees=100")
    for _ in range(3):
        slider_of(page, "trees").press("ArrowRight")
    expect_scene(page, trees=103)
    assert link_of(page).items() >= {"trees": "103", "view": "out_of_bag"}.items()

    page.get_by_role("button", name="Play").click()
    page.wait_for_function(
        "document.querySelector('.st-key-trees .thumb').ariaValueNow in { 3: 0, 4: 0, 5: 0 }"
    )
    page.get_by_role("button", name="Pause").click()
    wait_until_idle(page)
    assert link_of(page)["trees"] == slider_of(page, "trees").get_attribute("aria-valuenow") != "103"
    expect_scene(page)


def test_a_finger_drags_a_slider(open_page):
    page = open_page("playground?view=ambiguity&trees=1", 390, 844, has_touch=True, is_mobile=True)
    slider_of(page, "trees").evaluate("thumb => thumb.scrollIntoView({ block: 'center' })")
    rail, touch = page.locator(".st-key-trees .rail").bounding_box(), page.context.new_cdp_session(page)
    for kind, share in ("touchStart", 0), ("touchMove", 0.3), ("touchMove", 1), ("touchEnd", None):
        points = [] if share is None else [{"x": rail["x"] + share * rail["width"], "y": rail["y"]}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    wait_until_idle(page)
    assert link_of(page)["trees"] == "500"


def test_long_work_shows_progress_over_a_stale_picture_and_a_new_move_abandons_it(open_page):
    page = open_page(f"playground?{SLOW}&trees=1")
    slider_of(page, "trees").press("End")
    expect(page.locator(".lab")).to_have_attribute("data-stale", "true")
    page.wait_for_function(
        "document.querySelector('.progress:not([hidden])')?.ariaValueNow > 0", timeout=60_000
    )
    expect(page.locator(".lab")).to_have_attribute("data-stale", "true")
    slider_of(page, "trees").press("Home")
    wait_until_idle(page)
    expect(page.get_by_role("progressbar")).to_be_hidden()
    expect_scene(page, trees=1)


def test_the_last_move_wins_in_whatever_order_the_replies_come_and_streamlit_hears_of_none(open_page):
    page, held, messages = open_page("playground?view=out_of_bag&trees=20"), [], []
    page.on("websocket", lambda socket: socket.on("framesent", messages.append))
    page.reload()
    wait_until_idle(page)
    messages.clear()
    page.route("**/api/scene/**", lambda route: held.append(route))
    slider_of(page, "trees").hover()
    for trees in 21, 22, 23:
        with page.expect_request(re.compile(f"trees={trees}(?!.*prefetch)")):
            slider_of(page, "trees").press("ArrowRight")
    expect(page.locator(".lab")).to_have_attribute("data-stale", "true")
    for route in reversed(held):
        route.continue_()
    page.unroute("**/api/scene/**")
    expect_scene(page, trees=23)
    page.locator(".st-key-next a").click()
    page.go_back()
    expect_scene(page, trees=23)
    assert messages == []
