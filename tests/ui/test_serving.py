"""From a step to the bytes that the browser gets: typesetting, the store of scenes, and failures."""

import subprocess
import sys
from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from forest_core.classroom.course import View, pages, step_named
from forest_core.lab.markup import literal
from forest_core.lab.stage import Stage
from forest_core.runtime.scheduler import SCHEDULER, Turns
from forest_core.ui import frame, typesetting, wire
from forest_core.ui.server import scenes
from tests.driving import ROOT

BOUNDARY = step_named("playground/boundary")


@pytest.mark.parametrize(
    "text", ["<img src=x onerror=alert(1)>", "$x$ and **b**", "[a](javascript:b)", "a_b_ `c`"]
)
def test_a_visitors_text_stays_text(text):
    assert "<" not in typesetting.phrase(literal(text))
    assert "<img" not in typesetting.paragraphs(text) and "href" not in typesetting.paragraphs(text)


def test_a_second_visitor_gets_the_scene_without_running_the_step():
    runs = []
    step = replace(BOUNDARY, script=lambda stage: runs.append(stage.say("once")))
    assert scenes.kept(View(step, {"a": "1", "b": "2"}), None) is None
    made = scenes.made(Stage(step, {"a": "1", "b": "2"}))
    assert scenes.kept(View(step, {"b": "2", "a": "1"}), None) is made and len(runs) == 1
    assert scenes.kept(View(step, {"a": "1", "b": "3"}), None) is None


def test_warming_readies_every_stop_and_no_load_pushes_them_out(monkeypatch):
    step = step_named("ambiguity/point")
    monkeypatch.setattr(scenes, "_course", {})
    monkeypatch.setattr(scenes, "_course_steps", lambda: [step])
    monkeypatch.setattr(scenes, "IDLE_SECONDS", 0)
    scenes.warm()
    scenes.SCENES.clear()
    scene = step.scene(step.preset)
    slider = wire.main_slider(step, scene)
    views = [View(step, scene.link | {slider.key: str(stop)}) for stop in slider.stops]
    assert all(scenes.ahead([View(step, step.preset), *views], None, make=False))


def test_stops_are_the_first_work_that_a_crowd_stops(monkeypatch):
    views = [View(BOUNDARY, {"trees": "2", "seed": "91"})]
    with monkeypatch.context() as crowd:
        crowd.setattr(Turns, "crowded", True)
        assert SCHEDULER.crowded and scenes.ahead(views, None, make=True) == [None]
    assert all(scenes.ahead(views, None, make=True))


def test_an_unexpected_error_shows_no_traceback(monkeypatch, no_search_for_components):
    sent = []
    monkeypatch.setitem(pages()["playground"].steps, "boundary", replace(BOUNDARY, script=lambda _: 1 / 0))
    monkeypatch.setattr(frame.bridge, "send", lambda kind, *_, **facts: sent.append((kind, facts["message"])))
    app = (
        AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
        .switch_page("pages/00_playground.py")
        .run()
    )
    assert not app.exception and sent == [("failure", frame.APOLOGY)]


def test_no_page_waits_for_the_slow_libraries_and_no_step_needs_streamlit():
    slow = "{'sklearn', 'pandas', 'scipy.stats', 'streamlit'}"
    script = f"import sys, forest_core.classroom.course as c; c.pages(); print({slow} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "set()"
