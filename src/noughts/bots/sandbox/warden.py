"""A thread that holds a bot to the limits that the system cannot enforce by itself.

The system limits each process and each file. The warden limits their number and their total.
"""

import ctypes
import os
import select
import signal
import socket
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from threading import Thread
from time import monotonic

import psutil

from noughts.bots.sandbox import limits

LOOK_SECONDS = 0.1
# From seccomp_unotify(2): the calls that take a question and give its answer, and their structures.
RECEIVE, SEND, QUESTION_BYTES, ANSWER, GO_AHEAD = 0xC0502100, 0xC0182101, 80, "QqiI", 1
LIBC = ctypes.CDLL(None)


class Warden:
    """A watcher that kills a bot which goes past a limit. `broken` then names the limit."""

    def __init__(self, folder: Path) -> None:
        """Whatever is added to the folder from now on counts. It must be closed."""
        self._folder = folder
        self._at_first = _usage(folder, 2 * limits.FILES)
        self._channel, self.launchers_end = socket.socketpair()
        self._stop, self._stopped = socket.socketpair()
        self._thread: Thread | None = None
        self._processes: dict[int, psutil.Process] = {}
        self._most_processes = 1  # it has no more than this
        self.broken: str | None = None

    def watch(self, session: int) -> None:
        self._session = session
        self.launchers_end.close()
        self._thread = Thread(target=self._keep_watch, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.close()
        if self._thread:
            self._thread.join()
        for end in self._stopped, self._channel, self.launchers_end:
            end.close()

    def _keep_watch(self) -> None:
        """Answer each request for a new process at once, and look at the rest regularly."""
        events, listeners, next_look = select.poll(), list[int](), monotonic() + LOOK_SECONDS
        events.register(self._channel, select.POLLIN)
        events.register(self._stopped, select.POLLIN)
        try:
            while not self.broken:
                for source, event in events.poll(1000 * max(0, next_look - monotonic())):
                    if source == self._stopped.fileno():
                        return
                    if source in listeners and event & select.POLLIN:
                        self._answer(source)
                        continue
                    events.unregister(source)
                    if source == self._channel.fileno():
                        for listener in (listeners := socket.recv_fds(self._channel, 1, 1)[1]):
                            events.register(listener, select.POLLIN)
                if not self.broken and monotonic() >= next_look:
                    self.broken, next_look = self._limit_passed(), monotonic() + LOOK_SECONDS
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._session, signal.SIGKILL)
        finally:
            for listener in listeners:
                os.close(listener)

    def _answer(self, listener: int) -> None:
        """Let the bot start one more process, if it has room for one."""
        question = ctypes.create_string_buffer(QUESTION_BYTES)
        if LIBC.ioctl(listener, ctypes.c_ulong(RECEIVE), question) < 0:
            return  # whoever asked has ended
        if self._most_processes >= limits.PROCESSES:
            self._most_processes = len(self._members())
        if self._most_processes >= limits.PROCESSES:
            self.broken = "processes"
            return
        self._most_processes += 1
        answer = struct.pack(ANSWER, *struct.unpack_from("Q", question), 0, 0, GO_AHEAD)
        LIBC.ioctl(listener, ctypes.c_ulong(SEND), answer)

    def _members(self) -> list[psutil.Process]:
        """Find the bot's processes. Until it has started a second, there is no need to search."""
        found = {}
        for pid in psutil.pids() if self._most_processes > 1 else [self._session]:
            with suppress(OSError, psutil.Error):
                if os.getsid(pid) == self._session:
                    found[pid] = self._processes.get(pid) or psutil.Process(pid)
        self._processes = found
        return list(found.values())

    def _limit_passed(self) -> str | None:
        members, threads, memory = self._members(), 0, 0
        for process in members:
            with suppress(psutil.Error):
                threads += process.num_threads()
                memory += process.memory_info().rss
        if threads > limits.THREADS:
            return "processes"
        if memory > limits.MEMORY and sum(map(_own_memory, members)) > limits.MEMORY:
            return "memory"
        files, size = self._at_first
        try:
            files_now, size_now = _usage(self._folder, files + limits.FILES)
        except OSError:  # it has made a folder that cannot be measured
            return "disk"
        size_now += sum(
            dict(file for pid in self._processes for file in _deleted_files(pid)).values()
        )
        return "disk" if files_now > files + limits.FILES or size_now > size + limits.DISK else None


def _own_memory(process: psutil.Process) -> int:
    """Count a process's memory, with just its share of what it has in common with its forks."""
    with suppress(psutil.Error):
        memory = process.memory_full_info()
        return int(getattr(memory, "pss", memory.rss))
    return 0


def _usage(folder: Path, most_files: int) -> tuple[int, int]:
    """Count the files under a folder, and their bytes, but stop once there are too many."""
    files, size, folders = 0, 0, [str(folder)]
    while folders and files <= most_files:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                files += 1
                size += entry.stat(follow_symlinks=False).st_size
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
    return files, size


def _deleted_files(pid: int) -> Iterator[tuple[int, int]]:
    """Yield the inode and size of each file that a process holds open, though it has no name."""
    with suppress(OSError), os.scandir(f"/proc/{pid}/fd") as descriptors:
        for descriptor in descriptors:
            with suppress(OSError):
                if not (status := descriptor.stat()).st_nlink:
                    yield status.st_ino, status.st_size
