"""The forest viewer in Chromium, held against the Python model."""

import base64
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from forest_core.charts import style
from forest_core.data.edits import MOST_EDITS, Edits
from forest_core.lab.experiment import Experiment
from forest_core.lab.source import Source
from forest_core.lab.viewer import look
from forest_core.lab.viewer.tiles import grid_shape, value_range
from forest_core.model.recipe import Recipe
from forest_core.theory.planes import cell_centres, plane_of
from tests.driving import drag, link_of, slider_of, wait_for_stops, wait_until_idle

PLAYGROUND = "playground?view=viewer&max_features=1"
MOONS = f"{PLAYGROUND}&dataset=moons"


def model(dataset="moons", n_trees=100, edits="none", hard=False, **recipe):
    source = Source(dataset, edits=Edits.parse(edits))
    return Experiment(source, Recipe(1, source.data.n_rows, **recipe), n_trees, hard)


def pixels(canvas):
    """(ny, nx, RGBA), with the bottom row first as in the model's maps."""
    width, text = canvas.evaluate(
        """canvas => {
            const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            return [canvas.width, btoa(Array.from(data, byte => String.fromCharCode(byte)).join(""))];
        }"""
    )
    return np.frombuffer(base64.b64decode(text), np.uint8).reshape(-1, width, 4)[::-1].astype(int)


def assert_shows(page, selector, predict, data, stride=1):
    """Each cell has the colour for the prediction at its centre, to within one shade."""
    _, side = grid_shape(data)
    centres = plane_of(data, (0, 1), side).points().reshape(side, side, -1)[::stride, ::stride]
    means = np.interp(predict(centres.reshape(-1, data.n_features)), value_range(data), [0, 1])
    top = means.max(axis=1)
    expected = look.palette(data.n_classes)[
        means.argmax(axis=1), np.rint(top * (look.SHADES - 1)).astype(int)
    ]
    drawn = pixels(page.locator(selector)).reshape(-1, 4)
    assert np.abs(drawn[:, 3] - expected[:, 3]).max() <= 2
    # A canvas stores colours multiplied by their opacity, which blurs faint ones. A tie may go either way.
    untied = np.sum(means > top[:, None] - 1e-4, axis=1) == 1
    assert (np.abs(drawn[:, :3] - expected[:, :3]) * drawn[:, 3:] / 255)[untied].max() <= 4


def assert_shows_forest(page, forest):
    assert_shows(page, ".forest .prediction", forest.predict, forest.data)


def assert_shows_tree(page, forest, b):
    tree = forest.tree(b)
    assert_shows(page, ".tree .prediction", lambda X: tree.total(X, forest.hard), forest.data)
    n_in_bag = np.count_nonzero(tree.inbag_counts)
    expect(page.locator(".bag")).to_have_text(f"{n_in_bag} drawn {forest.data.n_rows - n_in_bag} not drawn")


def position(page, data, x, y):
    box = page.locator(".forest .area").bounding_box()
    across, up = (np.interp(value, bounds, [0, 1]) for value, bounds in zip((x, y), data.bounds, strict=True))
    return {"x": across * box["width"], "y": (1 - up) * box["height"]}


def wait_for_edits(page, count):
    expect(page.locator(".used")).to_contain_text(f"{count} of {MOST_EDITS} edits")
    wait_until_idle(page)
    return link_of(page)["edits"]


def test_a_drag_redraws_the_map_and_its_sentence_and_the_release_moves_the_link(open_page):
    page = open_page(MOONS)
    assert_shows_forest(page, model())
    canvas = page.locator(".forest .prediction").element_handle()
    wait_for_stops(page, "trees")
    for share in (1.0, 0.4):
        n_trees = drag(page, "trees", share, release=False)
        expect(page.locator(".st-key-sentence")).to_contain_text(f"{n_trees} trees")
        assert_shows_forest(page, model(n_trees=n_trees))
    assert 1 < n_trees < 40 and link_of(page)["trees"] == "100"

    page.mouse.up()
    wait_until_idle(page)
    assert link_of(page)["trees"] == str(n_trees)
    assert canvas.evaluate("canvas => canvas.isConnected")
    expect(slider_of(page, "trees")).to_be_focused()


