"""Sharing the thinkers out among the games, as one long thought must not hold up the rest."""

import asyncio
from typing import Any

from noughts.errors import RefusedError
from noughts.players.family import usable_cores
from noughts.rules import STANDARD
from noughts.session import jobs
from noughts.session.coaching import VERDICT_SECONDS
from noughts.session.jobs import Job
from noughts.web import limits
from noughts.web.thinker import Thinker

POLITENESS = 19  # long thought gives way to the server and to quick replies


class Lane:
    """A few thinkers, each started when it is first needed, and a bounded queue for them."""

    def __init__(self, thinkers: int, niceness: int) -> None:
        """Start nothing yet."""
        self._niceness = niceness
        self._turns = asyncio.Semaphore(thinkers)
        self._thinkers: list[Thinker] = []
        self._waiting = 0

    async def do(self, job: Job) -> Any:
        """Return a job's result, when its turn has come."""
        if self._waiting >= limits.WAITING_JOBS:
            raise RefusedError("The server is too busy to think just now. Try again in a moment.")
        self._waiting += 1
        try:
            async with self._turns:
                return await self._free_thinker().do(job)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        """Stop its thinkers."""
        for thinker in self._thinkers:
            thinker.close()

    def _free_thinker(self) -> Thinker:
        """Return the first that is free, so that a lone game keeps to one and to its tables."""
        self._thinkers = [thinker for thinker in self._thinkers if thinker.is_alive]
        if all(thinker.is_busy for thinker in self._thinkers):
            self._thinkers.append(Thinker(self._niceness))
        return next(thinker for thinker in self._thinkers if not thinker.is_busy)


class Lanes:
    """Three lanes, so that a quick reply never waits behind a move, nor a move behind a review."""

    def __init__(self) -> None:
        """Share out the cores."""
        cores = min(usable_cores(), limits.THINKERS)
        self._quick = Lane(1, niceness=0)
        self._moves = Lane(cores, POLITENESS)
        self._reviews = Lane(max(1, cores // 2), POLITENESS)

    async def do(self, job: Job) -> Any:
        """Return a job's result. Cancelling this stops the job."""
        if job.rules == STANDARD or (job.is_a_move and job.arguments[0] != "expert"):
            return await self._quick.do(job)
        is_deep = job.task is jobs.review_game and job.seconds > VERDICT_SECONDS
        return await (self._reviews if is_deep else self._moves).do(job)

    def close(self) -> None:
        """Stop every thinker."""
        for lane in self._quick, self._moves, self._reviews:
            lane.close()
