"""Timing whole processes."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

NOUGHTS = str(Path(sys.executable).with_name("noughts"))
PEERS = [sys.executable, str(Path(__file__).with_name("peers.py"))]

# A child's peak memory starts from its parent's, so a small go-between starts it.
_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


RELEASED = "cdd153c"  # the last release, which is the peer where no other program does the job


@contextmanager
def both_versions() -> Iterator[tuple[list[object], list[object]]]:
    """Lend the commands that start this checkout and the last release, in the same way."""
    root = Path(__file__).parent.parent
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "-C", root, "archive", RELEASED, "src"])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
        now, released = (
            ["env", f"PYTHONPATH={source}/src", sys.executable, "-m", "noughts"]
            for source in (root, folder)
        )
        yield now, released


def output(*command: object, cap: float | None = None, **environment: str) -> str:
    """Run a command with no input, and return what it printed."""
    done = subprocess.run(
        [str(word) for word in command],
        input="",
        capture_output=True,
        text=True,
        timeout=cap,
        env=os.environ | environment,
        check=False,
    )
    if done.stderr or not done.stdout:
        raise RuntimeError(f"{command} failed: {done.stderr}")
    return done.stdout


def seconds(*command: object, **environment: str) -> float:
    """Time one whole process."""
    start = perf_counter()
    output(*command, **environment)
    return perf_counter() - start


def race(commands: Sequence[Sequence[object]], runs: int) -> list[float]:
    """Return each command's median time. They take turns, so that noise falls on all alike."""
    times = [[seconds(*command) for command in commands] for _ in range(runs)]
    return [median(column) for column in zip(*times, strict=True)]


def peak_megabytes(*command: object) -> float:
    """Return a process's peak resident memory. Not on Windows."""
    unit = 1 if sys.platform == "darwin" else 1024
    return int(output(sys.executable, "-c", _PEAK, *command)) * unit / 1e6
