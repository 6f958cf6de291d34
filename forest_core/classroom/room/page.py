"""/room. Its scene is shared by every visitor, so all that belongs to a room is asked for by assets/room/."""

from forest_core.charts import style
from forest_core.classroom.marking import predicting_steps
from forest_core.classroom.room import plane
from forest_core.classroom.room.alone import alone
from forest_core.classroom.room.room import MOST_PLAYERS, SIMULATED
from forest_core.classroom.room.rooms import CODE_LETTERS, HOURS, tidy_code
from forest_core.lab.lesson import Lesson
from forest_core.lab.scene import Panel
from forest_core.lab.stage import Stage

LESSON = Lesson("room", "Room", "The class is the forest: each phone grows one tree.")

COLOURS = {
    "blue": style.class_colour(0),
    "orange": style.class_colour(1),
    "forest": style.FOREST,
    "tree": style.TREE,
    "ambiguity": style.AMBIGUITY,
    "out-of-bag": style.OUT_OF_BAG,
}


@LESSON.step("Room")
def room(stage: Stage) -> None:
    if stage.settings.get("alone") == "true":
        stage.scene.link["alone"] = "true"
        alone(stage, COLOURS)
        return
    if code := tidy_code(stage.settings.get("code", "")):
        stage.scene.link["code"] = code
    stage.ask("The class is the forest")
    limits = {"hours": HOURS, "places": MOST_PLAYERS, "simulated": len(SIMULATED), "cuts": plane.MOST_CUTS}
    questions = [step.name for step in predicting_steps()]
    stage.show(
        Panel(
            "room/room",
            {
                "code": code,
                "limits": limits,
                "questions": questions,
                "colours": COLOURS,
                "letters": CODE_LETTERS,
            },
        )
    )
