"""The learner's record: through reload, a closed browser, a file, and blocked storage."""

import json

import pytest
from playwright.sync_api import expect

from forest_core.classroom.challenges.goals import CHALLENGES
from forest_core.classroom.course import link_to
from forest_core.classroom.records import Record
from tests.browser.acting import choose_files, downloaded, go, guess, press
from tests.driving import CHROMIUM_FLAGS, ROOT, chromium_path, drag, slider_of, wait_until_idle
from tests.scenes import at_preset

STEP, CHECK = "tree/average", "tree/check"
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
    scene, question = at_preset(STEP).scene, at_preset(CHECK).scene.pictures[0].questions[0]
    page = start_browser()
    page.goto(f"{server}/{link_to(STEP, covered=True)}")
    wait_until_idle(page)
    guess(page, scene, right=False)
    page.locator(".way .previous").click()
    options = page.locator(".quiz").first.get_by_role("button")
    options.nth(question.right - 1).click()
    options.nth(question.right).click()

    page = start_browser()
    page.goto(f"{server}/{link_to(STEP, covered=True)}")
    expect(page.locator(".verdict")).to_have_attribute("data-mark", "wrong")
    expect(page.locator(".dots [data-standing='wrong']")).to_have_attribute("data-step", STEP)
    page.locator(".st-key-present").click()
    expect(page.locator(".predict")).to_be_visible()  # A lecturer can ask it again.
    page.locator(".st-key-present").click()
    wait_until_idle(page)

    open_progress(page)
    page.get_by_role("link", name="Check yourself").first.click()
    expect(page.locator(".quiz .reason").first).to_contain_text("Not quite")
    open_progress(page)
    expect(page.locator(".figures")).to_contain_text("1 of 15steps done")
    file = downloaded(page, "Export")
    answers = Record.from_json(file).course.answers
    assert [answers[key].mark for key in (STEP, f"{CHECK}.1", f"{CHECK}.2")] == ["wrong", "wrong", "open"]

    press(page, "Erase", "Erase it")
    expect(sign_of(page, STEP)).to_have_attribute("data-mark", "")
    choose_files(page, {"record.json": file[:200]})
    expect(page.get_by_role("dialog")).to_contain_text("cut short")
    page.keyboard.press("Escape")
    choose_files(page, {"record.json": file})
    expect(sign_of(page, STEP)).to_have_attribute("data-mark", "wrong")


def test_a_reader_goes_on_from_where_they_were_though_they_passed_over_a_guess(open_page):
    page = open_page("")
    expect(page.locator(".st-key-next")).to_have_text("Start the course")
    for link in "tree?view=stop&covered=true", "bootstrap?view=draws", "bootstrap?view=resample":
        go(page, link)
        wait_until_idle(page)
    page = open_page("")
    expect(page.locator(".st-key-next")).to_have_text("Continue from step 6")
    open_progress(page)
    page.get_by_role("link", name="Continue from step 6").click()
    wait_until_idle(page)
    assert "/bootstrap?view=draws" in page.url


def test_a_record_of_the_released_course_keeps_its_guesses_and_its_closing_answers(open_page):
    record = json.loads((ROOT / "tests/classroom/samples/record-1.json").read_bytes())
    record["course"]["answers"]["tree/average.1"] = record["homework"][0]["answers"]["2.1"]
    page = open_page("course")
    choose_files(page, {"record.json": json.dumps(record).encode()})
    expect(page.locator(".figures")).to_contain_text("0 of 1first guesses right0 of 1closing questions right")
    assert json.loads(downloaded(page, "Export"))["course"]["answers"] == record["course"]["answers"]


def test_a_challenge_counts_only_when_the_learner_solves_it(open_page):
    page = open_page("challenges?view=half_out")
    solved, sentence = page.locator(".tabs .solved"), page.locator(".sentence")
    expect(page.get_by_role("button", name="Play")).to_be_hidden()
    press(page, "Set the controls for me")
    expect(sentence).to_contain_text("Shown")

    # Someone else's link shows the solution too, and a nudge does not make it one's own.
    page.goto(page.url.replace("shown=true", "shown=false"))
    wait_until_idle(page)
    slider_of(page, "bootstrap_size").press("ArrowRight")
    wait_until_idle(page)
    expect(sentence).to_contain_text("Shown")
    press(page, "Try it myself")
    expect(sentence).to_contain_text("Not there")

    at_seventy = (70 - 1) / (300 - 1)
    drag(page, "bootstrap_size", at_seventy, release=False)
    expect(sentence).to_contain_text("Solved")
    drag(page, "bootstrap_size", 1)
    wait_until_idle(page)
    expect(solved).to_have_count(0)

    drag(page, "bootstrap_size", at_seventy)
    expect(solved).to_have_text(CHALLENGES["half_out"].title)
    page.reload()
    wait_until_idle(page)
    expect(sentence).to_contain_text("Solved")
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
