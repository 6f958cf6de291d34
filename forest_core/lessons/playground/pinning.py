"""Pin and compare: the same view, run on the pinned settings too, and drawn behind the present one."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import wraps
from typing import NamedTuple

import numpy as np

from forest_core.arrays import Floats
from forest_core.charts import style
from forest_core.charts.chart import Chart
from forest_core.charts.ghost import is_map, with_ghost
from forest_core.lab.common import DATASET, UPLOAD
from forest_core.lab.controls import Choice, Control, Switch, Text
from forest_core.lab.experiment import Experiment
from forest_core.lab.lesson import Script
from forest_core.lab.markup import literal
from forest_core.lab.scene import Picture, Scene
from forest_core.lab.stage import Stage
from forest_core.lessons.playground.variance import EDITS_IGNORED
from forest_core.numbers import number, percent
from forest_core.theory.measured import Measured
from forest_core.wording import joined

PIN = Text("pin", "Pinned settings", "none", r"(?=.{1,1200}$)(\w+:[\w.~-]+,)*\w+:[\w.~-]+")
"""Such as dataset:moons,trees:5. As in a link, starting values fill in the rest."""
ERROR_NOTE = "A change of less than twice its ± may be luck. A larger one is worth checking on another seed."


class Result(NamedTuple):
    """What a view can be compared by."""

    forest: Experiment
    scores: Callable[[], Mapping[str, Floats]]
    """Each score's name, and the values that it is the mean of: one a row, or a grid of (sets, points)."""
    rates: bool = False
    """Whether, on classes, the scores are error rates."""

    def spell(self, score: Floats) -> str:
        return (percent if self.unit else number)(float(score.mean()))

    @property
    def unit(self) -> str:
        return "%" if self.rates and self.forest.data.n_classes else ""


def pinnable(view: Callable[[Stage], Iterator[Result]]) -> Script:
    """A view yields whenever it has pictures, so its quick ones are compared before its slow ones."""

    @wraps(view)
    def step(stage: Stage) -> None:
        pin = stage.read(PIN)
        settings = dict(each.split(":") for each in pin.split(",")) if pin != PIN.default else {}
        if settings.get("dataset") == UPLOAD and stage.upload is None:
            stage.caption("This link's pin is about an uploaded table, and links never carry one.")
            settings = {}
        if not settings:
            for _ in view(stage):
                stage.button("pin", "Pin to compare", {PIN.key: pin_of(stage.scene)})
            return
        pinned = Stage(stage.step, settings, stage.upload)
        for then, now in zip(view(pinned), view(stage), strict=True):
            stage.button("unpin", "Unpin", {PIN.key: PIN.default})
            if pin_of(pinned.scene) == pin_of(stage.scene):
                stage.caption("Pinned. Now change a setting.")
            else:
                stage.button("pin", "Pin this instead", {PIN.key: pin_of(stage.scene)})
                _compare(stage, pinned.scene, then, now)

    return step


def pin_of(scene: Scene) -> str:
    return ",".join(f"{key}:{text}" for key, text in scene.link.items() if key != PIN.key)


def _compare(stage: Stage, pinned: Scene, then: Result, now: Result) -> None:
    scene, forests = stage.scene, (then.forest, now.forest)
    same_data = then.forest.source.slug == now.forest.source.slug
    # An error on classes has no unit, but a squared error has that of its own target.
    same_scale = same_data or all(forest.data.n_classes for forest in forests)
    names = ["Now", "Pinned"] if same_data else [f"Now: {_data_of(scene)}", f"Pinned: {_data_of(pinned)}"]
    pictures, charts = scene.pictures, scene.charts + pinned.charts
    # The scores may take a while, and a picture with no ghost must not be shown meanwhile.
    stage.show()
    before, after = then.scores(), now.scores()
    if len(pictures) == 2 and (not same_scale or any(map(is_map, charts))):
        stage.show(*map(_titled, (pictures[0], pinned.pictures[0]), names))
    else:
        key = "pinned" if same_data else f"pinned, on {_data_of(pinned)}"
        pairs = zip(pictures, pinned.pictures, strict=True)
        stage.show(*(_overlaid(*pair, key, same_scale) for pair in pairs))

    cuts = "".join(f", and {cut.words}" for key, cut in pinned.cuts.items() if cut != scene.cuts.get(key))
    stage.caption(f"In the pin: {_differences(pinned, scene)}{cuts}.")
    if EDITS_IGNORED in pinned.captions:
        stage.caption(EDITS_IGNORED)
    scored = [name for name in after if name in before and len(before[name]) and len(after[name])]
    if same_scale:
        changes = (_change(name, before[name], after[name], then, now) for name in scored)
        stage.say(f"From the pin to now, {joined(changes)}.")
        stage.note(ERROR_NOTE, about="change")
    else:
        stage.say(
            f"These data sets are scored in different units: now {scored[0]} is "
            f"**{now.spell(after[scored[0]])}**, and in the pin it is **{then.spell(before[scored[0]])}**."
        )


def _data_of(scene: Scene) -> str:
    menu = scene.controls[DATASET.key]
    assert isinstance(menu, Choice)
    return style.plain(menu.options[scene.link[DATASET.key]])


def _overlaid(picture: Picture, ghost: Picture, name: str, same_scale: bool) -> Picture:
    """A map has no room for a ghost, and only shares can stand beside those of data in other units."""
    if not (isinstance(picture, Chart) and isinstance(ghost, Chart)) or is_map(picture) or is_map(ghost):
        return picture
    fits = picture.x.title == ghost.x.title and (same_scale or (picture.y.percent and ghost.y.percent))
    return with_ghost(picture, ghost, name) if fits else picture


def _titled(picture: Picture, name: str) -> Picture:
    if isinstance(picture, Chart):
        return replace(picture, title=f"{name}<br>{picture.title}")
    return picture


def _change(name: str, before: Floats, after: Floats, then: Result, now: Result) -> str:
    same_rows = np.array_equal(then.forest.data.test.y, now.forest.data.test.y)
    if same_rows and before.shape == after.shape:
        gap = Measured.gap(after, before)
    else:
        gap = Measured.mean(after) - Measured.mean(before)
    if gap.value == 0:
        return f"{name} stays at **{now.spell(after)}**"
    change = "+" * (gap.value > 0) + format(gap, now.unit)
    return f"{name} goes from {then.spell(before)} to **{now.spell(after)}** ({change})"


def _differences(pinned: Scene, present: Scene) -> str:
    """The pinned settings that are not the present ones."""
    keys = [key for key, text in pinned.link.items() if text != present.link.get(key, text)]
    if DATASET.key in keys:
        keys = [key for key in keys if not pinned.controls[key].follows_data]
    return "; ".join(_in_words(pinned.controls[key], pinned.link[key]) for key in keys)


def _in_words(control: Control, text: str) -> str:
    match control:
        case Choice():
            text = literal(control.options[text])
        case Switch():
            text = "on" if control.parse(text) else "off"
        case Text():
            text = "none" if text == control.default else "others"
    return f"{control.label} = **{text}**"
