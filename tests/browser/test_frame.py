"""What only a real browser shows: layout, the address bar, reload, Back, touch and Predict."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from forest_core.classroom.course import core_path, pages, step_named
from tests.browser.acting import PHONE, go, on_screen
from tests.driving import drag, link_of, running_server, slider_of, wait_until_idle
from tests.scenes import at_preset

NEXT = ".st-key-next a"


def follow(page, selector):
    page.locator(selector).first.click()
    wait_until_idle(page)


def settings(page):
    return {key: text for key, text in link_of(page).items() if key not in ("covered", "from")}


def bottom_of(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["y"] + box["height"]


def test_the_keys_walk_the_whole_path_and_every_step_fits_a_projector_and_a_phone(open_page):
    page = open_page("")
    errors, overflows = [], []
    page.on("pageerror", lambda error: errors.append(error))
    for step in core_path():
        page.keyboard.press("ArrowRight")
        wait_until_idle(page)
        expect(page.locator(".dots [aria-current]")).to_have_attribute("data-step", step.name)
        assert settings(page) == at_preset(step.name).link
        if at_preset(step.name).scene.guess:
            expect(page.locator(".st-key-sentence")).to_be_empty()
            expect(page.locator(".st-key-picture")).to_be_empty()
            page.locator(".predict .options button").first.click()
            wait_until_idle(page)
        if step.slug == "check":
            expect(page.locator(".quiz").last).to_be_in_viewport(ratio=1)
            continue
        parts = [".st-key-picture", ".st-key-sentence", ".main > .control"]
        if (
            max(bottom_of(page, part) for part in [*parts, ".prose", ".side"])
            > page.locator(".way").bounding_box()["y"]
        ):
            overflows.append((step.name, "projector"))

        page.set_viewport_size({"width": 390, "height": 844})
        page.wait_for_function("document.querySelector('.stMain').scrollWidth <= 390")
        wait_until_idle(page)
        if page.locator(".st-key-viewer").count():
            parts[0] = ".viewer .forest"  # Its single trees may be a scroll away.
        top = min(page.locator(part).first.bounding_box()["y"] for part in parts)
        height = max(bottom_of(page, part) for part in parts) - top
        if height > page.locator(".way").bounding_box()["y"]:
            overflows.append((step.name, "phone"))
        page.set_viewport_size({"width": 1366, "height": 768})
    assert (errors, overflows) == ([], [])
    expect(page.locator(".way")).to_contain_text("The end")
    expect(page.locator(NEXT)).to_have_count(0)


@pytest.mark.parametrize("trip", ["tree/remove_rows", "beyond/enough"])
def test_a_side_trip_returns_to_its_step_through_a_reload_and_another_tabs_progress(open_page, trip):
    page = open_page("tree?view=grow")
    page.locator(f"a[data-step='{trip}']").dispatch_event("click")
    wait_until_idle(page)
    open_page("bootstrap?view=draws")
    page.reload()
    wait_until_idle(page)
    expect(page.locator(".way .previous")).to_have_attribute("data-step", "tree/grow")
    follow(page, NEXT)
    assert settings(page) == at_preset("tree/grow").link


def test_a_link_opens_an_aside(open_page):
    aside = at_preset("bootstrap/draws").scene.asides[0]
    page = open_page(f"bootstrap?view=draws&aside={aside.slug}", **PHONE)
    expect(page.locator(".asides details[open] summary")).to_have_text(aside.title)
    expect(page.locator(".asides details[open] summary")).to_be_in_viewport()


def test_every_page_in_the_menus_opens_and_fits_a_phone(open_page):
    page = open_page("playground?trees=2", **PHONE)
    for address in ("beyond", "course", "your_data", "challenges", "papers", "teach", "room"):
        page.locator(f".menus a[data-step^='{address}/']").dispatch_event("click")
        expect(page.locator("h1")).to_have_text(pages()[address].title, timeout=60_000)
        wait_until_idle(page)
        assert page.locator('[data-testid="stException"], .failure:visible').count() == 0
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390


def test_a_steps_settings_are_its_own_through_reload_and_reset(open_page):
    page = open_page("ambiguity")
    page.reload()
    wait_until_idle(page)
    page.get_by_text("Skip, and show me").click()
    expect(page.locator(".changed")).to_be_hidden()
    trees = drag(page, "trees", 0)
    wait_until_idle(page)
    page.reload()
    wait_until_idle(page)
    expect(slider_of(page, "trees")).to_have_attribute("aria-valuenow", str(trees))
    follow(page, ".st-key-reset")
    assert settings(page) == at_preset("ambiguity/point").link

    drag(page, "trees", 0)
    page.locator(".tabs summary").click()
    follow(page, "a[data-step='ambiguity/best']")
    assert settings(page) == at_preset("ambiguity/best").link


def test_back_returns_to_the_step_and_its_settings_with_no_dead_press(open_page):
    page = open_page("playground?trees=3")
    page.goto(page.url.replace("playground?" + page.url.partition("?")[2], "ambiguity"))
    wait_until_idle(page)
    follow(page, NEXT)
    page.get_by_text("Skip, and show me").click()
    drag(page, "pairs", 0.3)
    wait_until_idle(page)
    last, sentence = page.url, page.locator(".st-key-sentence").inner_text()
    follow(page, NEXT)
    assert "view=floor" in page.url
    page.go_back()
    wait_until_idle(page)
    assert (page.url, page.locator(".st-key-sentence").inner_text()) == (last, sentence)
    page.go_back()
    page.go_back()
    page.wait_for_url("**/playground?*trees=3*")


def test_a_value_that_these_data_cannot_take_comes_back_with_other_data(open_page):
    page = open_page("playground?dataset=friedman1&trees=2")
    m = drag(page, "max_features", 0.9)
    for dataset, expected in ("moons", 2), ("esl", m):
        page.locator(".st-key-dataset select").select_option(dataset)
        wait_until_idle(page)
        assert link_of(page)["max_features"] == str(expected)


def test_a_deep_link_on_a_fresh_server_and_the_first_move_after_a_restart(browser):
    with browser.new_context() as context:
        page = context.new_page()
        with running_server() as first:
            page.goto(f"{first.url}/playground?trees=20&seed=4")
            wait_until_idle(page)
            expect(page.locator(".st-key-sentence")).to_contain_text("20 trees")
        page.wait_for_selector(".stApp:not([data-test-connection-state='CONNECTED'])")
        slider_of(page, "trees").dispatch_event("keydown", {"key": "ArrowRight"})
        expect(page.locator(".failure")).to_contain_text("cannot be reached")
        with running_server(port=first.port):
            expect(page.locator(".st-key-sentence")).to_contain_text("21 trees", timeout=90_000)
            slider_of(page, "trees").press("ArrowRight")
            expect(page.locator(".st-key-sentence")).to_contain_text("22 trees", timeout=60_000)
            assert link_of(page)["seed"] == "4"


def test_next_costs_no_round_trip(open_page):
    page = open_page("course")
    with page.expect_response(lambda reply: "view=grow" in reply.url and reply.status == 200) as fetched:
        go(page, "tree?view=cut")
    fetched.value.finished()
    page.route("**/api/**", lambda route: route.abort())
    follow(page, NEXT)
    assert settings(page) == at_preset("tree/grow").link
    expect(page.locator(".failure")).to_be_hidden()


def test_a_rerun_of_streamlit_leaves_the_visitor_where_they_have_gone_since(open_page):
    page = open_page("course")
    follow(page, ".parts .entry[data-step='bootstrap/draws']")
    here = page.url, page.title()
    page.evaluate(
        "navigation.addEventListener('navigate', event => (window.lastMove = event.navigationType))"
    )
    page.keyboard.press("r")
    page.wait_for_function("window.lastMove === 'replace'")
    assert (page.url, page.title()) == here


def test_an_unknown_view_opens_the_lesson_with_a_notice(open_page):
    page = open_page("bagging?view=one_tree&trees=3")
    expect(page.locator(".failure")).to_contain_text("does not have")
    assert settings(page) == at_preset("bagging/viewer").link


def test_a_page_that_meets_another_release_loads_itself_again(open_page):
    page = open_page("playground?trees=2")
    later = page.request.get(page.url.replace("/playground", "/api/scene/playground")).json() | {
        "release": "later"
    }
    page.route(re.compile("trees=3(?!.*prefetch)"), lambda route: route.fulfill(json=later), times=1)
    with page.expect_event("load"):
        go(page, "playground?trees=3&seed=77")
    expect(page.locator(".st-key-sentence")).to_contain_text("3 trees")


def test_streamlits_flags_and_secrets_reach_the_routes(browser, tmp_path):
    (tmp_path / "secrets.toml").write_text('FOREST_LAB_MEMORY = "550"')
    flags = ["--server.baseUrlPath=stats/lab", f"--secrets.files={tmp_path / 'secrets.toml'}"]
    with running_server(flags=flags) as server, browser.new_context() as context:
        page, root = context.new_page(), f"{server.url}/stats/lab"
        page.goto(f"{root}/bootstrap?view=resample")
        follow(page, ".brand")
        page.reload()
        wait_until_idle(page)
        assert page.url.startswith(f"{root}/?view=puzzle") and page.locator(".js-plotly-plot").count() == 2
        script = page.locator("script[src*=static]").first.evaluate("script => script.src")
        assert page.request.get(script).headers["content-encoding"] == "gzip"

        # The default budget has room to read this, and the secret's has not.
        key, digits = "0" * 32, b"1," * 10**7
        assert page.request.put(f"{root}/api/upload/file?token={key}&file={key}", data=digits).status == 503


def test_a_tap_picks_the_point_tapped_and_next_starts_at_the_top(open_page):
    page = open_page("ambiguity?view=point", **PHONE)
    chart = at_preset("ambiguity/point").charts[1]
    for row in np.argsort(chart.pointer.x)[[0, -1, 25]]:
        page.locator(".st-key-second_picture").scroll_into_view_if_needed()
        page.touchscreen.tap(*on_screen(page, chart.pointer.x[row], chart.pointer.y[row], chart=1))
        wait_until_idle(page)
        assert link_of(page)["test_row"] == str(row + 1)

    page.locator(".asides").scroll_into_view_if_needed()
    assert page.locator(".top").bounding_box()["y"] < 0
    page.locator(NEXT).tap()
    wait_until_idle(page)
    assert page.locator(".top").bounding_box()["y"] == pytest.approx(0, abs=1)


def test_a_guess_is_marked_on_the_preset_and_gives_way_elsewhere(open_page):
    step = next(
        step
        for step in core_path()
        if at_preset(step.name).scene.guess and "noise" in at_preset(step.name).link
    )
    view = at_preset(step.name)
    link = f"{step.address}?" + "&".join(f"{key}={text}" for key, text in view.link.items())
    expect(open_page(link).locator(".st-key-sentence")).not_to_be_empty()

    page, guess = open_page(f"{link}&covered=true"), view.scene.guess
    wrong = next(place for place, slug in enumerate(guess.options) if slug != guess.outcome)
    page.locator(".predict .options button").nth(wrong).click()
    expect(page.locator(".verdict")).to_have_attribute("data-mark", "wrong")
    assert "covered" not in link_of(page)
    page.get_by_text("More settings").click()
    drag(page, "noise", 0)
    expect(page.locator(".verdict")).to_have_attribute("data-mark", "", timeout=60_000)
    page.get_by_role("button", name="Back to the step's settings").click()
    expect(page.locator(".verdict")).to_have_attribute("data-mark", "wrong", timeout=60_000)


def test_a_word_is_a_tap_from_its_meaning_and_every_answer_has_its_reason(open_page):
    page = open_page("ambiguity?view=average")
    page.locator(".term").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("Explained in")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator(".term").first).not_to_be_focused()
    go(page, "variance?view=check")
    question, quiz = at_preset("variance/check").scene.pictures[0].questions[1], page.locator(".quiz").nth(1)
    for place in range(len(question.answers)):
        quiz.get_by_role("button").nth(place).click()
        expect(quiz.locator(".reason")).to_have_text(
            re.compile(r"Right\. (?!Right|Yes)" if place == question.right else r"Not quite\. .")
        )


def test_a_hint_is_closed_again_on_the_next_challenge(open_page):
    page = open_page("challenges")
    page.locator(".asides summary").first.click()
    expect(page.locator(".asides details[open]")).to_have_count(1)
    follow(page, NEXT)
    expect(page.locator(".asides details[open]")).to_have_count(0)


def test_present_follows_the_visitor_and_enlarges_the_type(open_page):
    page = open_page("playground?view=boundary&trees=3")
    size = "parseFloat(getComputedStyle(document.querySelector('.gtitle')).fontSize)"
    usual = page.evaluate(size)
    page.locator(".st-key-present").click()
    follow(page, "a.next")
    follow(page, "a.next")
    page.reload()
    wait_until_idle(page)
    assert link_of(page)["view"] == step_named("playground/out_of_bag").slug
    assert page.evaluate(size) > 1.3 * usual
