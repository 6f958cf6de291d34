"""Jobs are shared, and stop once nobody awaits them."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from forest_core.runtime import jobs
from forest_core.runtime.jobs import SharedJobs


def run(coroutine):
    """On a thread of its own, since after a browser test Playwright has this one's event loop."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


class Endless:
    """Work that reports until it is released or stopped."""

    def __init__(self):
        self.runs, self.started, self.released, self.ended = (
            0,
            threading.Event(),
            threading.Event(),
            threading.Event(),
        )

    def __call__(self, job):
        self.runs += 1
        self.started.set()
        try:
            while not self.released.wait(0.001):
                job.report(0.5, "Working")
            return "done"
        finally:
            self.ended.set()


@pytest.fixture
def work():
    yield (endless := Endless())
    endless.released.set()


def test_requests_for_one_thing_share_a_job_and_one_leaving_does_not_stop_it(work, monkeypatch):
    monkeypatch.setattr(jobs, "SECONDS_AFTER_ABORT", 0)
    monkeypatch.setattr(jobs, "LONGEST_WAIT", 60)

    async def two_visitors():
        shared = SharedJobs()
        job, same = (shared.join("key", work, background=False) for _ in range(2))
        leaver, stayer = (asyncio.create_task(each.result(reports=False)) for each in (job, same))
        await asyncio.to_thread(work.started.wait)
        leaver.cancel()
        await asyncio.wait([leaver])
        assert not job.is_abandoned()
        work.released.set()
        return await stayer

    assert (run(two_visitors()), work.runs) == ("done", 1)


def test_work_stops_when_its_request_is_aborted(work, monkeypatch):
    monkeypatch.setattr(jobs, "SECONDS_TO_ASK_AGAIN", 600)

    async def visitor():
        request = asyncio.create_task(SharedJobs().join("key", work, background=False).result(reports=False))
        await asyncio.to_thread(work.started.wait)
        request.cancel()

    run(visitor())
    assert work.ended.wait(30)


def test_work_stops_when_nobody_asks_again_and_then_starts_afresh(work, monkeypatch):
    shared, stopped = SharedJobs(), threading.Event()
    job = shared.join("key", work, background=False)
    job.future.add_done_callback(lambda _: stopped.set())
    monkeypatch.setattr(jobs, "SECONDS_TO_ASK_AGAIN", 0)
    assert run(job.result()) is None and job.progress == (0.5, "Working")
    assert stopped.wait(30) and job.future.cancelled()
    monkeypatch.undo()
    again = shared.join("key", lambda _: "afresh", background=False)
    assert wait([again.future], 30).done and again.future.result() == "afresh"
