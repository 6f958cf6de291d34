"""Running a step as a visitor would see it, with no browser and no Streamlit."""

import io
import re

import pandas as pd

from forest_core.charts.export import chart_csv
from forest_core.classroom.course import follow, step_named
from forest_core.lab.controls import Number, Switch
from forest_core.lab.scene import Paragraph, Table
from forest_core.lab.stage import to_query_params

NUMBER = re.compile(r"(?<!\w)−?\d[\d,]*(\.\d+)?")
SEEDS = range(20)
FORMS = {"teach", "course", "questions", "room", "your_data"}
"""Pages that are no experiment, or need a table. They have tests of their own."""


class Visit:
    """Visit("variance", view="bias", trees=5) follows the link /variance?view=bias&trees=5."""

    def __init__(self, address, *, upload=None, **parameters):
        self.upload = upload
        self.step, settings = follow(address, to_query_params(parameters))
        self.scene = self.step.scene(settings, upload)
        self.link = {"view": self.step.slug, **self.scene.link}

    def move(self, **changes):
        return Visit(self.step.address, upload=self.upload, **self.link | changes)

    def press(self, key):
        (button,) = (button for button in self.scene.buttons if button.key == key)
        sums = {key: min(int(self.link[key]) + more, top) for key, (more, top) in button.adds.items()}
        return self.move(**button.sets, **sums)

    def download(self, key):
        return next(download for download in self.scene.downloads if download.key == key).content()

    @property
    def sentence(self):
        return self.scene.sentence

    @property
    def bold(self):
        return self.sentence.split("**")[1::2]

    @property
    def readings(self):
        """The first number of each bold phrase in the sentence. A per cent is left in per cent."""
        found = (NUMBER.search(phrase) for phrase in self.bold)
        return [float(each[0].replace(",", "").replace("−", "-")) for each in found if each]

    @property
    def text(self):
        """All the words on the page, but for the charts' and the formula's."""
        scene, guess = self.scene, self.scene.guess
        parts = [scene.question, scene.lead, scene.sentence, *scene.remarks, *scene.notes.values()]
        parts += [guess.question, *guess.options.values(), guess.why] if guess else []
        parts += [paragraph.text for paragraph in scene.prose]
        for picture in scene.pictures:
            parts += [picture] if isinstance(picture, str) else []
            parts += (
                [c for cells in picture.columns.values() for c in cells] if isinstance(picture, Table) else []
            )
        for title, body in scene.asides:
            parts += [title, body.text] if isinstance(body, Paragraph) else [title, *(why for _, why in body)]
        return "\n".join(parts)

    @property
    def charts(self):
        return self.scene.charts

    def series(self, name):
        """The numbers behind a mark, as its CSV download has them."""
        return next(series for chart in self.charts for series in chart.series if series.name == name)

    def table(self, chart=0):
        """A chart's CSV download."""
        return pd.read_csv(io.BytesIO(chart_csv(self.scene.saved_charts()[chart])))

    def trace(self, name):
        return next(trace for chart in self.charts for trace in chart.traces if trace.get("name") == name)


def value_and_error(text):
    return [float(part.replace("−", "-")) for part in text.split("=")[-1].split("±")]


def at_preset(name, **changes):
    """at_preset("bagging/viewer", seed=3) is that step as the course opens it, on another seed."""
    step = step_named(name)
    return Visit(step.address, **{"view": step.slug, **changes})


def slowest_corners(step):
    """Settings with every size at its greatest: on the widest problem, and on the largest table."""
    corners = []
    for dataset in ("esl", "digits"):
        small = step.scene({"dataset": dataset, "trees": 2})
        corner = small.link | {"max_depth": "none"}
        for key, control in small.controls.items():
            if isinstance(control, Number) and key not in ("seed", "min_samples_leaf", "repeats"):
                corner[key] = control.high
            elif isinstance(control, Switch) and key != "run":
                corner[key] = True
        corners += [corner] if corner not in corners else []
    return corners
