"""Sharing the thinking out among people, so that nobody's work holds up anybody else's."""

import asyncio
from collections import Counter
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from noughts import clock
from noughts.errors import RefusedError
from noughts.players.process_tree import usable_cores
from noughts.session.jobs import Job, Pace
from noughts.web import limits
from noughts.web.worker import Worker

# Each pace gives way to the one before, and yet gets a share of a machine that is busy otherwise.
NICENESS = {Pace.INSTANT: 0, Pace.LIVE: 8, Pace.PATIENT: 14}
LEAST_SECONDS = 0.03  # for a hurried job, however long the queue
HURRIED = 0.75  # with less of its time than this, a job counts as hurried


class Done(NamedTuple):
    """A job's result, and whether it had to be found in a hurry."""

    result: Any
    hurried: bool


class WorkerPool:
    """A few workers, each started when it is first needed, and the queue for them.

    A person has one place in the queue, and their next job goes to its end. So turns go round.
    """

    def __init__(self, workers: int, pace: Pace) -> None:
        """Start nothing yet."""
        self._size, self._pace = workers, pace
        self._turns = asyncio.Semaphore(workers)
        self._places = WeakValueDictionary[str, asyncio.Lock]()
        self._jobs_of: Counter[str] = Counter()
        self._workers: list[Worker] = []

    async def run(self, job: Job[Any], person: str) -> Done:
        """Do a person's job, when its turn has come."""
        is_full = self._jobs_of.total() >= limits.WAITING_JOBS
        if is_full or self._jobs_of[person] >= limits.JOBS_A_PERSON:
            raise RefusedError("The server is too busy to think just now. Try again in a moment.")
        due = clock.elapsed() + job.seconds
        self._jobs_of[person] += 1
        try:
            async with self._places.setdefault(person, asyncio.Lock()), self._turns:
                seconds = self._fair_share(due) if self._pace == Pace.LIVE else job.seconds
                result = await self._free_worker().run(job, seconds)
        finally:
            self._jobs_of -= Counter([person])
        return Done(result, hurried=seconds < HURRIED * job.seconds)

    def close(self) -> None:
        """Stop its workers."""
        for worker in self._workers:
            worker.close()

    def _fair_share(self, due: float) -> float:
        """Share the time until an answer is due among all who wait, so that none waits longer."""
        crowding = max(1, len(self._jobs_of) / self._size)
        return max(LEAST_SECONDS, (due - clock.elapsed()) / crowding)

    def _free_worker(self) -> Worker:
        """Return the first that is free, so that a lone game keeps to one and to its tables."""
        self._workers = [worker for worker in self._workers if worker.is_alive]
        if all(worker.is_busy for worker in self._workers):
            self._workers.append(Worker(NICENESS[self._pace]))
        return next(worker for worker in self._workers if not worker.is_busy)


class WorkerPools:
    """A pool for each pace: a quick reply never waits behind a move, nor a move behind a review."""

    def __init__(self) -> None:
        """Have two workers at least, so that one person can never take them all."""
        workers = min(max(2, usable_cores()), limits.WORKERS)
        self._pools = {
            pace: WorkerPool(1 if pace == Pace.INSTANT else workers, pace) for pace in Pace
        }

    async def run(self, job: Job[Any], person: str) -> Done:
        """Do a person's job. Cancelling this stops it."""
        return await self._pools[job.pace].run(job, person)

    def close(self) -> None:
        """Stop every worker."""
        for pool in self._pools.values():
            pool.close()
