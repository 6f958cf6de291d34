"""A projector and two phones, each a browser of its own. One phone blocks storage."""

import io
import json
from types import SimpleNamespace

import numpy as np
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from forest_core.classroom import plans
from forest_core.classroom.lectures import Lecture, Slide
from forest_core.theory.gini import split_impurity
from tests.driving import link_of, wait_until_idle

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
NO_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('', 'SecurityError'); }"
PATIENCE = {"timeout": 60_000}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def sees(page, selector, text):
    expect(page.locator(f".room {selector}").first).to_contain_text(text, **PATIENCE)


def swipe(phone, start, end):
    """Drag a finger between two places on the plane, which is 100 by 100."""
    phone.locator(".cutting").wait_for()
    board, finger = phone.locator(".board").bounding_box(), phone.context.new_cdp_session(phone)
    for step, (x, y) in enumerate(np.linspace(start, end, 5) / 100):
        point = {"x": board["x"] + x * board["width"], "y": board["y"] + (1 - y) * board["height"]}
        kind = "touchMove" if step else "touchStart"
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    phone.wait_for_timeout(150)  # Lifted at speed, the finger starts a fling, which swallows the next tap.
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.evaluate("new Promise(requestAnimationFrame)")
    assert phone.locator(".board").bounding_box() == board, "The page moved under the finger."


def leaves(picture):
    """Left, bottom, width, height and colour."""
    script = """all => all.map(leaf => [
        ...['x', 'y', 'width', 'height'].map(name => +leaf.getAttribute(name)), leaf.classList[1]
    ])"""
    return sorted(picture.locator(".leaf").evaluate_all(script))


def tile_of(teacher, phone):
    tile = teacher.locator(".tile", has_text=phone.locator(".room .name").inner_text())
    tile.wait_for()
    return tile


@pytest.fixture(scope="module")
def hall(browser, server):
    contexts = [
        browser.new_context(**each) for each in ({"viewport": {"width": 1366, "height": 768}}, PHONE, PHONE)
    ]
    contexts[2].add_init_script(NO_STORAGE)
    teacher, ann, bob = pages = [context.new_page() for context in contexts]
    errors = []
    for page in pages:
        page.set_default_timeout(PATIENCE["timeout"])
        page.on("pageerror", lambda error: errors.append(error))
    teacher.goto(f"{server}/room")
    button(teacher, "Open a room").click()
    yield SimpleNamespace(teacher=teacher, ann=ann, bob=bob, code=teacher.locator(".room-code").inner_text())
    for context in contexts:
        context.close()
    assert errors == []


def test_a_class_joins_and_grows_a_forest_by_touch(hall, server):
    teacher, ann, bob = hall.teacher, hall.ann, hall.bob
    scanned = zxingcpp.read_barcode(Image.open(io.BytesIO(teacher.locator(".qr").screenshot()))).text
    assert scanned == f"{server}/room?code={hall.code}"
    ann.goto(scanned)
    bob.goto(f"{server}/room?code=AEIO")
    sees(bob, ".trouble", "There is no room AEIO")
    bob.get_by_label("The room's code").fill(hall.code.lower())
    button(bob, "Join").tap()
    sees(teacher, ".joined", "2 phones")
    secret = json.loads(teacher.evaluate("localStorage['forest-lab room']"))["secret"]
    assert secret not in teacher.url + teacher.content()

    button(teacher, "Grow").click()
    swipe(ann, (10, 80), (40, 20))
    sizes = "all => all.map(mark => [mark.getBBox().x + mark.getBBox().width / 2, mark.getBBox().width])"
    sides = np.zeros((2, 2), int)
    for label, (colour, single) in enumerate([("blue", 2.7), ("orange", 3.51)]):
        for x, width in ann.locator(f".mark.{colour}").evaluate_all(sizes):
            sides[int(x > 40), label] += round((width / single) ** 2)
    sees(ann, ".judge", f"→ {split_impurity(*sides):.3f}")
    button(ann, "Keep this cut").tap()
    ann.locator(".cutting .segments button").last.tap()
    swipe(ann, (70, 30), (20, 75))
    button(ann, "Keep this cut").tap()
    grown, name = leaves(ann), ann.locator(".room .name").inner_text()
    assert [leaf[:4] for leaf in grown] == [[0, 0, 40, 100], [40, 0, 60, 75], [40, 75, 60, 25]]
    expect(button(ann, "Send my tree")).to_be_in_viewport(ratio=1)

    # Neither a closed forest, nor cuts made elsewhere, nor a reload loses them.
    button(teacher, "Result").click()
    sees(ann, ".waiting", "Watch the projector")
    ann.goto(f"{server}/room?alone=true")
    swipe(ann, (50, 50), (30, 50))
    button(ann, "Keep this cut").tap()
    button(teacher, "Grow").click()
    ann.goto(scanned)
    sees(ann, ".judge", "2 of 6 cuts")
    assert (leaves(ann), ann.locator(".room .name").inner_text()) == (grown, name)
    button(ann, "Send my tree").tap()
    swipe(bob, (50, 50), (60, 50))
    button(bob, "Send my tree").tap()
    assert leaves(tile_of(teacher, ann)) == grown
    errors = [float(tile_of(teacher, each).locator("strong").inner_text()[:-1]) for each in (ann, bob)]
    assert float(teacher.locator(".of-trees strong").inner_text()[:-1]) == pytest.approx(
        np.mean(errors), abs=0.051
    )

    teacher.keyboard.press("PageDown")
    sees(teacher, ".findings", "out of the average bag")
    sees(ann, ".yours", f"{errors[0]:.1f}%")


