"""The server's one budget for memory, and the queues in which files wait to be read."""

import threading
from types import SimpleNamespace

import numpy as np
import pytest

from forest_core.classroom.room import rooms
from forest_core.errors import InputError
from forest_core.runtime import cache, memory
from forest_core.runtime.memory import Budget, NoRoomError
from forest_core.runtime.uploads import files
from forest_core.runtime.uploads.loading import Refusal
from forest_core.runtime.uploads.queues import SMALL_READING, enqueue

MB = 10**6


class Owner:
    pass


@pytest.fixture
def budget(monkeypatch):
    monkeypatch.setattr(cache, "BUDGET", Budget(100 * MB))
    return cache.BUDGET


def filled(megabytes):
    store = cache.Store(90 * MB)
    for key in range(megabytes):
        store.put(key, np.empty(MB - 2000, np.uint8))
    return store


def test_caches_share_the_room_and_the_idlest_gives_way_first(budget):
    first, second = filled(40), filled(40)
    first.peek(0)
    third = filled(40)
    assert [round(store.used_bytes / MB) for store in (first, second, third)] == [40, 20, 40]


def test_what_can_be_recomputed_makes_way_for_a_table_and_for_a_reading(budget):
    store, table = filled(80), Owner()
    budget.claim(table, 50 * MB)
    assert round(store.used_bytes / MB) == 50
    with budget.lending(30 * MB):
        assert round(store.used_bytes / MB) == 20
    assert round(filled(80).used_bytes / MB) == 50


def test_a_claim_is_refused_until_another_owner_has_gone(budget):
    first, second = Owner(), Owner()
    budget.claim(first, 10 * MB, to_read=70 * MB)
    with pytest.raises(NoRoomError):
        budget.claim(second, 30 * MB)  # The first file could then not be read again.
    assert budget.held_bytes == 10 * MB
    del first
    budget.claim(second, 30 * MB)
    assert budget.held_bytes == 30 * MB


def test_a_body_is_counted_while_it_arrives_and_no_longer(budget):
    with pytest.raises(ConnectionError), budget.reserving(30 * MB):
        assert not budget.has_room(30 * MB)
        raise ConnectionError
    assert budget.held_bytes == 0


def test_large_tables_leave_room_for_a_small_one(budget):
    owners = [Owner() for _ in range(40)]
    with pytest.raises(NoRoomError):
        for owner in owners:
            budget.claim(owner, 2 * MB)
    held = budget.held_bytes
    budget.claim(owners[-1], MB // 2)
    assert budget.held_bytes > held


def test_the_default_server_has_room_for_the_costliest_file(monkeypatch):
    budget = Budget(memory.room_in("690") - rooms.MOST_BYTES)
    monkeypatch.setattr(files, "BUDGET", budget)
    cells = np.random.default_rng(0).choice(list(b"0123456789"), (20_900, 500, 2)).astype(np.uint8)
    cells[..., 1], cells[:, -1, 1] = ord(","), ord("\n")
    file = files.File("digits.csv", cells.tobytes())
    assert file.to_read > 180 * MB and budget.held_bytes > 7000 * 500 * 8


@pytest.mark.parametrize("text", ["", "1 GB", "100", "-700"])
def test_a_bad_option_is_explained(text):
    with pytest.raises(InputError, match="whole number of megabytes, at least"):
        memory.room_in(text)


@pytest.fixture
def queue():
    """Jobs that note their start, behind a large one that holds its queue until it is released."""
    started, running, release = [], threading.Event(), threading.Event()

    def job(name, size):
        def work(report):
            started.append(name)
            if name == "first":
                running.set()
                release.wait(30)
            report("Reading")
            return Refusal(name)

        return enqueue(size * SMALL_READING, work)

    first = job("first", 2)
    assert running.wait(30)
    yield SimpleNamespace(job=job, started=started, first=first, release=release.set)
    release.set()


def test_a_small_file_passes_and_large_ones_go_smallest_first(queue):
    huge, _, small = queue.job("huge", 9), queue.job("large", 2), queue.job("small", 1)
    assert small.future.result(30) and queue.started == ["first", "small"] and "Waiting" in huge.progress[1]
    queue.release()
    assert huge.future.result(30) and queue.started[2:] == ["large", "huge"]


def test_a_file_that_nobody_waits_for_is_not_read(queue):
    gone, last = queue.job("gone", 2), queue.job("last", 3)
    gone.cancel()
    queue.first.cancel()
    queue.release()
    assert last.future.result(30) and queue.started == ["first", "last"] and queue.first.future.cancelled()


def test_a_fault_in_reading_is_a_refusal_with_no_traceback():
    assert "on our side" in enqueue(1, lambda report: 1 / 0).future.result(30).cause
