"""A bot's process and all that it has started: the time that they use, and their end."""

import os
import signal
import sys
from contextlib import suppress
from math import ceil
from pathlib import Path
from time import monotonic

import psutil

LONGEST_LOOK = 0.5  # seconds; in a longer gap between looks, Noughts itself was not running
# Only Linux truly says whether a process waits for a core. The others give each a turn this often.
WAITING_SHOWS, STARVATION = sys.platform == "linux", 4.0
_CGROUP = Path("/sys/fs/cgroup")  # where Linux shows a container its limits, in one of two forms
QUOTA_FILES = (
    [_CGROUP / "cpu.max"],
    [_CGROUP / "cpu/cpu.cfs_quota_us", _CGROUP / "cpu/cpu.cfs_period_us"],
)
_HELD_UP = {psutil.STATUS_RUNNING, psutil.STATUS_STOPPED, psutil.STATUS_DISK_SLEEP}


def usable_cores() -> int:
    """Count the cores that this process may run on, within any container's quota."""
    process, cores = psutil.Process(), psutil.cpu_count() or 1
    if hasattr(process, "cpu_affinity"):  # macOS has none
        cores = len(process.cpu_affinity())
    for files in QUOTA_FILES:
        with suppress(OSError, ValueError):  # with no quota, there is no file or no number
            quota, period = map(int, " ".join(file.read_text() for file in files).split())
            cores = min(cores, ceil(quota / period)) if quota > 0 else cores
    return cores


class ProcessTree:
    """The processes that descend from one child, which leads a session of its own."""

    def __init__(self, pid: int) -> None:
        """The child must not have been waited for yet, so that its pid is still its own."""
        self._pid = pid
        self._known: set[psutil.Process] = set()
        self._born = 0.0
        with suppress(psutil.Error):
            self._known.add(child := psutil.Process(pid))
            self._born = child.create_time()

    def members(self) -> set[psutil.Process]:
        """Return those alive. One that has been seen is still found after its parent has gone."""
        self._known = {process for process in self._known if process.is_running()}
        pids = {process.pid for process in self._known}
        for process in list(self._known):
            with suppress(psutil.Error):
                if process.ppid() not in pids:
                    self._known.update(process.children(recursive=True))
        return self._known

    def kill(self) -> None:
        """End them all, with any orphan that was never seen."""
        members = self.members()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._pid, signal.SIGKILL)
        for process in members | self._orphans():
            with suppress(psutil.Error):
                process.kill()

    def _orphans(self) -> set[psutil.Process]:
        """Find them by their session or, on Windows, by the parent that they still name."""
        found: set[psutil.Process] = set()
        for pid in psutil.pids():
            with suppress(psutil.Error, OSError):
                if sys.platform == "win32":
                    process = psutil.Process(pid)
                    if process.create_time() >= self._born and process.ppid() == self._pid:
                        found.update([process, *process.children(recursive=True)])
                elif os.getsid(pid) == self._pid:
                    found.add(psutil.Process(pid))
        return found


class Stopwatch:
    """The time that a tree takes over one answer, as it would be on an idle machine.

    That is its CPU time, and the time for which it chose to wait. Time spent suspended, or waiting
    for a core, is not its fault.
    """

    def __init__(self, tree: ProcessTree, *, cores_are_free: bool) -> None:
        """Start from now. If `cores_are_free`, no more is charged than the time that passes."""
        self._tree, self._cores_are_free = tree, cores_are_free
        self._cpu = cpu_seconds(tree.members())
        self._looked = monotonic()
        self._used = self._idle = 0.0
        self.elapsed = 0.0

    def read(self) -> float:
        """Look at the processes, and return the seconds so far. It must be called often."""
        members, now = self._tree.members(), monotonic()
        cpu, gap = cpu_seconds(members), min(now - self._looked, LONGEST_LOOK)
        worked = max(0.0, cpu - self._cpu)
        if self._cores_are_free:
            worked = min(worked, now - self._looked)
        self._cpu, self._looked = cpu, now
        self._used += worked
        self.elapsed += gap
        if worked and not WAITING_SHOWS:
            self._used += self._idle if self._idle > STARVATION else 0
            self._idle = 0
        elif not any(map(_is_held_up, members)):
            self._idle += max(0.0, gap - worked)
        return self._used + self._idle


def cpu_seconds(processes: set[psutil.Process]) -> float:
    """Add up their CPU time, with that of their children that have ended."""
    total = 0.0
    for process in processes:
        with suppress(psutil.Error):
            times = process.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total


def _is_held_up(process: psutil.Process) -> bool:
    """Tell whether it would work if it could. Linux answers for each thread apart."""
    with suppress(psutil.Error):
        if WAITING_SHOWS:
            return any(
                psutil.Process(thread.id).status() in _HELD_UP for thread in process.threads()
            )
        return process.status() == psutil.STATUS_STOPPED
    return False
