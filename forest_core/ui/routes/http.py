"""What the routes share: limits on a request, errors as JSON, and waiting for a job."""

import asyncio
import gzip
import io
import logging
import re
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

import orjson
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from forest_core.errors import InputError
from forest_core.runtime.jobs import BusyError, Job
from forest_core.runtime.memory import NoRoomError
from forest_core.ui import wire

Result = TypeVar("Result")
Handler = Callable[[Request], Awaitable[Response]]

LONGEST_ADDRESS = 8000
STALLED_SECONDS = 30
APOLOGY = "Something went wrong on our side. Try other settings, or reload the page."
PRIVATE = {"Cache-Control": "private, no-store", "X-Content-Type-Options": "nosniff"}


class HttpError(InputError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def route(method: str, path: str, handler: Handler) -> Route:
    """Whatever goes wrong, the answer is {"error": words for the visitor}."""

    async def endpoint(request: Request) -> Response:
        try:
            if len(request.scope["path"]) + len(request.scope["query_string"]) > LONGEST_ADDRESS:
                raise HttpError(
                    414, f"This address is too long: the limit is {LONGEST_ADDRESS:,} characters."
                )
            return await handler(request)
        except HttpError as error:
            return as_json({"error": str(error)}, error.status)
        except InputError as error:
            return as_json({"error": str(error)}, 503 if isinstance(error, BusyError | NoRoomError) else 400)
        except ClientDisconnect:
            return as_json({"error": "The request was interrupted."}, 400)
        except Exception:
            logging.getLogger(__name__).exception("A request to %s failed.", path)
            return as_json({"error": APOLOGY}, 500)

    return Route(path, endpoint, methods=[method])


def as_json(content: Any, status: int = 200) -> Response:
    return Response(wire.dumps(content), status, PRIVATE, "application/json")


def precompressed(
    request: Request, content: bytes, media_type: str, headers: Mapping[str, str] = PRIVATE
) -> Response:
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(
            content, 200, {**headers, "Content-Encoding": "gzip", "Vary": "Accept-Encoding"}, media_type
        )
    return Response(gzip.decompress(content), 200, headers, media_type)


def key_in(request: Request, name: str) -> str:
    """128 random bits, which the browser draws."""
    if not re.fullmatch("[0-9a-f]{32}", key := request.query_params.get(name, "")):
        raise InputError(f"The request's {name} should be 32 hexadecimal digits.")
    return key


def expected_size(request: Request, limit: int) -> int:
    """The most that the body may hold: what the request declares, or else the limit."""
    size = int(request.headers.get("content-length", limit))
    if size > limit:
        raise _too_large(limit)
    return size


async def body_of(request: Request, limit: int) -> bytes:
    expected_size(request, limit)
    body, chunks = io.BytesIO(), request.stream()
    try:
        while chunk := await asyncio.wait_for(anext(chunks, b""), STALLED_SECONDS):
            if body.tell() + len(chunk) > limit:
                raise _too_large(limit)
            body.write(chunk)
    except TimeoutError:
        raise HttpError(408, "The upload was interrupted.") from None
    return body.getvalue()


async def json_of(request: Request, limit: int) -> dict[str, Any]:
    try:
        content = orjson.loads(await body_of(request, limit))
    except orjson.JSONDecodeError:
        content = None
    if not isinstance(content, dict):
        raise InputError("The request's body should be a JSON object.")
    return content


def _too_large(limit: int) -> HttpError:
    size = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 1000} KB"
    return HttpError(413, f"It is larger than {size}, the limit.")


async def result_of(request: Request, job: Job[Result], *, reports: bool = True) -> Result | None:
    """None while the job goes on. A request that is aborted stops waiting at once."""

    async def disconnection() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    waiting, watching = asyncio.create_task(job.result(reports=reports)), asyncio.create_task(disconnection())
    try:
        await asyncio.wait([waiting, watching], return_when=asyncio.FIRST_COMPLETED)
        return waiting.result() if waiting.done() else None
    finally:
        waiting.cancel()
        watching.cancel()


def accepted(job: Job[Any]) -> Response:
    """Ask again."""
    return as_json({"progress": job.progress, "scene": job.partial and orjson.Fragment(job.partial)}, 202)
