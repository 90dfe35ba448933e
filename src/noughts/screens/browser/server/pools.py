"""Sharing the thinking out among people, so that nobody's work holds up anybody else's."""

import asyncio
from collections import Counter
from contextlib import nullcontext
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from noughts.bots.process_tree import usable_cores
from noughts.common import clock
from noughts.common.errors import RefusedError
from noughts.play.session.errands import Errand
from noughts.play.session.jobs import Job, Pace
from noughts.screens.browser.server import limits
from noughts.screens.browser.server.outbox import Outbox
from noughts.screens.browser.server.worker import Worker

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
        self._size, self._pace = workers, pace
        self._turns = asyncio.Semaphore(workers)
        self._places = WeakValueDictionary[str, asyncio.Lock]()
        self._jobs_of: Counter[str] = Counter()
        self._workers: list[Worker] = []

    def is_busy_for(self, person: str) -> bool:
        """Tell whether a person's job would have to wait for other people's."""
        return len(self._jobs_of.keys() - {person}) >= self._size

    def warm_up(self) -> None:
        self._free_worker()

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

    def __init__(self, outbox: Outbox) -> None:
        """Have two workers at least, so that one person can never take them all."""
        self._outbox = outbox
        workers = min(max(2, usable_cores()), limits.WORKERS)
        self._pools = {pace: WorkerPool(workers, pace) for pace in Pace}

    def warm_up(self) -> None:
        self._pools[Pace.INSTANT].warm_up()

    async def run(self, job: Job[Any], person: str) -> Done:
        """Do a person's job. Cancelling this stops it."""
        return await self._pools[job.pace].run(job, person)

    def start(self, person: str, errand: Errand) -> None:
        """Be the rooms' `Thinker`. A room says so if its errand has to queue."""
        pace = errand.task.job.pace
        errand.task.is_queued = pace != Pace.INSTANT and self._pools[pace].is_busy_for(person)
        errand.on_cancel = asyncio.create_task(self._do(errand, person)).cancel

    async def _do(self, errand: Errand, person: str) -> None:
        task = errand.task
        try:
            outcome, task.hurried = await self.run(task.job, person)
        except Exception as error:
            outcome = error
        await asyncio.sleep(errand.seconds_left)
        # To take in the review of a long game is slow work too.
        async with self._outbox.turn() if task.job.pace == Pace.PATIENT else nullcontext():
            errand.deliver(outcome)

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()
