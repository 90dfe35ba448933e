"""Proof that a 3x3 player cannot be beaten, or the game that beats it."""

import traceback
from collections import deque
from functools import cache
from pathlib import Path

from noughts.engine.analysis import preference
from noughts.errors import BotError, BotMoveError
from noughts.game import Player
from noughts.players.answers import legal_move
from noughts.position import Position
from noughts.referee.diagnosis import Answers, clues, right_answers
from noughts.referee.findings import Findings, LosingGame, Mistake, Verdict
from noughts.rules import Mark
from noughts.text import clipped


def interview(player: Player, repeat: int) -> Findings:
    """Ask a player `repeat` times in each unfinished position, and judge it by the worst."""
    answers, faults = _answers_of(player, repeat)
    blunders, slow_wins = [], []
    for position, cells in answers.items():
        moves = right_answers(position)
        best, worst = moves[0], min((move for move in moves if move.cell in cells), key=preference)
        if worst.value != best.value:
            blunders.append(Mistake(position, worst, best))
        elif worst.value == "win" and worst.plies != best.plies:
            slow_wins.append(Mistake(position, worst, best))
    loss = _shortest_loss(answers)
    verdict: Verdict = (
        "broken" if faults else "beatable" if loss else "unbeatable" if blunders else "perfect"
    )
    for mistakes in blunders, slow_wins:
        mistakes.sort(key=lambda it: (len(it.position.moves), it.foresight))
    found = Findings(verdict, len(answers), tuple(blunders), tuple(slow_wins), loss, faults)
    if blunders and not faults:
        found.clues = clues(answers, blunders)
    return found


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


def _answers_of(player: Player, repeat: int) -> tuple[Answers, tuple[str, ...]]:
    """Collect the player's answers, and the fault that stopped it if one did."""
    answers: Answers = {}
    for position in questions():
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
