"""Proof that a 3x3 player cannot be beaten, or the game that beats it."""

from collections import deque
from functools import cache
from typing import Literal, NamedTuple

from noughts.engine.analysis import Move, analyse, merit
from noughts.errors import BotError, BotMoveError, IllegalMoveError, UnreadableMoveError
from noughts.grid import grid_of
from noughts.players import Player
from noughts.position import Position
from noughts.rules import Mark
from noughts.text import clipped, quoted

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


def check(player: Player, *, repeat: int = 1) -> Report:
    """Ask a player `repeat` times in each unfinished 3x3 position, and judge it by the worst.

    The first exception or illegal move ends the check, with the verdict `broken`.
    """
    if repeat < 1:
        raise ValueError(f"repeat is at least 1, not {repeat}")
    answers, faults = _interview(player, repeat)
    blunders, slow_wins = [], []
    for position, cells in answers.items():
        moves = analyse(position).moves
        best, worst = moves[0], min((move for move in moves if move.cell in cells), key=merit)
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


def legal_move(position: Position, answer: str | int) -> str:
    """Return the cell that a bot's answer names, or raise BotMoveError."""
    grid = grid_of(position.rules)
    try:
        cell = grid.name(answer)
    except UnreadableMoveError:
        problem = "is unreadable: write a cell such as b2, and anything else to standard error"
    except IllegalMoveError:
        problem = f"is off the board, which runs from a1 to {grid.names[-1]} and counts from 1"
    else:
        if position[cell] is None:
            return cell
        problem = "is a square that is taken"
    raise BotMoveError(f"Its answer {quoted(str(answer))} {problem}.")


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
            return answers, (f"In {position}: It raised {clipped(repr(error), 200)}.",)
        try:
            answers[position] = {legal_move(position, reply) for reply in replies}
        except BotMoveError as error:
            return answers, (f"In {position}: {error}",)
    return answers, ()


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
            moves = (
                sorted(answers.get(position, ())) if position.turn == game.bot else position.moves
            )
            queue += ((position.play(m), LosingGame(game.bot, (*game.moves, m))) for m in moves)
    return None
