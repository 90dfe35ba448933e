"""From a level or an outside bot to something that can be asked for moves."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from noughts.bots.commands import command_of, ensure_present, find_program
from noughts.common.errors import AnswerError, BotError
from noughts.common.waiting import at_once
from noughts.engine.api import THINKING_SECONDS
from noughts.engine.budget import Budget
from noughts.engine.levels import level_move
from noughts.engine.solvers import Solvers
from noughts.position import Position
from noughts.rules.opponents import BotKind, Computer, Level, OutsideBot
from noughts.rules.rounds import Player

if TYPE_CHECKING:
    from noughts.bots.line_bot import Bot
    from noughts.bots.submission import Submission

DEADLINE_SECONDS = 30.0  # a textbook minimax needs about half of this for its first move
ENGINE_SHARE = 0.9  # of a deadline that a Gomocup engine is told of, as many overrun a little


class BotOptions(NamedTuple):
    """`seconds` is the expert's time and, unless there is a `deadline`, an outside bot's too."""

    seconds: float | None = None
    deadline: float | None = None
    python: str = sys.executable
    trust: bool = False  # Python bots run unconfined
    submission: "Submission | None" = None  # of a file that is not named alone
    is_a_check: bool = False


@contextmanager
def ready_to_play(player: Computer, rng: Random, options: BotOptions) -> Iterator[Player]:
    if isinstance(player, Level):
        yield _level_player(player, rng, options.seconds or THINKING_SECONDS)
    else:
        with closing(start_bot(player, rng, options)) as bot:
            yield bot


def _level_player(level: Level, rng: Random, seconds: float) -> Player:
    """Return a level that is shown only positions, and works out from them what was last played."""
    solvers = Solvers()
    left: Position | None = None

    def play(position: Position) -> str:
        nonlocal left
        last = _move_between(left, position) if left else None
        move = level_move(level, position, rng, solvers, Budget(seconds), last)
        left = position.play(move)
        return move

    return play


def _move_between(before: Position, after: Position) -> str | None:
    """Return the move that leads from one position to another, if any does."""
    if before.rules != after.rules:
        return None
    return next((move for move in before.moves if after[move] and before.play(move) == after), None)


def start_bot(bot: OutsideBot, rng: Random, options: BotOptions) -> "Bot":
    """Make a bot ready. Only now is the machinery for processes worth importing."""
    from noughts.bots.gomocup_bot import GomocupBot
    from noughts.bots.hosted import Hosting
    from noughts.bots.line_bot import Bot
    from noughts.bots.python_bot import PythonBot
    from noughts.bots.submission import alone

    ensure_present(bot)
    given = options.deadline or options.seconds
    deadline, flag = given or DEADLINE_SECONDS, "--deadline" if options.deadline else "--time"
    if bot.kind == BotKind.FILE:
        submission = options.submission or alone(Path(bot.target))
        ensure_python_starts(options, is_alone=submission.is_alone)
        seed = rng.getrandbits(32)
        hosting = Hosting(submission, options.python, seed, options.trust, options.is_a_check)
        return PythonBot(hosting, deadline, flag)
    program, *arguments = command_of(bot)
    command = [find_program(program), *arguments]
    if bot.kind == BotKind.GOMOCUP:
        thinking = given * ENGINE_SHARE if given else THINKING_SECONDS
        return GomocupBot(command, deadline, flag, thinking)
    return Bot(command, deadline, flag)


def ensure_python_starts(options: BotOptions, *, is_alone: bool) -> None:
    """Refuse to go on if no bot could be run, so that this is no student's mark."""
    from noughts.bots.sandbox.systems import ensure_can_confine

    if not (is_alone or options.trust):
        ensure_can_confine()
    if problem := _trial(options.python, options.trust):
        ways_on = "--python PATH" if options.trust else "--python PATH, or else --trust"
        how = "" if options.trust else " confined"
        raise AnswerError(
            f"Python cannot start{how} here, with even an empty bot. {problem} Try {ways_on}."
        )


@cache
def _trial(python: str, trust: bool) -> str:
    from noughts.bots.hosted import HostedFile, Hosting
    from noughts.bots.submission import alone
    from noughts.bots.temporary import TemporaryFolder

    with closing(TemporaryFolder()) as folder:
        (path := folder.path / "empty.py").touch()
        file = HostedFile(Hosting(alone(path), python, 0, trust), DEADLINE_SECONDS, "--time")
        try:
            with closing(file), file.conversation(str):
                at_once(file.request("ready"))
        except BotError as error:
            return str(error)
    return ""
