"""A process that does jobs for the server, as a thinking thread would slow every game.

Each has a pipe of its own, so that it can be killed at any moment. The processes of a
ProcessPoolExecutor share theirs, and the death of one fails or strands every job in the pool.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from ctypes import c_int64
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import Any

from noughts.common.errors import RefusedError
from noughts.play.session.jobs import Interrupted, Job, JobRunner
from noughts.screens.browser.server import limits

SPAWN = multiprocessing.get_context("spawn")  # a fork would inherit the sockets


class Worker:
    """The server's end. It is given one job at a time."""

    def __init__(self, niceness: int) -> None:
        self._wanted = SPAWN.RawValue(c_int64)  # the number of the one job that is worth doing
        self._pipe, far_end = SPAWN.Pipe()
        self._process = SPAWN.Process(target=_work, args=(far_end, self._wanted, niceness))
        with far_end, _ctrl_c_held_back():
            self._process.start()
        self._courier = ThreadPoolExecutor(1)  # on Windows, asyncio cannot wait for this pipe
        self._broken = False
        self.is_busy = False

    @property
    def is_alive(self) -> bool:
        """Whether its process still runs. A dying one breaks its pipe before it is seen to end."""
        return not self._broken and self._process.is_alive()

    async def run(self, job: Job[Any], seconds: float) -> Any:
        """Give a job so long. If this is cancelled, the job stops at its next step."""
        self.is_busy = True
        try:
            errand = self._courier.submit(self._exchange, self._wanted.value, job, seconds)
            outcome = await asyncio.wrap_future(errand)
        finally:
            self._wanted.value += 1
            self.is_busy = False
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def close(self) -> None:
        """Kill the process, which also ends the courier's wait."""
        self._process.kill()
        self._courier.shutdown(cancel_futures=True)

    def _exchange(self, number: int, job: Job[Any], seconds: float) -> Any:
        """Send a job, and wait for its result or its error."""
        with suppress(EOFError, OSError):
            self._pipe.send((number, job, seconds))
            at_most = seconds + limits.OVERTIME_SECONDS
            if self._pipe in wait([self._pipe, self._process.sentinel], at_most):
                return self._pipe.recv()
        self._broken = True
        self._process.kill()
        return RefusedError("Its process on the server was stopped.")


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Shield a process that is started here, until it can ignore Ctrl-C. Windows has no way to."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # or it would start with the process, and lift the mask
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _work(pipe: Connection, wanted: c_int64, niceness: int) -> None:
    """Be the process: answer each job with its result or its error, until the server goes."""

    def stop_unless_wanted(number: int) -> None:
        if number != wanted.value:
            raise Interrupted

    _settle_in(niceness)
    runner = JobRunner()
    with suppress(EOFError, OSError):
        while True:
            number, job, seconds = pipe.recv()
            try:
                outcome = runner.run(job, partial(stop_unless_wanted, number), seconds)
            except Interrupted:
                outcome = None  # nobody is waiting for it
            pipe.send(outcome)


def _settle_in(niceness: int) -> None:
    """Leave Ctrl-C to the server, and die with it however it dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)

    def follow_the_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    Thread(target=follow_the_server, daemon=True).start()
