"""Homework from its link: every guess counts, no answer comes early, and no way out of it is a dead end."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from forest_core.classroom import plans
from forest_core.classroom.course import link_to
from forest_core.classroom.lectures import Lecture, Slide
from tests.browser.acting import downloaded, go, press
from tests.driving import link_of, slider_of, wait_until_idle

POINT = Slide(link_to("ambiguity/point", covered=True), "One point")
AFTER = Slide(link_to("tree/cut"), "After")


def begin(page):
    page.get_by_label("Your name or student number").fill("A")
    press(page, "Start")


def work_in(page):
    return json.loads(page.evaluate("localStorage['forest-lab record']"))["homework"][0]


@pytest.mark.parametrize("leaving", ["slider", "next"])
def test_a_guess_counts_though_the_student_moves_on_while_its_experiment_runs(open_page, leaving):
    page, held = open_page(Lecture("Week 1", [POINT, AFTER], homework=True).link()), []
    own = f"trees={POINT.parameters['trees']}&"

    def slowly(route):
        """The first request gets an early scene, and the rest wait."""
        if not held:
            early = route.fetch().json()
            early["guess"] |= {"outcome": None, "why": ""}
            route.fulfill(status=202, json={"progress": [0.5, "Growing"], "scene": early})
        held.append(route)

    page.route(lambda url: "api/scene/ambiguity" in url and own in url and "prefetch" not in url, slowly)
    begin(page)
    with page.expect_request(lambda request: "api/scene/ambiguity" in request.url):
        press(page, "At none")
    expect(page.locator(".verdict")).to_be_empty()
    if leaving == "slider":
        slider_of(page, "trees").press("End")
    else:
        page.locator("a.next").click()
    expect(page.locator(".changed" if leaving == "slider" else ".slide-title:text('After')")).to_be_visible()
    assert work_in(page)["seen"][0] == "1" and work_in(page)["answers"]["1"]["mark"] == "pending"

    for route in held[1:]:
        route.continue_()
    expect(page.locator(".dots a").first).to_have_attribute("data-standing", "right")


def test_a_guess_that_the_experiment_cannot_settle_is_told_so_and_earns_its_point(open_page):
    slide = Slide(link_to("ambiguity/best", covered=True, trees=1), "One tree is its own best")
    page = open_page(Lecture("Week 1", [slide], homework=True).link())
    begin(page)
    page.locator(".predict .options button").first.click()
    expect(page.locator(".verdict")).to_contain_text("This experiment cannot tell")
    page.get_by_role("link", name="Finish").click()
    expect(page.locator(".score")).to_have_text("1 of 1 point. You have finished.")
    assert work_in(page)["answers"]["1"]["mark"] == "unclear"


def test_our_cues_reach_no_student_but_the_teachers_own_words_do(open_page):
    page = open_page("teach?view=my_lecture")
    press(page, plans.lecture().title)
    page.get_by_label("Homework").check()
    page.get_by_label("Slide 1's note").fill(f"Read chapter 8.\n{plans.lecture().slides[0].note}")
    press(page, "Get the link")
    sent = Lecture.unpack(page.get_by_role("textbox", name="The link").input_value().partition("=")[2])
    assert [slide.note.strip() for slide in sent.slides if slide.note] == ["Read chapter 8."]
    page.keyboard.press("Escape")
    assert Lecture.from_json(downloaded(page, "Save the file")).slides[1:] == plans.lecture().slides[1:]

    # A link that was sent with its cues in it does not show them either.
    go(page, replace(plans.demo(), homework=True).link())
    begin(page)
    expect(page.locator(".slide-title")).to_have_text("The puzzle")
    expect(page.locator(".slide-note")).to_have_count(0)


def test_a_link_in_the_text_has_a_way_back_until_the_student_gives_it_up(open_page):
    page = open_page(Lecture("Week 1", [AFTER, Slide(link_to("random_forest/answer"), "End")], True).link())
    begin(page)
    page.locator("a.next").click()
    expect(page.locator(".slide-title")).to_have_text("End")
    wait_until_idle(page)
    slide = link_of(page)
    page.locator(".prose a").first.click()
    expect(page.locator(".way")).to_contain_text("This page is outside the homework.")
    page.reload()
    page.get_by_role("link", name="Back to slide 2").click()
    expect(page.locator(".slide-title")).to_have_text("End")
    wait_until_idle(page)
    assert link_of(page) == slide
    page.go_back()
    press(page, "Leave the homework")
    expect(page.locator(".way .next")).to_be_visible()


def test_a_title_page_is_not_replaced_by_a_page_whose_script_comes_late(open_page):
    page, held = open_page(Lecture("A talk", [AFTER]).link()), []
    page.route("**/classroom/progress.js", lambda route: held.append(route))
    with page.expect_request("**/classroom/progress.js") as late:
        go(page, Lecture("Week 1", [AFTER], homework=True).link())
    expect(page.locator(".title-page h2")).to_have_text("Week 1")
    held[0].continue_()
    page.evaluate("async url => void (await import(url))", late.value.url)
    expect(page.locator(".title-page h2")).to_have_text("Week 1")


def test_a_teacher_edits_their_homework_from_its_link(open_page):
    homework = Lecture("Week 1", [POINT, AFTER], homework=True)
    page = open_page(homework.link())
    press(page, "Copy and change it")
    assert Lecture.from_json(downloaded(page, "Save the file")) == homework
