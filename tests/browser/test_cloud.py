"""The app behind tests/cloud/, a stand-in for Streamlit Community Cloud."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from forest_core.classroom.course import core_path
from forest_core.classroom.lectures import Lecture, Slide
from tests.browser.acting import bring, go_to, press
from tests.driving import link_of, slider_of, wait_until_idle
from tests.orchards import as_csv, orchard
from tests.proxies import cloud
from tests.scenes import Visit, at_preset

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
UNDER_THE_BADGES = """selector => [...document.querySelectorAll(selector)].filter(node => {
    const { right, bottom, top, width } = node.getBoundingClientRect();
    const reaches = right > innerWidth - 137 && bottom > innerHeight - 46 && top < innerHeight;
    return width && (reaches || right > innerWidth) && node.checkVisibility({ visibilityProperty: true });
}).map(node => node.textContent)"""


@pytest.fixture
def visit(browser, server, haproxy, request):
    """visit(link, PHONE) gives the outer page, the app's frame in it, and the address of the host."""
    contexts, errors = [], []
    with cloud(server, *getattr(request, "param", ())) as host:

        def opened(link, device=LAPTOP):
            contexts.append(context := browser.new_context(**device))
            context.set_default_timeout(60_000)
            page = context.new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(f"{host.url}/{link}")
            return SimpleNamespace(page=page, app=app_in(page), url=host.url)

        yield opened
        for context in contexts:
            context.close()
    assert errors == []


either_prefix = pytest.mark.parametrize(
    "visit", [["stripped"], ["kept"]], indirect=True, ids=lambda each: each[0]
)


def app_in(page):
    app = page.locator("iframe").element_handle().content_frame()
    wait_until_idle(app)
    return app


def test_a_clicker_walks_the_course_with_no_click_and_the_badges_cover_nothing(visit):
    page = (tab := visit("?present=true")).page
    for step in core_path():
        page.keyboard.press("PageDown")
        expect(tab.app.locator(".dots [aria-current]")).to_have_attribute("data-step", step.name)
        wait_until_idle(tab.app)
        if tab.app.locator(".predict").is_visible():
            page.keyboard.press("PageDown")
        expect(tab.app.locator(".st-key-picture")).to_be_visible()
        page.wait_for_url(f"{tab.url}/{step.address}?view={step.slug}*")
        for device in PHONE, LAPTOP:
            page.set_viewport_size(device["viewport"])
            tab.app.wait_for_function("width => innerWidth === width", arg=device["viewport"]["width"])
            assert tab.app.evaluate(UNDER_THE_BADGES, ".way :is(a, button, span)") == [], step.name


@either_prefix
def test_the_outer_address_follows_through_reload_back_and_share(visit):
    page = (tab := visit("ambiguity?view=point&trees=4", PHONE)).page
    tab.app.locator(".st-key-next a").tap()
    page.wait_for_url("**/variance?*seed=*")
    assert page.title() == "Alike trees · Variance and correlation · Forest Lab"
    tab.app.evaluate("history.back()")
    page.wait_for_url("**/ambiguity?*trees=4*")
    slider_of(tab.app, "trees").press("ArrowRight")
    page.wait_for_url("**/ambiguity?*trees=5*")
    page.reload()
    app, expected = app_in(page), at_preset("ambiguity/point", trees=5)
    expect(app.locator(".st-key-sentence")).to_have_text(expected.sentence.replace("**", ""))
    press(app, "Share")
    app.get_by_label("Cover the answer").check()
    expect(app.get_by_label("The link")).to_have_value(f"{page.url}&covered=true")
    assert link_of(page) == expected.link


@either_prefix
def test_an_upload_a_download_and_a_room(visit):
    page = (tab := visit("your_data")).page
    bring(tab.app, as_csv(orchard()))
    page.wait_for_url("**dataset=upload*")
    page.reload()
    go_to(app := app_in(page), "Errors")
    with page.expect_download() as download:
        press(app, "Download out-of-bag predictions")
    assert len(download.value.path().read_bytes().splitlines()) == 91

    app.locator(".menus a[data-step='room/room']").dispatch_event("click")
    press(app, "Open a room")
    code = app.locator(".room-code").inner_text()
    expect(app.get_by_role("link", name="Play in another tab")).to_have_attribute(
        "href", f"{tab.url}/room?code={code}"
    )
    phone = visit(f"room?code={code}", PHONE).app
    app.locator(".brand").click()
    wait_until_idle(app)
    app.evaluate("history.back()")
    press(app, "Grow")
    phone.locator(".board").tap()
    for screen in app, phone:
        assert screen.evaluate(UNDER_THE_BADGES, ".room :is(button, label, .way-in, .board)") == []
    phone.get_by_role("button", name="Send my tree").tap()
    expect(app.locator(".tile")).to_have_count(1)


@either_prefix
def test_an_embedded_figure_works_and_leaves_the_keys_to_its_page(visit):
    page = (tab := visit("playground?view=out_of_bag&trees=6")).page
    press(tab.app, "Share")
    snippet = tab.app.get_by_label("The frame").input_value()
    page.set_content(f"<input>{snippet}", wait_until="commit")
    page.locator("input").focus()
    figure = app_in(page.locator("iframe").element_handle().content_frame())
    expect(page.locator("input")).to_be_focused()
    expect(figure.locator(".top")).to_be_hidden()
    slider_of(figure, "trees").press("ArrowRight")
    expected = Visit("playground", view="out_of_bag", trees=7).sentence.replace("**", "")
    expect(figure.locator(".st-key-sentence")).to_have_text(expected)


@pytest.mark.parametrize("visit", [["stripped", "refused"]], indirect=True, ids=["get_alone"])
def test_lectures_need_get_alone_and_an_upload_or_a_room_says_that_it_is_refused(visit):
    tab = visit(Lecture("A talk", [Slide("bootstrap?view=draws", "Draws")]).link())
    press(tab.app, "Copy and change it")
    with tab.page.expect_download() as download:
        press(tab.app, "Save for offline use")
    assert b"Draws" in download.value.path().read_bytes()
    press(tab.app, "Give it")
    expect(tab.app.locator(".slide-title")).to_have_text("Draws")

    bring(app := visit("your_data").app, as_csv(orchard()))
    expect(app.locator(".refusal")).to_contain_text("host refuses")
    press(app := visit("room").app, "Open a room")
    expect(app.locator(".trouble")).to_contain_text("host refuses")
