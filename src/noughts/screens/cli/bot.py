"""The command that serves a level to other programs: `bot`."""

from argparse import Namespace
from random import Random

from noughts import __version__
from noughts.bots.gomocup_brain import Brain
from noughts.bots.starting import BotOptions, ready_to_play
from noughts.common.errors import AnswerError
from noughts.position import Position
from noughts.rules.opponents import Level
from noughts.screens.cli.solving import for_each_line
from noughts.screens.console.terminal import read_line


def bot(arguments: Namespace) -> int:
    """Answer each position with a cell, or each Gomocup command as that protocol asks."""
    level, rng = Level(arguments.level), Random(arguments.seed)
    if arguments.gomocup:
        _serve_gomocup(Brain(level, rng, arguments.time, __version__))
        return 0
    with ready_to_play(level, rng, BotOptions(arguments.time)) as player:
        return for_each_line(lambda line: print(player(Position.parse(line))), as_json=False)


def _serve_gomocup(brain: Brain) -> None:
    while not brain.ended:
        try:
            line = read_line()
            answer = brain.answer(line) if line.strip() else None
        except AnswerError as error:
            answer = f"ERROR {error}"
        if answer:
            print(answer, flush=True)
