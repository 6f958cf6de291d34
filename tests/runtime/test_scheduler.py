import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from forest_core.runtime.scheduler import Turns

FOREVER = 600


def in_background(work):
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


def until_queued(turns, n_threads):
    while len(turns._queue) < n_threads:
        time.sleep(0.001)


def another_visitor_gets_through(turns):
    visitor = in_background(turns.taking()(lambda: None))
    visitor.join(20)
    return not visitor.is_alive()


def test_no_more_than_two_run_at_once_and_all_finish():
    turns, running, crowds = Turns(2, seconds=0, patience=FOREVER), set(), []

    @turns.taking()
    def visit(visitor):
        for _ in range(5):
            running.add(visitor)
            time.sleep(0.001)
            crowds.append(len(running))
            running.remove(visitor)
            turns.give_way()

    with ThreadPoolExecutor(20) as pool:
        list(pool.map(visit, range(20)))
    assert (len(crowds), max(crowds)) == (100, 2)


def test_a_newcomer_goes_before_the_next_turn_of_a_long_run():
    turns, order, threads = Turns(1, seconds=0, patience=FOREVER), [], []

    @turns.taking()
    def long_run():
        until_queued(turns, 1)
        turns.give_way()
        order.append("long")

    with turns.taking():
        threads.append(in_background(long_run))
        until_queued(turns, 1)
        turns.give_way()
        until_queued(turns, 1)
        threads.append(in_background(turns.taking()(lambda: order.append("new"))))
        until_queued(turns, 2)
    for thread in threads:
        thread.join()
    assert order == ["new", "long"]


def test_a_stuck_run_holds_nobody_up():
    turns = Turns(1, seconds=0, patience=0.01)
    with turns.taking():
        assert another_visitor_gets_through(turns)


def test_a_run_that_waits_or_fails_frees_its_turn():
    turns = Turns(1, seconds=FOREVER, patience=FOREVER)
    with turns.taking(), turns.standing_aside():
        assert another_visitor_gets_through(turns)
    with pytest.raises(ZeroDivisionError), turns.taking():
        raise ZeroDivisionError
    assert another_visitor_gets_through(turns)
