"""Building a lecture, giving it, and homework from its link to the grade book."""

import csv
import json

from playwright.sync_api import expect

from forest_core.classroom import plans
from forest_core.classroom.challenges.goals import CHALLENGES
from forest_core.classroom.course import link_to
from forest_core.classroom.lectures import Lecture, Slide
from tests.browser.acting import choose_files, downloaded, go, guess, press
from tests.driving import ROOT, drag, link_of, slider_of, wait_until_idle
from tests.scenes import Visit

SAMPLES = ROOT / "tests/classroom/samples"
MARKUP = '=<img src=x onerror="document.title=1"> **é** $x$'
ASKING = Slide(link_to("ambiguity/point", trees=7, covered=True), MARKUP, MARKUP)


def at_slide(page, number):
    expect(page.locator(".where")).to_contain_text(f"{number} of")
    wait_until_idle(page)


def scene_of(slide, **changes):
    return Visit(slide.address, **slide.parameters | changes).scene


def test_the_keys_follow_a_lecture_through_reload_and_back(open_page):
    slides = [Slide("playground?trees=2", "Two"), Slide("playground?trees=3", "Three"), ASKING]
    page = open_page(Lecture(MARKUP, slides).link(present=True))
    slider_of(page, "trees").press("ArrowRight")
    expect(page.locator(".changed")).to_be_visible()
    page.locator(".question").click()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("PageDown")
    at_slide(page, 3)
    page.reload()
    at_slide(page, 3)
    assert (link_of(page)["trees"], link_of(page)["present"]) == ("7", "true")
    expect(page.locator(".slide-title")).to_have_text(MARKUP)
    expect(page.locator(".slide-note p")).to_be_hidden()
    expect(page.locator(".sentence")).to_be_empty()
    guess(page, scene_of(ASKING), right=True)

    page.keyboard.press("ArrowRight")
    expect(page.locator(".title-page h2")).to_have_text(MARKUP)
    assert page.locator(".lab img").count() == 0
    page.go_back()
    at_slide(page, 3)
    page.keyboard.press("ArrowLeft")
    at_slide(page, 2)
    expect(page.locator(".changed")).to_be_hidden()
    expect(page.locator(".sentence")).to_contain_text("3 trees")
    assert page.evaluate("localStorage.getItem('forest-lab record')") is None
    go(page, "course?lecture=eNqVkc9K")
    page.reload()
    expect(page.locator(".failure")).to_contain_text("cut short")
    page.get_by_text("Learn", exact=True).click()
    page.get_by_role("link", name="Bagging").first.click()
    expect(page.locator(".tabs [aria-current]")).to_have_attribute("data-step", "bagging/viewer")
    expect(page.locator(".failure")).to_be_hidden()


def test_homework_and_a_draft_of_version_1_keep_their_settings_questions_and_marks(open_page):
    page, stored = (
        open_page("course"),
        {noun: (SAMPLES / f"{noun}-1.json").read_text("utf-8") for noun in ("record", "lecture")},
    )
    for noun, text in stored.items():
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [f"forest-lab {noun}", text])
    page.reload()
    page.get_by_role("link", name="Zoë 007").click()
    expect(page.locator(".score")).to_contain_text("2 of 6 points")
    page.get_by_role("link", name="=Averages").click()
    at_slide(page, 2)
    assert link_of(page)["lecture"] == json.loads(stored["record"])["homework"][0]["lecture"]
    expect(page.locator(".quiz")).to_have_count(3)
    expect(page.locator(".quiz .reason").first).to_contain_text("Not quite")

    go(page, "teach?view=my_lecture")
    assert downloaded(page, "Save the file") == (SAMPLES / "lecture-2.json").read_bytes()


