"""Checking a player of any kind: a function, a level, a file or a program."""

from dataclasses import replace
from os import PathLike, fspath
from random import Random

from noughts.bots.starting import BotOptions, ready_to_play
from noughts.common.errors import AnswerError, BotError
from noughts.common.text import printable
from noughts.marker.findings import Report, broken
from noughts.marker.functions.interview import Asking, Interview
from noughts.position import Position
from noughts.rules.opponents import BotKind, Computer, OutsideBot, is_python
from noughts.rules.rounds import Player


def check(
    player: Player | str | PathLike[str], *, repeat: int | None = None, trust: bool = False
) -> Report:
    """Ask a player `repeat` times in each unfinished 3x3 position, and judge it by the worst.

    The player is a function, or the path of a Python file, which is confined unless you `trust` it.
    By default it is asked once, or more often if it is a file that uses chance. The first exception
    or illegal move ends the check, with the verdict `broken`.
    """
    if repeat is not None and repeat < 1:
        raise ValueError(f"repeat is at least 1, not {repeat}")
    if not isinstance(player, str | PathLike):
        return _interviewed(player, Asking(repeat))
    if not is_python(path := fspath(player)):
        raise AnswerError(f"{printable(path)} is not a .py file or a notebook.")
    bot = OutsideBot(BotKind.FILE, path)
    return check_computer(bot, Asking(repeat), Random(), BotOptions(trust=trust))


def check_computer(player: Computer, asking: Asking, rng: Random, options: BotOptions) -> Report:
    from noughts.bots.line_bot import Bot
    from noughts.bots.python_bot import PythonBot
    from noughts.marker.files import check_file
    from noughts.marker.functions.symptoms import all_clues

    try:
        with ready_to_play(player, rng, options) as bot:
            if isinstance(bot, PythonBot):
                return check_file(bot, asking)
            found = _interviewed(bot, asking)
            if isinstance(bot, Bot):
                return replace(found, clues=all_clues(bot, found, uses_chance=False))
            return found
    except BotError as error:
        return broken(str(error))


def _interviewed(player: Player, asking: Asking) -> Report:
    """Ask a player for one move at a time."""

    def moves(position: Position, times: int) -> list[str | int]:
        asking.on_question()
        return [player(position) for _ in range(times)]

    interview = Interview()
    interview.ask(moves, asking.repeat or 1)
    return interview.findings()
