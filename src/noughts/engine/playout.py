"""Playing out a proven win, so that it can be shown: the winner hurries, and the loser resists."""

from collections.abc import Mapping
from contextlib import suppress
from math import inf

from noughts.cells import Cell, first_of, members, several
from noughts.engine.board import Board
from noughts.engine.budget import Budget, OutOfTimeError
from noughts.engine.distance import Race, plies_to_end
from noughts.engine.sequences import threat_sequence
from noughts.engine.shapes import FOUR
from noughts.engine.solver import Solver, is_small
from noughts.position import Position, grid_of

GLANCE = 0.01  # seconds to measure one win exactly; a long one would take hours
DEFENCES_TRIED = 6  # the longest is nearly always among the hottest few
LONGEST_SEQUENCE = 12  # fours; past that, any proven move will do


def winning_line(
    solver: Solver, position: Position, budget: Budget, known: Mapping[Position, str] = {}
) -> tuple[str, ...]:
    """Return both sides' moves to the end, if the side to move is proven to win; else none.

    `known` holds winning moves that were proven in some other way.
    """
    line: list[str] = []
    winner = position.turn
    while position.status == "playing":
        if position.turn != winner:
            move = stubborn_move(solver, position, budget)
        elif quick := quick_win(solver, position, budget.share(0.5)) or known.get(position):
            move = quick
        else:
            return ()
        line.append(move)
        position = position.play(move)
    return tuple(line)


def quick_win(solver: Solver, position: Position, budget: Budget) -> str | None:
    """Return a move that is proven to win, and the quickest where that is easy to see."""
    solution = solver.solve(position, budget)
    if solution.value != "win":
        return None
    if not is_small(position.rules):
        board = Board.of(position)
        if (cell := quicker_move(board, budget)) is not None:
            return grid_of(position).names[cell]
    return solution.move


def quicker_move(board: Board, budget: Budget) -> Cell | None:
    """Look briefly for the quickest win of all, and then for the shortest run of fours."""
    race = Race(budget.extended(GLANCE))
    with suppress(OutOfTimeError):
        for moves in range(1, (board.empty.bit_count() + 1) // 2 + 1):
            if (cell := race.winning_move(board, moves)) is not None:
                return cell
    found = _shortest_sequence(board, budget.extended(GLANCE))
    return found[0] if found else None


def stubborn_move(solver: Solver, position: Position, budget: Budget) -> str:
    """Return the move that seems to hold out longest in a lost position."""
    if is_small(position.rules):
        return solver.perfect_moves(position)[0].cell
    board = Board.of(position)
    cells = board.blocks()
    if not cells:
        cells = board.empty
        with suppress(OutOfTimeError):
            if danger := threat_sequence(board.passed(), solver.prover.tables, budget):
                cells &= danger.zone
        cells = cells & ~board.my(FOUR) or cells  # a four only puts the same question off

    def resistance(cell: Cell) -> float:
        """Count the plies that the winner then needs, as far as a glance can tell."""
        after = board.play(cell)
        if plies := plies_to_end(after, budget.extended(GLANCE), winning=True):
            return plies
        found = _shortest_sequence(after, budget.extended(GLANCE))
        return 2 * found[1] + 1 if found else inf

    moves = board.ranked(cells)[:DEFENCES_TRIED]
    return grid_of(position).names[max(moves, key=resistance) if len(moves) > 1 else moves[0]]


def _shortest_sequence(board: Board, budget: Budget) -> tuple[Cell, int] | None:
    """Return the first move and the number of fours in a shortest threat sequence."""
    with suppress(OutOfTimeError):
        for fours in range(1, LONGEST_SEQUENCE + 1):
            if (cell := _sequence_within(board, fours, budget)) is not None:
                return cell, fours
    return None


def _sequence_within(board: Board, fours: int, budget: Budget) -> Cell | None:
    """Return the first move of a threat sequence that has at most so many fours."""
    blocks = board.blocks()
    if several(blocks):
        return None
    cells = board.my(FOUR) & (blocks or board.empty)
    if forks := cells & board.forks():
        return first_of(forks)
    if fours > 1:
        budget.step()
        for cell in members(cells):
            after = board.play(cell)
            if (
                _sequence_within(after.play(first_of(after.blocks())), fours - 1, budget)
                is not None
            ):
                return cell
    return None
