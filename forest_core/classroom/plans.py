"""The demo and the lecture: steps of the course, each with what to ask, to move and to see."""

from collections.abc import Mapping
from typing import NamedTuple

from forest_core.classroom.lectures import Lecture, slide_of


class Stop(NamedTuple):
    title: str
    """It is in view before the guess, so it gives no answer."""
    ask: str
    move: str
    """No control but the step's main slider, which also works in the offline file."""
    see: str
    minutes: int = 3
    """In the lecture."""

    @property
    def cues(self) -> dict[str, str]:
        return {"Ask": self.ask, "Move": self.move, "They see": self.see}


def _check(title: str) -> Stop:
    return Stop(
        title,
        ask="Take a show of hands on each question.",
        move="Click the answer that most of them choose.",
        see="Why that answer is right, or wrong.",
        minutes=2,
    )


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
        move="Drag the cut from 0% to 40%, and on to 100%.",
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
        "How deep should a tree grow?",
        ask="Why not cut until every training row is right?",
        move="Take the depth from 3 to 10.",
        see="The training error falls to nearly nothing, and the test error rises.",
    ),
    "tree/other_rows": Stop(
        "Variance and bias",
        ask="If we collected the data again, would we get the same tree?",
        move="Take the training sets from 1 to 20.",
        see="The trees scatter around the mean tree: variance. That mean misses the truth: bias.",
    ),
    "tree/check": _check("One tree: questions"),
    "tree/average": Stop(
        "Averaging trees",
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
    "ambiguity/point": Stop(
        "E = Ē − A",
        ask="Can an average miss by more than its members do on average?",
        move="Take the trees from 1 to 5.",
        see="With one tree, E = Ē. With five, E is smaller, by exactly the trees' disagreement.",
    ),
    "variance/alike": Stop(
        "Correlation",
        ask="Two trees come from one training set. What luck do they share?",
        move="Take the training sets from 1 to 300.",
        see="More often than not, both trees err on the same side. Their correlation is clearly above zero.",
    ),
    "variance/floor": Stop(
        "More and more trees",
        ask="Would a million trees leave any variance?",
        move="Take the trees from 1 to 500.",
        see="The variance levels off at the floor. In the bars, half the usual bootstrap size leaves less.",
    ),
    "variance/check": _check("Many trees: questions"),
    "out_of_bag/matrix": Stop(
        "The rows left out",
        ask="What is the chance that n draws from n rows all miss one given row?",
        move="Take the rows from 20 to 200.",
        see="A little over a third are left out at both sizes. The formula nears 1/e.",
    ),
    "out_of_bag/free_test": Stop(
        "Out-of-bag error",
        ask="Which trees can judge a training row fairly?",
        move="Take the trees from 5 to 50.",
        see="The out-of-bag error falls, and ends within three points of the test error.",
        minutes=2,
    ),
    "random_forest/roots": Stop(
        "The random forest",
        ask="How could we force the trees to differ?",
        move="Take the features per split from 64 to 8.",
        see="With all 64 on offer, many trees start with one pixel. With 8, under half as many share one.",
        minutes=2,
    ),
    "random_forest/mistakes": Stop(
        "The wall of mistakes",
        ask="We have made every tree worse. Was it worth it?",
        move="Take the features per split from 64 to 8.",
        see="Each tree misreads more digits, but their mistakes are less alike, and the vote misreads fewer.",
        minutes=4,
    ),
    "random_forest/features": Stop(
        "Not on all data",
        ask="Here half of the features are useless. Does a small m still pay?",
        move="Take the features per split from 10 to 1.",
        see="The error rises, clearly above bagging's.",
        minutes=2,
    ),
    "random_forest/check": _check("The forest: questions"),
    "random_forest/answer": Stop(
        "The puzzle, solved",
        ask="So how do a hundred worse trees beat a good one? Let them say it.",
        move="Take the trees from 1 to 100.",
        see="Alone, the worse tree is the worst. With a hundred, bagging beats the good tree, and the random "
        "forest beats bagging.",
    ),
}

DEMO_MINUTES = {
    "/puzzle": 1,
    "tree/grow": 1,
    "bootstrap/draws": 1,
    "bagging/viewer": 2,
    "random_forest/roots": 1,
    "random_forest/mistakes": 3,
    "random_forest/answer": 1,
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
