"""A lecture is a list of views, each with a title and a note. It travels as a small file, or in a link.

Here ours are made, and a hand-in's homework is read. assets/app/lecture_file.js opens all others.
"""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode

from forest_core.classroom import stored
from forest_core.classroom.course import FRAME_SETTINGS, MENUS, View, core_path, follow, link_to
from forest_core.classroom.stored import field
from forest_core.cli import app_path
from forest_core.errors import InputError
from forest_core.lab.scene import Question, Quiz

MOST_SLIDES = 60
LONGEST = {"title": 120, "note": 1000, "link": 3000}
LONGEST_PACKED = 30_000
_ADDRESSES = {"", *(address for menu in MENUS.values() for address in menu)}


@dataclass(frozen=True)
class Slide:
    link: str
    """Relative to the app: "bagging?view=viewer&trees=5". With covered=true, it asks for a guess first."""
    title: str
    note: str = ""
    questions: str = ""
    """Which of the `endings` follows it. Only a slide that began in version 1 has one."""

    @property
    def address(self) -> str:
        return self.link.partition("?")[0]

    @property
    def parameters(self) -> dict[str, str]:
        return dict(parse_qsl(self.link.partition("?")[2]))

    @property
    def view(self) -> View:
        return follow(self.address, self.parameters)

    @property
    def covered(self) -> bool:
        return self.parameters.get("covered") == "true"


@dataclass(frozen=True)
class Lecture:
    title: str
    slides: Sequence[Slide]
    homework: bool = False
    """Each student walks it alone, on a seed of their own, and hands in their marks."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "slides", tuple(self.slides))
        if not 1 <= len(self.slides) <= MOST_SLIDES:
            raise InputError(f"A lecture has 1 to {MOST_SLIDES} slides, and this has {len(self.slides)}.")
        _check_length("The lecture", "title", self.title)
        for number, slide in enumerate(self.slides, 1):
            for part in LONGEST:
                _check_length(f"Slide {number}", part, getattr(slide, part))
            if slide.address not in _ADDRESSES:
                raise InputError(
                    f"Slide {number}'s link leads to no page of Forest Lab. "
                    "It should start with the page's name, as bagging?trees=5 does."
                )

    def to_json(self) -> str:
        return stored.written("lecture", asdict(self))

    @classmethod
    def from_json(cls, file: str | bytes) -> Self:
        content = stored.opened("lecture", file)
        slides = list(map(_slide, field(content, "slides", list)))
        lecture = cls(field(content, "title", str), slides, field(content, "homework", bool, False))
        return replace(lecture, slides=list(map(_migrated, slides))) if content["version"] == 1 else lecture

    def pack(self) -> str:
        """The file, deflated and spelt in characters that a link can hold."""
        packed = urlsafe_b64encode(zlib.compress(self.to_json().encode(), 9)).decode().rstrip("=")
        if len(packed) > LONGEST_PACKED:
            raise InputError("This lecture is too long for a link. Shorten its notes, or split it in two.")
        return packed

    @classmethod
    def unpack(cls, packed: str) -> Self:
        inflater = zlib.decompressobj()
        try:
            deflated = urlsafe_b64decode(re.sub(r"[^\w-]", "", packed[:LONGEST_PACKED]) + "==")
            file = inflater.decompress(deflated, stored.MOST_BYTES)
        except (ValueError, zlib.error):
            file = b""
        if not inflater.eof:
            raise InputError("This lecture's link is damaged or cut short. Ask for the whole link again.")
        return cls.from_json(file)

    def link(self, *, present: bool = False) -> str:
        """Relative to the app. It opens the title page, or with `present` gives the first slide."""
        if not present:
            return f"course?lecture={self.pack()}"
        first, frame = self.slides[0], {"present": "true", "slide": "1", "lecture": self.pack()}
        return f"{first.address}?{urlencode(first.parameters | frame)}"


def _slide(content: Any) -> Slide:
    link, title, note = (
        field(content, "link", str),
        field(content, "title", str, ""),
        field(content, "note", str, ""),
    )
    return Slide(link, title, note, field(content, "questions", str, ""))


@cache
def _version_1() -> dict[str, Any]:
    return json.loads((app_path().with_name("assets") / "app/lecture-1.json").read_bytes())


def _migrated(slide: Slide) -> Slide:
    """As lecture_file.js does it: the step, the settings and the closing questions that version 1 gave."""
    if not (page := _version_1().get(slide.address)):
        raise InputError("A slide's link leads to a page that version 1 did not have.")
    given = {key: text for key, text in slide.parameters.items() if key not in FRAME_SETTINGS}
    named = page["views"].get(given.get("view"), page["views"][page["otherwise"]])
    start = Slide(named if given else page["bare"], "")
    view, covered = start.parameters["view"], {"covered": "true"} if slide.covered else {}
    link = f"{start.address}?{urlencode(start.parameters | given | {'view': view} | covered)}"
    ends_lesson = _version_1()[start.address].get("questionsAfter") == view
    return replace(slide, link=link, questions=start.address if ends_lesson else "")


def _check_length(owner: str, part: str, text: str) -> None:
    if len(text) > LONGEST[part]:
        raise InputError(f"{owner}'s {part} has {len(text):,} characters. The limit is {LONGEST[part]:,}.")


def slide_of(name: str, title: str, note: str = "") -> Slide:
    """A step as the course shows it: covered."""
    return Slide(link_to(name, covered=True), title, note)


@cache
def endings() -> dict[str, tuple[str, Quiz]]:
    """What a slide's `questions` names: a lesson's takeaway and questions, as version 1 had them.

    Marks name a question and an answer by their places, so those never change.
    """
    frozen = json.loads(Path(__file__).with_name("lecture-1-endings.json").read_bytes())
    return {
        lesson: (ending["takeaway"], Quiz([Question(**each) for each in ending["questions"]]))
        for lesson, ending in frozen.items()
    }


def core_lecture() -> Lecture:
    """It needs every page, so call it from a step, and not while a page is being imported."""
    return Lecture("Forest Lab: the core path", [slide_of(step.name, step.title) for step in core_path()])
