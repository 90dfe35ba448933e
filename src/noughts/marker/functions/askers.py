"""The two kinds of player that can be asked for a move in any position."""

import sys
import traceback
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import takewhile
from pathlib import Path
from types import FrameType
from typing import Protocol

from noughts.bots.answers import legal_move
from noughts.bots.hosted import Effort
from noughts.bots.python_bot import Answer, Memory, PythonBot, Query
from noughts.common import clock
from noughts.common.errors import BotError, BotMoveError
from noughts.common.text import clipped
from noughts.position import Position
from noughts.rules.rounds import Player

NOT_ITS_OWN = "<", sys.base_prefix, sys.prefix, str(Path(__file__).parents[2])
WATCHED = 3  # positions, for a recursion
BATCH = 200  # questions in one request
SECONDS_OF_REPEATING = 0.05  # in one position, for a player whose answers have never differed


class Asker(Protocol):
    thorough: Effort  # for a player that may pass

    async def starts(self, effort: Effort) -> list[Answer]:
        """Return the ways in which it can begin a game."""

    async def answers(self, questions: Sequence[Query], effort: Effort) -> list[list[Answer]]:
        """Return all that it does with each question. Some faults are too slow to go on from."""


class FileAsker:
    """A Python file, whose host tries each way in which its chance can fall."""

    thorough = Effort(widest=100, samples=20)

    def __init__(self, bot: PythonBot, seed: int) -> None:
        self._bot, self._seed = bot, seed

    async def starts(self, effort: Effort) -> list[Answer]:
        return await self._bot.load(effort, self._seed)

    async def answers(self, questions: Sequence[Query], effort: Effort) -> list[list[Answer]]:
        done, batch = list[list[Answer]](), BATCH
        while some := questions[len(done) : len(done) + batch]:
            try:
                replies = await self._bot.answers(some, effort)
            except BotError as error:  # its process has ended, so find out at which question
                if len(some) > 1:
                    batch = 1
                    continue
                replies = [[Answer("", some[0].memory, error=error, is_final=True)]]
            done += replies
            if replies[-1][-1].is_final:
                break
        return done


class PlainAsker:
    """A function or a program whose chance is out of our reach, so it is only asked many times."""

    thorough = Effort(samples=30)

    def __init__(self, player: Player, *, is_hurried: bool) -> None:
        """If it `is_hurried`, a slow player is asked less often, until two answers differ."""
        self._player, self._is_hurried = player, is_hurried
        self._given: dict[Position, Counter[str]] = defaultdict(Counter)
        self.varies = self.recurses = False

    async def starts(self, effort: Effort) -> list[Answer]:
        return [Answer("", Memory("", ()))]

    async def answers(self, questions: Sequence[Query], effort: Effort) -> list[list[Answer]]:
        done: list[list[Answer]] = []
        for memory, position, *_ in questions:
            given, enough = self._given[position], clock.elapsed() + SECONDS_OF_REPEATING
            try:
                while given.total() < effort.samples:
                    given[self._move(position)] += 1
                    self.varies |= len(given) > 1
                    if self._is_hurried and not self.varies and clock.elapsed() > enough:
                        break
            except BotError as error:
                return [*done, [Answer("", memory, error=error, is_final=True)]]
            done.append(
                [Answer(move, memory, count, is_sampled=True) for move, count in given.items()]
            )
        return done

    @contextmanager
    def _watched(self) -> Iterator[None]:
        """See whether any function is called while it is already running."""

        def on_event(frame: FrameType, event: str, _argument: object) -> None:
            callers = (call.f_code for call, _ in traceback.walk_stack(frame.f_back or frame))
            is_its_own = event == "call" and not frame.f_code.co_filename.startswith(NOT_ITS_OWN)
            if is_its_own and frame.f_code in takewhile(lambda code: code is not top, callers):
                self.recurses = True
                sys.setprofile(usual)

        usual, top = sys.getprofile(), PlainAsker._move.__code__
        sys.setprofile(usual if self.recurses else on_event)
        try:
            yield
        finally:
            sys.setprofile(usual)

    def _move(self, position: Position) -> str:
        try:
            try:
                with self._watched() if len(self._given) <= WATCHED else nullcontext():
                    move = self._player(position)
            except BotError:
                raise
            except (Exception, SystemExit) as error:
                raise BotMoveError(f"It raised {_described(error)}.") from None
            return legal_move(position, move)
        except BotError as error:
            error.where = error.where or f"In {position}"
            raise


def _described(error: BaseException) -> str:
    """Name an exception, and the innermost line outside Noughts that it came through."""
    package = Path(__file__).parents[2]
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if package not in Path(frame.filename).parents:
            source = f" ({frame.line})" if frame.line else ""
            place = f"{Path(frame.filename).name} line {frame.lineno}{source}"
            return f"{clipped(repr(error), 200)} at {clipped(place, 150)}"
    return clipped(repr(error), 200)
