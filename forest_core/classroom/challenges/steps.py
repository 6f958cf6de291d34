"""/challenges: goals to reach with the sliders, checked by computation."""

from functools import partial

from forest_core.classroom.challenges.charts import goals_chart
from forest_core.classroom.challenges.goals import CHALLENGES, Challenge
from forest_core.data.duplicates import Repeated
from forest_core.lab.choosing import Chooser, held_at_defaults
from forest_core.lab.controls import Switch
from forest_core.lab.experiment import Experiment
from forest_core.lab.lesson import Lesson
from forest_core.lab.stage import Stage
from forest_core.lessons.out_of_bag.controls import COPIES

LESSON = Lesson("challenges", "Challenges", "Ten goals to reach with the sliders. One is impossible.")
SHOWN = Switch("shown", "The solution has been shown", False)


def attempt(slug: str, stage: Stage) -> None:
    challenge = CHALLENGES[slug]
    stage.ask(challenge.goal, challenge.lead)
    stage.note(f"One of the {len(CHALLENGES)} goals is impossible.")
    stage.aside("Hint", challenge.hint, claim=f"solution_to_{slug}")
    stage.aside("Worked solution", challenge.working, claim=f"solution_to_{slug}")
    if shown := stage.read(SHOWN):
        stage.button("retry", "Try it myself", {**challenge.start, SHOWN.key: False})
    else:
        stage.button("solve", "Set the controls for me", {**challenge.solution, SHOWN.key: True})

    for result in challenge.judge(stage, chosen_forest(stage, challenge)):
        stage.show(goals_chart(result.conditions), result.chart)

    stage.scene.solved = not result.missed and not shown
    if result.missed:
        missed = result.missed[0]
        stage.say(f"**Not there.** {missed.name}: **{missed.reading}**. The target is {missed.target}.")
    elif shown:
        stage.say("**Shown, not solved.** These settings reach the goal. The worked solution says why.")
    else:
        stage.say("**Solved.** Compare your reasons with the worked solution.")


def chosen_forest(stage: Stage, challenge: Challenge) -> Experiment:
    held = held_at_defaults(but=[*challenge.start, "seed"])
    choose = Chooser(stage, challenge.start, fixed=held | dict(challenge.given))
    source = choose.source()
    if COPIES.key in challenge.start:
        source = source.twisted(Repeated(stage.control(COPIES)))
    return choose.forest(source)


for slug, challenge in CHALLENGES.items():
    LESSON.step(challenge.title, slug=slug, preset=challenge.start)(partial(attempt, slug))
