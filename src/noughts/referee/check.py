"""Proof that a 3x3 player cannot be beaten, or the game that beats it."""

import traceback
from collections import deque
from functools import cache
from os import PathLike, fspath
from pathlib import Path
from typing import Literal, NamedTuple

from noughts.engine.analysis import Move, preference
from noughts.engine.api import analyse
from noughts.errors import BotError, BotMoveError
from noughts.game import Player
from noughts.players.answers import legal_move
from noughts.position import Position
from noughts.rules import Mark
from noughts.text import clipped

Verdict = Literal["broken", "beatable", "unbeatable", "perfect"]
Answers = dict[Position, set[str]]


class LosingGame(NamedTuple):
    """A game from the empty board, X starting, that the player loses as `bot`."""

    bot: Mark
    moves: tuple[str, ...]


class Mistake(NamedTuple):
    """A position, the player's worst answer there, and a best move."""

    position: Position
    played: Move
    best: Move


class Report(NamedTuple):
    """What `check` found in the `positions` that were answered. Simplest mistakes come first."""

    verdict: Verdict
    positions: int
    blunders: tuple[Mistake, ...]
    slow_wins: tuple[Mistake, ...]
    losing_game: LosingGame | None
    faults: tuple[str, ...]

    def __repr__(self) -> str:
        """Count the mistakes, of which there may be thousands."""
        counts = f"blunders: {len(self.blunders)}, slow wins: {len(self.slow_wins)}"
        return f"<Report: {self.verdict}, {counts}, faults: {list(self.faults)}>"

    def __str__(self) -> str:
        """Write the report for people."""
        from noughts.referee.wording import full_report

        return full_report(self)


class FileReport(Report):
    """The report on a Python file, which also names the course's functions that it lacks."""

    missing: tuple[str, ...] | None = None  # None if the file could not be loaded


def check(player: Player | str | PathLike[str], *, repeat: int = 1) -> Report:
    """Ask a player `repeat` times in each unfinished 3x3 position, and judge it by the worst.

    The player is a function, or the path of a Python file. The first exception or illegal move
    ends the check, with the verdict `broken`.
    """
    if repeat < 1:
        raise ValueError(f"repeat is at least 1, not {repeat}")
    if isinstance(player, str | PathLike):
        from noughts.referee.marking import check_file

        return check_file(fspath(player), repeat)
    answers, faults = _interview(player, repeat)
    blunders, slow_wins = [], []
    for position, cells in answers.items():
        moves = _right_answers(position)
        best, worst = moves[0], min((move for move in moves if move.cell in cells), key=preference)
        if worst.value != best.value:
            blunders.append(Mistake(position, worst, best))
        elif worst.value == "win" and worst.plies != best.plies:
            slow_wins.append(Mistake(position, worst, best))
    loss = _shortest_loss(answers)
    verdict: Verdict = (
        "broken" if faults else "beatable" if loss else "unbeatable" if blunders else "perfect"
    )
    return Report(verdict, len(answers), tuple(blunders), tuple(slow_wins), loss, faults)


@cache
def every_position() -> list[Position]:
    """Return the 5,478 positions of games that X starts, those with fewer marks first."""
    found, level = [], [Position()]
    while level:
        found += level
        level = list(dict.fromkeys(start.play(move) for start in level for move in start.moves))
    return found


def _interview(player: Player, repeat: int) -> tuple[Answers, tuple[str, ...]]:
    """Collect the player's answers, and the fault that stopped it if one did."""
    answers: Answers = {}
    for position in every_position():
        if position.status != "playing":
            continue
        try:
            replies = [player(position) for _ in range(repeat)]
        except BotError as error:
            return answers, (str(error),)
        except (Exception, SystemExit) as error:
            return answers, (f"In {position}: It raised {_described(error)}.",)
        try:
            answers[position] = {legal_move(position, reply) for reply in replies}
        except BotMoveError as error:
            return answers, (f"In {position}: {error}",)
    return answers, ()


@cache
def _right_answers(position: Position) -> tuple[Move, ...]:
    """Analyse a position once, however many bots are checked."""
    return analyse(position).moves


def _described(error: BaseException) -> str:
    """Name an exception, and the innermost line outside Noughts that it came through."""
    package = Path(__file__).parent.parent
    frames = traceback.extract_tb(error.__traceback__)
    for frame in reversed(frames):
        if package not in Path(frame.filename).parents:
            source = f" ({frame.line})" if frame.line else ""
            place = f"{Path(frame.filename).name} line {frame.lineno}{source}"
            return f"{clipped(repr(error), 200)} at {clipped(place, 150)}"
    return clipped(repr(error), 200)


def _shortest_loss(answers: Answers) -> LosingGame | None:
    """Search breadth first, with the player keeping to its answers and the other side free."""
    queue = deque((Position(), LosingGame(bot, ())) for bot in Mark)
    seen = set()
    while queue:
        position, game = queue.popleft()
        if position.winner == game.bot.other:
            return game
        if (position, game.bot) not in seen:
            seen.add((position, game.bot))
            bot_to_move = position.turn == game.bot
            for move in sorted(answers.get(position, ())) if bot_to_move else position.moves:
                queue.append((position.play(move), LosingGame(game.bot, (*game.moves, move))))
    return None
