"""A scene by its address, and what can be taken away from one: its files, and a QR code of its link."""

import re
from collections.abc import Callable
from typing import Any

import segno
from starlette.requests import Request
from starlette.responses import Response

from forest_core.charts.export import chart_csv
from forest_core.classroom.course import View, follow, pages
from forest_core.errors import InputError
from forest_core.runtime.jobs import Job, SharedJobs
from forest_core.runtime.progress import watched_by
from forest_core.runtime.uploads.sessions import SESSIONS
from forest_core.runtime.uploads.table import Upload
from forest_core.ui import rendering, wire
from forest_core.ui.routes.http import (
    PRIVATE,
    HttpError,
    accepted,
    as_json,
    key_in,
    precompressed,
    result_of,
    route,
)

RESERVED = ("token", "table", "prefetch", "draft", "download", "chart", "figure")
"""The parameters of these routes. No control may have such a key."""
LONGEST_QR_LINK = 2900
LARGE_TABLE_BYTES = 250_000

JOBS: SharedJobs[Any] = SharedJobs()


async def scene(request: Request) -> Response:
    view, upload = _view(request), _upload(request)
    prefetch = request.query_params.get("prefetch")
    if prefetch not in (None, "cached", "idle"):
        raise InputError("The request's prefetch should be “cached” or “idle”.")
    if (found := rendering.get_cached(view, upload)) is None:
        if prefetch == "cached":
            return Response(status_code=204, headers=PRIVATE)
        draft = view.step.has_draft and request.query_params.get("draft") == "true"
        job = scene_job(view, upload, background=bool(prefetch), draft=draft)
        if (found := await result_of(request, job, reports=not prefetch)) is None:
            return accepted(job)
    return precompressed(request, found, "application/json")


def scene_job(
    view: View, upload: Upload | None, *, background: bool = False, draft: bool = False
) -> Job[bytes]:
    render = rendering.render_draft if draft else rendering.render

    def work(job: Job[bytes]) -> bytes:
        return rendering.get_cached(view, upload) or render(view, upload, job.report)

    return JOBS.join(
        (rendering.key_of(view), rendering.store_of(upload), draft),
        work,
        background=background,
        heavy=_is_large(upload),
    )


async def file(request: Request) -> Response:
    view, upload = _view(request), _upload(request)
    download, chart, figure = (request.query_params.get(name, "") for name in ("download", "chart", "figure"))
    if not re.fullmatch(r"(https?://[^\s<>\"]{1,200}/)?", view.settings.get("root", "")):
        raise InputError("The request's root should be the app's address.")

    def make() -> tuple[str, bytes]:
        scene = view.step.scene(view.settings, upload)
        charts = {str(place): each for place, each in enumerate(scene.saved_charts())}
        if chart in charts:
            return "chart.csv", chart_csv(charts[chart])
        if figure in charts:
            return "figure.json", wire.dumps(wire.chart_json(charts[figure]))
        for each in scene.downloads:
            if each.key == download:
                content = each.content()
                return each.file_name, content.encode() if isinstance(content, str) else content
        raise HttpError(404, "This view has no such file.")

    def attachment(found: tuple[str, bytes]) -> Response:
        headers = PRIVATE | {"Content-Disposition": f'attachment; filename="{found[0]}"'}
        return Response(found[1], 200, headers, "application/octet-stream")

    return await _cached(request, rendering.key_of(view, download, chart, figure), upload, make, attachment)


async def qr_code(request: Request) -> Response:
    link = request.query_params.get("link", "")
    if not 0 < len(link.encode()) <= LONGEST_QR_LINK:
        raise InputError("This link is too long for a QR code." if link else "The request names no link.")

    def make() -> str:
        return segno.make(link, error="l", micro=False).svg_data_uri(scale=10, light="white")

    return await _cached(request, link.encode(), None, make, as_json)


async def _cached(
    request: Request,
    key: bytes,
    upload: Upload | None,
    make: Callable[[], Any],
    reply: Callable[[Any], Response],
) -> Response:
    """The result is stored, so that it is not lost if it comes between two requests."""
    store, place = rendering.store_of(upload), (request.scope["route"].path, key)

    def work(job: Job[Any]) -> Any:
        with watched_by(job.report, sharpens=False):
            result = make()
        store.put(place, result)
        return result

    if (found := store.peek(place)) is None:
        job = JOBS.join((place, store), work, background=False, heavy=_is_large(upload))
        if (found := await result_of(request, job)) is None:
            return accepted(job)
    return reply(found)


def _is_large(upload: Upload | None) -> bool:
    return upload is not None and upload.table.rows.X.nbytes > LARGE_TABLE_BYTES


def _view(request: Request) -> View:
    if (address := request.path_params["page"]) not in pages():
        raise HttpError(404, "Forest Lab has no such page.")
    return follow(address, {key: text for key, text in request.query_params.items() if key not in RESERVED})


def _upload(request: Request) -> Upload | None:
    if "token" not in request.query_params:
        return None
    upload = SESSIONS.upload(key_in(request, "token"), request.query_params.get("table", ""))
    if upload is None:
        raise HttpError(410, "The server no longer has your table.")
    return upload


ROUTES = [
    route("GET", "/scene/{page:path}", scene),
    route("GET", "/file/{page:path}", file),
    route("GET", "/qr", qr_code),
]
