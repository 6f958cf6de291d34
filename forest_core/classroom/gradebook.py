"""A pile of hand-ins as one table. A file that cannot count is named, and the rest still do."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from forest_core.classroom.lectures import Lecture, endings
from forest_core.classroom.marking import asked_by, earns
from forest_core.classroom.records import Answer, Record, Work
from forest_core.errors import InputError
from forest_core.runtime.progress import paced

MOST_FILES = 500
MOST_PIECES = 5000
"""Of homework, in all the files together. A whole record may hold a term's."""
UNSEEN = Answer("", "", "", "open")


class HandIn(NamedTuple):
    file: str
    work: Work

    def answer(self, key: str) -> Answer:
        return self.work.answers.get(key, UNSEEN)

    @property
    def progress(self) -> tuple[int, int]:
        return sum(each.mark != "open" for each in self.work.answers.values()), len(self.work.seen)


class Missed(NamedTuple):
    label: str
    question: str
    wrong: int
    unanswered: int
    commonest: str
    """The wrong answer that was given most often."""


@dataclass
class Gradebook:
    homework: Lecture
    hand_ins: Sequence[HandIn]

    @cached_property
    def points(self) -> dict[str, bool]:
        """The key of each question that the homework has a point for, and whether it is a guess."""
        points = {}
        for number, slide in enumerate(self.homework.slides, 1):
            guess, challenge, closing = asked_by(slide.view.step)
            if guess or challenge:
                points[str(number)] = guess
            if ending := endings().get(slide.questions):
                closing = len(ending[1].questions)
            points |= {f"{number}.{place + 1}": False for place in range(closing)}
        return points

    @cached_property
    def questions(self) -> dict[str, str]:
        """Their labels, by key."""
        return {key: f"{key} {self.homework.slides[int(float(key)) - 1].title}" for key in self.points}

    def point(self, hand_in: HandIn, key: str) -> int | None:
        """1 if it was earned, 0 for a wrong answer, and None for no answer."""
        if earns(hand_in.work, key, is_guess=self.points[key]):
            return 1
        return 0 if hand_in.answer(key).mark == "wrong" else None

    def rows(self) -> list[dict[str, str | int]]:
        slides, rows = {str(number + 1) for number in range(len(self.homework.slides))}, []
        for each in self.hand_ins:
            row: dict[str, str | int] = {
                "Name": each.work.name,
                "Right": sum(self.point(each, key) or 0 for key in self.points),
                "Out of": len(self.points),
                "Slides seen": len(slides & {*each.work.seen, *each.work.answers}),
            }
            marks = {label: each.answer(key).mark for key, label in self.questions.items()}
            rows.append(row | marks | {"File": each.file})
        return rows

    def most_missed(self) -> list[Missed]:
        missed = []
        for key, label in self.questions.items():
            answers = [each.answer(key) for each in self.hand_ins]
            wrong = Counter(answer.words for answer in answers if answer.mark == "wrong")
            unanswered = sum(self.point(each, key) is None for each in self.hand_ins)
            if wrong or unanswered:
                question = max(answer.question for answer in answers)
                commonest = max(wrong, key=wrong.__getitem__, default="")
                missed.append(Missed(label, question, wrong.total(), unanswered, commonest))
        return sorted(missed, key=lambda each: (-each.wrong - each.unanswered, -each.wrong))

    def csv(self) -> bytes:
        import pandas as pd  # It loads only for the teacher.

        from forest_core.tables.exporting import safe_csv

        table = pd.DataFrame(self.rows())
        for key, label in self.questions.items():
            table[label] = pd.array([self.point(each, key) for each in self.hand_ins], "Int64")
        return safe_csv(table)


def collect(files: Sequence[tuple[str, bytes]]) -> tuple[Gradebook | None, list[tuple[str, str]]]:
    """The table for the homework that most files hold, and each file that was left out, with the reason."""
    if len(files) > MOST_FILES:
        raise InputError(f"That is {len(files):,} files. The limit is {MOST_FILES}.")
    piles: dict[Lecture, list[HandIn]] = defaultdict(list)
    held_by, left_out, unpack = {}, [], cache(Lecture.unpack)
    for place, (file, content) in enumerate(paced(files, "Reading the hand-ins")):
        if sum(map(len, piles.values())) > MOST_PIECES:
            raise InputError(f"These files hold over {MOST_PIECES:,} pieces of homework, the limit.")
        try:
            found = [(unpack(work.lecture), work) for work in _homework_in(file, content)]
        except InputError as error:
            left_out.append((file, str(error)))
            continue
        held_by[place] = [lecture for lecture, _ in found]
        for lecture, work in found:
            piles[lecture].append(HandIn(file, work))
    if not piles:
        return None, left_out

    homework = max(piles, key=lambda lecture: len({_plain(each.work.name) for each in piles[lecture]}))
    for place, held in held_by.items():
        if homework not in held:
            which = "another version of" if held[-1].title == homework.title else "other homework:"
            left_out.append((files[place][0], f"This is for {which} “{held[-1].title}”."))
    counted, repeated = _one_each(piles[homework])
    return Gradebook(homework, counted), left_out + repeated


def _homework_in(file: str, content: bytes) -> Sequence[Work]:
    if file.lower().endswith(".zip"):
        raise InputError("This is a ZIP archive. Unpack it, and drop in the files from it.")
    if homework := Record.from_json(content).homework:
        return homework
    raise InputError("This record holds no homework.")


def _one_each(hand_ins: Iterable[HandIn]) -> tuple[list[HandIn], list[tuple[str, str]]]:
    """Of two under one name, the one that got further counts."""
    counted: dict[str, HandIn] = {}
    repeated = []
    for each in sorted(hand_ins, key=lambda each: each.progress, reverse=True):
        first = counted.setdefault(_plain(each.work.name), each)
        if first is not each:
            repeated.append((each.file, f"“{each.work.name}” also handed in {first.file}, which counts."))
    return [counted[name] for name in sorted(counted)], repeated


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).lower().split())
