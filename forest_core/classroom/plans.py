"""The demo and the lecture: steps of the course, each with what to ask, to move and to see."""

from collections.abc import Mapping
from typing import NamedTuple

from forest_core.classroom.lectures import Lecture, slide_of


class Stop(NamedTuple):
    title: str
    ask: str
    move: str
    """Only ever the step's main slider, which also works in the offline file."""
    see: str
    minutes: int = 3
    """In the lecture."""

    @property
    def cues(self) -> dict[str, str]:
        return {"Ask": self.ask, "Move": self.move, "They see": self.see}


STOPS = {
    "/puzzle": Stop(
        "The puzzle",
        ask="If every voter is worse than the expert, can their vote be better?",
        move="Take the trees from 1 to 100.",
        see="One worse tree loses to the good one. The vote of a hundred makes under half its mistakes.",
        minutes=2,
    ),
    "tree/cut": Stop(
        "One cut",
        ask="Where should the line go? Take offers.",
        move="Drag the cut from 0% to 50%, and on to 100%.",
        see="At either end it sorts almost nothing. In between, the impurity is lower.",
    ),
    "tree/grow": Stop(
        "Cuts make a tree",
        ask="Both sides are still mixed. What would you do next?",
        move="Take the depth from 1 to 4.",
        see="The tree gains leaves, and gets more of its own rows right.",
        minutes=2,
    ),
    "tree/stop": Stop(
        "A deep tree overfits",
        ask="Why not cut until every training row is right?",
        move="Take the depth from 2 to 10.",
        see="The training error falls to nearly nothing, and the test error rises.",
    ),
    "tree/other_rows": Stop(
        "Variance and bias",
        ask="If we collected the data again, would we get the same tree?",
        move="Take the training sets from 1 to 20.",
        see="The trees scatter around their mean: variance. That mean misses the truth: bias.",
    ),
    "tree/average": Stop(
        "Averages are steady",
        ask="Suppose that we could afford ten training sets. What would you do with ten trees?",
        move="Take the trees from 1 to 10.",
        see="The average has about a tenth of one tree's variance.",
        minutes=2,
    ),
    "bootstrap/draws": Stop(
        "The bootstrap",
        ask="We have only one sample. Where could more training sets come from?",
        move="Press Play, to see all 16 draws.",
        see="Some rows are drawn more than once, and others never.",
        minutes=2,
    ),
    "bagging/viewer": Stop(
        "Bagging",
        ask="Every tree makes mistakes. Can their vote make fewer?",
        move="Take the trees from 1 to 100.",
        see="The vote gets fewer test rows wrong than the first tree.",
        minutes=2,
    ),
    "bagging/mistakes": Stop(
        "Too many trees?",
        ask="Too many cuts overfit. Do too many trees?",
        move="Take the trees from 1 to 50, and then to 100.",
        see="The first fifty remove over half of the error. The next fifty change it by under one point.",
        minutes=2,
    ),
    "out_of_bag/matrix": Stop(
        "The rows left out",
        ask="What is the chance that n draws from n rows all miss one given row?",
        move="Take the rows from 20 to 200.",
        see="A little over a third are left out at both sizes. The formula nears 1/e.",
    ),
    "out_of_bag/free_test": Stop(
        "A free test",
        ask="Which trees can judge a training row fairly?",
        move="Take the trees from 5 to 50.",
        see="The out-of-bag error falls, and ends within three points of the test error.",
    ),
    "ambiguity/point": Stop(
        "One point",
        ask="Can an average miss by more than its members do on average?",
        move="Take the trees from 1 to 5.",
        see="With one tree, E = Ē. With five, E is smaller, by exactly the trees' disagreement.",
    ),
    "ambiguity/average": Stop(
        "E = Ē − A",
        ask="Does adding trees make the average tree any better?",
        move="Take the trees from 2 to 100.",
        see="The gap between the average tree and the forest is A, and it widens.",
        minutes=2,
    ),
    "variance/alike": Stop(
        "Correlation",
        ask="Two trees come from one training set. What luck do they share?",
        move="Take the training sets from 1 to 300.",
        see="More often than not, both trees err on the same side. Their correlation is clearly above zero.",
    ),
    "variance/floor": Stop(
        "The floor",
        ask="Would a million trees leave any variance?",
        move="Drag ρ up from 0, until the curve meets the dots.",
        see="At ρ = 0 the curve heads for zero, far below the real forests. They level off at ρσ².",
    ),
    "random_forest/roots": Stop(
        "The random forest",
        ask="How could we force the trees to differ?",
        move="Take the features per split from 64 to 8.",
        see="With all 64 on offer, many trees open with one pixel. With 8, under half as many share one.",
    ),
    "random_forest/trade": Stop(
        "The puzzle, solved",
        ask="We have made every tree worse. Was it worth it?",
        move="Take the features per split from 64 to 8.",
        see="The average tree's error rises, and the forest's falls.",
    ),
    "random_forest/features": Stop(
        "Not on all data",
        ask="Here half of the features are useless. Does a small m still pay?",
        move="Take the features per split from 10 to 1.",
        see="The error rises, clearly above bagging's.",
        minutes=2,
    ),
    "importance/pixels": Stop(
        "Importance",
        ask="Nobody can read a hundred trees. How could we find out what they rely on?",
        move="Take the trees from 1 to 100.",
        see="Shuffling a pixel at the left or right edge costs next to nothing.",
        minutes=2,
    ),
    "from_scratch/code": Stop(
        "The whole forest, in code",
        ask="Which line draws the resample? Which draws the features?",
        move="Take the trees from 1 to 15.",
        see="The short program's error falls, to within four points of the long program's.",
        minutes=2,
    ),
}

DEMO_MINUTES = {
    "/puzzle": 1,
    "tree/grow": 1,
    "bootstrap/draws": 2,
    "bagging/viewer": 2,
    "random_forest/roots": 2,
    "random_forest/trade": 2,
}
LECTURE_MINUTES = {name: stop.minutes for name, stop in STOPS.items()}


def _lecture(title: str, minutes: Mapping[str, int]) -> Lecture:
    slides = []
    for name in minutes:
        note = "\n".join(f"{cue}: {words}" for cue, words in STOPS[name].cues.items())
        slides.append(slide_of(name, STOPS[name].title, note))
    return Lecture(f"{title}, in {sum(minutes.values())} minutes", slides)


def demo() -> Lecture:
    return _lecture("Why a forest beats its trees", DEMO_MINUTES)


def lecture() -> Lecture:
    return _lecture("From one cut to a random forest", LECTURE_MINUTES)
