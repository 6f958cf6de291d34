"""Taking a view away."""

import io
import re

import pandas as pd
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.acting import press
from tests.driving import link_of, wait_until_idle


def saved(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.suggested_filename, download.value.path().read_bytes()


@pytest.mark.parametrize("screen", [(1366, 768), (390, 844)])
def test_a_photograph_of_the_screen_holds_the_link_and_a_loopback_address_is_named(open_page, screen):
    page = open_page("playground?view=ambiguity&trees=6", *screen)
    page.get_by_role("button", name="Share").click()
    page.get_by_role("button", name="QR code").click()
    expect(page.get_by_alt_text("QR code")).to_be_visible(timeout=30_000)
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    assert code.text == page.url
    expect(page.get_by_role("dialog")).to_contain_text("only on this computer")


def test_copy_works_without_the_clipboard_api_that_plain_http_lacks(open_page):
    page = open_page("playground?trees=2")
    page.evaluate("delete Navigator.prototype.clipboard")
    page.get_by_role("button", name="Share").click()
    page.get_by_role("button", name="Copy").first.click()
    page.evaluate("document.querySelector('dialog').append(document.createElement('input'))")
    page.locator("dialog > input").press("ControlOrMeta+v")
    expect(page.locator("dialog > input")).to_have_value(page.url)


def test_files_are_named_for_their_view_and_hold_its_numbers(open_page):
    page = open_page("playground?view=ambiguity&trees=6")
    page.get_by_role("button", name="Share").click()
    images = [saved(page, button) for button in page.get_by_role("button", name="Image").all()]
    assert [name for name, _ in images] == [f"forest-lab-playground-ambiguity-{n}.png" for n in (1, 2)]
    assert all(content.startswith(b"\x89PNG") for _, content in images)
    name, content = saved(page, page.get_by_role("button", name="CSV").last)
    table = pd.read_csv(io.BytesIO(content))
    members, gap, forest = (
        table[table["series"].str.contains(each)].iloc[:, 2].to_numpy() for each in ("Ē", r"\bA\b", r"\bE\b")
    )
    assert name == "forest-lab-playground-ambiguity-2.csv" and len(forest) == 6
    assert forest == pytest.approx(members - gap)

    page = open_page("playground?view=viewer&trees=6")
    page.get_by_role("button", name="Share").click()
    name, content = saved(page, page.get_by_role("button", name="Image"))
    assert name == "forest-lab-playground-viewer.png"
    # It is the chart of the boundary's tab, and so has a title, axes and a key.
    page = open_page("playground?view=boundary&trees=6")
    page.get_by_role("button", name="Share").click()
    _, chart = saved(page, page.get_by_role("button", name="Image").first)
    image = Image.open(io.BytesIO(content))
    assert image.tobytes() == Image.open(io.BytesIO(chart)).tobytes() and len(image.getcolors(1 << 20)) > 20


def test_the_offered_frame_shows_the_figure_alone_and_links_work_inside_a_frame(open_page, server):
    page = open_page("playground?view=out_of_bag&trees=6")
    page.get_by_role("button", name="Share").click()
    snippet, link = page.get_by_label("The frame").input_value(), page.url
    page.goto(f"{server}/_stcore/health")
    page.evaluate(
        "html => document.body.innerHTML = html", f'{snippet}<iframe src="{link}" width="1200" height="700">'
    )
    page.wait_for_function("frames.length === 2")
    figure, whole = (each.element_handle().content_frame() for each in page.locator("iframe").all())
    for frame in figure, whole:
        frame.wait_for_selector(".lab", timeout=60_000)
        wait_until_idle(frame)
    expect(figure.locator(".st-key-sentence")).to_be_visible()
    expect(figure.locator(".top")).to_be_hidden()
    figure.locator(".st-key-trees").get_by_role("slider").press("ArrowRight")
    wait_until_idle(figure)
    assert link_of(figure).items() >= {"trees": "7", "only": "figure"}.items()

    page.evaluate("scrollTo(0, 1000)")
    whole.locator(".st-key-next a").click()
    wait_until_idle(whole)
    whole.get_by_role("button", name="Share").click()
    expect(whole.get_by_label("The link")).to_have_value(re.compile(rf"^{server}/playground\?view=ambiguity"))


@pytest.mark.parametrize(
    "link",
    [
        "tree?view=stop&depth=7&noise=150",
        "playground?view=overview&dataset=moons&trees=7",
        "playground?view=viewer&trees=7",
    ],
)
def test_in_a_column_of_800_px_a_figure_is_whole_and_on_the_teachers_settings(open_page, server, link):
    page = open_page(link)
    press(page, "Share")
    snippet, settings = page.get_by_label("The frame").input_value(), link_of(page)
    page.goto(f"{server}/_stcore/health")
    page.evaluate("html => document.body.innerHTML = html", f'<div style="width: 800px">{snippet}</div>')
    figure = page.frame_locator("iframe")
    expect(figure.locator('.lab[aria-busy="false"]')).to_be_visible()
    expect(figure.locator(".changed")).to_be_hidden()
    sentence = figure.locator(".sentence").inner_text()
    figure.get_by_role("slider").first.press("Home")
    expect(figure.locator(".sentence")).not_to_have_text(sentence)
    assert figure.locator(".stMain").evaluate("main => main.scrollHeight - main.clientHeight") == 0
    press(figure, "Reset")
    expect(figure.locator(".sentence")).to_have_text(sentence)
    expect(figure.locator(".changed")).to_be_hidden()
    assert link_of(page.frames[1]).items() >= settings.items()


def test_a_covered_answer_cannot_be_saved(open_page):
    page = open_page("tree?view=stop&covered=true")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_label("The link")).to_be_visible()
    expect(page.get_by_role("button", name="Image")).to_have_count(0)
