"""What a learner or a teacher does on a page."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.driving import wait_until_idle

PHONE = {"width": 390, "height": 844, "has_touch": True, "is_mobile": True}


def go(page, link):
    """As Back does, which spares the time of a whole load."""
    page.evaluate(
        "link => (history.pushState({}, '', link), dispatchEvent(new PopStateEvent('popstate')))", link
    )


def open_step(page, name, **settings):
    address, view = name.split("/")
    go(page, f"/{address}?{urlencode({'view': view, **settings})}")
    wait_until_idle(page)


def swipe(page, *points):
    """A finger through these places on the screen."""
    finger = page.context.new_cdp_session(page)
    for step, (x, y) in enumerate(points):
        kind = "touchMove" if step else "touchStart"
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def on_screen(page, x, y, chart=0):
    """Where Plotly puts a point of a chart, whatever our own arithmetic says."""
    return (
        page.locator(".js-plotly-plot")
        .nth(chart)
        .evaluate(
            """(plot, [x, y]) => {
            const { xaxis, yaxis } = plot._fullLayout, box = plot.getBoundingClientRect();
            return [box.x + xaxis._offset + xaxis.c2p(x), box.y + yaxis._offset + yaxis.c2p(y)];
        }""",
            [x, y],
        )
    )


def press(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label, exact=True).click()


def guess(page, scene, *, right):
    place = next(i for i, slug in enumerate(scene.guess.options) if (slug == scene.guess.outcome) == right)
    page.locator(".predict .options button").nth(place).click()
    expect(page.locator(".verdict")).to_have_attribute(
        "data-mark", "right" if right else "wrong", timeout=60_000
    )


def downloaded(page, label):
    with page.expect_download(timeout=60_000) as download:
        press(page, label)
    return download.value.path().read_bytes()


def choose_files(page, files):
    page.locator(".classroom input[type=file]").set_input_files(
        [{"name": name, "mimeType": "application/json", "buffer": content} for name, content in files.items()]
    )


def bring(page, content, name="orchard.csv"):
    page.locator(".form input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )


def go_to(page, title):
    page.locator(".st-key-view").get_by_text(title, exact=True).click()
    wait_until_idle(page)
