"""A scene, and the outline of the course, as the JSON that assets/app/ draws."""

import gzip
from base64 import b64encode
from typing import Any

import numpy as np
import orjson

from forest_core.charts.chart import Chart
from forest_core.charts.describing import described
from forest_core.charts.export import short_table
from forest_core.charts.packing import packed
from forest_core.charts.pointer import Place, Targets
from forest_core.charts.style import as_text
from forest_core.classroom import course, lectures
from forest_core.classroom.marking import asked_by
from forest_core.lab.controls import Choice, Fraction, Number
from forest_core.lab.lesson import Lesson, Step
from forest_core.lab.scene import (
    Aside,
    Code,
    Cut,
    Panel,
    Paragraph,
    Picture,
    Quiz,
    Scene,
    Table,
    Viewer,
    Widget,
)
from forest_core.ui import static, typesetting
from forest_core.ui.typesetting import formula, paragraphs, phrase

Json = dict[str, Any]

SCREENS = {"desk": (1.0, 1.0), "hall": (1.35, 1.08), "phone": (0.86, 0.8)}
"""How much larger a chart's type and its height are on each."""


def gzipped(value: Any) -> bytes:
    return gzip.compress(dumps(value), 3, mtime=0)


def scene_json(step: Step, scene: Scene, *, is_whole: bool = True) -> Json:
    """A scene that is soon to be replaced goes without its charts' tables, which would double its cost."""
    guess, slider = scene.guess, main_slider(step, scene)
    return {
        "release": static.release(),
        "step": step.name,
        "link": scene.link,
        "changed": sorted(scene.changed),
        "onPreset": scene.on_preset,
        "followsData": [key for key, control in scene.controls.items() if control.follows_data],
        "question": phrase(scene.question),
        "lead": paragraphs(scene.lead),
        "setting": paragraphs(scene.setting),
        "guess": guess
        and vars(guess)
        | {
            "question": phrase(guess.question),
            "options": [[slug, phrase(words)] for slug, words in guess.options.items()],
            "why": phrase(guess.why),
        },
        "widgets": [_widget(widget, scene.cuts.get(widget.control.key)) for widget in scene.widgets],
        "slider": slider and slider.key,
        "buttons": [button._asdict() for button in scene.buttons],
        "downloads": [{"key": each.key, "label": each.label} for each in scene.downloads],
        "captions": "".join(map(paragraphs, scene.remarks)),
        "pictures": [_picture(picture, is_whole) for picture in scene.pictures],
        "form": scene.form and _picture(scene.form),
        "sentence": typesetting.sentence(scene.sentence),
        "formula": " ".join(map(formula, scene.formula)),
        "notes": phrase(" ".join(reversed(scene.notes.values()))),
        "prose": "".join(paragraphs(each.text) for each in scene.prose),
        "asides": list(map(_aside, scene.asides)),
        "source": typesetting.functions(scene.source) if scene.source else "",
        "usesTable": scene.uses_upload,
        "solved": scene.solved,
    }


def main_slider(step: Step, scene: Scene) -> Number | Fraction | None:
    """The one that Play runs, and whose stops are kept ready."""
    for control, _, main in scene.widgets:
        is_slider = isinstance(control, Fraction) or (isinstance(control, Number) and not control.typed)
        if main and is_slider and step.slider in (None, control.key):
            return control  # type: ignore[return-value]
    return None


def _widget(widget: Widget, cut: Cut | None) -> Json:
    control, _, main = widget
    described = {"key": control.key, "label": control.label, "help": control.help, "main": main}
    match control:
        case Number():
            kind = "number" if control.typed else "slider"
            scale: Json = {"low": control.low, "high": control.top, "step": 1, "log": control.log}
            scale |= {"cut": cut._asdict()} if cut else {}
            return described | scale | {"kind": kind, "unit": control.unit, "stops": control.stops}
        case Fraction():
            scale = {"low": control.low, "high": control.high, "step": control.step}
            return described | scale | {"kind": "slider", "unit": "", "stops": control.stops}
        case Choice():
            kind = "buttons" if control.buttons else "menu"
            return described | {"kind": kind, "options": list(control.options.items())}
    return described | {"kind": "switch"}


