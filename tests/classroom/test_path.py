"""The core path is short, and a beginner can read it from first screen to last."""

import re
from itertools import groupby

import pytest

from forest_core.classroom.course import PARTS, core_path
from forest_core.lab.scene import Quiz
from tests.scenes import at_preset

MOST_WORDS, MOST_WORDS_A_STEP = 3000, 175
STEPS = [step.name for step in core_path() if step.slug != "check"]


def in_view(name):
    """All that a reader meets with no fold opened: on a quiz, the reason for the right answer too."""
    scene = at_preset(name).scene
    texts = [scene.question, scene.lead, scene.sentence, *scene.remarks, *scene.notes.values()]
    texts += [paragraph.text for paragraph in scene.prose] + [aside.title for aside in scene.asides]
    texts += [widget.control.label for widget in scene.widgets if widget.main]
    texts += [button.label for button in scene.buttons]
    texts += re.findall(r"\\text{(.*?)}", " ".join(scene.formula))
    texts += [text for chart in scene.charts for text in (chart.title, chart.x.title, chart.y.title)]
    texts += [scene.guess.question, scene.guess.why, *scene.guess.options.values()] if scene.guess else []
    for quiz in (picture for picture in scene.pictures if isinstance(picture, Quiz)):
        for text, answers, right in quiz.questions:
            texts += [text, *answers, [*answers.values()][right]]
    return re.sub(r"\(step:.*?\)", "", " ".join(texts))


def words_in_view(name):
    return sum(any(map(str.isalnum, word)) for word in in_view(name).split())


def test_the_whole_path_has_at_most_three_thousand_words_in_view():
    assert sum(map(words_in_view, ["/puzzle", *(step.name for step in core_path())])) <= MOST_WORDS


@pytest.mark.parametrize("name", STEPS)
def test_a_step_is_small(name):
    scene = at_preset(name).scene
    assert scene.lead and scene.prose and at_preset(name).step.guided
    assert sum(widget.main for widget in scene.widgets) <= 2
    assert words_in_view(name) <= MOST_WORDS_A_STEP


@pytest.mark.parametrize("name", STEPS[:-1])
def test_a_step_brings_in_three_terms_at_most(name):
    scene = at_preset(name).scene
    assert " ".join([scene.lead, *(each.text for each in scene.prose)]).count("**") <= 2 * 3


@pytest.mark.parametrize("name", [step.name for step in core_path()])
def test_no_word_is_used_before_the_step_that_explains_it(name):
    path = core_path()
    later = [term for step in path[path.index(at_preset(name).step) + 1 :] for term in step.terms]
    assert [term for term in later if re.search(rf"(?<![\w\\])({term})s?(?!\w)", in_view(name))] == []


def test_the_data_change_four_times_at_most():
    data = filter(None, (at_preset(name).link.get("dataset") for name in STEPS))
    assert [slug for slug, _ in groupby(data)] == ["penguins_two", "sine", "diagonal", "sine", "digits"]


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.title)
def test_each_part_has_a_takeaway_and_questions_with_a_reason_for_every_answer(part):
    (scene,) = (at_preset(name).scene for name in part.steps if name.endswith("/check"))
    (quiz,) = scene.pictures
    assert scene.lead and 2 <= len(quiz.questions) <= 3
    for question in quiz.questions:
        assert 0 <= question.right < len(question.answers) and all(question.answers.values())
