"""The learner's record: through reload, a closed browser, a file, and blocked storage."""

import pytest
from playwright.sync_api import expect

from forest_core.classroom.challenges.goals import CHALLENGES
from forest_core.classroom.course import core_path, link_to, pages
from forest_core.classroom.records import Record
from tests.browser.acting import choose_files, downloaded, go, guess, press
from tests.driving import CHROMIUM_FLAGS, chromium_path, wait_until_idle
from tests.scenes import at_preset

STEP = "tree/average"
BLOCK = """localStorage.clear();
Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied for this document.", "SecurityError"); }
})"""


def open_progress(page):
    page.locator(".menus a[data-step='course/progress']").dispatch_event("click")
    expect(page.locator(".figures")).to_be_visible()


def sign_of(page, step):
    return page.locator(f".entry[data-step='{step}'] .sign").first


@pytest.fixture
def start_browser(browser, tmp_path):
    """Each call quits the last browser, and starts another on the same profile."""
    launch, running = browser.browser_type.launch_persistent_context, []

    def started():
        if running:
            running.pop().close()
        running.append(launch(tmp_path, executable_path=chromium_path(), args=CHROMIUM_FLAGS))
        return running[0].pages[0]

    yield started
    running.pop().close()


def test_first_answers_outlast_the_browser_and_travel_in_a_file(start_browser, server):
    scene, question = at_preset(STEP).scene, pages()["tree"].questions[0]
    page = start_browser()
    page.goto(f"{server}/{link_to(STEP, covered=True)}")
    wait_until_idle(page)
    guess(page, scene, right=False)
    options = page.locator(".quiz").first.get_by_role("button")
    options.nth(question.right - 1).click()
    options.nth(question.right).click()

    page = start_browser()
    page.goto(f"{server}/{link_to(STEP, covered=True)}")
    expect(page.locator(".verdict")).to_have_attribute("data-mark", "wrong")
    expect(page.locator(".quiz .reason").first).to_contain_text("Not quite")
    expect(page.locator(".dots [data-standing='wrong']")).to_have_attribute("data-step", STEP)
    page.locator(".st-key-present").click()
    expect(page.locator(".predict")).to_be_visible()  # A lecturer can ask it again.
    page.locator(".st-key-present").click()
    wait_until_idle(page)

    open_progress(page)
    expect(page.locator(".figures")).to_contain_text(f"1 of {len(core_path())}")
    expect(page.locator(".figures a")).to_have_attribute("data-step", core_path()[0].name)
    file = downloaded(page, "Export")
    answers = Record.from_json(file).course.answers
    assert [answers[key].mark for key in (STEP, f"{STEP}.1", f"{STEP}.2")] == ["wrong", "wrong", "open"]

    press(page, "Erase", "Erase it")
    expect(sign_of(page, STEP)).to_have_attribute("data-mark", "")
    choose_files(page, {"record.json": file[:200]})
    expect(page.get_by_role("dialog")).to_contain_text("cut short")
    page.keyboard.press("Escape")
    choose_files(page, {"record.json": file})
    expect(sign_of(page, STEP)).to_have_attribute("data-mark", "wrong")


def test_a_challenge_counts_when_it_is_solved_and_not_when_it_is_shown(open_page):
    page = open_page("challenges?view=half_out")
    press(page, "Set the controls for me")
    expect(page.locator(".sentence")).to_contain_text("Shown")
    expect(page.locator(".tabs .solved")).to_have_count(0)
    go(page, page.url.replace("shown=true", "shown=false"))
    expect(page.locator(".tabs .solved")).to_have_text(CHALLENGES["half_out"].title)
    open_progress(page)
    expect(page.locator(".figures")).to_contain_text(f"1 of {len(CHALLENGES)}challenges")


def test_the_course_works_with_storage_blocked(open_page):
    page = open_page(link_to(STEP, covered=True))
    page.add_init_script(BLOCK)
    page.reload()
    wait_until_idle(page)
    guess(page, at_preset(STEP).scene, right=True)
    open_progress(page)
    expect(sign_of(page, STEP)).to_have_attribute("data-mark", "right")
    expect(page.get_by_text("a reload will lose your work")).to_be_visible()
