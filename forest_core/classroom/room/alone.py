"""The room for one visitor. Its seed and its cuts are settings, so it takes none of the server's rooms."""

from forest_core.classroom.room import scoring, screens
from forest_core.classroom.room.plane import MOST_CUTS, N_ROWS, Plane
from forest_core.classroom.room.room import SIMULATED, Room
from forest_core.classroom.room.trees import Cut
from forest_core.lab.common import SEED
from forest_core.lab.controls import Text
from forest_core.lab.scene import Panel
from forest_core.lab.stage import Stage
from forest_core.numbers import percent

_CUT = r"[0-9]{1,2}-[01]-[0-9]{1,2}"
CUTS = Text("cuts", "Your cuts", "none", rf"{_CUT}(_{_CUT}){{0,{MOST_CUTS - 1}}}")
"""Each is its box, its feature and its place."""
YOU = 0


def alone(stage: Stage, colours: dict[str, str]) -> None:
    seed, cuts = stage.read(SEED), stage.read(CUTS)
    stage.button("again", "Start again, with new rows", {CUTS.key: CUTS.default}, adds=(SEED, 1))
    stage.scene.changed.clear()  # Playing changes the settings, and needs no Reset.
    room = Room(f"alone {seed}", "", Plane.drawn(seed), 0, 0, simulating=True, screen="grow")
    if cuts == CUTS.default:
        stage.ask(
            "First, grow one tree by hand",
            f"Your sample is {N_ROWS} rows, drawn with replacement from a table of {N_ROWS}. Make up to "
            f"{MOST_CUTS} cuts that part the circles from the triangles. Gini impurity says how mixed your "
            "boxes are, so make it small. Then send your tree, and it will vote with those of "
            f"{len(SIMULATED)} simulated players.",
        )
        stage.show(Panel("room/alone", {"seat": screens.phone(room, YOU), "colours": colours}))
        return

    stage.ask(
        "Does the vote beat its trees?",
        "Each simulated player drew another sample from the same table, and cut it roughly. Under each "
        f"tree is its error on {len(room.plane.test):,} new rows. The large map is their vote.",
    )
    room.plant(YOU, [Cut(*map(int, cut.split("-"))) for cut in cuts.split("_")])
    room.show("result")
    score = room.score()
    assert score, "The visitor's tree is planted."
    stage.show(Panel("room/alone", {"room": screens.projector(room), "colours": colours}))
    stage.say(
        f"Your tree is wrong on **{percent(score.errors[YOU])}**, the average tree on "
        f"**{percent(score.average)}**, and the vote on **{percent(score.vote)}**. {scoring.verdict(score)}"
    )
    stage.claim("the_vote_wins_because_the_trees_are_wrong_in_different_places", scoring.MEANING)
    stage.explain(
        "Next, see [the same vote of more trees](step:bagging/viewer), or "
        "[open a room](step:room/room) for your students."
    )
