"""Checking a player of any kind: a function, a level, a file or a program."""

from os import PathLike, fspath
from random import Random

from noughts.bots.python_bot import PythonBot
from noughts.bots.starting import BotOptions, ready_to_play
from noughts.common.errors import AnswerError, BotError
from noughts.common.text import printable
from noughts.common.waiting import at_once
from noughts.marker.asking import Asking
from noughts.marker.files import check_file
from noughts.marker.functions.askers import PlainAsker
from noughts.marker.functions.games import Interview
from noughts.marker.functions.wording import report_on_a_function
from noughts.marker.report import Report, broken
from noughts.rules.opponents import BotKind, Computer, OutsideBot, is_python
from noughts.rules.rounds import Player


def check(
    player: Player | str | PathLike[str], *, repeat: int | None = None, trust: bool = False
) -> Report:
    """Play every 3x3 game against a player, and judge it by the worst.

    The player is a function, or the path of a Python file, which is confined unless you `trust` it.
    Where its chance cannot be tried in full, it is asked `repeat` times in each position.
    """
    if repeat is not None and repeat < 1:
        raise ValueError(f"repeat is at least 1, not {repeat}")
    if not isinstance(player, str | PathLike):
        return _interviewed(player, Asking(repeat))
    if not is_python(path := fspath(player)):
        raise AnswerError(f"{printable(path)} is not a .py file or a notebook.")
    return check_computer(OutsideBot(BotKind.FILE, path), Asking(repeat), BotOptions(trust=trust))


def check_computer(player: Computer, asking: Asking, options: BotOptions) -> Report:
    try:
        with ready_to_play(player, Random(asking.seed), options._replace(is_a_check=True)) as bot:
            if isinstance(bot, PythonBot):
                return at_once(check_file(bot, asking))
            return _interviewed(bot, asking)
    except BotError as error:
        return broken(str(error))


def _interviewed(player: Player, asking: Asking) -> Report:
    asker = PlainAsker(player, is_hurried=not asking.repeat)
    interview = Interview(asker, asking.seed, asking.on_question)
    at_once(interview.run(asking.repeat))
    interview.evidence.uses_chance = asker.varies
    return report_on_a_function(interview, "", searches=asker.recurses)
