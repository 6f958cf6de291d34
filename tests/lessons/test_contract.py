"""One contract for every step: any link gives a whole scene, and each kind of sentence keeps to its kind."""

import json
import re
import sys
from inspect import unwrap
from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import pytest

from forest_core.charts.describing import described
from forest_core.charts.export import short_table
from forest_core.charts.pointer import Place
from forest_core.classroom.course import LESSONS, all_steps
from forest_core.lab.controls import Choice, Fraction, Number, Switch
from forest_core.lab.scene import Paragraph
from forest_core.runtime.cache import SHARED
from forest_core.ui import wire
from tests.scenes import FORMS, SEEDS, Visit, at_preset

TESTS = Path(__file__).parent.parent
# Both ends of one control are tried with the others kept small, so that the suite stays quick.
SMALL = {"trees": 4, "rows": 40}
SLOW_VERDICTS = ["bagging/mistakes", "random_forest/mistakes", "from_scratch/code"]
"""These take a second a seed, so most of their seeds wait for a thorough run."""
NONSENSE = ["", "-1e9", "NaN", "99999999999999999999", "<b>", "½"]
NOT_A_NUMBER = re.compile(r"\b(nan|inf|None)\b")
CAUSE_OR_TREND = re.compile(r"\b(because|tends?|usually|typically|always|therefore|since|thanks to)\b", re.I)
A_COLOUR = re.compile(
    r"\b(red|green|blue|orange|yellow|purple|pink|gold|gr[ae]y|white|black|(dark|pale|light|bright)(er|r|est)?"
    r"|(deeper|stronger|its) colou?r)\b"
)
"""Blue and Orange, with capitals, are the names of classes, and each has its shape."""

# The scope keeps one step's tests together, so that they share its cached forests.
every_step = pytest.mark.parametrize(
    "name",
    [step.name for step in all_steps() if step.address not in FORMS and step.slug != "check"],
    scope="module",
)


def ends(control):
    match control:
        case Number():
            return [control.low, control.top]
        case Fraction():
            return [control.low, control.high]
        case Choice():
            slugs = list(control.options)
            return slugs if control.key == "dataset" or len(slugs) <= 5 else [slugs[0], slugs[1], slugs[-1]]
        case Switch():
            return [False, True]
    return []


def check_whole(page):
    where, scene = page.link, page.scene
    assert scene.question and scene.pictures, where
    assert not NOT_A_NUMBER.search(page.text + " ".join(scene.formula)), (where, page.text)
    assert not CAUSE_OR_TREND.search(page.sentence), (where, page.sentence)
    assert not scene.guess or scene.guess.outcome in (None, *scene.guess.options), where
    assert not A_COLOUR.findall(
        " ".join([scene.lead, page.sentence, *scene.remarks, *scene.notes.values()])
    ), where
    assert not A_COLOUR.findall(" ".join(paragraph.text for paragraph in scene.prose)), where
    for chart in page.charts:
        words = " ".join([described(chart), *(cell for row in short_table(chart).rows for cell in row)])
        assert chart.title and chart.alt and not NOT_A_NUMBER.search(words), (where, words)
        assert not A_COLOUR.findall(
            described(chart) + " ".join(each["text"] for each in chart.annotations)
        ), where
        assert any(map(has_numbers, chart.traces)), (where, chart.alt)
        layout = chart.figure()["layout"]
        for axis in (layout["xaxis"], layout["yaxis"]):
            low, high = np.array(axis["range"], float)
            assert np.isfinite([low, high]).all() and low != high, (where, chart.alt)
        for annotation in layout["annotations"]:
            assert not NOT_A_NUMBER.search(annotation["text"]), (where, annotation)


def has_numbers(trace):
    return "source" in trace or np.isfinite(np.array(trace.get("z", trace.get("y", [])), float)).any()


@every_step
def test_the_preset_is_whole_and_its_link_gives_the_same_scene(name):
    page = at_preset(name)
    check_whole(page)
    assert page.sentence and not page.scene.changed
    assert page.step.preset.items() <= page.link.items(), "The step ignores a part of its preset."
    for chart in page.charts:
        go.Figure(chart.traces, chart.figure()["layout"])
    copied = page.move()
    assert (copied.link, copied.sentence) == (page.link, page.sentence)


@every_step
def test_a_legend_needs_no_colour_and_a_pointer_has_a_control(name):
    scene = at_preset(name).scene
    for chart in scene.charts:
        keyed = [
            each for each in chart.traces if chart.legend and "name" in each and each.get("showlegend", True)
        ]
        looks = [shape_of(trace) for trace in keyed if trace["type"] == "scatter"]
        assert len(set(looks)) == len(looks), chart.title
        if pointer := chart.pointer:
            keys = (
                {pointer.across, pointer.up} - {None} if isinstance(pointer, Place) else set(pointer.settings)
            )
            assert keys <= {widget.control.key for widget in scene.widgets}


