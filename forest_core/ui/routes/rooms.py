"""The messages of projectors and phones. The code is in the path, so that a proxy can route by it."""

import gzip
import json
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from forest_core.classroom.course import View, pages
from forest_core.classroom.lectures import Slide
from forest_core.classroom.marking import asked_by
from forest_core.classroom.room.rooms import Rooms
from forest_core.errors import InputError
from forest_core.ui import rendering
from forest_core.ui.routes.http import accepted, as_json, json_of, result_of, route
from forest_core.ui.routes.scenes import scene_job

LONGEST_MESSAGE = 4000
NO_QUESTION = "That view has no Predict question."


def guess_of(link: str) -> dict[str, Any]:
    """The Predict of a scene, typeset, with what its experiment showed."""
    view = _view_of(link)
    scene = rendering.get_cached(view, None) or rendering.render(view, None)
    if guess := json.loads(gzip.decompress(scene))["guess"]:
        return guess
    raise InputError(NO_QUESTION)


def _view_of(link: str) -> View:
    slide = Slide(link, "")
    if slide.address not in pages() or not asked_by(slide.view.step).guess:
        raise InputError(NO_QUESTION)
    return slide.view


ROOMS = Rooms(guess_of)


async def room(request: Request) -> Response:
    message = await json_of(request, LONGEST_MESSAGE) | {"code": request.path_params["code"]}
    # A question's experiment can take seconds, so it queues like any other scene.
    if message.get("order") == "put" and message.get("link"):
        job = scene_job(_view_of(str(message["link"])), None)
        if await result_of(request, job) is None:
            return accepted(job)
    answer = ROOMS.from_teacher if "secret" in message else ROOMS.from_phone
    return as_json(await run_in_threadpool(answer, message))


ROUTES = [route("PUT", "/room/{code}", room)]
