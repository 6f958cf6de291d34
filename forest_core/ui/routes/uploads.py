"""A visitor's files, and the table that their choices make of them. All of it belongs to their token."""

import hashlib
from typing import Any

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from forest_core.errors import InputError
from forest_core.runtime.jobs import Job
from forest_core.runtime.memory import BUDGET, NO_ROOM
from forest_core.runtime.uploads import loading, offered
from forest_core.runtime.uploads.files import File, sample_file
from forest_core.runtime.uploads.loading import Loaded, Refusal
from forest_core.runtime.uploads.sessions import SESSIONS, UploadSession
from forest_core.tables.limits import MAX_BYTES, MEGABYTE
from forest_core.ui import table_form, wire
from forest_core.ui.routes.http import (
    HttpError,
    accepted,
    as_json,
    body_of,
    expected_size,
    json_of,
    key_in,
    result_of,
    route,
)

LONGEST_NAME = 255
LONGEST_CHOICES = 500_000


async def put_file(request: Request) -> Response:
    token, file_id = key_in(request, "token"), key_in(request, "file")
    name = request.query_params.get("name", "")[:LONGEST_NAME]
    size = expected_size(request, min(MAX_BYTES, MEGABYTE * st.get_option("server.maxUploadSize")))
    SESSIONS.make_room(size)
    with BUDGET.reserving(size) as reservation:
        content = await body_of(request, size)
        file = await run_in_threadpool(File, name, content, reserved=reservation)
    SESSIONS.open(token).add(file_id, file)
    return as_json({})


async def put_table(request: Request) -> Response:
    token, asked = key_in(request, "token"), await json_of(request, LONGEST_CHOICES)
    version = hashlib.sha256(wire.dumps(asked)).hexdigest()[:16]
    SESSIONS.make_room(0)
    session = SESSIONS.open(token)
    if version != session.version:
        job = session.job_for(version) or _start(session, version, asked)
        if (outcome := await result_of(request, job)) is None:
            return accepted(job)
        session.finish(job, asked)
        if isinstance(outcome, Refusal):
            status = 503 if outcome.cause == NO_ROOM else 422
            repairs = await run_in_threadpool(table_form.repairs, outcome)
            return as_json({"error": outcome.cause, "repairs": repairs}, status)
    if version != session.version or session.loaded is None:
        raise HttpError(409, "Another change to the table came first.")
    return as_json({"version": version} | await run_in_threadpool(table_form.review, session.loaded))


def _start(session: UploadSession, version: str, asked: dict[str, Any]) -> Job[Loaded | Refusal]:
    source, choices, new_rows = asked.get("file"), asked.get("choices"), asked.get("newRows")
    ready = offered.tables().get(str(source))
    file = ready.request.file if ready else _file(session, source)
    if choices is not None:
        ready = None
    if new_rows and (source, choices) == (session.asked.get("file"), session.asked.get("choices")):
        ready = session.loaded
    request = table_form.request_from(file, {} if choices is None else choices)
    second = _file(session, new_rows) if new_rows else None

    def work(report: loading.Report) -> Loaded | Refusal:
        table = ready or loading.load(request, report)
        if second is None or isinstance(table, Refusal):
            return table
        return loading.with_new_rows(table, second, report, is_kept=asked.get("isAmended") is True)

    to_read = max(0 if ready else file.to_read, second.to_read if second else 0)
    return session.start(version, to_read, work)


def _file(session: UploadSession, file_id: object) -> File:
    if not isinstance(file_id, str):
        raise InputError("The request should name its files.")
    if file_id == "sample" and file_id not in session.files:
        session.add(file_id, sample_file())
    if file_id not in session.files:
        raise HttpError(410, "The server no longer has your file.")
    return session.files[file_id]


async def forget(request: Request) -> Response:
    SESSIONS.drop(key_in(request, "token"))
    return as_json({})


ROUTES = [
    route("PUT", "/upload/file", put_file),
    route("PUT", "/upload/table", put_table),
    route("DELETE", "/upload", forget),
]
