"""The app by keys alone, and which keys turn the page."""

import re

import pytest
from playwright.sync_api import expect

from forest_core.classroom.course import core_path
from tests.browser.acting import PHONE, open_step
from tests.browser.auditing import hearing, tab_to, use
from tests.driving import drag, link_of, slider_of, wait_until_idle
from tests.orchards import as_csv, orchard
from tests.scenes import Visit, at_preset

SCROLLED = "document.querySelector('.stMain').scrollTop > 30"


def sentence(page):
    return page.locator(".sentence").text_content().strip()


def move_slider(page, key=""):
    before = link_of(page)
    tab_to(page, f"{key and '.st-key-'}{key} [role=slider]")
    is_at_top = page.evaluate("document.activeElement.ariaValueNow === document.activeElement.ariaValueMax")
    page.keyboard.press("ArrowLeft" if is_at_top else "ArrowRight")
    wait_until_idle(page)
    assert link_of(page) != before and link_of(page)["view"] == before["view"]


@pytest.mark.parametrize("screen", [{}, {"width": 683, "height": 384}], ids=["laptop", "zoomed to 200%"])
def test_the_whole_path_guessing_and_moving(open_page, screen):
    page, titles = open_page("", **screen), set()
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_focused()
    page.keyboard.press("Enter")
    for step in core_path():
        expect(page.locator(".question")).to_be_focused()
        use(page, ".next")
        assert link_of(page)["view"] == step.slug and step.title in page.title()
        titles.add(page.title())
        expect(page.locator(".question")).to_be_focused()
        if step.slug == "check":
            use(page, ".quiz button")
            expect(page.locator(".announcer")).to_have_text(re.compile(r"Right\.|Not quite\."))
        else:
            if at_preset(step.name).scene.guess:
                use(page, ".predict .button")
                expect(page.locator(".lead")).to_be_focused()
                expect(page.locator(".announcer")).to_contain_text(page.locator(".verdict").text_content())
            move_slider(page)
        use(page, ".skip") if step is not core_path()[-1] else tab_to(page, ".previous")
    assert len(titles) == len(core_path())


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_the_playground_with_its_menus_a_pin_and_a_new_point(open_page, screen):
    page = open_page("playground?trees=5", **screen)
    for key in "trees", "max_features", "bootstrap_size":
        move_slider(page, key)
    use(page, "summary", "More settings")
    tab_to(page, ".next")
    tab_to(page, ".leads", "Decision boundary", "Shift+Tab")
    use(page, ".leads")
    use(page, "button", "Pin to compare")
    assert "pin" in link_of(page) and page.evaluate("document.activeElement.closest('.stage') !== null")
    use(page, "button", "Unpin")
    use(page, ".next")
    use(page, ".area", "", "ArrowUp", "Enter")
    assert re.fullmatch(r"\w+~[ar][\d._-]+", link_of(page)["edits"])
    expect(page.locator(".announcer")).not_to_be_empty()
    use(page, "summary", "Learn", "Enter", "Tab", "Escape")
    expect(page.locator(".menus summary").first).to_be_focused()
    expect(page.locator(".dropdown[open]")).to_have_count(0)


def test_an_upload(open_page):
    page = open_page("your_data")
    with page.expect_file_chooser() as chooser:
        tab_to(page, "button", "Choose a file")
        page.keyboard.press("Enter")
    chooser.value.set_files({"name": "orchard.csv", "mimeType": "text/csv", "buffer": as_csv(orchard())})
    expect(page.locator(".review")).to_be_visible()
    wait_until_idle(page)
    tab_to(page, ".st-key-left_out select")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".chip").first).to_be_visible()
    wait_until_idle(page)
    expect(page.locator(".st-key-left_out select")).to_be_focused()
    tab_to(page, ".preview")
    use(page, ".next")
    move_slider(page)


def test_the_room_alone(open_page):
    page = open_page("room")
    use(page, "button", "Try it alone")
    expect(page.locator(".question")).to_be_focused()
    use(page, ".board", "", "ArrowRight")
    use(page, "button", "Send my tree")
    expect(page.locator(".announcer")).to_contain_text("Your tree is wrong on")
    expect(page.locator(".question")).to_be_focused()


