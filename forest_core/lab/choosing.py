"""The controls that most steps share: which data, and which forest."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from forest_core.data.catalogue import CATALOGUE, Entry
from forest_core.data.dataset import Dataset
from forest_core.data.edits import Edits
from forest_core.lab import common
from forest_core.lab.budget import FOREST_SECONDS, within_budget
from forest_core.lab.controls import Control, Value
from forest_core.lab.experiment import Experiment, draws_for
from forest_core.lab.markup import literal
from forest_core.lab.source import Source
from forest_core.lab.stage import MissingTableError, Stage
from forest_core.model.recipe import Recipe
from forest_core.runtime.uploads import offered
from forest_core.runtime.uploads.table import Upload
from forest_core.wording import quoted, unique_names

MAIN_SLIDERS = ("trees", "max_features", "bootstrap_size")
BAGGING: dict[str, Any] = {"max_features": common.MOST_FEATURES, "feature_sampling": "split"}
"""For a Chooser's `fixed`: every split may use every feature."""


class Chooser:
    """Draws the shared controls, each where the step wants it. All the arguments name controls by key.

    main: beside the chart. The rest go under "More settings", as the data set does on a guided step.
    fixed: held at a value, with no widget and no place in the link; for what a step sweeps or ignores.
    unseen: taken from the link with no widget, because the step has another way to set them.
    """

    def __init__(
        self,
        stage: Stage,
        main: Collection[str] = MAIN_SLIDERS,
        *,
        fixed: Mapping[str, Any] | None = None,
        unseen: Collection[str] = (),
    ) -> None:
        self.stage, self.fixed, self.unseen = stage, fixed or {}, unseen
        self.main = {*main} if stage.step.guided else {"dataset", *main}

    def experiment(self, offer: Callable[[Entry], bool] | None = None, *, edits: bool = False) -> Experiment:
        return self.forest(self.source(offer, edits=edits))

    def source(self, offer: Callable[[Entry], bool] | None = None, *, edits: bool = False) -> Source:
        """`offer` picks the data sets that suit the step, and `edits` applies the visitor's added points."""
        slug = self._dataset(offer)
        if slug == common.UPLOAD:
            self.stage.scene.uses_upload = True
            return Source(slug, seed=self._value(common.SEED), upload=self.stage.upload)
        if table := offered.tables().get(slug):
            return Source(slug, seed=self._value(common.SEED), upload=table.upload)
        if not CATALOGUE[slug].simulated:
            return Source(slug, seed=self._value(common.SEED))
        changes = (
            Edits.parse(self.stage.read(common.EDITS)) if edits and CATALOGUE[slug].editable else Edits()
        )
        return Source(
            slug,
            seed=self._value(common.SEED),
            n_rows=self._value(common.ROWS),
            noise=self._value(common.NOISE) / 100,
            noise_features=self._value(common.NOISE_FEATURES),
            edits=changes if changes.dataset == slug else Edits(),
        )

    def forest(self, source: Source) -> Experiment:
        data = source.data
        wanted_trees = self._value(common.TREES)
        max_features = self._value(common.MAX_FEATURES.but(limit=data.n_features))
        if data.n_features == 1 and "max_features" in self.main:
            self.stage.caption("With one feature, every split must use it.")
        replace = self._value(common.REPLACE)
        size = self._value(common.BOOTSTRAP_SIZE.but(limit=None if replace else 100))
        depth = self._value(common.MAX_DEPTH)
        recipe = Recipe(
            max_features,
            draws_for(data.n_rows, size),
            replace=replace,
            max_depth=None if depth == "none" else int(depth),
            min_samples_leaf=self._value(common.MIN_SAMPLES_LEAF),
            per_tree=data.n_features > 1 and self._value(common.FEATURE_SAMPLING) == "tree",
            seed=source.seed,
        )
        hard = data.n_classes > 0 and self._value(common.VOTING) == "hard"
        changed = self.stage.scene.changed
        if common.VOTING.key in changed and recipe.max_depth is None and recipe.min_samples_leaf == 1:
            self.stage.caption(
                "Soft and hard votes differ only in mixed leaves. Limit the depth to get some."
            )
        if common.FEATURE_SAMPLING.key in changed and max_features == data.n_features:
            self.stage.caption("At this m every feature is on offer, whether per split or per tree.")
        experiment = Experiment(source, recipe, wanted_trees, hard)
        return within_budget(self.stage, [experiment], seconds=FOREST_SECONDS)[0]

    def axes(self, data: Dataset, *, in_use: bool = True, main: bool = True) -> tuple[int, int] | None:
        """The two features that a map shows, or None if there is only one.

        Unless they are `in_use`, the link keeps them for another tab, and they have no widget.
        """
        if data.n_features <= 2:
            return (0, 1) if data.n_features == 2 else None
        choose = (
            partial(self.stage.control, main=main and not self.stage.step.guided)
            if in_use
            else self.stage.read
        )
        names = {str(column + 1): name for column, name in enumerate(unique_names(data.feature_names))}
        first, second = (str(column + 1) for column in data.axes)
        across = choose(common.X_AXIS.but(options=names, default=first))
        others = {slug: name for slug, name in names.items() if slug != across}
        up = choose(common.Y_AXIS.but(options=others, default=second if second != across else first))
        return int(across) - 1, int(up) - 1

    def _value(self, control: Control[Value]) -> Value:
        if control.key in self.fixed:
            return control.parse(control.spell(self.fixed[control.key]))
        if control.key in self.unseen:
            return self.stage.read(control)
        return self.stage.control(control, main=control.key in self.main)

    def _dataset(self, offer: Callable[[Entry], bool] | None) -> str:
        tables = offered.tables().items()
        entries = {slug: _entry_of(each.upload, each.request.file.name) for slug, each in tables} | CATALOGUE
        own_title = common.DATASET.options[common.UPLOAD]
        if upload := self.stage.upload:
            entries[common.UPLOAD] = _entry_of(upload, own_title)
        titles = {slug: entry.title for slug, entry in entries.items() if offer is None or offer(entry)}
        control, wanted = common.DATASET.but(options=titles), self.stage.settings.get("dataset", "")
        if "dataset" in self.fixed:
            if wanted == common.UPLOAD and upload:
                self.stage.caption("This step needs data of its own, so it does not use your table.")
            return self._value(control)
        if wanted == common.UPLOAD and upload is None:
            self.stage.control(control.but(options=titles | {wanted: f"{own_title} (not here)"}))
            raise MissingTableError
        slug = self._value(control)
        if wanted.startswith(offered.PREFIX) and wanted not in entries:
            self.stage.caption("This link is about a class's table, which this server does not offer.")
        elif wanted in entries and wanted != slug:
            self.stage.caption(f"“{literal(entries[wanted].title)}” does not suit this step.")
        if slug != common.UPLOAD:
            self.stage.note(f"{literal(entries[slug].title)}: {entries[slug].about}", about="data")
        return slug


