"""/your_data: a forest on the visitor's own table. The form that brings it is assets/upload/."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial, wraps
from math import ceil, sqrt

from forest_core.data.catalogue import CATALOGUE
from forest_core.lab import common
from forest_core.lab.choosing import MAIN_SLIDERS, Chooser
from forest_core.lab.experiment import Experiment
from forest_core.lab.lesson import Lesson, Script
from forest_core.lab.markup import literal
from forest_core.lab.scene import Panel
from forest_core.lab.stage import Stage
from forest_core.lab.views.boundary import show_boundary
from forest_core.lab.views.importance import show_importance
from forest_core.lessons.your_data import predictions
from forest_core.lessons.your_data.scores import rows_sentence, show_errors, summary
from forest_core.lessons.your_data.terms import LIMITS, PRIVACY, PROMISES
from forest_core.runtime.uploads import offered
from forest_core.runtime.uploads.table import NewRows, UnfitRows, Upload
from forest_core.tables.limits import MAX_BYTES
from forest_core.wording import counted, quoted

LESSON = Lesson("your_data", "Your data", "Bring a table, and grow a forest on it.", shares_settings=True)


def needs_table(script: Callable[[Stage, Upload], None]) -> Script:
    """Until there is a table, every step is the invitation to bring one."""

    @wraps(script)
    def guarded(stage: Stage) -> None:
        stage.scene.form = _form(stage)
        if stage.upload:
            script(stage, stage.upload)
            return
        is_about_one = stage.settings.get("dataset") == common.UPLOAD
        lead = "This link is about an uploaded table, and links never carry one. Bring the file."
        stage.ask("What would a forest make of your own table?", lead if is_about_one else "")
        # The link's settings wait in the address for the file.
        for control in (*common.FOREST_CONTROLS.values(), common.X_AXIS, common.Y_AXIS):
            if control.key in stage.settings:
                stage.read(control)

    return guarded


def _form(stage: Stage) -> Panel:
    data = {
        "view": stage.step.slug,
        "offered": [[slug, table.request.file.name] for slug, table in offered.tables().items()],
        "promises": list(PROMISES.items()),
        "mostBytes": MAX_BYTES,
        "usual": stage.upload and forest_settings({}, stage.upload),
    }
    sample = f"Raw field records, with gaps, dates and comments. {CATALOGUE['penguins'].about}"
    return Panel("upload/form", data, {"sample": sample, "smallPrint": f"{LIMITS}\n\n{PRIVACY}"})


@LESSON.step("Table")
@needs_table
def table(stage: Stage, upload: Upload) -> None:
    stage.ask("Was your table read as you meant it?")
    forest = _forest(stage, upload, unseen=tuple(common.FOREST_CONTROLS))
    stage.say(summary(forest))
    stage.note(rows_sentence(upload, forest.data))


@LESSON.step("Errors")
@needs_table
def errors(stage: Stage, upload: Upload) -> None:
    stage.ask("Does the forest beat doing nothing?")
    forest = _forest(stage, upload)
    show_errors(stage, forest)
    stage.note(f"Whiskers are one standard error. {rows_sentence(upload, forest.data)}")
    content = partial(predictions.out_of_bag_csv, forest)
    stage.download("predictions", "Download out-of-bag predictions", "forest-lab-predictions.csv", content)
    for warning in upload.warnings:
        stage.explain(f"**Caution.** {literal(warning)}")


@LESSON.step("Importance")
@needs_table
def importance(stage: Stage, upload: Upload) -> None:
    stage.ask("Which columns does the forest lean on?")
    show_importance(stage, _forest(stage, upload))


@LESSON.step("Decision map")
@needs_table
def decision_map(stage: Stage, upload: Upload) -> None:
    stage.ask("What does the forest predict, and where?")
    forest = _forest(stage, upload)
    show_boundary(stage, forest, Chooser(stage).axes(forest.data))


@LESSON.step("New rows")
@needs_table
def new_rows(stage: Stage, upload: Upload) -> None:
    stage.ask("What does it predict for rows that it has never seen?")
    target, rows = literal(quoted(upload.table.target_name)), upload.new_rows
    unseen = ("dataset",) if isinstance(rows, NewRows) else tuple(common.FOREST_CONTROLS)
    forest = _forest(stage, upload, unseen, hold_back=False)
    if isinstance(rows, UnfitRows):
        stage.say(f"The forest cannot predict {target} for {literal(rows.name)}. {literal(rows.cause)}")
        stage.explain("The file is kept. [Change the columns](step:your_data/table), or bring another.")
        return
    if rows is None:
        stage.say(f"Bring a second file with the same columns, and the forest predicts {target} in each row.")
        stage.note(
            f"The file needs no column {target}, and its columns may be in any order."
            if upload.has_header
            else "Your table has no header, so keep its columns in the same order."
        )
        return
    stage.show(predictions.first_rows(forest, rows))
    stage.say(
        f"The forest has predicted {target} for **{counted(len(rows.X), 'row')}** of {literal(rows.name)}. "
        "The download has them all."
    )
    for note in rows.notes:
        stage.explain(literal(note))
    grown_on, usable = forest.data.n_rows, upload.usable_rows
    which = f"all {usable:,}" if grown_on == usable else f"{grown_on:,} of the {usable:,}"
    stage.note(f"Nothing is tested here, so this forest grew on {which} rows that have a target.")
    content = partial(predictions.new_rows_csv, forest, rows)
    stage.download("predictions", "Download the predictions", "forest-lab-new-rows.csv", content)


def forest_settings(settings: Mapping[str, str], upload: Upload) -> dict[str, str]:
    """On this page the data set is always the table, and m starts at the square root of its features."""
    usual = ceil(sqrt(len(upload.table.feature_names)))
    return {"max_features": str(usual), **settings, "dataset": common.UPLOAD}


def _forest(
    stage: Stage, upload: Upload, unseen: tuple[str, ...] = ("dataset",), *, hold_back: bool = True
) -> Experiment:
    stage.settings = forest_settings(stage.settings, upload)
    choose = Chooser(stage, (*MAIN_SLIDERS, "seed"), unseen=unseen)
    forest = choose.forest(replace(choose.source(), hold_back=hold_back))
    Chooser(stage).axes(forest.data, in_use=False)
    for key in {common.X_AXIS.key, common.Y_AXIS.key} - stage.scene.changed:
        stage.scene.link.pop(key, None)  # Only a choice is kept for the map. Another table has its own start.
    stage.scene.changed -= {"dataset", "max_features"}
    if str(forest.recipe.max_features) != forest_settings({}, upload)["max_features"]:
        stage.scene.changed.add("max_features")
    elif "max_features" in unseen:
        del stage.scene.link["max_features"]  # With no slider to mend it, it would outlast this table.
    if upload.doubt and stage.step.slug != "table":
        target = literal(quoted(upload.table.target_name))
        stage.caption(f"Predicting {target} is only a guess. [Choose the column](step:your_data/table).")
    return forest
