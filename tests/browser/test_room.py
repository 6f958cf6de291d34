"""A projector and two phones, each a browser of its own. One phone blocks storage."""

import io
import json
from types import SimpleNamespace

import numpy as np
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from forest_core.theory.gini import split_impurity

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


def test_a_class_joins_and_plays_both_rounds_by_touch(hall, server):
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

    button(teacher, "Round 1").click()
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

    ann.reload()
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

    button(teacher, "Round 2").click()
    sees(bob, "header", "Round 2")
    swipe(bob, (50, 50), (30, 30))
    expect(bob.locator(".cutting .segments button:not([aria-disabled])")).to_have_count(0)
    offered = leaves(bob)
    button(bob, "Send my tree").tap()
    assert leaves(tile_of(teacher, bob)) == offered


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
