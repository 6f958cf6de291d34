"""axe-core on every kind of page, in both themes; and pictures in words."""

import pytest
from playwright.sync_api import expect

from forest_core.classroom.lectures import Lecture, Slide
from forest_core.ui import wire
from tests.browser.acting import PHONE, downloaded, go, open_step, press
from tests.browser.auditing import TOO_WIDE, tab_to, violations
from tests.driving import drag, link_of, wait_until_idle
from tests.scenes import Visit

either_theme = pytest.mark.parametrize("theme", ["light", "dark"])
STEPS = [
    *("/puzzle", "tree/cut", "bagging/viewer", "variance/floor", "out_of_bag/free_test"),
    *("playground/overview", "from_scratch/code", "challenges/half_out", "papers/bagging", "your_data/table"),
    *("course/progress", "questions/ask", "teach/start", "teach/demo", "teach/lab", "teach/hand_ins"),
    *("teach/offline", "teach/textbooks", "importance/measures"),
]
SLIDES = [Slide("tree?view=grow", "Grow", "A note"), Slide("tree?view=stop&covered=true", "Stop")]


class Audit(dict):
    """The faults of each thing that was looked at."""

    def look(self, page, name, within="html"):
        if found := violations(page, within) + page.evaluate(TOO_WIDE):
            self[name] = found


@either_theme
@pytest.mark.parametrize("screen", [{}, PHONE | {"width": 320}], ids=["laptop", "narrowest phone"])
def test_every_kind_of_step(open_page, theme, screen):
    page, audit = open_page("", color_scheme=theme, **screen), Audit()
    for name in STEPS:
        open_step(page, name)
        audit.look(page, name)
    assert audit == {}


@either_theme
def test_every_state_of_a_step(open_page, theme):
    page, audit = open_page("tree?view=stop&covered=true", color_scheme=theme), Audit()
    audit.look(page, "covered")
    page.locator(".predict .button").first.click()
    for opener in page.locator(".opener, .more summary").all():
        opener.click()
    audit.look(page, "a verdict, a table and more settings")
    for tool in "Words", "Share":
        press(page, tool)
        audit.look(page, tool)
        page.keyboard.press("Escape")
    page.get_by_text("Learn", exact=True).click()
    audit.look(page, "a menu", ".top")  # It may cover whatever is below it.
    open_step(page, "tree/check")
    for answer in page.locator(".quiz button").all():
        answer.click()
    audit.look(page, "questions")
    for name, settings in {
        "tree/grow": {"present": "true"},
        "tree/cut": {"only": "figure"},
        "playground/out_of_bag": {"trees": 5, "pin": "trees:20"},
        "questions/ask": {"q": "overfit"},
    }.items():
        open_step(page, name, **settings)
        audit.look(page, f"{name} {settings}")
    open_step(page, "your_data/table")
    press(page, "No file to hand? Try the penguins")
    page.locator(".review").wait_for()
    audit.look(page, "a table")
    assert audit == {}


@either_theme
def test_lectures_homework_and_the_offline_file(open_page, theme, tmp_path):
    page, audit = open_page(Lecture("A talk", SLIDES).link(), color_scheme=theme), Audit()
    audit.look(page, "a slide")
    go(page, Lecture("Homework", SLIDES, homework=True).link())
    page.locator(".title-page").wait_for()
    audit.look(page, "homework's title page")
    page.get_by_label("Your name or student number").fill("A")
    press(page, "Start")
    page.locator(".slide-title").wait_for()
    open_step(page, "teach/my_lecture")  # It has the way back to that slide.
    page.locator(".editor select").select_option("tree/grow")
    press(page, "Add it as a slide")
    page.locator(".slides li").wait_for()
    press(page, "Add it as a slide", "Remove slide 2")
    audit.look(page, "the editor")
    (tmp_path / "talk.html").write_bytes(downloaded(page, "Save for offline use"))
    offline = page.context.new_page()
    offline.goto((tmp_path / "talk.html").as_uri())
    audit.look(offline, "offline")
    tab_to(offline, ".opener", "List")
    offline.keyboard.press("Enter")
    expect(offline.locator(".in-words li").first).to_be_visible()
    tab_to(offline, ".skip")
    offline.get_by_role("link", name="Finish").click()
    offline.locator(".score").wait_for()
    audit.look(offline, "offline, at the end")
    offline.close()
    assert audit == {}


@either_theme
def test_the_room(open_page, theme):
    teacher, audit = open_page("room", color_scheme=theme), Audit()
    audit.look(teacher, "the door")
    press(teacher, "Try it alone")
    teacher.locator(".board").click()
    audit.look(teacher, "alone")
    press(teacher, "Send my tree")
    teacher.locator(".among").wait_for()
    audit.look(teacher, "alone, among the others")
    teacher.get_by_role("link", name="open a room").click()
    press(teacher, "Open a room")
    teacher.get_by_label("Simulated players").check()
    phone = open_page(f"room?code={teacher.locator('.room-code').inner_text()}", color_scheme=theme, **PHONE)
    for stop, on_projector, on_phone in (
        ("Join", ".qr", ".waiting h2"),
        ("Grow", ".tile", ".cutting"),
        ("Result", ".outcome", ".planted"),
        ("Predict", ".lessons", ".waiting"),
        ("How deep?", ".choices", ".poll"),
        ("Reveal", ".choice.right", ".poll [data-mark]"),
    ):
        press(teacher, stop)
        for page, part in (teacher, on_projector), (phone, on_phone):
            page.locator(part).first.wait_for()
            audit.look(page, f"{stop} {part}")
        expect(teacher.locator(".lab")).to_be_in_viewport(ratio=1)
    assert audit == {}


def test_nothing_moves_by_itself_for_a_reader_who_asks_so(open_page):
    page = open_page("room?alone=true&cuts=1-0-50", reduced_motion="reduce")
    expect(page.locator(".tile").first).to_have_css("animation-duration", "0s")
    open_step(page, "tree/grow")
    page.locator(".lab").evaluate("lab => lab.dataset.stale = true")
    expect(page.locator(".pictures")).to_have_css("transition-duration", "0s")


def test_a_table_and_a_tree_open_in_place_and_follow_the_slider(open_page):
    page = open_page("tree?view=grow")
    below = page.locator(".sentence").bounding_box()
    press(page, "Table", "List")
    assert page.locator(".sentence").bounding_box() == below
    expect(page.locator(".in-words li li li")).to_have_count(4)
    drag(page, "depth", 0)
    wait_until_idle(page)
    expect(page.locator(".in-words li")).to_have_count(3)
    sent = wire.chart_json(Visit("tree", **link_of(page)).charts[0])
    table = page.get_by_role("region", name="Table: The cuts on the map")
    expect(table.locator("p")).to_have_text(sent["alt"])
    expect(table.get_by_role("columnheader")).to_have_text(sent["numbers"]["columns"])
    expect(table.locator("tbody tr").last.locator("*")).to_have_text(list(sent["numbers"]["rows"][-1]))
