"""/course: a learner's progress. With a lecture in its address, it is that lecture's title page."""

from forest_core.lab.lesson import Lesson
from forest_core.lab.scene import Panel
from forest_core.lab.stage import Stage

LESSON = Lesson("course", "Your progress", "What you have done, and where to go on.")


@LESSON.step("Your progress")
def progress(stage: Stage) -> None:
    stage.ask("How far have you come?")
    stage.show(Panel("classroom/progress", None))
