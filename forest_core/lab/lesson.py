"""A lesson is a page of steps, and a step is a function of its settings."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from forest_core.errors import InputError
from forest_core.lab.markup import literal
from forest_core.lab.scene import Scene
from forest_core.lab.stage import MissingTableError, Stage, to_query_params
from forest_core.runtime.progress import watched_by
from forest_core.runtime.uploads.table import Upload

Script = Callable[[Stage], None]


@dataclass(frozen=True, eq=False)
class Step:
    address: str
    slug: str
    title: str
    script: Script
    guided: bool
    """It asks for its guess first, and keeps its data set and its small print one click down."""
    preset: Mapping[str, str]
    """Its starting values, where they are not the controls' own. They fill in whatever a link leaves out."""
    slider: str | None
    """The one that Play runs, if it is not the first."""
    terms: Mapping[str, str]
    """The words and symbols that it introduces, with their meanings. "a|b" gives two spellings."""
    has_draft: bool
    """It shows its quick pictures before the long work of a slow one, and a drag may use those alone."""

    @property
    def name(self) -> str:
        return f"{self.address}/{self.slug}"

    def scene(self, settings: Mapping[str, Any], upload: Upload | None = None) -> Scene:
        return self.play(Stage(self, to_query_params(settings), upload))

    def link(self, settings: Mapping[str, Any], upload: Upload | None = None) -> dict[str, str]:
        """Every setting, spelt out. A step reads them before its long work, so that is left undone."""
        stage = Stage(self, to_query_params(settings), upload)
        with suppress(_LongWorkError), watched_by(_refuse_long_work):
            self.play(stage)
        return stage.scene.link

    def play(self, stage: Stage) -> Scene:
        try:
            self.script(stage)
        except MissingTableError:
            stage.ask_for_table()
        except InputError as error:
            stage.show(literal(error))
        if self.guided:
            stage.fold_notes()
        return stage.scene


class _LongWorkError(Exception):
    pass


def _refuse_long_work(share: float, text: str) -> None:
    raise _LongWorkError


@dataclass(eq=False)
class Lesson:
    address: str
    title: str
    summary: str
    shares_settings: bool = False
    """Whether its steps are views of one forest. Each must then keep in its link what only the others use."""
    steps: dict[str, Step] = field(default_factory=dict)

    def step(
        self,
        title: str,
        *,
        slug: str | None = None,
        guided: bool = False,
        preset: Mapping[str, Any] | None = None,
        slider: str | None = None,
        terms: Mapping[str, str] | None = None,
        has_draft: bool = False,
    ) -> Callable[[Script], Script]:
        """Add the decorated function as the next step. Its name is its `view` in a link."""

        def add(script: Script) -> Script:
            name, settings = slug or script.__name__, to_query_params(preset or {})
            self.steps[name] = Step(
                self.address, name, title, script, guided, settings, slider, terms or {}, has_draft
            )
            return script

        return add