def test_quick_clicks_all_count_and_undo_takes_back_one(open_page):
    page, data = open_page(f"{MOONS}&trees=200"), model().data
    box = page.locator(".forest .area").bounding_box()
    for x in (-1.9, -1.5, 1.5, 1.9):
        place = position(page, data, x, 1.45)
        page.mouse.click(box["x"] + place["x"], box["y"] + place["y"])
    added = Edits.parse(wait_for_edits(page, 4)).added
    assert [x for x, _, _ in added] == pytest.approx([-1.9, -1.5, 1.5, 1.9], abs=0.03)
    page.get_by_role("button", name="Undo").click()
    assert Edits.parse(wait_for_edits(page, 3)).added == added[:3]


def test_editing_stops_at_its_limit(open_page):
    full = "~".join(["moons", *(f"r{row}" for row in range(MOST_EDITS))])
    page = open_page(f"{MOONS}&trees=2&edits={full}")
    page.locator(".forest .area").click(position=position(page, model().data, -1.8, 1.3))
    assert wait_for_edits(page, MOST_EDITS) == full


def test_pointing_reads_the_vote_and_picks_a_tree(open_page):
    page = open_page(f"{PLAYGROUND}&dataset=blobs&trees=30&max_depth=3", device_scale_factor=2)
    forest = model("blobs", 30, max_depth=3)
    assert_shows_forest(page, forest)

    # The keyboard's cursor starts in the middle, so its cell is known exactly.
    page.locator(".forest .area").press("ArrowDown")
    plane = plane_of(forest.data, (0, 1), 200)
    shares = forest.predict(np.array([[plane.xs[100], plane.ys[96]]]))[0]
    names = forest.data.class_names
    said = dict(re.findall(r"(\w+) (\d+)%", page.locator(".forest .readout b").inner_text()))
    assert said == {name: f"{100 * share:.0f}" for name, share in zip(names, shares, strict=True)}
    page.locator(".forest .area").hover(position=position(page, forest.data, 0, 2))
    expect(page.locator(".forest .readout")).to_have_text(re.compile(r"x1 = −?0\.0\d, x2 = (1\.9|2\.0)\d: B"))

    page.locator(".thumbnail").nth(6).hover()
    assert_shows_tree(page, forest, 6)
    assert_shows(page, ".thumbnail >> nth=6 >> canvas", forest.tree(6).total, forest.data, stride=2)

    overlay, X = pixels(page.locator(".tree .overlay")), forest.data.train.X
    assert overlay.shape[1] == pytest.approx(2 * page.locator(".tree .area").bounding_box()["width"], abs=1)
    places = (X - forest.data.bounds[:, 0]) / np.ptp(forest.data.bounds, axis=1) * overlay.shape[1::-1]
    apart = np.sort(np.linalg.norm(places[:, None] - places, axis=2))[:, 1] > 14
    apart &= ((places > 0) & (places < overlay.shape[1::-1])).all(axis=1)
    is_hollow = overlay[*places[apart].astype(int).T[::-1], :3].min(axis=1) > 240
    np.testing.assert_array_equal(is_hollow, forest.inbag_counts()[6, apart] == 0)
    assert 0 < is_hollow.sum() < apart.sum()

    page.locator(".thumbnail").nth(6).press("End")
    assert_shows_tree(page, forest, 29)
    page.get_by_text("More settings").click()
    page.get_by_text("Hard", exact=True).click()
    page.wait_for_url("**voting=hard*")
    wait_until_idle(page)
    assert_shows_forest(page, forest.but(hard=True))
    page.get_by_role("button", name="Reset").click()
    expect(slider_of(page, "trees")).to_have_attribute("aria-valuenow", "100")