def shape_of(trace):
    line, has_markers = trace.get("line", {}), "markers" in trace["mode"]
    return has_markers and trace["marker"].get("symbol"), line.get("dash"), line.get("width")


@every_step
def test_the_preset_is_typeset_with_no_markup_left_over(name):
    page = at_preset(name)
    sent = json.loads(wire.dumps(wire.scene_json(page.step, page.scene)))
    assert len(sent["widgets"]) == len(page.scene.widgets)
    words = [sent[part] for part in ("question", "lead", "sentence", "formula", "prose", "notes")]
    words += [each.get("html") or " ".join(map(" ".join, each["lines"])) for each in sent["asides"]]
    assert re.findall(r".{0,20}(?:\\[a-zA-Z]+|\*\*|\$|\]\().{0,20}", " ".join(words)) == []


@every_step
@pytest.mark.parametrize("data", [{}, {"dataset": "digits"}], ids=["preset", "digits"])
def test_a_download_has_words_and_numbers_and_no_markup(name, data, fewest_runs):
    page = at_preset(name, **SMALL, **data)
    for place, chart in enumerate(page.scene.saved_charts()):
        table = page.table(place)
        assert len(table) and not re.search(r"<\w+>|&\w+;", table.to_csv()), chart.title
        assert "pixel (8, 8)" not in table or "true digit" in table, chart.title


@every_step
def test_each_control_at_both_ends_and_every_data_set(name, fewest_runs):
    page = at_preset(name, **SMALL)
    for key, control in page.scene.controls.items():
        if key in ("repeats", "run"):
            continue
        for text in map(control.spell, ends(control)):
            if text != page.link[key]:
                moved = at_preset(name, **SMALL | {key: text})
                check_whole(moved)
                assert moved.link[key] == text


@every_step
def test_the_smallest_of_everything_at_once(name, fewest_runs):
    controls = at_preset(name, **SMALL).scene.controls
    lowest = {
        key: each.spell(each.low) for key, each in controls.items() if isinstance(each, Number | Fraction)
    }
    check_whole(at_preset(name, **lowest))
    check_whole(at_preset(name, **SMALL, replace="false"))


@every_step
def test_nonsense_in_a_link_gives_the_starting_values(name, fewest_runs):
    address, slug = name.split("/")
    defaults = Visit(address, view=slug).link
    keys = [key for key in defaults if key != "view"]
    nonsense = {key: NONSENSE[place % len(NONSENSE)] for place, key in enumerate(keys)}
    assert Visit(address, view=slug, **nonsense, unknown="1").link == defaults


def outcomes_on(name, seeds):
    return [at_preset(name, seed=seed).scene.guess.outcome for seed in seeds]


@every_step
def test_a_verdict_is_the_same_on_nineteen_seeds_of_twenty(name):
    guess = at_preset(name).scene.guess
    if guess is not None:
        outcomes = outcomes_on(name, SEEDS[:6] if name in SLOW_VERDICTS else SEEDS)
        assert guess.outcome == guess.usually and guess.why
        assert outcomes.count(guess.usually) >= len(outcomes) - 1, outcomes


@pytest.mark.thorough
@pytest.mark.parametrize("name", SLOW_VERDICTS)
def test_a_slow_verdict_on_all_twenty_seeds(name):
    assert outcomes_on(name, SEEDS).count(at_preset(name).scene.guess.usually) >= len(SEEDS) - 1


@every_step
def test_every_claim_has_its_test_and_every_link_its_step(name):
    page = at_preset(name)
    asides = [aside.body for aside in page.scene.asides if isinstance(aside.body, Paragraph)]
    tests = "".join(
        file.read_text("utf-8") for file in TESTS.rglob(f"test_{page.step.address or 'home'}*.py")
    )
    claims = {paragraph.claim for paragraph in [*page.scene.prose, *asides]} - {None}
    assert [claim for claim in claims if f"def test_{claim}(" not in tests] == []
    assert set(re.findall(r"\(step:([\w/]+)\)", page.text)) <= {step.name for step in all_steps()}


@every_step
def test_the_code_on_show_is_code_that_ran(name, fewest_runs):
    shown, ran = at_preset(name).scene.source, set()
    if shown:
        SHARED.clear()
        sys.setprofile(lambda frame, *_: ran.add(frame.f_code))
        try:
            at_preset(name, trees=20, rows=40)
        finally:
            sys.setprofile(None)
    assert [function for function in shown if unwrap(function).__code__ not in ran] == []
    assert shown or name.split("/")[0] not in set(LESSONS) - {"from_scratch", "beyond"}
