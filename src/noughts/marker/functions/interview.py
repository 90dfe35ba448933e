"""Proof that a 3x3 player cannot be beaten, or the game that beats it."""

import traceback
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from noughts.bots.answers import legal_move
from noughts.common.errors import BotError, BotMoveError
from noughts.common.text import clipped
from noughts.engine.analysis import preference
from noughts.marker.findings import LosingGame, Mistake, Report, Tactics, Verdict
from noughts.marker.functions.diagnosis import (
    Answers,
    clues,
    only_block,
    right_answers,
    wins_in_one,
)
from noughts.position import Position
from noughts.rules import Mark


class Asking(NamedTuple):
    """How a bot is questioned: how often, with what opening `answers`, and whom to tell of each."""

    repeat: int | None = None
    answers: Sequence[str] = ()
    on_question: Callable[[], None] = lambda: None


class Interview:
    """A player's answers in the unfinished positions, and any `fault` that stopped it."""

    def __init__(self) -> None:
        self.answers: Answers = {}
        self.asked = 0  # how often, in each position
        self.fault = ""

    def ask(self, moves: Callable[[Position, int], Iterable[str | int]], times: int) -> None:
        """Collect so many more `moves` in each position."""
        self.asked += times
        for position in questions():
            try:
                replies = list(moves(position, times))
            except BotError as error:
                self.fault = str(error)
                return
            except (Exception, SystemExit) as error:
                self.fault = f"In {position}: It raised {_described(error)}."
                return
            try:
                cells = [legal_move(position, reply) for reply in replies]
            except BotMoveError as error:
                self.fault = f"In {position}: {error}"
                return
            self.answers.setdefault(position, []).extend(cells)

    def findings(self) -> Report:
        blunders, slow_wins = mistakes_in(self.answers)
        loss, faults = shortest_loss(self.answers), (self.fault,) if self.fault else ()
        verdict: Verdict = (
            "broken" if faults else "beatable" if loss else "unbeatable" if blunders else "perfect"
        )
        shared = clues(self.answers, blunders) if blunders and not faults else ()
        return Report(
            *(verdict, len(self.answers), blunders, slow_wins, loss, faults, shared),
            asked=self.asked,
            tested_as="function",
            tactics=tactics(self.answers),
        )


def mistakes_in(answers: Answers) -> tuple[tuple[Mistake, ...], tuple[Mistake, ...]]:
    """Return the blunders and the slow wins among the worst answers, the fullest boards first."""
    blunders, slow_wins = [], []
    for position, cells in answers.items():
        best, *_ = moves = right_answers(position)
        worst = min((move for move in moves if move.cell in cells), key=preference)
        if worst.value != best.value:
            blunders.append(Mistake(position, worst, best))
        elif worst.value == "win" and worst.plies != best.plies:
            slow_wins.append(Mistake(position, worst, best))
    for mistakes in blunders, slow_wins:
        mistakes.sort(key=lambda mistake: (len(mistake.position.moves), mistake.foresight))
    return tuple(blunders), tuple(slow_wins)


def tactics(answers: Answers) -> Tactics:
    """Count how often a player wins at once when it can, and blocks when that saves the game."""
    wins = [
        move in right
        for position in answers
        if (right := wins_in_one(position))
        for move in answers[position]
    ]
    blocks = [
        move == block
        for position in answers
        if (block := only_block(position))
        for move in answers[position]
    ]
    return Tactics(*(100 * sum(each) // len(each) if each else None for each in (wins, blocks)))


@cache
def every_position() -> list[Position]:
    """Return the 5,478 positions of games that X starts, those with fewer marks first."""
    found, level = [], [Position()]
    while level:
        found += level
        level = list(dict.fromkeys(start.play(move) for start in level for move in start.moves))
    return found


def questions() -> list[Position]:
    """Return the 4,520 of them that are unfinished, in the order in which they are asked."""
    return [position for position in every_position() if position.moves]


def _described(error: BaseException) -> str:
    """Name an exception, and the innermost line outside Noughts that it came through."""
    package = Path(__file__).parents[2]
    frames = traceback.extract_tb(error.__traceback__)
    for frame in reversed(frames):
        if package not in Path(frame.filename).parents:
            source = f" ({frame.line})" if frame.line else ""
            place = f"{Path(frame.filename).name} line {frame.lineno}{source}"
            return f"{clipped(repr(error), 200)} at {clipped(place, 150)}"
    return clipped(repr(error), 200)


def shortest_loss(answers: Answers) -> LosingGame | None:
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
            for move in sorted({*answers.get(position, ())}) if bot_to_move else position.moves:
                queue.append((position.play(move), LosingGame(game.bot, (*game.moves, move))))
    return None
