"""Players as a user names them: a level, a `.py` file or `run:COMMAND`."""

import os
import shlex
import shutil
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from noughts.errors import AnswerError, BotError
from noughts.players import LEVELS, Player, level_player
from noughts.position import Position
from noughts.text import clipped, printable, quoted

if TYPE_CHECKING:
    from noughts.referee.bots import Bot

DEADLINE_SECONDS = 30.0
RUN = "run:"


def read_player(text: str, *also: str) -> str:
    """Return a player's name in its usual form. `also` are other words to accept."""
    spec = text.strip()
    if spec.lower() in (*LEVELS, *also):
        return spec.lower()
    if spec.lower().startswith(RUN):
        _command(spec)
        return RUN + spec[len(RUN) :]
    if spec.lower().endswith(".py") and "\0" not in spec:
        return spec
    choices = ", ".join((*LEVELS, *also))
    raise AnswerError(f"{quoted(spec)} is not a player: choose {choices}, FILE.py or run:COMMAND.")


def is_file(spec: str) -> bool:
    """Tell whether a player is a `.py` file."""
    return spec.lower().endswith(".py") and not spec.startswith(RUN)


def short_name(spec: str) -> str:
    """Name a player in few, printable characters."""
    return clipped(Path(spec).name if is_file(spec) else spec, 37)


def ensure_present(spec: str) -> None:
    """Raise BotError if the player's file or program does not exist."""
    if is_file(spec) and not os.path.isfile(spec):  # noqa: PTH113 (Path.is_file can raise)
        raise BotError(f"There is no file {printable(spec)}.")
    if spec.startswith(RUN) and not shutil.which(program := _command(spec)[0]):
        raise BotError(f"There is no program {printable(program)} that can be run.")


class Entrant:
    """A player of any kind, ready to move. It must be closed."""

    def __init__(self, spec: str, rng: Random, seconds: float | None) -> None:
        """`seconds` is the expert's time to think, or an outside bot's deadline."""
        ensure_present(spec)
        self.bot = None if spec in LEVELS else _outside_bot(spec, seconds or DEADLINE_SECONDS)
        self._player: Player = self.bot or level_player(spec, rng, seconds)

    def __call__(self, position: Position) -> str | int:
        """Return a legal move, or raise BotError."""
        return self._player(position)

    def close(self) -> None:
        """End its process, if it has one."""
        if self.bot:
            self.bot.close()


def _outside_bot(spec: str, seconds: float) -> "Bot":
    """Make a bot. Only now is the machinery for processes worth importing."""
    from noughts.referee.bots import Bot, PythonBot

    return PythonBot(Path(spec), seconds) if is_file(spec) else Bot(_command(spec), seconds)


def _command(spec: str) -> list[str]:
    """Split a command as a shell would. On Windows a backslash is part of a path."""
    line = spec[len(RUN) :]
    try:
        words = shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)
    except ValueError as error:
        raise AnswerError(f"The command {quoted(line)} cannot be split: {error}.") from None
    if not words or "\0" in line:
        raise AnswerError("A command must follow run:, as in 'run:java Bot.java'.")
    return words
