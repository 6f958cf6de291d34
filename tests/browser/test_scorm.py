"""Homework with no server: as a file with its hand-in, and as a SCORM package in the scorm-again runtime."""

import io
import json
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from forest_core.classroom.course import link_to
from forest_core.classroom.gradebook import collect
from forest_core.classroom.lectures import Lecture, Slide
from tests.browser.acting import downloaded, guess, press
from tests.conftest import needs
from tests.driving import ROOT, close_and_forget, slider_of, wait_until_idle
from tests.scenes import at_preset

RUNTIME = ROOT / "node_modules/scorm-again/dist/scorm12.min.js"
TITLE = 'Bäume & <b>"forests"</b>\u00a0\x07]]>'
HOMEWORK = Lecture(
    TITLE,
    [
        Slide(link_to("ambiguity/point", seed=5), "Guess", "Think first.\nThey see: a secret."),
        Slide(link_to("teach/hand_ins"), "A form"),
        Slide(link_to("tree/check"), "Questions"),
        Slide(link_to("challenges/agree"), "Three controls"),
        Slide(link_to("challenges/half_out"), "One slider"),
    ],
    homework=True,
)
SCENE = at_preset("ambiguity/point", seed=5).scene
QUESTIONS = at_preset("tree/check").scene.pictures[0].questions
OUT_OF = 1 + len(QUESTIONS) + 1
# Like a course site, it has the package two frames down, and knows only what was committed.
PLAYER = """<script src="runtime.js"></script><script>
    window.API = new Scorm12API({ logLevel: 5, autocommit: false });
    API.loadFromJSON(%s);
    window.errors = [];
    API.on("LMSCommit", () => window.committed = JSON.parse(JSON.stringify(API.cmi)));
    API.on("LMSFinish", () => window.finished = JSON.parse(JSON.stringify(API.cmi)));
    const set = API.LMSSetValue.bind(API);
    API.LMSSetValue = (...given) => (reply => (reply === "true" || errors.push(given), reply))(set(...given));
</script>
<iframe width="1300" height="740" srcdoc='<iframe src="index.html" width="1280" height="720">'></iframe>"""
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"])
    Object.defineProperty(window, name, { get() { reportError(new Error(name)); throw new Error(name); } })"""


@pytest.fixture(scope="module")
def saved(context_with, server):
    page, files = context_with().new_page(), {}
    page.add_init_script(f"localStorage.setItem('forest-lab lecture', {json.dumps(HOMEWORK.to_json())})")
    page.goto(f"{server}/teach?view=my_lecture")
    wait_until_idle(page)
    for kind, label in ("file", "Save for offline use"), ("package", "Save as SCORM package"):
        files[kind] = downloaded(page, label)
        expect(page.get_by_role("dialog").locator("li")).to_have_text(
            ["Slide 2: A form", "Slide 4: Three controls"]
        )
        page.keyboard.press("Escape")
    close_and_forget([page], server)
    return files


@pytest.fixture
def launch(browser, saved):
    """Each launch is in a new browser, which has only what the site has kept."""
    needs("scorm-again", RUNTIME.exists())
    files = {
        "runtime.js": RUNTIME.read_bytes(),
        "index.html": ZipFile(io.BytesIO(saved["package"])).read("index.html"),
    }
    contexts, trouble = [], []

    def launched(cmi, player=PLAYER, has_storage=False):
        def serve(route):
            name = route.request.url.rpartition(".test/")[2]
            body = (files | {"player.html": player % json.dumps(cmi)}).get(name)
            trouble.extend([] if body else [name])
            route.fulfill(body=body, content_type="text/javascript" if name.endswith(".js") else "text/html")

        contexts.append(context := browser.new_context(viewport={"width": 1366, "height": 800}))
        context.route("**/*", serve)
        page = context.new_page()
        if not has_storage:
            context.add_init_script(NO_STORAGE)
        context.on("weberror", lambda error: trouble.append(error.error))
        page.goto("http://site.test/player.html")
        return page, page.frames[-1]

    yield launched
    for context in contexts:
        context.close()
    assert trouble == []


def test_the_package_is_a_zip_whose_manifest_names_its_one_page(saved):
    package = ZipFile(io.BytesIO(saved["package"]))
    assert package.testzip() is None and package.namelist() == ["imsmanifest.xml", "index.html"]
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    assert manifest.tag == "{http://www.imsproject.org/xsd/imscp_rootv1p1p2}manifest"
    assert [each.text for each in manifest.find("{*}metadata")] == ["ADL SCORM", "1.2"]
    (organization,), (resource,) = manifest.find("{*}organizations"), manifest.find("{*}resources")
    assert manifest.find("{*}organizations").get("default") == organization.get("identifier")
    assert organization.find("{*}item").get("identifierref") == resource.get("identifier")
    assert [each.text for each in manifest.findall(".//{*}title")] == ['Bäume & <b>"forests"</b> ]]>'] * 2
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert resource.get("href") == resource.find("{*}file").get("href") == "index.html"
    assert not any(each.attrib for each in manifest.findall(".//{*}title"))
    assert b"a secret" not in package.read("index.html") + saved["file"]


def answer(page, number, *, right):
    page.locator(".quiz").nth(number).get_by_role("button").nth(QUESTIONS[number].right - (not right)).click()


def solve(page):
    expect(page.locator(".slide-title")).to_have_text("One slider")
    for _ in range(3):
        slider_of(page, "bootstrap_size").press("ArrowLeft")
        wait_until_idle(page)
    expect(page.locator(".sentence")).to_contain_text("Solved")


def standing(site):
    core = site.evaluate("committed.core")
    return core["lesson_status"], float(core["score"]["raw"])


def test_a_student_stops_and_goes_on_elsewhere_and_the_site_has_their_score(launch):
    site, page = launch({})
    expect(page.locator(".score")).to_have_text(f"0 of {OUT_OF} points. 3 slides still to finish.")
    press(page, "Start")
    expect(page.locator(".slide-note p")).to_have_text("Think first.")
    expect(page.get_by_text("Skip, and show me")).to_be_hidden()
    guess(page, SCENE, right=False)
    assert standing(site) == ("incomplete", pytest.approx(100 / OUT_OF, abs=0.005))
    page.locator("a.next").click()
    answer(page, 0, right=False)
    answer(page, 0, right=True)
    kept = site.evaluate("committed")  # The browser may die here, with no goodbye.

    site, page = launch({"suspend_data": kept["suspend_data"], "core": {"lesson_status": "incomplete"}})
    expect(page.locator(".slide-title")).to_have_text("Questions")
    expect(page.locator(".quiz .reason").first).to_contain_text("Not quite")
    page.locator("a.previous").click()
    expect(page.locator(".verdict")).to_have_attribute("data-mark", "wrong")
    page.locator("a.next").click()
    for number in range(len(QUESTIONS)):
        answer(page, number, right=True)
    assert standing(site)[0] == "incomplete"
    page.locator("a.next").click()
    solve(page)
    page.get_by_role("link", name="Finish").click()
    expect(page.locator(".score")).to_have_text(f"{OUT_OF - 1} of {OUT_OF} points. You have finished.")
    assert standing(site) == ("completed", pytest.approx(100 - 100 / OUT_OF, abs=0.005))
    site.evaluate("document.querySelector('iframe').remove()")
    assert site.evaluate("[finished.core.exit, errors]") == ["suspend", []]


def test_a_student_is_told_when_the_site_does_not_save_and_the_next_step_makes_up_for_it(launch):
    site, page = launch({})
    press(page, "Start")
    page.locator(".predict").wait_for()
    site.evaluate("window.commit = API.LMSCommit; void (API.LMSCommit = () => 'false')")
    guess(page, SCENE, right=True)
    expect(page.get_by_role("alert")).to_contain_text("did not save")
    site.evaluate("void (API.LMSCommit = commit)")
    page.locator("a.next").click()
    expect(page.locator(".quiz").first).to_be_visible()
    expect(page.get_by_role("alert")).to_be_hidden()
    assert standing(site)[1] > 0


def test_in_a_window_of_its_own_the_package_finds_the_site_that_opened_it(launch):
    site, _ = launch({}, player=PLAYER.partition("<iframe")[0])
    with site.expect_popup() as opened:
        site.evaluate("void open('index.html')")
    press(opened.value, "Start")
    guess(opened.value, SCENE, right=True)
    assert standing(site)[1] > 0


def test_outside_a_course_site_the_package_says_so_and_offers_a_hand_in(launch):
    site, _ = launch({}, player=PLAYER.partition("<iframe")[0], has_storage=True)
    with site.expect_popup() as opened:
        site.evaluate("void open('http://elsewhere.test/index.html')")
    page = opened.value
    expect(page.get_by_text("No course site answered")).to_be_visible()
    expect(page.get_by_label("Your name or student number")).to_be_visible()


def test_the_offline_file_keeps_a_students_work_and_its_hand_in_is_marked(browser, saved, tmp_path):
    (file := tmp_path / "week 1.html").write_bytes(saved["file"])
    with browser.new_context(offline=True) as context:
        (page := context.new_page()).goto(file.as_uri())
        page.get_by_label("Your name or student number").fill("Zoë")
        press(page, "Start")
        guess(page, SCENE, right=False)
        expect(page.locator(".sentence")).to_have_text(SCENE.sentence.replace("**", ""))
        page.close()
        (page := context.new_page()).goto(file.as_uri())
        press(page, "Go on")
        answer(page, 0, right=True)
        page.locator(".brand").click()
        expect(page.locator(".score")).to_contain_text(f"2 of {OUT_OF} points")
        book, _ = collect([("hand-in.json", downloaded(page, "Download the hand-in"))])
    assert list(book.rows()[0].values())[:4] == ["Zoë", 2, OUT_OF, 2]
