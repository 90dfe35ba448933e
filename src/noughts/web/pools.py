"""Sharing the workers out among the games, as one long thought must not hold up the rest."""

import asyncio
from typing import Any

from noughts.errors import RefusedError
from noughts.opponents import Level
from noughts.players.process_tree import usable_cores
from noughts.rules import STANDARD
from noughts.session.jobs import ChooseMove, Job, ReviewGame
from noughts.session.review import WHOLE
from noughts.web import limits
from noughts.web.worker import Worker

NICENESS = 19  # long thought gives way to the server and to quick replies


class WorkerPool:
    """A few workers, each started when it is first needed, and a bounded queue for them."""

    def __init__(self, workers: int, niceness: int) -> None:
        """Start nothing yet."""
        self._niceness = niceness
        self._turns = asyncio.Semaphore(workers)
        self._workers: list[Worker] = []
        self._waiting = 0

    async def run(self, job: Job[Any]) -> Any:
        """Return a job's result, when its turn has come."""
        if self._waiting >= limits.WAITING_JOBS:
            raise RefusedError("The server is too busy to think just now. Try again in a moment.")
        self._waiting += 1
        try:
            async with self._turns:
                return await self._free_worker().run(job)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        """Stop its workers."""
        for worker in self._workers:
            worker.close()

    def _free_worker(self) -> Worker:
        """Return the first that is free, so that a lone game keeps to one and to its tables."""
        self._workers = [worker for worker in self._workers if worker.is_alive]
        if all(worker.is_busy for worker in self._workers):
            self._workers.append(Worker(self._niceness))
        return next(worker for worker in self._workers if not worker.is_busy)


class WorkerPools:
    """Three pools, so that a quick reply never waits behind a move, nor a move behind a review."""

    def __init__(self) -> None:
        """Share out the cores."""
        cores = min(usable_cores(), limits.WORKERS)
        self._quick = WorkerPool(1, niceness=0)
        self._moves = WorkerPool(cores, NICENESS)
        self._reviews = WorkerPool(max(1, cores // 2), NICENESS)

    async def run(self, job: Job[Any]) -> Any:
        """Return a job's result. Cancelling this stops the job."""
        is_weak = isinstance(job, ChooseMove) and job.player != Level.EXPERT
        if is_weak or job.position.rules == STANDARD:
            return await self._quick.run(job)
        is_deep = isinstance(job, ReviewGame) and job.plan == WHOLE
        return await (self._reviews if is_deep else self._moves).run(job)

    def close(self) -> None:
        """Stop every worker."""
        for pool in self._quick, self._moves, self._reviews:
            pool.close()
