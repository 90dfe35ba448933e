"""Who can sit on the other side. A name is read once, here, and is a type from then on."""

from enum import StrEnum
from typing import NamedTuple

from noughts.errors import AnswerError
from noughts.text import quoted

BOTS = "FILE.py, run:COMMAND or gomocup:COMMAND"  # as help and errors spell them


class Level(StrEnum):
    """How well the computer plays."""

    RANDOM = "random"
    EASY = "easy"
    MEDIUM = "medium"
    EXPERT = "expert"


class Friend(StrEnum):
    """A second person."""

    HERE = "human"  # at the same screen
    BY_LINK = "link"


class BotKind(StrEnum):
    """How an outside bot is spoken to. Each value is the prefix of such a bot's name."""

    RUN = "run:"
    GOMOCUP = "gomocup:"
    FILE = ""


class OutsideBot(NamedTuple):
    """Somebody's program. `target` is the path of a Python file, or else a command line."""

    kind: BotKind
    target: str

    def __str__(self) -> str:
        """Write it as a user names it."""
        return self.kind + self.target


Computer = Level | OutsideBot
Opponent = Computer | Friend


def read_computer(text: str, *also: str) -> Computer:
    """Read a level or a bot. `also` are further choices, for the error to list."""
    name = text.strip()
    if name.lower() in list(Level):
        return Level(name.lower())
    for kind in BotKind.RUN, BotKind.GOMOCUP:
        if name.lower().startswith(kind):
            return OutsideBot(kind, name[len(kind) :])
    if is_python(name) and "\0" not in name:
        return OutsideBot(BotKind.FILE, name)
    raise AnswerError(f"{quoted(name)} is not a player: choose {', '.join((*Level, *also, BOTS))}.")


def read_opponent(text: str) -> Opponent:
    """Read whom a person has asked to play. A game by link starts from an invitation instead."""
    return Friend.HERE if text.strip().lower() == Friend.HERE else read_computer(text, Friend.HERE)


def is_python(path: str) -> bool:
    """Tell whether a file is named as Python's are."""
    return path.lower().endswith(".py")
