"""Players as a user names them: a level, a `.py` file, `run:COMMAND` or `gomocup:COMMAND`."""

import os
from pathlib import Path

from noughts.errors import AnswerError, BotError
from noughts.settings import BOTS, LEVELS
from noughts.text import clipped, printable, quoted

RUN, GOMOCUP = "run:", "gomocup:"


def read_player(text: str, *also: str) -> str:
    """Return a player's name in its usual form. `also` are other words to accept."""
    spec = text.strip()
    if spec.lower() in (*LEVELS, *also):
        return spec.lower()
    for prefix in RUN, GOMOCUP:
        if spec.lower().startswith(prefix):
            command_of(spec)
            return prefix + spec[len(prefix) :]
    if spec.lower().endswith(".py") and "\0" not in spec:
        return spec
    choices = ", ".join((*LEVELS, *also, BOTS))
    raise AnswerError(f"{quoted(spec)} is not a player: choose {choices}.")


def is_command(spec: str) -> bool:
    """Tell whether a player is a program to run."""
    return spec.startswith((RUN, GOMOCUP))


def is_file(spec: str) -> bool:
    """Tell whether a player is a `.py` file."""
    return spec.lower().endswith(".py") and not is_command(spec)


def short_name(spec: str) -> str:
    """Name a player in few, printable characters."""
    return clipped(Path(spec).name if is_file(spec) else spec, 37)


def ensure_present(spec: str) -> None:
    """Raise BotError if the player's file or program does not exist."""
    if is_file(spec) and not os.path.isfile(spec):  # noqa: PTH113 (Path.is_file can raise)
        raise BotError(f"There is no file {printable(spec)}.")
    if is_command(spec):
        find_program(command_of(spec)[0])


def is_present(spec: str) -> bool:
    """Tell whether a level or a bot could be played now."""
    try:
        ensure_present(read_player(spec))
    except (AnswerError, BotError):
        return False
    return True


def find_program(name: str) -> str:
    """Return a program's path. Windows needs it in full to start a `.cmd`, such as npx."""
    from shutil import which

    if path := which(name):
        return str(Path(path).absolute())
    raise BotError(f"There is no program {printable(name)} that can be run.")


def command_of(spec: str, *, windows: bool = os.name == "nt") -> list[str]:
    """Split a command as a shell would. On Windows, \\ and ' are ordinary letters of a path."""
    from shlex import shlex

    prefix, _, line = spec.partition(":")
    lexer = shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if windows:
        lexer.escape, lexer.quotes = "", '"'
    try:
        words = list(lexer)
    except ValueError as error:
        raise AnswerError(f"The command {quoted(line)} cannot be split: {error}.") from None
    if not words or "\0" in line:
        raise AnswerError(f"A command must follow {prefix}:, as in 'run:java Bot.java'.")
    return words