def _entry_of(upload: Upload, title: str) -> Entry:
    table = upload.table
    about = f"a table of {upload.rows_in_file:,} rows, with {literal(quoted(table.target_name))} to predict."
    return Entry(title, about, len(table.feature_names), len(table.class_names))


def is_curve(entry: Entry) -> bool:
    """For a Chooser's `offer`: one feature, and a number to predict."""
    return entry.n_features == 1 and not entry.n_classes


def is_class_map(entry: Entry) -> bool:
    """For a Chooser's `offer`: classes, and at least two features to draw them on."""
    return entry.n_classes > 0 and entry.n_features > 1


def held_at_defaults(*, but: Collection[str] = ()) -> dict[str, Any]:
    """For a Chooser's `fixed`: every shared control except those named."""
    return {key: control.default for key, control in common.FOREST_CONTROLS.items() if key not in but}


def held_features(data: Dataset, axes: tuple[int, int]) -> str:
    """A sentence on where a map holds the features that it does not show. Empty if it shows them all."""
    shown = {data.feature(axis).column for axis in axes if data.feature(axis).kind == "indicator"}
    held = [c for c in range(data.n_features) if c not in axes and data.feature(c).column not in shown]
    values = [words for c in held if (words := data.feature(c).describe(data.typical[c]))]
    if not values:
        return ""
    return (
        f"The map is a slice: every other feature is held at its training median"
        f"{' or its commonest label' if data.features else ''} ({', '.join(map(literal, values[:4]))}"
        f"{', …' if len(values) > 4 else ''}), while the points keep their own values."
    )
