"""The files of /teach: downloading them, and giving a lecture from one with no network."""

import json
import random
import re
import tomllib

import pytest
from playwright.sync_api import expect

from forest_core.classroom.course import link_to
from forest_core.classroom.lab_sheet import TASKS
from forest_core.classroom.lectures import Lecture, Slide, endings
from tests.browser.acting import choose_files, downloaded, guess, press
from tests.driving import ROOT, close_and_forget, drag, slider_of, wait_until_idle
from tests.scenes import at_preset

MARKUP = '</title></script><!--<script><img src=x onerror="document.title=1"> **ρ** $x$'
TALK = Lecture(
    MARKUP,
    [
        Slide(link_to("out_of_bag/matrix", covered=True), MARKUP, MARKUP),
        Slide(link_to("bagging/viewer"), "The viewer"),
        Slide(link_to("tree/grow"), "Clicks"),
        Slide(link_to("bootstrap/draws"), "Buttons, and a lesson's end", questions="bootstrap"),
        Slide(link_to("teach/hand_ins"), "A form"),
    ],
)


def test_links_lead_into_the_app_and_a_seed_typed_just_before_the_press_reaches_the_files(open_page, server):
    page = open_page("teach?view=demo")
    for name in "Give it now", "The puzzle":
        link = page.get_by_role("link", name=name, exact=True)
        assert link.evaluate("link => link.href").startswith(f"{server}/?view=puzzle")

    page.get_by_role("link", name="Lab", exact=True).click()
    files = {}
    for name, seed in ("lab sheet", "8"), ("answer key", "7"):
        page.get_by_label("Seed").fill(seed)
        with page.expect_download(timeout=120_000) as download:
            press(page, f"Download the {name}")
        assert download.value.suggested_filename == f"forest-lab-{name.replace(' ', '-')}-seed-{seed}.html"
        files[name] = download.value.path().read_text("utf-8")
        assert f"{name}, seed {seed}</h1>" in files[name]
        assert files[name].count(f"seed={seed}&amp;") == 2 * len(TASKS)
    assert files["lab sheet"].count('class="below"></p>') == len(TASKS)

    page.set_content(files["answer key"])
    expect(page.locator("ol")).to_contain_text(
        at_preset("ambiguity/point", seed=7, trees=100).sentence.replace("**", "")
    )
    assert page.get_by_role("link").first.get_attribute("href") == f"{server}/{TASKS[0].link(7)}"


@pytest.fixture(scope="module")
def saved(context_with, server, tmp_path_factory):
    page = context_with().new_page()
    page.add_init_script(f"localStorage.setItem('forest-lab lecture', {json.dumps(TALK.to_json())})")
    page.goto(f"{server}/teach?view=my_lecture")
    wait_until_idle(page)
    file = tmp_path_factory.mktemp("offline") / "my lecture.html"
    file.write_bytes(downloaded(page, "Save for offline use"))
    expect(page.get_by_role("progressbar")).to_be_hidden()
    expect(page.get_by_role("dialog").locator("li")).to_have_text(["Slide 5: A form"])
    close_and_forget([page], server)
    return file


@pytest.fixture
def offline(context_with, saved):
    page = context_with(offline=True, color_scheme="dark").new_page()
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on(
        "request", lambda each: each.url.startswith((saved.as_uri(), "blob:")) or trouble.append(each.url)
    )
    page.goto(saved.as_uri())
    yield page
    page.evaluate("localStorage.clear()")
    page.close()
    assert trouble == []


def test_a_lecture_that_cannot_be_saved_is_refused_at_its_slide(open_page):
    page = open_page("course")
    noise = random.Random(0).randbytes(3_000_000).hex()
    scene = page.request.get(page.url.replace("/course", "/api/scene/course")).json() | {"notes": noise}
    page.route("**/api/scene/papers*", lambda route: route.fulfill(json=scene))
    causes = {
        "Slide 2 is about an uploaded table": ["bootstrap", "playground?dataset=upload"],
        "limited to 20 MB, which this lecture passes at slide 5": ["papers"] * 6,
    }
    for cause, links in causes.items():
        talk = Lecture("A talk", [Slide(link, "A slide") for link in links])
        page.evaluate("text => localStorage.setItem('forest-lab lecture', text)", talk.to_json())
        page.goto(page.url.rpartition("/")[0] + "/teach?view=my_lecture")
        press(page, "Save for offline use")
        expect(page.get_by_role("dialog")).to_contain_text(cause)


def shows(page, visit):
    expect(page.locator(".sentence")).to_have_text(visit.sentence.replace("**", ""))
    page.wait_for_selector('.lab[aria-busy="false"]')