def _picture(picture: Picture, has_table: bool = True) -> Json:
    match picture:
        case Chart():
            return chart_json(picture, has_table)
        case Viewer(forest, _):
            return {"kind": "viewer", "forest": b64encode(forest).decode()}
        case Panel(module, data, texts):
            html = {name: paragraphs(text) for name, text in texts.items()}
            return {"kind": "panel", "module": module, "data": data | html if html else data}
        case Quiz():
            return {"kind": "quiz", "questions": _questions(picture)}
        case Code(source):
            return {"kind": "code", "html": typesetting.python(source)}
        case Table(columns):
            rows = [("th", tuple(columns)), *(("td", row) for row in zip(*columns.values(), strict=True))]
            lines = ("".join(f"<{tag}>{phrase(cell)}</{tag}>" for cell in row) for tag, row in rows)
            return {"kind": "table", "html": f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table>"}
    return {"kind": "notice", "html": paragraphs(picture)}


def chart_json(chart: Chart, has_table: bool = True) -> Json:
    pointer: Json | None = None
    if isinstance(chart.pointer, Place):
        pointer = vars(chart.pointer)
    elif isinstance(chart.pointer, Targets):
        x, y = (np.asarray(each, float).tolist() for each in (chart.pointer.x, chart.pointer.y))
        across, up = list(map(chart.x.share, x)), list(map(chart.y.share, y))
        pointer = {"x": np.round(across, 4), "y": np.round(up, 4), "settings": dict(chart.pointer.settings)}
    return {
        "kind": "chart",
        "name": as_text(chart.title.replace("<br>", ". ")),
        "alt": described(chart),
        "numbers": chart.outline or (short_table(chart)._asdict() if has_table else None),
        "pointer": pointer,
        "leadsTo": chart.leads_to,
        # As text, so that the browser can tell at once that a chart has not changed.
        "data": dumps(packed(chart.traces)).decode(),
        "layouts": {screen: dumps(chart.layout_for(*scales)).decode() for screen, scales in SCREENS.items()},
    }


def _questions(quiz: Quiz) -> list[Json]:
    return [
        {
            "text": phrase(text),
            "answers": [list(map(phrase, each)) for each in answers.items()],
            "right": right,
        }
        for text, answers, right in quiz.questions
    ]


def _aside(aside: Aside) -> Json:
    heading, body = {"title": phrase(aside.title), "slug": aside.slug}, aside.body
    if isinstance(body, Paragraph):
        return heading | {"html": paragraphs(body.text)}
    return heading | {"lines": [[formula(tex), phrase(why)] for tex, why in body]}


def outline() -> bytes:
    """The pages and their steps: all that the browser needs to find its way without asking."""
    pages = {address: _page(page) for address, page in course.pages().items()}
    endings = {
        lesson: {"takeaway": phrase(takeaway), "questions": _questions(quiz)}
        for lesson, (takeaway, quiz) in lectures.endings().items()
    }
    order = {
        "menus": course.MENUS,
        "lessons": course.LESSONS,
        "parts": [part._asdict() for part in course.PARTS],
    }
    return dumps({"pages": pages, **order, "endings": endings})


def _page(page: Lesson) -> Json:
    return {
        "title": page.title,
        "summary": phrase(page.summary),
        "sharesSettings": page.shares_settings,
        "steps": [
            {"name": step.name, "title": step.title, "guided": step.guided}
            | {"asked": asked_by(step)._asdict()}
            | {"terms": {term: phrase(meaning) for term, meaning in step.terms.items()}}
            for step in page.steps.values()
        ],
    }


def _as_list(value: Any) -> Any:
    """A named tuple or an array."""
    return list(value) if isinstance(value, tuple) else value.tolist()


def dumps(value: Any) -> bytes:
    """NaN becomes null, which Plotly draws as a gap."""
    return orjson.dumps(value, default=_as_list, option=orjson.OPT_NON_STR_KEYS)
