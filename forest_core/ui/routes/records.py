"""Records and hand-ins. They are checked in memory, and not kept."""

from base64 import b64decode
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from forest_core.classroom import gradebook, stored
from forest_core.classroom.lectures import Lecture
from forest_core.classroom.records import Record
from forest_core.errors import InputError
from forest_core.runtime.cache import MEGABYTE
from forest_core.runtime.memory import BUDGET
from forest_core.runtime.progress import watched_by
from forest_core.runtime.scheduler import SCHEDULER, Task
from forest_core.ui.routes.http import as_json, body_of, expected_size, json_of, route

LARGEST_PILE = 28 * MEGABYTE
"""20 MB of files, in Base64."""


async def record(request: Request) -> Response:
    """The browser takes in no record that has not been checked here."""
    file = await body_of(request, stored.MOST_BYTES + 1)

    def checked() -> dict[str, Any]:
        content = asdict(Record.from_json(file))
        for work in content["homework"]:
            work["title"] = Lecture.unpack(work["lecture"]).title
        return content

    return await _scheduled(checked)


async def hand_ins(request: Request) -> Response:
    with BUDGET.reserving(4 * expected_size(request, LARGEST_PILE)):
        content = await json_of(request, LARGEST_PILE)
        return await _scheduled(lambda: _marks(_files(content)))


def _files(content: dict[str, Any]) -> list[tuple[str, bytes]]:
    try:
        return [(str(name), b64decode(text, validate=True)) for name, text in content["files"]]
    except (KeyError, TypeError, ValueError):
        raise InputError("The request's files should be pairs of a name and Base64.") from None


def _marks(files: list[tuple[str, bytes]]) -> dict[str, Any]:
    book, left_out = gradebook.collect(files)
    marks = book and {
        "title": book.homework.title,
        "slides": len(book.homework.slides),
        "questions": list(book.questions.items()),
        "rows": book.rows(),
        "missed": [each._asdict() for each in book.most_missed()],
        "csv": book.csv().decode(),
    }
    return {"leftOut": left_out, "book": marks}


async def _scheduled(work: Callable[[], Any]) -> Response:
    def in_turns() -> Any:
        with SCHEDULER.running(Task()), watched_by(lambda *_: SCHEDULER.checkpoint()):
            return work()

    return as_json(await run_in_threadpool(in_turns))


ROUTES = [route("PUT", "/record", record), route("PUT", "/hand_ins", hand_ins)]
