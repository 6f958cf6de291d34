"""The lecture as a file and as a link."""

import hashlib
import json
import random
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest

from forest_core.classroom import lectures
from forest_core.classroom.course import core_path, follow
from forest_core.classroom.lectures import Lecture, Slide, core_lecture, endings
from forest_core.errors import InputError
from forest_core.lab.common import FOREST_CONTROLS
from tests.driving import ROOT

SAMPLES = Path(__file__).with_name("samples")
SAMPLE = (SAMPLES / "lecture-1.json").read_text("utf-8")
LECTURE = Lecture.from_json(SAMPLE)
VERSION_1 = json.loads((ROOT / "assets/app/lecture-1.json").read_text("utf-8"))


def edited(**changes):
    return json.dumps(json.loads(SAMPLE) | changes)


def test_the_sample_of_version_1_opens():
    assert (LECTURE.title, LECTURE.homework) == ("Week 3: Bäume & <forests>", True)
    assert LECTURE.to_json() == (SAMPLES / "lecture-2.json").read_text("utf-8"), "The browser saves it so."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_as_notepad_saves_it(encoding):
    assert Lecture.from_json(LECTURE.to_json().replace("\n", "\r\n").encode(encoding)) == LECTURE


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b" ", "empty"),
        (SAMPLE[:200], "cut short at line"),
        (SAMPLE.encode("cp1252"), "not UTF-8"),
        (b"%PDF-1.7\n\xe2\xe3\xcf", "not a Forest Lab lecture"),
        ("name,mark", "not a Forest Lab lecture"),
        ("[" * 100_000, "not a Forest Lab lecture"),
        (" " * 500_001, "limit is 500 KB"),
        (edited(format="forest-lab record"), "a record, not a lecture"),
        (edited(version=3), "later Forest Lab"),
        (edited(title=3), '"title" should be text'),
        (edited(title="x" * 121), "title has 121 characters"),
        (edited(slides=["bagging"]), '"link" should be text'),
        (edited(slides=[]), "1 to 60 slides"),
        (edited(slides=[{"link": "tree"}] * 61), "this has 61"),
        (edited(slides=[{"link": "tree", "note": "x" * 1001}]), "Slide 1's note"),
        (edited(slides=[{"link": "tree"}, {"link": "javascript:alert(1)"}]), "Slide 2's link"),
        (edited(slides=[{"link": "//example.org/tree"}]), "Slide 1's link"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_cause(file, cause):
    with pytest.raises(InputError, match=cause):
        Lecture.from_json(file)


def test_half_an_emoji_can_still_be_saved():
    assert Lecture.unpack(Lecture.from_json(edited(title="Cut \ud83c")).pack()).title == "Cut ?"


def test_a_link_holds_the_whole_lecture_even_at_the_end_of_a_sentence():
    packed = LECTURE.link().removeprefix("course?lecture=")
    assert Lecture.unpack(packed) == Lecture.unpack(f"{packed}).") == LECTURE


def test_a_link_that_is_cut_anywhere_or_inflates_without_end_is_refused():
    packed, huge = LECTURE.pack(), urlsafe_b64encode(zlib.compress(b" " * 10**7)).decode()
    for damaged in huge, "é", *(packed[:end] for end in range(len(packed))):
        with pytest.raises(InputError, match="damaged or cut short"):
            Lecture.unpack(damaged)


def test_a_lecture_that_no_link_could_open_gets_none():
    noise = random.Random(0)
    slides = [Slide("tree", "", noise.randbytes(500).hex()) for _ in range(lectures.MOST_SLIDES)]
    with pytest.raises(InputError, match="too long for a link"):
        Lecture("Long", slides).link()


def test_the_core_lecture_is_the_path():
    assert [slide.view.step for slide in core_lecture().slides] == core_path()


def test_giving_a_lecture_opens_its_first_slide_and_changes_no_setting():
    giving = Slide(LECTURE.link(present=True), "")
    assert follow(giving.address, giving.parameters | {"moved": "true"}) == LECTURE.slides[0].view


@pytest.mark.parametrize("address", VERSION_1)
def test_every_slide_of_version_1_leads_to_a_step_that_takes_its_settings(address):
    for link in VERSION_1[address]["bare"], *VERSION_1[address]["views"].values():
        slide = Slide(link, "")
        step, settings = slide.view
        assert step.slug == slide.parameters["view"]
        taken = step.link(settings)
        # A value may come down to the step's limit, as m does to p.
        assert all(
            taken[key] == text or int(taken[key]) < int(text)
            for key, text in settings.items()
            if key in taken
        )


@pytest.mark.parametrize("address", VERSION_1)
def test_no_slide_of_version_1_takes_its_data_or_its_forest_from_todays_starting_values(address):
    for link in VERSION_1[address]["bare"], *VERSION_1[address]["views"].values():
        step, settings = Slide(link, "").view
        assert (step.link(settings).keys() & FOREST_CONTROLS.keys() & step.preset.keys()) <= settings.keys()


def test_the_closing_questions_of_version_1_keep_their_keys():
    """Marks name a question by its place. So none may change."""
    lessons = sorted(address for address, page in VERSION_1.items() if "questionsAfter" in page)
    asked = [
        [(text, list(answers), right) for text, answers, right in endings()[each][1].questions]
        for each in lessons
    ]
    assert hashlib.sha256(repr(asked).encode()).hexdigest().startswith("2f1049d8582117c3")
