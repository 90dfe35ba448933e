"""An opinion of the moves, from an alpha-beta search of the likeliest few. Never a proof."""

from contextlib import suppress
from math import inf

from noughts.cells import ONLY, Cell, CellSet, first_of, members, several
from noughts.engine.board import Board
from noughts.engine.budget import Budget, OutOfTimeError
from noughts.engine.evaluation import evaluate
from noughts.engine.ordering import by_promise
from noughts.engine.sequences import threat_sequence
from noughts.engine.shapes import FOUR, OPEN_TWO, THREE
from noughts.engine.tables import Tables

DECISIVE = 100.0  # the score of a win, far beyond any evaluation
ROOT_WIDTH = 20  # wider, as an oversight here is played
WIDTH = 10  # moves tried below the root; 6 and 14 each did a little worse in self-play
LATE = 3  # moves from this rank on are searched less deeply, unless they then look best
PAST_THE_HORIZON = 3  # threats that are still answered, as the evaluation cannot judge them
SLIVER = 0.001  # the narrowest window, which asks only whether a move beats the best so far
DEEPEST = 20  # only a nearly full board gets this far


class Opinion:
    """One search, which goes deeper until its budget is spent."""

    def __init__(self, tables: Tables, budget: Budget) -> None:
        """The tables lend what has been proven."""
        self._tables = tables
        self._budget = budget
        self._moves: dict[int, list[Cell]] = {}  # for each board met, the best so far first

    def best_first(self, board: Board, moves: list[Cell], deepest: int = DEEPEST) -> list[Cell]:
        """Reorder promising moves, none of which wins at once."""
        leading = self._moves[board.key] = moves[:ROOT_WIDTH]
        with suppress(OutOfTimeError):
            for depth in range(1, deepest + 1):
                if abs(self._best_of(board, leading, depth, -inf, inf)) > DECISIVE / 2:
                    break
        return leading + moves[ROOT_WIDTH:]

    def score(self, board: Board, depth: int, floor: float = -inf, ceiling: float = inf) -> float:
        """Score a board for a side that cannot win at once. Past either bound, it is a bound."""
        if blocks := board.blocks():  # a forced move costs no depth
            if several(blocks):
                return -DECISIVE - depth  # the sooner, the worse
            return -self.score(board.play(first_of(blocks)), depth, -ceiling, -floor)
        if board.my(FOUR) and threat_sequence(board, self._tables, self._budget):
            return DECISIVE + depth - 1
        if not board.empty:
            return 0
        if board.their_forks():
            defences = self._defences(board)
            if depth > 0:
                return self._best_of(board, self._ordered(board, defences), depth, floor, ceiling)
            defences = defences & ~board.my(FOUR) or defences
            if depth > -PAST_THE_HORIZON:
                return self._best_of(board, members(defences), depth, floor, ceiling)
        if depth <= 0:
            return evaluate(board)
        return self._best_of(board, self._ordered(board, None), depth, floor, ceiling)

    def _best_of(
        self, board: Board, moves: list[Cell], depth: int, floor: float, ceiling: float
    ) -> float:
        """Search the moves, and bring the best to the front of their list as it is found."""
        self._budget.step()
        best = -inf
        for rank, cell in enumerate(moves.copy()):
            after = board.play(cell)
            if rank and depth > 1:
                # Most moves are worse than the first, and showing just that is cheap.
                shallower = depth - (1 if rank < LATE else 2)
                score = -self.score(after, shallower, -floor - SLIVER, -floor)
                if score > floor:
                    score = -self.score(after, depth - 1, -ceiling, -floor)
            else:
                score = -self.score(after, depth - 1, -ceiling, -floor)
            best = max(best, score)
            if score > floor:
                floor = score
                moves.insert(0, moves.pop(rank))
                if score >= ceiling:
                    break
        return best

    def _ordered(self, board: Board, cells: CellSet | None) -> list[Cell]:
        """Return the moves to try among `cells`, or else of those that build or spoil a shape."""
        moves = self._moves.get(board.key)
        if moves is None:
            if cells is None:
                cells = board.my(THREE) | board.their(THREE)
                cells |= board.my_double(OPEN_TWO) | board.their_double(OPEN_TWO)
                if cells.bit_count() < WIDTH:
                    cells = cells | board.my(OPEN_TWO) | board.their(OPEN_TWO) or board.empty
            moves = self._moves[board.key] = by_promise(board, cells)[:WIDTH]
        return moves

    def _defences(self, board: Board) -> CellSet:
        """Return the moves that may stop a fork: on its cell, on one of its threats, or a four."""
        fork = first_of(board.their_forks())
        return ONLY[fork] | board.passed().play(fork).blocks() | board.my(FOUR)
