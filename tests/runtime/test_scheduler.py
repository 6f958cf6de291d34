import threading
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor

import pytest

from forest_core.runtime import jobs
from forest_core.runtime.scheduler import MOST_HEAVY, Scheduler, Task

FOREVER = 600


def in_background(work):
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


def until_queued(scheduler, n_threads):
    while len(scheduler._queue) < n_threads:
        time.sleep(0.001)


def another_visitor_gets_through(scheduler):
    visitor = in_background(scheduler.running(Task())(lambda: None))
    visitor.join(20)
    return not visitor.is_alive()


def test_no_more_than_two_run_at_once_and_all_finish():
    scheduler, running, crowds = Scheduler(2, seconds=0, patience=FOREVER), set(), []

    def visit(visitor):
        with scheduler.running(Task()):
            for _ in range(5):
                running.add(visitor)
                time.sleep(0.001)
                crowds.append(len(running))
                running.remove(visitor)
                scheduler.checkpoint()

    with ThreadPoolExecutor(20) as pool:
        list(pool.map(visit, range(20)))
    assert (len(crowds), max(crowds)) == (100, 2)


def test_a_newcomer_goes_before_the_next_turn_of_a_long_run():
    scheduler, order, threads = Scheduler(1, seconds=0, patience=FOREVER), [], []

    @scheduler.running(Task())
    def long_run():
        until_queued(scheduler, 1)
        scheduler.checkpoint()
        order.append("long")

    with scheduler.running(Task()):
        threads.append(in_background(long_run))
        until_queued(scheduler, 1)
        scheduler.checkpoint()
        until_queued(scheduler, 1)
        threads.append(in_background(scheduler.running(Task())(lambda: order.append("new"))))
        until_queued(scheduler, 2)
    for thread in threads:
        thread.join()
    assert order == ["new", "long"]


def test_a_job_that_has_shown_its_quick_pictures_gives_way_before_its_slow_one(monkeypatch):
    scheduler, order, threads = Scheduler(1, seconds=FOREVER, patience=FOREVER), [], []
    monkeypatch.setattr(jobs, "SCHEDULER", scheduler)
    job = jobs.Job(lambda _: None, "")
    with scheduler.running(Task()):
        threads.append(in_background(scheduler.running(Task())(lambda: order.append("another's quick"))))
        until_queued(scheduler, 1)
        job.report(0.1, "Growing trees")
        order.append("quick")
        job.report(0.2, "Drawing fresh training sets", b"an early scene")
        order.append("slow")
    threads[0].join()
    assert order == ["quick", "another's quick", "slow"]


def test_a_stuck_run_holds_nobody_up():
    scheduler = Scheduler(1, seconds=0, patience=0.01)
    with scheduler.running(Task()):
        assert another_visitor_gets_through(scheduler)


def test_a_run_that_waits_or_fails_frees_its_turn():
    scheduler = Scheduler(1, seconds=FOREVER, patience=FOREVER)
    with scheduler.running(Task()), scheduler.suspended():
        assert another_visitor_gets_through(scheduler)
    with pytest.raises(ZeroDivisionError), scheduler.running(Task()):
        raise ZeroDivisionError
    assert another_visitor_gets_through(scheduler)


def test_a_visitor_never_waits_for_background_work_and_a_queue_of_them_stops_it():
    scheduler, leave = Scheduler(1, seconds=FOREVER, patience=FOREVER), threading.Event()
    with scheduler.running(Task(background=True)):
        assert another_visitor_gets_through(scheduler)
        scheduler.checkpoint()
        for _ in range(2):
            in_background(scheduler.running(Task())(leave.wait))
        while not scheduler.crowded:
            time.sleep(0.001)
        with pytest.raises(CancelledError):
            scheduler.checkpoint()
    leave.set()


def test_a_cancelled_task_leaves_the_queue():
    scheduler, task = Scheduler(0, seconds=0, patience=0.01), Task(is_cancelled=lambda: True)
    with pytest.raises(CancelledError), scheduler.running(task):
        pass
    assert scheduler.idle_seconds > 0


def test_only_a_few_heavy_tasks_are_under_way_though_they_keep_giving_up_their_turns():
    scheduler, under_way, counts = Scheduler(2, seconds=0, patience=FOREVER), set(), []

    def visit(visitor):
        with scheduler.running(Task(heavy=True)):
            under_way.add(visitor)
            for _ in range(5):
                time.sleep(0.001)
                counts.append(len(under_way))
                scheduler.checkpoint()
            under_way.remove(visitor)

    with ThreadPoolExecutor(20) as pool:
        list(pool.map(visit, range(20)))
    assert len(counts) == 100 and max(counts) <= MOST_HEAVY
