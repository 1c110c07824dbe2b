import threading
from dataclasses import dataclass

import pytest

from greyling.common import jobs
from greyling.common.errors import NotFound, Unavailable
from greyling.common.jobs import Job, Priority
from greyling.common.precedence import Precedence
from greyling.common.workers import Workers
from tests.portal import eventually


@dataclass(frozen=True)
class Sieve(Job):
    service = "test"
    buckets: tuple[str, ...] = ()


@pytest.fixture
def work(database):
    loops = []

    def start(handler, count=1, gives_way_to=None):
        workers = Workers(database, "test", {Sieve: handler}, count, gives_way_to)
        loops.extend(workers.loops)
        for loop in workers.loops:
            loop.start()

    yield start
    for loop in loops:
        loop.stop()
        loop.join()


def add(database, *buckets, priority=Priority.BULK):
    with database.write() as tx:
        jobs.add(tx, Sieve("trench", buckets), priority)


def rows(database):
    with database.read() as tx:
        return tx.execute(jobs.jobs.select()).all()


def test_bulk_jobs_alone_give_way_and_not_for_ever(database, work):
    precedence, done = Precedence(linger=0, longest=1.5), {}
    with precedence.claim(documents=30_000):
        add(database, "bulk")
        add(database, "review", priority=Priority.REVIEW)
        work(lambda job: done.update({job.buckets[0]: precedence.is_claimed}), 1, precedence)
        eventually(lambda: len(done) == 2)
    assert done == {"review": True, "bulk": False}
    with precedence.claim(documents=30_000):
        assert precedence.is_claimed


def test_jobs_run_by_priority_and_repeats_merge(database, work):
    add(database, "first")
    add(database, "second")
    add(database, "second", priority=Priority.REVIEW)
    add(database, "first")
    done = []
    work(done.append)
    eventually(lambda: not rows(database))
    assert done == [Sieve("trench", ("second",)), Sieve("trench", ("first",))]


def test_a_job_goes_with_the_transaction_that_added_it(database):
    def add_and_fail():
        with database.write() as tx:
            jobs.add(tx, Sieve("trench"))
            raise KeyError

    with pytest.raises(KeyError):
        add_and_fail()
    assert not rows(database)


def test_someone_waiting_is_not_held_up_by_bulk_work(database, work):
    urgent_is_done = threading.Event()
    add(database, "bulk")
    work(lambda job: urgent_is_done.wait(60) if job.buckets == ("bulk",) else urgent_is_done.set())
    eventually(lambda: rows(database)[0].state == "running")
    add(database, "urgent", priority=Priority.WAITING)
    assert urgent_is_done.wait(30)


def test_a_repeat_of_a_running_job_waits_for_it(database):
    add(database)
    with database.write() as tx:
        running = jobs.most_urgent(tx, "test", Priority.BULK)
        jobs.lease(tx, running.id)
        jobs.add(tx, Sieve("trench"))
        assert jobs.most_urgent(tx, "test", Priority.BULK) is None
        jobs.finish(tx, running.id)
        assert jobs.most_urgent(tx, "test", Priority.BULK) is not None


def test_an_abandoned_job_is_taken_again_but_not_for_ever(database, monkeypatch):
    monkeypatch.setattr(jobs, "LEASE_SECONDS", -1)
    add(database)
    with database.write() as tx:
        claimed = [jobs.claim(tx, "test", Priority.BULK) is not None for _ in range(6)]
    assert claimed == [True] * 5 + [False]
    assert rows(database)[0].state == "parked"


def test_an_outage_does_not_use_up_a_jobs_tries(database, work, monkeypatch):
    monkeypatch.setattr(jobs, "RETRY_SECONDS", (0,))
    monkeypatch.setattr(jobs, "OUTAGE_RETRY_SECONDS", (0,) * 9)
    troubles = [ValueError(), *[Unavailable()] * 6]

    def fail_while_troubled(job):
        if troubles:
            raise troubles.pop()

    add(database)
    work(fail_while_troubled)
    eventually(lambda: not rows(database), timeout=30)


def test_a_job_that_keeps_failing_is_parked_until_it_is_retried(database, work, monkeypatch):
    monkeypatch.setattr(jobs, "RETRY_SECONDS", (0, 0))
    tries = []

    def fail_three_times(job):
        tries.append(job)
        if len(tries) <= 3:
            raise ValueError("the mesh is torn")

    add(database)
    work(fail_three_times)
    [parked] = eventually(lambda: [row for row in rows(database) if row.state == "parked"])
    assert (len(tries), parked.error) == (3, "ValueError: the mesh is torn")
    with database.write() as tx:
        with pytest.raises(NotFound):
            jobs.retry(tx, "another", parked.id)
        jobs.retry(tx, "test", parked.id)
    eventually(lambda: not rows(database))
    assert len(tries) == 4
