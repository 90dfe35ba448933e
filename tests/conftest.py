"""Shared fixtures. No test sees the user's own saved games, or needs a display."""

import gc
import io
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest

from noughts.bots.process_tree import usable_cores
from noughts.common import clock
from noughts.play.store.database import default_path
from noughts.play.store.store import Store
from noughts.screens.cli import YOUNG_OBJECTS, main

os.environ["QT_QPA_PLATFORM"] = "offscreen"
gc.set_threshold(YOUNG_OBJECTS)  # as the command does
NOUGHTS = [sys.executable, "-m", "noughts"]
ROOT = Path(__file__).parent.parent
SECONDS_A_STEP = 0.00006  # about what a search takes between two looks at the clock
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or terminals")


def pytest_xdist_auto_num_workers():
    """One more than there are cores, as the tests of deadlines and of the page mostly wait."""
    return usable_cores() + 1


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("NOUGHTS_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def steady_clock(monkeypatch):
    """Time passes only as it is read, so a search takes the same steps on any machine."""
    monkeypatch.setattr(clock, "elapsed", count(step=SECONDS_A_STEP).__next__)


@pytest.fixture
def hasty_clock(monkeypatch):
    """For a test whose searches use up all their time, and need far less."""
    monkeypatch.setattr(clock, "elapsed", count(step=5 * SECONDS_A_STEP).__next__)


@pytest.fixture
def store():
    yield (store := Store(default_path()))
    store.close()


@pytest.fixture
def must_trust():
    """Windows cannot confine, so there the tests check a class as its users must, with --trust."""
    return os.name == "nt"


@pytest.fixture
def run(capsys, monkeypatch, must_trust):
    """Run a command line in this process. `typed` is bytes, or text with | between the lines."""

    def run(*argv, typed=""):
        if must_trust and argv[:1] in [("check",), ("match",)]:
            argv += ("--trust",)
        if isinstance(typed, str):
            typed = (typed.replace("|", "\n") + "\n").encode() if typed else b""
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        monkeypatch.setattr(signal, "signal", lambda *_: None)
        try:
            code = main([str(argument) for argument in argv])
        except SystemExit as stop:
            code = stop.code
        return Run(code, *capsys.readouterr())

    return run


def spawn(*argv, **options):
    """Start the real program, with pipes."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*NOUGHTS, *map(str, argv)], encoding="utf-8", **pipes | options)


def eventually(condition):
    """Wait for something to come true, for far longer than it should need."""
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def two_people(*flags):
    """The flags for Ann (X, starting) against Bob."""
    return ["--name", "Ann", "--mark", "x", "--friend", "Bob", "--first", "me", *flags]


def against(opponent, *flags):
    """The flags for Ann (X, starting) against a computer."""
    return ["--name", "Ann", "--mark", "x", "--vs", opponent, "--first", "me", *flags]


def command(*words):
    """Join a command as a user of this system would type it."""
    words = list(map(str, words))
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


@pytest.fixture
def bot(tmp_path):
    def write(source, name="bot.py"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source, encoding="utf-8")
        return str(path)

    return write


@pytest.fixture
def program(bot):
    def write(source, kind="run"):
        return f"{kind}:{command(sys.executable, '-E', bot(source, 'program.txt'))}"

    return write
