"""What a step asks, and what an answer earns. assets/app/points.js follows the same rule."""

from functools import cache
from inspect import isfunction
from typing import NamedTuple

from forest_core.classroom import course
from forest_core.classroom.challenges.goals import IMPOSSIBLE
from forest_core.classroom.records import Sheet
from forest_core.lab.lesson import Step
from forest_core.lab.scene import Quiz

GUESSED = ("pending", "right", "wrong", "unclear")


class Asked(NamedTuple):
    """Each of these is worth a point."""

    guess: bool
    challenge: bool
    """The impossible one is worth none."""
    closing: int
    """How many closing questions."""


@cache
def asked_by(step: Step) -> Asked:
    """Its code shows whether it calls `stage.guess`. Running every step to find out would take a minute."""
    pictures = step.scene({}).pictures if step.slug == "check" else ()
    return Asked(
        guess=isfunction(step.script) and "guess" in step.script.__code__.co_names,
        challenge=step.address == "challenges" and step.slug != IMPOSSIBLE,
        closing=sum(len(each.questions) for each in pictures if isinstance(each, Quiz)),
    )


def predicting_steps() -> list[Step]:
    return [step for step in course.all_steps() if asked_by(step).guess]


def earns(sheet: Sheet, key: str, *, is_guess: bool) -> bool:
    """Any guess earns its point, since a wrong one is how a student learns. All else must be right."""
    if answer := sheet.answers.get(key):
        return answer.mark in GUESSED if is_guess else answer.mark == "right"
    # The slide was open and asked for no guess: on some data a step has none, or had none in its release.
    return is_guess and key in sheet.seen
