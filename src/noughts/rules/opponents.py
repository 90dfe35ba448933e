"""Who can sit on the other side. A name is read once, here, and is a type from then on."""

from enum import StrEnum
from typing import NamedTuple

from noughts.common.errors import AnswerError
from noughts.common.text import quoted

BOTS = "FILE.py, run:COMMAND or gomocup:COMMAND"  # as help and errors spell them


class Level(StrEnum):
    """How well the computer plays: by name, or by its number on the ladder."""

    RANDOM = "random"
    EASY = "easy"
    MEDIUM = "medium"
    EXPERT = "expert"
    LEVEL1 = "level1"
    LEVEL2 = "level2"
    LEVEL3 = "level3"
    LEVEL4 = "level4"
    LEVEL5 = "level5"
    LEVEL6 = "level6"
    LEVEL7 = "level7"
    LEVEL8 = "level8"
    LEVEL9 = "level9"
    LEVEL10 = "level10"

    @property
    def number(self) -> int | None:
        """Its place on the ladder, from 1. The four named levels have none."""
        return RUNGS.index(self) + 1 if self in RUNGS else None

    @property
    def caption(self) -> str:
        return f"Level {self.number}" if self.number else self.title()


NAMED_LEVELS, RUNGS = tuple(Level)[:4], tuple(Level)[4:]
LEVELS = ", ".join((*NAMED_LEVELS, f"{RUNGS[0]} to {RUNGS[-1]}"))  # as help and errors spell them


class Ladder(StrEnum):
    """The level that a person has reached, which is settled anew for each game."""

    LADDER = "ladder"


class Friend(StrEnum):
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
        return self.kind + self.target


Computer = Level | OutsideBot
Opponent = Computer | Ladder | Friend


def read_computer(text: str, *also: str) -> Computer:
    """Read a level or a bot. `also` are further choices, for the error to list."""
    name = text.strip()
    if level := level_named(name):
        return level
    for kind in BotKind.RUN, BotKind.GOMOCUP:
        if name.lower().startswith(kind):
            return OutsideBot(kind, name[len(kind) :])
    if is_python(name) and "\0" not in name:
        return OutsideBot(BotKind.FILE, name)
    raise AnswerError(f"{quoted(name)} is not a player: choose {', '.join((LEVELS, *also, BOTS))}.")


def read_opponent(text: str) -> Opponent:
    """Read whom a person has asked to play. A game by link starts from an invitation instead."""
    others: dict[str, Opponent] = {Ladder.LADDER: Ladder.LADDER, Friend.HERE: Friend.HERE}
    return others.get(text.strip().lower()) or read_computer(text, *others)


def level_named(text: str) -> Level | None:
    """Return the level that text names, in any letter case and with any spaces."""
    name = "".join(text.lower().split())
    return Level(name) if name in list(Level) else None


def is_python(path: str) -> bool:
    return path.lower().endswith((".py", ".ipynb"))
