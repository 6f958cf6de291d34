"""/bootstrap: new samples from the only one you have."""

import numpy as np

from forest_core.lab.common import SEED
from forest_core.lab.lesson import Lesson
from forest_core.lab.stage import Stage
from forest_core.lessons.bootstrap import deeper
from forest_core.lessons.bootstrap.controls import DRAWS, RESAMPLES
from forest_core.lessons.bootstrap.measure import WAVE_ROWS, tree_on, wave_resamples, wave_sample
from forest_core.lessons.bootstrap.sample_charts import draws_chart
from forest_core.theory.bootstrap import resample_rows
from forest_core.wording import counted

MOST_RESAMPLES = 40

LESSON = Lesson("bootstrap", "The bootstrap", "New samples from the only one you have.")


@LESSON.step(
    "Draw a resample",
    guided=True,
    terms={
        "with replacement": "Each row is put back after it is drawn, so it can be drawn again.",
        "resample": "A new training set, made by drawing rows at random from the one that you have.",
        "bootstrap": "Using resamples, drawn with replacement, in the place of fresh samples.",
        "n": "The number of training rows.",
    },
)
def draws(stage: Stage) -> None:
    stage.ask(
        "Can one training set give us many?",
        f"We have only one training set, of {WAVE_ROWS} rows. Pick a row at random, copy it, and put it "
        f"back: that is drawing **with replacement**. {WAVE_ROWS} such copies are a **resample**.",
        look="Each copy drops below its row. Hollow rows were never drawn. Press Play.",
    )
    reveal = stage.guess(
        f"After {WAVE_ROWS} draws, the resample will hold…",
        {"all": "Every row, once each", "most": "Some rows, but not all", "few": "Only two or three rows"},
        usually="most",
    )
    n_draws, seed = stage.control(DRAWS), stage.control(SEED, main=False)
    resamples = RESAMPLES.but(limit=MOST_RESAMPLES)
    n_resamples = stage.control(resamples, main=False)
    stage.button("resample_1", "Another resample", {DRAWS.key: WAVE_ROWS}, adds=(resamples, 1), primary=True)
    stage.button("resample_10", "Ten more", {DRAWS.key: WAVE_ROWS}, adds=(resamples, 10))

    *earlier, latest = wave_resamples(seed, n_resamples)
    drawn = latest[:n_draws]
    tree = tree_on(seed, tuple(drawn)) if n_draws else None
    stage.show(draws_chart(wave_sample(seed), drawn, tree, [tree_on(seed, tuple(rows)) for rows in earlier]))
    missing, once, repeats = np.bincount(np.bincount(drawn, minlength=WAVE_ROWS).clip(max=2), minlength=3)
    stage.say(
        f"After {counted(n_draws, 'draw')}: **{counted(once, 'row')}** drawn "
        f"once, **{repeats}** drawn more often, and **{missing}** missed."
    )
    thin = " Thin lines are the earlier resamples' trees." if earlier else ""
    stage.note(f"Copies are numbered in the order drawn.{thin}")
    if n_draws == WAVE_ROWS:
        reveal(
            "all" if not missing else "most" if once + repeats > 3 else "few",
            f"It holds {once + repeats} of the {WAVE_ROWS}.",
        )

    stage.claim(
        "each_resample_grows_another_tree",
        "Each resample repeats some rows and misses others, so each grows a different tree. Making training "
        "sets like this is the **bootstrap**.",
    )
    stage.explain("A resample holds nothing new. Can averaging such trees still help?")
    stage.aside(
        "Why draw with replacement?",
        "Without replacement, $n$ draws from $n$ rows give back the whole sample every time, so nothing "
        "varies. Drawing *half* of the rows without replacement does vary, and yes, averaging those trees "
        "usually does about as well. What matters is that the trees get different rows. Replacement is the "
        "custom, as it keeps each training set at full size.",
        claim="half_the_rows_do_about_as_well",
    )
    stage.source(resample_rows)


LESSON.step("How far off is an estimate?")(deeper.resample)
LESSON.step("An interval", preset={"resamples": 1000})(deeper.interval)
LESSON.step("Does it hold?", preset={"missed": 0, "sample_size": 10})(deeper.coverage)
LESSON.step("Outliers")(deeper.outliers)