def test_a_teacher_adds_views_and_then_orders_saves_and_gives_them(open_page):
    page = open_page("playground?trees=3&seed=5")
    press(page, "Share", "Add to my lecture")
    page.get_by_role("link", name="Open my lecture").click()
    page.get_by_label("A step or a challenge").select_option("challenges/half_out")
    press(page, "Add it as a slide", "Add it as a slide", "Remove slide 3")
    page.get_by_label("Slide 1's title").fill(MARKUP)
    page.get_by_label("Slide 1's note").fill("One\nTwo")
    press(page, "Move slide 1 down")
    page.reload()
    file = downloaded(page, "Save the file")
    lecture = Lecture.from_json(file)
    first, second = lecture.slides
    assert (first.view.step.name, second.title, second.note) == ("challenges/half_out", MARKUP, "One\nTwo")
    assert second.parameters.items() >= {("trees", "3"), ("seed", "5")}
    press(page, "Get the link")
    link = page.get_by_role("textbox", name="The link").input_value()
    assert Lecture.unpack(link.partition("/course?lecture=")[2]) == lecture
    assert first.view.settings == scene_of(first).link
    page.keyboard.press("Escape")

    press(page, "Forest Lab: the core path", "Replace it")
    expect(page.locator(".slides li").nth(10)).to_be_visible()
    choose_files(page, {"mine.json": file})
    press(page, "Replace it", "Give it")
    at_slide(page, 1)
    assert page.evaluate("Boolean(document.fullscreenElement)") and link_of(page)["present"] == "true"


def test_homework_goes_from_a_link_by_touch_to_the_grade_book(open_page):
    homework = Lecture("Week 1", [ASKING, Slide("challenges?view=half_out", "Half")], homework=True)
    first_slide = homework.link(present=True).replace("present=true&", "")
    page = open_page(first_slide, width=390, height=844, has_touch=True, is_mobile=True)
    page.get_by_label("Your name or student number").fill(" A ")
    page.get_by_role("button", name="Start").tap()
    at_slide(page, 1)
    assert link_of(page)["seed"] == str(0xE40C292C), "FNV-1a's published value for 'a'"
    expect(page.locator(".slide-note p")).to_have_text(MARKUP)
    expect(page.get_by_text("Skip, and show me")).to_be_hidden()
    go(page, page.url.replace("covered=true", ""))
    at_slide(page, 1)
    expect(page.locator(".sentence")).to_be_empty()
    guess(page, scene_of(ASKING, seed=0xE40C292C), right=False)
    expect(page.locator(".verdict")).to_contain_text("Your guess still earns its point.")

    page.locator("a.next").tap()
    at_slide(page, 2)
    assert page.get_by_text("Worked solution").count() + page.get_by_text("Set the controls").count() == 0
    drag(page, "bootstrap_size", (CHALLENGES["half_out"].solution["bootstrap_size"] - 1) / 299)
    expect(page.locator(".asides")).to_contain_text("Worked solution")
    page.locator("a.next").tap()
    expect(page.locator(".score")).to_have_text("2 of 2 points. You have finished.")
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
    files = {"a.json": downloaded(page, "Download the hand-in")}

    press(page, "Not you?")
    page.get_by_label("Your name or student number").fill(MARKUP)
    press(page, "Start")
    at_slide(page, 1)
    expect(page.locator(".predict")).to_be_visible()
    page.locator("h1 a").tap()
    files["b.json"] = downloaded(page, "Download the hand-in")

    go(page, "teach?view=hand_ins")
    page.wait_for_selector(".drop")
    choose_files(page, files | {"again.json": files["a.json"], MARKUP: b"%PDF"})
    expect(page.locator(".students td:first-child")).to_have_text([MARKUP, "A"])
    expect(page.locator(".left-out strong")).to_have_text(["2 files left out", MARKUP, "again.json"])
    expect(page.locator(".missed td").first).to_contain_text(f"1 {MARKUP}")
    assert page.locator(".lab img").count() == 0
    rows = list(csv.reader(downloaded(page, "Download the CSV").decode("utf-8-sig").splitlines()))
    assert rows[1:] == [
        [f"'{MARKUP}", "0", "2", "1", "", "", "b.json"],
        ["A", "2", "2", "2", "1", "1", "a.json"],
    ]


def test_a_double_click_removes_one_slide_and_each_removal_can_be_undone(open_page):
    page = open_page("teach?view=my_lecture")
    press(page, plans.demo().title)
    titles, all_titles = page.locator(".slides input.field"), [slide.title for slide in plans.demo().slides]

    def shown():
        return titles.evaluate_all("all => all.map(each => each.value)")

    for _ in range(2):
        page.get_by_label("Remove slide 2").dblclick()
    page.get_by_label("Move slide 4 down").dblclick()
    assert shown() == [all_titles[i] for i in (0, 3, 4, 6, 5)]
    press(page, "Move slide 5 up", "Undo the removal", "Undo the removal")
    assert Lecture.from_json(downloaded(page, "Save the file")) == plans.demo()
    press(page, *["Remove slide 1"] * 7, "Undo the removal")
    assert shown() == all_titles[-1:]
