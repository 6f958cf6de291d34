"""All that a step shows, as plain data. Text is Markdown, with LaTeX between dollar signs."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from forest_core.charts.chart import Chart
from forest_core.lab.controls import Control


class Code(NamedTuple):
    source: str


class Table(NamedTuple):
    columns: Mapping[str, Sequence[str]]


class Viewer(NamedTuple):
    """A forest that the browser draws tree by tree, as `lab.viewer` packs it."""

    forest: bytes
    chart: Callable[[], Chart]
    """The same forest with a title, axes and a key, for a download."""


class Panel(NamedTuple):
    """A part of a page that lives in the browser: a module in assets/, and the JSON that it is given."""

    module: str
    data: Any
    texts: Mapping[str, str] = {}
    """Markdown, which joins the data as HTML."""


class Question(NamedTuple):
    text: str
    answers: Mapping[str, str]
    """Each answer, with the reason why it is right or wrong."""
    right: int
    """The right one's place among them, from 0."""


class Quiz(NamedTuple):
    questions: Sequence[Question]


Picture = Chart | Code | Table | Viewer | Panel | Quiz | str
"""A sentence may stand in for a chart that cannot exist."""


class Widget(NamedTuple):
    control: Control
    value: Any
    main: bool
    """Beside the picture, and not under "More settings"."""


class Cut(NamedTuple):
    """A setting that the budget holds below what was asked for."""

    at: int
    words: str
    """They follow "To stay quick,"."""


class Button(NamedTuple):
    key: str
    label: str
    sets: Mapping[str, str]
    adds: Mapping[str, tuple[int, int]]
    """How much to add to a number, and where to stop. Quick presses then all count."""
    primary: bool
    enabled: bool


class Download(NamedTuple):
    key: str
    label: str
    file_name: str
    content: Callable[[], bytes | str]


@dataclass
class Guess:
    question: str
    options: Mapping[str, str]
    usually: str
    """What the step's preset shows on nearly every seed. It only serves to spot an exception."""
    outcome: str | None = None
    """What this experiment showed, if it could tell."""
    why: str = ""


class Paragraph(NamedTuple):
    text: str
    claim: str | None = None
    """If it says what happens in general: the name of the test that holds it to that."""


class Aside(NamedTuple):
    """One click down: some prose, or a derivation as (LaTeX, reason) for each line."""

    title: str
    body: Paragraph | Sequence[tuple[str, str]]

    @property
    def slug(self) -> str:
        """With `aside=<slug>`, a link opens it."""
        return "-".join(re.findall(r"[a-z0-9]+", self.title.lower()))


@dataclass
class Scene:
    link: dict[str, str] = field(default_factory=dict)
    """Every setting that the scene depends on, spelt out."""
    controls: dict[str, Control] = field(default_factory=dict)
    """The control behind each of those."""
    changed: set[str] = field(default_factory=set)
    """Which of them differ from the step's preset."""

    question: str = ""
    setting: str = ""
    look: str = ""
    """About the picture, so it waits while that is covered."""
    guess: Guess | None = None
    widgets: list[Widget] = field(default_factory=list)
    cuts: dict[str, Cut] = field(default_factory=dict)
    """By the control's key."""
    buttons: list[Button] = field(default_factory=list)
    downloads: list[Download] = field(default_factory=list)
    captions: list[str] = field(default_factory=list)
    pictures: tuple[Picture, ...] = ()
    form: Panel | None = None
    """Below everything else, and as wide as the page."""
    sentence: str = ""
    formula: tuple[str, ...] = ()
    notes: dict[str, str] = field(default_factory=dict)
    prose: list[Paragraph] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    source: tuple[Callable[..., Any], ...] = ()
    uses_upload: bool = False
    solved: bool | None = None
    """For a step that sets a goal: whether these settings reach it."""

    @property
    def lead(self) -> str:
        return f"{self.setting} {self.look}".strip()

    @property
    def charts(self) -> list[Chart]:
        return [picture for picture in self.pictures if isinstance(picture, Chart)]

    def saved_charts(self) -> list[Chart]:
        """What Share offers as files: the charts, with one in the viewer's place."""
        pictures = (each.chart() if isinstance(each, Viewer) else each for each in self.pictures)
        return [picture for picture in pictures if isinstance(picture, Chart)]

    @property
    def remarks(self) -> list[str]:
        """The captions, and each cut that has no slider in view to show it."""
        in_view = {widget.control.key for widget in self.widgets if widget.main}
        cuts = [f"To stay quick, {cut.words}." for key, cut in self.cuts.items() if key not in in_view]
        return cuts + self.captions

    @property
    def on_preset(self) -> bool:
        """Whether this is the step's own experiment. Another seed, or more of it, still is."""
        return self.changed <= {"seed", "repeats"}
