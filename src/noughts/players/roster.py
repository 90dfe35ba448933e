"""From a player's name to something that can be asked for moves."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from noughts.engine.api import THINKING_SECONDS
from noughts.engine.budget import Budget
from noughts.engine.solver import Solver
from noughts.errors import RulesError
from noughts.game import Player
from noughts.players.levels import level_move
from noughts.players.names import GOMOCUP, command_of, ensure_present, find_program, is_file
from noughts.rules import Rules
from noughts.settings import LEVELS

if TYPE_CHECKING:
    from noughts.players.bots import Bot

DEADLINE_SECONDS = 30.0  # a textbook minimax needs about half of this for its first move
ENGINE_SHARE = 0.9  # of a deadline that a Gomocup engine is told of, as many overrun a little


class Terms(NamedTuple):
    """`seconds` is the expert's time and, unless there is a `deadline`, an outside bot's too."""

    seconds: float | None = None
    deadline: float | None = None
    python: str = sys.executable


def ensure_plays(spec: str, rules: Rules) -> None:
    """Refuse a board that a player's protocol cannot describe."""
    if spec.startswith(GOMOCUP) and rules.line != 5:
        raise RulesError(
            f"A Gomocup engine plays five in a row only, not {rules}: try --board 15x15."
        )


@contextmanager
def ready_to_play(spec: str, rng: Random, terms: Terms) -> Iterator[Player]:
    """Lend a player of any kind."""
    if spec in LEVELS:
        solver, seconds = Solver(), terms.seconds or THINKING_SECONDS
        yield lambda position: level_move(spec, position, rng, solver, Budget(seconds))
    else:
        with closing(outside_bot(spec, rng, terms)) as bot:
            yield bot


def outside_bot(spec: str, rng: Random, terms: Terms) -> "Bot":
    """Make a bot. Only now is the machinery for processes worth importing."""
    from noughts.players.bots import Bot
    from noughts.players.gomocup_bot import GomocupBot
    from noughts.players.python_bot import PythonBot

    ensure_present(spec)
    given = terms.deadline or terms.seconds
    deadline, flag = given or DEADLINE_SECONDS, "--deadline" if terms.deadline else "--time"
    if is_file(spec):
        return PythonBot(Path(spec), deadline, flag, terms.python, seed=rng.getrandbits(32))
    program, *arguments = command_of(spec)
    command = [find_program(program), *arguments]
    if spec.startswith(GOMOCUP):
        return GomocupBot(
            command, deadline, flag, given * ENGINE_SHARE if given else THINKING_SECONDS
        )
    return Bot(command, deadline, flag)
