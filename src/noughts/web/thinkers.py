"""Running jobs in other processes, as a thinking thread would slow every other game."""

import asyncio
import multiprocessing
import os
import signal
import sys
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from functools import cache
from threading import Thread
from typing import Any

from noughts.errors import RefusedError
from noughts.players.family import usable_cores
from noughts.rules import STANDARD
from noughts.session import jobs
from noughts.session.coaching import VERDICT_SECONDS
from noughts.session.jobs import Job, Workshop
from noughts.web import limits

MOST_THINKERS = 8  # in a lane; each may come to hold 300 MB
POLITENESS = 19  # long thought gives way to the server and to quick replies


class Lane:
    """A bounded pool with a bounded queue. Its processes start when they are first needed."""

    def __init__(self, processes: int, niceness: int) -> None:
        """Start nothing yet."""
        self._processes, self._niceness = processes, niceness
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def do(self, job: Job) -> Any:
        """Return a job's result. If this is cancelled, a job that has not begun never does."""
        if self._waiting >= limits.WAITING_JOBS:
            raise RefusedError("The server is too busy to think just now. Try again in a moment.")
        if self._pool is None:
            context = multiprocessing.get_context("spawn")  # a fork would inherit the sockets
            self._pool = ProcessPoolExecutor(
                self._processes, context, _settle_in, (self._niceness,)
            )
        pool = self._pool
        self._waiting += 1
        try:
            return await asyncio.wrap_future(pool.submit(_do, job))
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise RefusedError("Its process on the server was stopped.") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        """Drop the queue."""
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


class Thinkers:
    """Three lanes, so that a quick reply never waits behind a move, nor a move behind a review."""

    def __init__(self) -> None:
        """Share out the cores."""
        cores = min(usable_cores(), MOST_THINKERS)
        self._quick = Lane(1, niceness=0)
        self._moves = Lane(cores, POLITENESS)
        self._reviews = Lane(max(1, cores // 2), POLITENESS)

    async def do(self, job: Job) -> Any:
        """Return a job's result."""
        if job.rules == STANDARD or (job.is_a_move and job.arguments[0] != "expert"):
            return await self._quick.do(job)
        is_deep = job.task is jobs.review_game and job.seconds > VERDICT_SECONDS
        return await (self._reviews if is_deep else self._moves).do(job)

    def close(self) -> None:
        """Stop every process at once."""
        for lane in self._quick, self._moves, self._reviews:
            lane.close()
        for process in multiprocessing.active_children():
            process.kill()


def _settle_in(niceness: int) -> None:
    """Leave Ctrl-C to the server, and die with it however it dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    if niceness and sys.platform == "linux":  # even the nicest process finishes its time slice
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))

    def follow_the_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    Thread(target=follow_the_server, daemon=True).start()


_workshop = cache(Workshop)  # one in each process


def _do(job: Job) -> Any:
    """Do a job in this process."""
    return _workshop().do(job)