def test_a_room(open_page):
    teacher = open_page("room")
    use(teacher, "button", "Open a room")
    code = teacher.locator(".room-code").inner_text()
    student = open_page("room", has_touch=False)  # Options of its own make it another browser.
    tab_to(student, ".door input")
    student.keyboard.type(f"{code}\n")
    expect(student.locator(".announcer")).to_contain_text("You are")
    use(teacher, "button", "Grow")
    expect(student.locator(".cutting")).to_be_visible()
    expect(teacher.get_by_role("button", name="Grow")).to_be_focused()
    use(student, ".board", "", "ArrowRight")
    expect(student.locator(".announcer")).to_contain_text("A cut at x1 = 52. Gini impurity")
    use(student, "button", "Keep this cut")
    expect(student.get_by_role("button", name="Keep this cut")).to_be_focused()
    use(student, "button", "Send my tree")
    expect(teacher.locator(".tile .map")).to_have_attribute(
        "aria-label", re.compile("tree. (Blue|Orange) leads")
    )
    use(teacher, "button", "Predict")
    teacher.locator(".lessons").wait_for()
    use(teacher, ".lessons button")
    student.locator(".poll").wait_for()
    use(student, ".poll button")
    expect(student.locator('.poll [aria-pressed="true"]')).to_be_focused()
    expect(teacher.locator(".answered")).to_contain_text("1 answered")
    use(teacher, "button", "Close")
    use(teacher, "dialog .primary")
    expect(teacher.locator(".door")).to_be_visible()


@pytest.mark.parametrize(
    ("name", "key", "setting"),
    [
        ("tree/cut", "ArrowRight", "cut"),
        ("tree/grow", "ArrowDown", "followed_row"),
        ("bagging/vote", "ArrowUp", "point_up"),
        ("variance/floor", "ArrowLeft", "bootstrap_size"),
    ],
)
def test_the_arrows_do_what_a_pointer_does_on_a_chart(open_page, name, key, setting):
    preset = at_preset(name)
    page = open_page(name.replace("/", "?view="))
    use(page, ".chart-keys", "", key)
    before, after = float(preset.link[setting]), float(link_of(page)[setting])
    if setting == "followed_row":
        before, after = (preset.charts[0].pointer.y[int(row) - 1] for row in (before, after))
    assert after > before if key in ("ArrowRight", "ArrowUp") else after < before
    assert page.evaluate("document.activeElement.matches('.chart-keys')")


def test_the_focus_comes_back_from_a_dialog_and_outlives_its_control(open_page):
    page = open_page("tree?view=stop&depth=3")
    use(page, ".term", "", "Space")
    expect(page.get_by_role("dialog")).to_contain_text("Explained in")
    page.keyboard.press("Escape")
    expect(page.locator(".term").first).to_be_focused()
    use(page, ".st-key-reset")
    assert page.evaluate("document.activeElement.closest('.stage') !== null")
    use(page, ".st-key-present input", "", "Space")
    expect(page.get_by_label("Present")).to_be_focused()

    use(page, "button", "Share")
    use(page, "dialog input", "", "Space")
    for box in "The link", "The frame":
        expect(page.get_by_label(box)).to_have_value(re.compile("covered=true"))
    use(page, "button", "Show a QR code")
    page.locator(".qr").wait_for()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Share")).to_be_focused()


def test_a_reader_scrolls_with_page_down_and_keeps_their_guess(open_page):
    page = open_page("variance?view=floor&covered=true", width=390, height=430)
    page.keyboard.press("PageDown")
    page.wait_for_function(SCROLLED)
    expect(page.get_by_test_id("stMainMenu")).to_have_css("opacity", "0")
    assert link_of(page)["covered"] == "true"
    for key in "ArrowRight", "ArrowLeft":
        page.keyboard.press(key)
        wait_until_idle(page)
    assert link_of(page)["view"] == "floor"
    expect(page.locator(".predict")).to_be_visible()


def test_the_viewers_controls_keep_the_arrows(open_page):
    page = open_page("bagging?view=viewer")
    page.get_by_role("radio", name="Blue").click()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("radio", name="Orange")).to_be_checked()
    page.locator(".viewer .undo").focus()
    page.keyboard.press("ArrowRight")
    assert link_of(page)["view"] == "viewer"


def test_in_a_talk_a_clicker_goes_on_whatever_the_mouse_has_touched(open_page):
    page = open_page("tree?view=cut&present=true")
    move_slider(page)
    drag(page, "cut", 0.6)
    page.keyboard.press("ArrowRight")
    assert link_of(page)["view"] == "grow"
    open_step(page, "bagging/viewer", present="true")
    page.locator(".forest .area").click()
    page.keyboard.press("ArrowRight")
    assert link_of(page)["view"] == "point"


def test_the_sentence_is_heard_once_when_it_settles(open_page):
    page = open_page("bagging?view=viewer")
    heard = hearing(page)
    for share in 0.2, 0.9:
        drag(page, "trees", share, release=False)
        page.mouse.move(300, 300) if share < 0.5 else None
    page.mouse.up()
    wait_until_idle(page)
    expect(page.locator(".announcer")).to_have_text(sentence(page))
    assert heard() == [sentence(page)]
    assert f"{link_of(page)['trees']} trees" in Visit("bagging", **link_of(page)).sentence
    slider_of(page, "trees").press("Home")
    expect(page.locator(".announcer")).to_contain_text("whole forest so far")
    assert len(heard()) == 2
