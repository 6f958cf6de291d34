"""Scripts, styles and fonts: ours, Plotly's and Streamlit's."""

from collections.abc import Callable
from functools import cache
from pathlib import Path, PurePath

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from forest_core.ui import bundling, static, wire
from forest_core.ui.routes.http import HttpError, precompressed, route

IMMUTABLE = {"Cache-Control": "public, max-age=31536000, immutable"}
_GENERATED: dict[str, Callable[[], bytes]] = {
    "plotly.js": static.plotly,
    "outline.json": wire.outline,
    "offline.html": bundling.offline_head,
}


async def asset(request: Request) -> Response:
    name = request.path_params["name"]
    if request.path_params["release"] != static.release():
        raise HttpError(404, "Forest Lab has been updated. Reload the page.")
    if name not in _GENERATED and name not in static.files():
        raise HttpError(404, "Forest Lab has no such file.")
    return await _served(request, name, _GENERATED.get(name, lambda: static.files()[name]))


async def of_streamlit(request: Request, path: str) -> Response | None:
    """Streamlit sends its own scripts uncompressed. Their names hold a hash of their content."""
    file = _streamlit_files().get(path)
    return await _served(request, path, file.read_bytes) if file else None


@cache
def _streamlit_files() -> dict[str, Path]:
    paths = [*static.STREAMLIT.glob("static/js/*.js"), *static.STREAMLIT.glob("static/css/*.css")]
    return {path.relative_to(static.STREAMLIT).as_posix(): path for path in paths}


async def _served(request: Request, name: str, content: Callable[[], bytes]) -> Response:
    media_type = static.MEDIA_TYPES[PurePath(name).suffix]
    return await run_in_threadpool(
        lambda: precompressed(request, static.compressed(name, content), media_type, IMMUTABLE)
    )


ROUTES = [route("GET", "/assets/{release}/{name:path}", asset)]
