"""The messages of projectors and phones. The code is in the path, so that a proxy can route by it."""

import gzip
import json
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from forest_core.classroom.course import View
from forest_core.classroom.room.page import predicting_steps
from forest_core.classroom.room.rooms import Rooms
from forest_core.errors import InputError
from forest_core.ui import rendering
from forest_core.ui.routes.http import accepted, as_json, json_of, result_of, route
from forest_core.ui.routes.scenes import scene_job

LONGEST_MESSAGE = 4000


def guess_of(name: str) -> dict[str, Any]:
    """A step's Predict at its starting values, typeset, with what the experiment showed."""
    view = _view_of(name)
    scene = rendering.get_cached(view, None) or rendering.render(view, None)
    return json.loads(gzip.decompress(scene))["guess"]


def _view_of(name: object) -> View:
    for step in predicting_steps():
        if step.name == name:
            return View(step, {})
    raise InputError("That step has no Predict question.")


ROOMS = Rooms(guess_of)


async def room(request: Request) -> Response:
    message = await json_of(request, LONGEST_MESSAGE) | {"code": request.path_params["code"]}
    # A question's experiment can take seconds, so it queues like any other scene.
    if message.get("order") == "put" and message.get("step"):
        job = scene_job(_view_of(message["step"]), None)
        if await result_of(request, job) is None:
            return accepted(job)
    answer = ROOMS.from_teacher if "secret" in message else ROOMS.from_phone
    return as_json(await run_in_threadpool(answer, message))


ROUTES = [route("PUT", "/room/{code}", room)]
