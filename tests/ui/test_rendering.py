"""From a step to the bytes that the browser gets: typesetting, and warming."""

import subprocess
import sys

import pytest

from forest_core.classroom.course import View, step_named
from forest_core.lab.markup import literal
from forest_core.ui import rendering, typesetting, wire
from tests.driving import ROOT


@pytest.mark.parametrize(
    "text", ["<img src=x onerror=alert(1)>", "$x$ and **b**", "[a](javascript:b)", "a_b_ `c`"]
)
def test_a_visitors_text_stays_text(text):
    assert "<" not in typesetting.phrase(literal(text))
    assert "<img" not in typesetting.paragraphs(text) and "href" not in typesetting.paragraphs(text)


def test_warming_readies_every_stop_and_no_load_pushes_them_out(monkeypatch):
    step = step_named("ambiguity/point")
    monkeypatch.setattr(rendering, "_course", {})
    monkeypatch.setattr(rendering, "_course_steps", lambda: [step])
    monkeypatch.setattr(rendering, "IDLE_SECONDS", 0)
    monkeypatch.setattr(rendering.heap, "freeze", lambda: None)
    rendering.warm()
    rendering.SHARED.clear()
    scene = step.scene({})
    slider = wire.main_slider(step, scene)
    views = [View(step, scene.link | {slider.key: str(stop)}) for stop in slider.stops]
    assert all(rendering.get_cached(view, None) for view in [View(step, {}), *views])


def test_no_lesson_imports_the_slow_libraries_or_streamlit():
    slow = "{'sklearn', 'pandas', 'scipy.stats', 'streamlit'}"
    script = f"import sys, forest_core.classroom.course as c; c.pages(); print({slow} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "set()"