def test_clicks_edit_the_points_and_the_link_keeps_them(open_page):
    page, data = open_page(f"{MOONS}&trees=20"), model().data
    area = page.locator(".forest .area")
    page.get_by_role("radio", name="Orange").check()
    area.click(position=position(page, data, -1.8, 1.3))
    first = wait_for_edits(page, 1)
    assert Edits.parse(first).added == (pytest.approx((-1.8, 1.3, 1), abs=0.02),)

    leftmost = int(data.train.X[:, 0].argmin())
    area.click(position=position(page, data, *data.train.X[leftmost]))
    both = wait_for_edits(page, 2)
    assert both == f"{first}~r{leftmost}"
    assert_shows_forest(page, model(n_trees=20, edits=both))

    area.click(position=position(page, data, -1.8, 1.3))
    assert wait_for_edits(page, 1) == f"moons~r{leftmost}"
    page.get_by_role("button", name="Undo").click()
    assert wait_for_edits(page, 2) == both
    page.get_by_role("button", name="Clear").click()
    assert wait_for_edits(page, 0) == "none"


def test_the_keyboard_reaches_everything_and_quick_presses_all_count(open_page):
    page = open_page(f"{MOONS}&trees=5&edits=moons~r3")
    slider = slider_of(page, "trees")
    slider.focus()
    for _ in range(12):
        page.keyboard.press("ArrowRight", delay=25)
    page.wait_for_url(re.compile(r"trees=17\b"))
    wait_until_idle(page)
    assert (slider.get_attribute("aria-valuenow"), link_of(page)["trees"]) == ("17", "17")

    page.locator(".forest .area").focus()
    for key in ("Shift+ArrowUp", "Shift+ArrowUp", "Shift+ArrowUp", "Shift+ArrowUp", "Enter"):
        page.keyboard.press(key)
    edits = wait_for_edits(page, 2)
    assert edits == "moons~r3~a0.00_1.28_0"
    expect(page.locator(".forest .area")).to_be_focused()
    expect(page.locator(".forest .area")).to_have_accessible_name(re.compile(r"17 trees.*Blue \d+%"))

    for key in ("Tab", "Tab", "Tab", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.get_by_role("option", name="Tree 6", exact=True)).to_be_focused()
    assert_shows_tree(page, model(edits=edits), 5)


def test_touch_on_a_phone_in_the_dark(open_page):
    page = open_page(f"{MOONS}&trees=20", 390, 844, has_touch=True, is_mobile=True, color_scheme="dark")
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
    page.locator(".thumbnail").nth(3).tap()
    assert_shows_tree(page, model(), 3)
    page.locator(".forest .area").tap(position=position(page, model().data, 1.8, 1.3))
    assert Edits.parse(wait_for_edits(page, 1)).added == (pytest.approx((1.8, 1.3, 0), abs=0.03),)
    expect(page.locator(".forest .readout")).to_contain_text("%")

    def ink():
        """The typical brightness of the solid grey pixels: the dashed boundary and the markers' rims."""
        drawn = pixels(page.locator(".forest .overlay")).reshape(-1, 4)
        return np.median(drawn[(drawn[:, 3] > 250) & (np.ptp(drawn[:, :3], axis=1) < 12), 0])

    dark = ink()
    page.emulate_media(color_scheme="light")
    wait_until_idle(page)
    assert abs(ink() - dark) > 100


def test_regression_as_a_surface_and_as_a_curve(open_page):
    page = open_page(f"{PLAYGROUND}&dataset=friedman1&trees=12")
    assert_shows_forest(page, model("friedman1", 12))
    expect(page.locator(".editor")).to_be_hidden()

    page, forest = (
        open_page(f"{PLAYGROUND}&dataset=sine&trees=12&max_depth=3"),
        model("sine", 12, max_depth=3),
    )
    drawn = pixels(page.locator(".forest .prediction"))
    height, width, _ = drawn.shape
    curve = forest.predict(cell_centres(forest.data, 0, 200)[:, None])[:, 0]
    rows = np.interp(curve, forest.data.target_range, [0, height]).astype(int)
    columns = ((np.arange(200) + 0.5) * width / 200).astype(int)
    assert np.abs(drawn[rows, columns] - [*bytes.fromhex(style.FOREST[1:]), 255]).max() < 40

    page.locator(".forest .area").focus()
    expect(page.locator(".forest .readout b")).to_have_text(f"y = {curve[100]:.2f}".replace("-", "−"))