def put_to_the_room(hall, server, lecture, number):
    if hall.code not in hall.ann.url:
        hall.ann.goto(f"{server}/room?code={hall.code}")
    link = f"{lecture.slides[number - 1].link}&present=true&slide={number}&lecture={lecture.pack()}"
    hall.teacher.goto(f"{server}/{link}")
    button(hall.teacher, "Put it to the room").click()


def test_a_poll_asks_its_slides_question_and_a_clicker_goes_on_with_the_lecture(hall, server):
    teacher, link = hall.teacher, "random_forest?view=trade&dataset=friedman1&seed=0&trees=50&covered=true"
    put_to_the_room(hall, server, Lecture("A talk", [Slide(link, "Trade"), Slide("tree", "After")]), 1)
    for page in teacher, hall.ann:
        sees(page, "h2", "3 of the 10 features")
    teacher.keyboard.press("PageDown")
    sees(teacher, ".verdict", "The experiment says: Higher")
    teacher.keyboard.press("PageDown")
    expect(teacher.locator(".slide-title")).to_have_text("Trade")
    expect(teacher.locator(".chart").first).to_be_visible()
    assert link_of(teacher).items() >= {("dataset", "friedman1"), ("present", "true")}
    teacher.keyboard.press("PageDown")
    expect(teacher.locator(".slide-title")).to_have_text("After")


def test_after_a_poll_and_a_reload_the_demo_goes_on_to_its_next_slide(hall, server):
    teacher, demo = hall.teacher, plans.demo()
    put_to_the_room(hall, server, demo, 3)
    button(teacher, "Reveal").click()
    sees(teacher, ".verdict", "The experiment says")
    teacher.reload()
    expect(teacher.get_by_role("link", name="Slide 3", exact=True)).to_be_visible()
    teacher.get_by_role("link", name="Show the experiment").click()
    expect(teacher.locator(".where")).to_contain_text("3 of 7")
    teacher.locator("a.next").click()
    expect(teacher.locator(".where")).to_contain_text("4 of 7")
    expect(teacher.locator(".slide-note p")).to_have_text(demo.slides[3].note)


def test_alone_a_visitor_is_led_from_a_cut_to_what_the_vote_means(open_page):
    page = open_page("room", 390, 844, has_touch=True, is_mobile=True)
    button(page, "Try it alone").tap()
    expect(page.locator(".question")).to_have_text("First, grow one tree by hand")
    wait_until_idle(page)
    swipe(page, (10, 80), (40, 20))
    grown = leaves(page)
    button(page, "Send my tree").tap()
    expect(page.locator(".sentence")).to_contain_text("Your tree is wrong on")
    page.reload()
    expect(page.locator(".tile")).to_have_count(21)
    assert leaves(page.locator(".tile", has_text="You")) == grown
    expect(page.locator(".prose")).to_contain_text("the rest outvote them")
    expect(page.locator(".qr, .notice:visible")).to_have_count(0)
    button(page, "Start again, with new rows").tap()
    sees(page, ".judge", "0 of 6 cuts")


def test_a_covered_step_goes_to_the_room_and_closing_tells_the_phones(hall, server):
    teacher, ann = hall.teacher, hall.ann
    if hall.code not in ann.url:
        ann.goto(f"{server}/room?code={hall.code}")
    teacher.goto(f"{server}/tree?view=stop&covered=true")
    button(teacher, "Put it to the room").click()
    sees(teacher, ".way-in", hall.code)
    ann.locator(".poll button").nth(1).tap()
    expect(teacher.locator(".choice strong")).to_have_text(["0", "1", "0"], **PATIENCE)
    expect(teacher.locator(".choice.right")).to_have_count(0)
    button(teacher, "Reveal").click()
    expect(ann.locator('.poll [aria-pressed="true"]')).to_have_attribute("data-mark", "right", **PATIENCE)

    teacher.reload()
    teacher.get_by_role("link", name="Show the experiment").click()
    teacher.locator(".chart .main-svg").first.wait_for()
    teacher.go_back()
    button(teacher, "Close").click()
    button(teacher, "Close the room").click()
    sees(ann, ".trouble", f"There is no room {hall.code}")
    expect(button(teacher, "Open a room")).to_be_visible()
