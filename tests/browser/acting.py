"""What a learner or a teacher does on a page."""

from playwright.sync_api import expect

from tests.driving import wait_until_idle


def go(page, link):
    """As Back does, which spares the time of a whole load."""
    page.evaluate(
        "link => (history.pushState({}, '', link), dispatchEvent(new PopStateEvent('popstate')))", link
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
