"""Choosing a move in a limited time: by proof where possible, else by opinion."""

from contextlib import suppress

from noughts.engine.analysis import Move, Value, is_small, perfect_moves, settle
from noughts.engine.board import Board
from noughts.engine.clock import Clock, OutOfTimeError
from noughts.engine.memory import EVERYWHERE, Outcome
from noughts.engine.opinion import by_opinion
from noughts.engine.proof import prove
from noughts.engine.threats import threat_sequence
from noughts.engine.traps import trappiest
from noughts.position import Position
from noughts.rules import STANDARD

THINKING_SECONDS = 1.0


def best_moves(position: Position, seconds: float) -> tuple[Move, ...]:
    """Return equally good moves for an unfinished position.

    Their value is `unknown` unless it is proven, and proven to be the best there is.
    """
    if position.rules == STANDARD:
        return trappiest(position)
    if is_small(position.rules):
        return perfect_moves(position)
    clock = Clock(0.97 * seconds)  # the rest is for unwinding the search
    board = Board.of(position)
    symmetries = board.symmetries()
    value, cell = _choose(board, clock)
    twins = sorted({symmetry[cell] for symmetry in symmetries})
    return tuple(Move(board.layout.grid.names[twin], value, None) for twin in twins)


def _choose(board: Board, clock: Clock) -> tuple[Value, int]:
    """Hunt for a win, and meanwhile try to refute the favourite move and then its successors."""
    value, proven = settle(board, clock.share(0.05))
    if value == "win" and proven is not None:
        return value, proven
    if blocks := board.blocks():
        return value, board.ranked(blocks)[0]
    candidates = _unrefuted(board, clock.share(0.2))
    if not candidates:
        return "loss", board.ranked(board.empty)[0]
    candidates = by_opinion(board, candidates, clock.share(0.3))

    most_stubborn = candidates[0]
    for allowance in clock.rounds():
        attack = prove(board, clock.within(allowance), attacking=True)
        if attack and attack.won and attack.cell is not None:
            return "win", attack.cell
        while reply := prove(board.play(candidates[0]), clock.within(allowance), attacking=True):
            if not reply.won:
                break
            del candidates[0]
            if not candidates:
                return "loss", most_stubborn
        if attack and reply:
            return "draw", candidates[0]
        most_stubborn = candidates[0]
    return value, candidates[0] if proven is None else proven


def _unrefuted(board: Board, clock: Clock) -> list[int]:
    """Rank the moves, leaving out those seen to lose to a threat sequence."""

    def sequence(start: Board) -> Outcome | None:
        """Search while time lasts; after that only forks are seen."""
        with suppress(OutOfTimeError):
            return threat_sequence(start, clock)
        return None

    danger = sequence(board.passed())
    moves = board.ranked(board.empty & (danger.zone if danger else EVERYWHERE))
    return [cell for cell in moves if not (danger and sequence(board.play(cell)))]