def test_offline_predict_covers_the_answer_and_then_the_slider_is_live(offline):
    preset = at_preset("out_of_bag/matrix")
    expect(offline.locator(".predict")).to_be_visible()
    expect(offline.locator(".chart")).to_have_count(0)
    guess(offline, preset.scene, right=True)
    shows(offline, preset)
    expect(offline.locator(".formula math").first).to_be_visible()

    before = offline.locator(".chart").first.screenshot()
    assert drag(offline, "table_rows", 1, release=False) == 200
    shows(offline, preset.move(table_rows=200))
    assert offline.locator(".chart").first.screenshot() != before
    offline.mouse.up()
    offline.keyboard.press("ArrowLeft")
    shows(offline, preset.move(table_rows=160))
    expect(slider_of(offline, "table_rows")).to_have_attribute("aria-valuenow", "160")
    press(offline, "Back to the step's settings")
    shows(offline, preset)


def test_offline_the_arrows_walk_the_lecture_and_nothing_pretends_to_work(offline):
    expect(offline.locator(".predict")).to_be_visible()
    offline.keyboard.press("ArrowRight")
    shows(offline, at_preset("out_of_bag/matrix"))
    offline.get_by_label("Present").check()
    for name in "bagging/viewer", "tree/grow", "bootstrap/draws":
        offline.keyboard.press("PageDown")
        shows(offline, at_preset(name))
        expect(offline.locator(".control")).to_have_count(1)
        expect(offline.locator('.actions *, [data-pointer="targets"], .editor:visible')).to_have_count(0)
        expect(offline.locator('a:not([href^="#"])')).to_have_count(0)
        if name == "bagging/viewer":
            drag(offline, "trees", 1)
            expect(offline.locator(".forest .title")).to_have_text("Forest of 500 trees")
    offline.locator(".quiz .button").first.click()
    expect(offline.locator(".quiz .reason").first).to_be_visible()
    offline.reload()
    shows(offline, at_preset("bootstrap/draws"))
    offline.get_by_role("link", name="Next").click()
    expect(offline.locator(".frame .notice")).to_have_text("This slide works only in the app itself.")
    offline.go_back()
    shows(offline, at_preset("bootstrap/draws"))


def test_offline_a_reader_keeps_their_marks_in_a_record_that_the_app_takes(offline, saved, open_page):
    guess(offline, at_preset("out_of_bag/matrix").scene, right=False)
    out_of = 2 + len(endings()["bootstrap"][1].questions)  # Two of the slides ask for a guess.
    offline.goto(saved.as_uri())
    expect(offline.locator(".score")).to_have_text(f"1 of {out_of} points. 4 slides still to finish.")
    record = downloaded(offline, "Export your record")
    press(offline, "Go on")
    shows(offline, at_preset("bagging/viewer"))
    offline.locator("a.previous").click()
    expect(offline.locator(".verdict")).to_have_attribute("data-mark", "wrong")
    offline.get_by_label("Present").check()
    expect(offline.locator(".predict")).to_be_visible()  # A lecturer can ask it again.
    offline.locator(".brand").click()
    press(offline, "Start again", "Erase them")
    expect(offline.locator(".score")).to_have_text(f"0 of {out_of} points. 5 slides still to finish.")

    page = open_page("course")
    choose_files(page, {"record.json": record})
    expect(page.locator(".entry[data-step='out_of_bag/matrix'] .sign")).to_have_attribute(
        "data-mark", "wrong"
    )


def test_offline_titles_and_notes_stay_text_and_both_themes_reach_the_charts(offline):
    press(offline, "Skip, and show me")
    offline.get_by_text("Note", exact=True).click()
    assert re.fullmatch(rf"\d+\. .+ · {re.escape(MARKUP)} · Forest Lab", offline.title())
    for part in ".brand", ".slide-title", ".slide-note p":
        expect(offline.locator(part)).to_have_text(MARKUP, use_inner_text=True)
    expect(offline.locator("img")).to_have_count(0)

    themes = tomllib.loads((ROOT / ".streamlit/config.toml").read_text("utf-8"))["theme"]
    for theme in themes["dark"], themes["light"]:
        paper, ink = (
            f"rgb{tuple(bytes.fromhex(theme[key][1:]))}" for key in ("backgroundColor", "textColor")
        )
        expect(offline.locator("html")).to_have_css("background-color", paper)
        expect(offline.locator(".gtitle").first).to_have_css("fill", ink)
        offline.get_by_label("Dark").click()
