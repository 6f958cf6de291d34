"""Records, and the table that is made of them."""

from dataclasses import asdict, replace
from pathlib import Path

import pytest

from forest_core.classroom.course import core_path
from forest_core.classroom.gradebook import MOST_FILES, collect
from forest_core.classroom.lectures import Lecture, Slide, core_lecture
from forest_core.classroom.records import Answer, Record, Sheet, Work
from forest_core.errors import InputError
from forest_core.lab.scene import Quiz
from tests.scenes import at_preset

SAMPLES = Path(__file__).with_name("samples")
SAMPLE = (SAMPLES / "record-1.json").read_bytes()
HOMEWORK = Lecture.from_json((SAMPLES / "lecture-1.json").read_bytes())


def hand_in(name, marks, homework=HOMEWORK):
    """A mark may be followed by the words of the answer."""
    answers = {
        key: Answer(f"Q{key}?", "", text.partition(" ")[2], text.split()[0]) for key, text in marks.items()
    }
    work = Work([key for key in marks if "." not in key], answers, homework.pack(), name)
    return Record(Sheet([], {}), [work]).to_json().encode()


CLASS = [
    ("c.json", hand_in("cy", {"1": "wrong Up", "2": "unclear", "2.1": "right", "3": "right", "4": "open"})),
    ("a.json", hand_in("Al", {"1": "wrong Down", "2": "right", "2.1": "right", "2.2": "wrong", "3": "open"})),
    ("b.json", hand_in("=1+1", {"1": "wrong Down"})),
]


def test_the_sample_of_version_1_can_be_imported_and_handed_in():
    record = asdict(Record.from_json(SAMPLE))
    assert record["course"]["seen"] == ["tree/cut", "tree/stop", "course/progress"]
    assert record["course"]["answers"]["tree/stop"]["mark"] == "wrong"
    book, left_out = collect([("sample", SAMPLE)])
    assert (book.homework, left_out) == (HOMEWORK, [])
    assert list(book.rows()[0].values()) == [
        "Zoë 007",
        2,
        6,
        2,
        "right",
        "wrong",
        "wrong",
        "open",
        "open",
        "open",
        "sample",
    ]


def test_any_guess_earns_its_point_and_all_else_must_be_right():
    book, left_out = collect(CLASS)
    assert not left_out
    assert book.csv().decode("utf-8-sig").splitlines() == [
        "Name,Right,Out of,Slides seen,1 One point,2 =Averages,2.1 =Averages,2.2 =Averages,2.3 =Averages,"
        "3 Half out,File",
        "'=1+1,1,6,1,1,,,,,,b.json",
        "Al,3,6,3,1,1,1,0,,,a.json",
        "cy,4,6,4,1,1,1,,,1,c.json",
    ]


def test_a_hand_in_reads_the_same_alone_as_beside_others():
    assert [collect([file])[0].rows()[0] for file in CLASS[::-1]] == collect(CLASS)[0].rows()


def points_of(work):
    row = collect([("a", Record(Sheet([], {}), [work]).to_json().encode())])[0].rows()[0]
    return row["Right"], row["Slides seen"]


@pytest.mark.parametrize(
    ("seen", "mark", "expected"),
    [([], "pending", (1, 1)), (["1"], "open", (0, 1)), (["1"], "skipped", (0, 1)), ([], None, (0, 0))],
)
def test_a_guess_counts_though_its_experiment_never_ended(seen, mark, expected):
    answers = {"1": Answer("Q?", "", "", mark)} if mark else {}
    assert points_of(Work(seen, answers, HOMEWORK.pack(), "Al")) == expected


def test_nobody_loses_a_point_for_a_guess_that_their_slide_did_not_ask_for():
    homework = Lecture("Old", [Slide("importance?view=pixels&dataset=moons", "No digits")], homework=True)
    assert points_of(Work(["1"], {}, homework.pack(), "Al")) == (1, 1)


def test_the_core_path_is_out_of_all_that_its_scenes_ask():
    scenes = [at_preset(step.name).scene for step in core_path()]
    quizzes = [each for scene in scenes for each in scene.pictures if isinstance(each, Quiz)]
    asked = sum(scene.guess is not None for scene in scenes) + sum(len(each.questions) for each in quizzes)
    book, _ = collect([("a", hand_in("Al", {}, replace(core_lecture(), homework=True)))])
    assert (book.rows()[0]["Right"], book.rows()[0]["Out of"]) == (0, asked) and quizzes


def test_the_questions_most_often_missed_come_first():
    missed = collect(CLASS)[0].most_missed()
    assert missed[0] == ("1 One point", "Q1?", 3, 0, "Down")
    assert missed[-2:] == [("2 =Averages", "Q2?", 0, 1, ""), ("2.1 =Averages", "Q2.1?", 0, 1, "")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("early.json", hand_in(" AL ", {"1": "right"}), "also handed in a.json"),
        ("cut.json", CLASS[0][1][:-40], "cut short"),
        ("marks.json", hand_in("Di", {"1": "perfect"}), "a mark should be"),
        ("link.json", CLASS[0][1].replace(b'"eN', b'"'), "damaged"),
        ("other.json", hand_in("Di", {}, replace(HOMEWORK, title="Week 4")), "other homework: “Week 4”"),
        ("old.json", hand_in("Di", {}, replace(HOMEWORK, slides=HOMEWORK.slides[1:])), "another version"),
        ("none.json", Record(Sheet([], {}), []).to_json().encode(), "no homework"),
        ("lecture.json", HOMEWORK.to_json().encode(), "a lecture, not a record"),
        ("essay.docx", b"PK\x03\x04\xff", "not a Forest Lab record"),
        ("all.ZIP", b"PK\x03\x04\xff", "Unpack it"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_file_that_cannot_count_is_named_and_the_rest_still_do(name, content, cause):
    book, [(named, reason)] = collect([(name, content), *CLASS])
    assert named == name and cause in reason
    assert book.rows() == collect(CLASS)[0].rows()


def test_answers_to_no_slide_are_no_questions():
    book, _ = collect([("a", hand_in("Al", {"1": "right", "9": "right", "Name": "right", "٢": "right"}))])
    assert (book.rows()[0]["Right"], book.rows()[0]["Out of"]) == (1, 6)


def test_no_usable_file_gives_no_table_and_too_many_are_refused():
    assert collect([("a", b"")]) == (None, [("a", "This file is empty.")])
    with pytest.raises(InputError, match="The limit is 500"):
        collect(CLASS[:1] * (MOST_FILES + 1))
