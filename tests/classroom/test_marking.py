"""What each step is said to ask, against what its scene does ask."""

import re

import pytest

from forest_core.classroom.course import all_steps
from forest_core.classroom.lectures import endings
from forest_core.classroom.marking import asked_by, predicting_steps
from tests.scenes import at_preset

MOST_CLOSING, LONGEST_CHOICE = 4, 13
"""With these, the longest lecture fits SCORM's suspend_data: see tests/js/suspend_data.test.js."""


@pytest.mark.parametrize("name", [step.name for step in predicting_steps()])
def test_a_step_with_a_point_for_a_guess_asks_for_one_that_a_course_site_can_keep(name):
    assert all(
        re.fullmatch(rf"[a-z ]{{1,{LONGEST_CHOICE}}}", slug) for slug in at_preset(name).scene.guess.options
    )


def test_closing_questions_are_few():
    counts = [asked_by(step).closing for step in all_steps()]
    assert 0 < max(*counts, *(len(quiz.questions) for _, quiz in endings().values())) <= MOST_CLOSING


def test_every_challenge_but_the_impossible_one_has_a_point():
    names = [step.name for step in all_steps() if asked_by(step).challenge]
    assert len(names) == 9 and "challenges/floor" not in names
