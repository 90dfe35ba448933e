"""Shared fixtures. No test sees the user's own saved games, or needs a display."""

import io
import json
import os
import signal
import subprocess
import sys
from typing import NamedTuple

import pytest

from noughts.cli import main

os.environ["QT_QPA_PLATFORM"] = "offscreen"
NOUGHTS = [sys.executable, "-m", "noughts"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or terminals")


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


@pytest.fixture
def run(capsys, monkeypatch):
    """Run a command line in this process. `typed` is bytes, or text with | between the lines."""

    def run(*argv, typed=""):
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
    return subprocess.Popen([*NOUGHTS, *map(str, argv)], text=True, **pipes | options)


def two_people(*flags):
    """The flags for Ann (X, starting) against Bob."""
    return ["--name", "Ann", "--mark", "x", "--friend", "Bob", "--first", "me", *flags]


def against(opponent, *flags):
    """The flags for Ann (X, starting) against a computer."""
    return ["--name", "Ann", "--mark", "x", "--vs", opponent, "--first", "me", *flags]
