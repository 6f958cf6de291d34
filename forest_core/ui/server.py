"""What app.py adds to Streamlit's server: routes, middleware, and the work of starting up."""

import asyncio
import os
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from forest_core.classroom.course import pages
from forest_core.classroom.room.rooms import MOST_BYTES as ROOMS_BYTES
from forest_core.runtime import heap, memory
from forest_core.runtime.uploads import offered
from forest_core.runtime.uploads.sessions import SESSIONS
from forest_core.ui import bundling, rendering, static
from forest_core.ui.routes import assets, records, rooms, scenes, uploads

CLOUD_PREFIX = "/~/+"
SECONDS_BETWEEN_SWEEPS = 5
API = Router(
    [*scenes.ROUTES, *rooms.ROUTES, *assets.ROUTES, *uploads.ROUTES, *records.ROUTES], redirect_slashes=False
)


def routes() -> list[Mount]:
    return [Mount(f"{_base_path()}/api", API)]


def _base_path() -> str:
    """Streamlit gives this to its own routes only."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


class BeforeStreamlit:
    """Takes Community Cloud's prefix off a path that still has it, and serves Streamlit's files better."""

    def __init__(self, app: ASGIApp) -> None:
        self.app, self.base = app, _base_path()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("path", "").startswith(f"{CLOUD_PREFIX}/") and not self.base.startswith(CLOUD_PREFIX):
            scope = {**scope, "path": scope["path"].removeprefix(CLOUD_PREFIX)}
        is_ours = scope["type"] == "http" and scope["path"].startswith(f"{self.base}/")
        response = await self._response(Request(scope)) if is_ours else None
        await (response or self.app)(scope, receive, send)

    async def _response(self, request: Request) -> Response | None:
        path = request.scope["path"].removeprefix(f"{self.base}/")
        if path.startswith("_stcore/upload_file/"):
            return Response(status_code=404)  # It would hold any number of files, outside the memory budget.
        if request.method != "GET":
            return None
        if path in pages():
            return Response(
                bundling.index_html(), headers={"Cache-Control": "no-cache"}, media_type="text/html"
            )
        return await assets.of_streamlit(request, path)


MIDDLEWARE = [Middleware(BeforeStreamlit)]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    # Community Cloud's secrets reach the environment only now.
    memory.BUDGET.room = memory.configured_room() - ROOMS_BYTES
    heap.configure_malloc()
    # A request takes the interpreter back from the steps several times, and waits this long for it each time.
    sys.setswitchinterval(0.001)
    pages(), static.release(), offered.tables()
    heap.freeze()
    if os.environ.get("FOREST_LAB_WARM") != "0":
        threading.Thread(target=rendering.warm, name="warming", daemon=True).start()
    sweeping = asyncio.create_task(_keep_sweeping())
    yield
    sweeping.cancel()


async def _keep_sweeping() -> None:
    while True:
        await asyncio.sleep(SECONDS_BETWEEN_SWEEPS)
        SESSIONS.drop_idle()
