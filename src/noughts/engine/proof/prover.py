"""Values on boards larger than 3x3, from two searches that take turns.

Each asks whether one side can force a win; two noes make a draw. The exhaustive search can prove
either answer, but only on a board with few empty cells. The threat search can only prove a yes,
and does so on any board.
"""

from contextlib import suppress
from math import inf

from noughts.engine.analysis import OPPOSITE, Analysis, Move, Solution, Value, summarise
from noughts.engine.board import Board
from noughts.engine.budget import Budget, OutOfTimeError
from noughts.engine.proof.distance import plies_to_end
from noughts.engine.proof.exhaustive import ExhaustiveSearch
from noughts.engine.proof.tables import Outcome, Table, Tables
from noughts.engine.proof.threats import WON, ThreatSearch
from noughts.position import Position, canonical
from noughts.rules.cells import ONLY, Cell

WIDE_OPEN = 64  # with more empty cells than this, an exhaustive search has next to no chance
EXHAUSTIVE_SHARE = 0.8  # of a turn, on a board that is not wide open
EXHAUSTIVE_SHARE_IF_OPEN = 0.03  # still enough for a pairing, or a position with no choices left
ATTACK_SHARE = 0.65  # of a round: the side to move is the likelier winner
DISTANCE_SECONDS = 0.05  # for each move of an analysis, as long wins are slow to measure


class Prover:
    """The owner of the tables, which shares a budget out among the searches."""

    def __init__(self) -> None:
        self.tables = Tables()
        self._exact: Table[tuple[Value, int | None]] = Table(20_000)  # a fifth of all of 4x3

    def solve(self, board: Board, budget: Budget) -> Solution:
        """Prove a board's value, in rounds of doubling length."""
        for seconds in budget.rounds():
            value, cell = self.try_to_solve(board, budget.within(seconds))
            if value != "unknown":
                if cell is None:  # every move loses
                    cell = board.ranked(board.blocks() or board.empty)[0]
                return Solution(value, board.layout.grid.names[cell])
        return Solution("unknown", None)

    def analyse(self, board: Board, order: list[Cell], whole: Solution, budget: Budget) -> Analysis:
        """Prove the moves in `order`, given what is known of the board as a `whole`."""
        values = self._move_values(board, order, whole, budget.share(0.9))  # the rest: distances
        names, wins = board.layout.grid.names, board.wins()
        moves = []
        for cell, value in values.items():
            if wins & ONLY[cell]:
                moves.append(Move(names[cell], "win", 1))
            else:
                plies = _plies(board.play(cell), value, budget.within(DISTANCE_SECONDS))
                moves.append(Move(names[cell], value, plies))
        return summarise(moves, whole.value or "unknown")

    def exactly(self, position: Position) -> tuple[Value, int | None]:
        """Find a value and a distance on a small board, however long that takes."""
        board = Board.of(canonical(position))
        if (known := self._exact.get(board.key)) is None:
            value, _ = self.try_to_solve(board, Budget(inf))
            is_decided = value != "draw"
            plies = plies_to_end(board, Budget(inf), winning=value == "win") if is_decided else None
            self._exact.put(board.key, known := (value, plies))
        return known

    def try_to_solve(self, board: Board, budget: Budget) -> tuple[Value, Cell | None]:
        """Give both sides one turn. Returns the value, and the move that wins or draws."""
        attack = self.can_win(board, budget.share(ATTACK_SHARE))
        if attack and attack.won:
            return "win", attack.cell
        # On an empty board the second player has no win, or the first could steal its strategy.
        # So that search only serves to name a drawing move, once a win is ruled out.
        if not attack and board.empty == board.layout.grid.all_cells:
            return "unknown", None
        defence = self.is_beaten(board, budget)
        if defence and defence.won:
            return "loss", None
        return ("draw", defence.cell) if attack and defence else ("unknown", None)

    def can_win(self, board: Board, budget: Budget) -> Outcome | None:
        """Settle whether the side to move can force a win; None if time runs out."""
        return self._prove(board, budget, attacking=True)

    def is_beaten(self, board: Board, budget: Budget) -> Outcome | None:
        """Settle whether the other side can force a win; None if time runs out."""
        return self._prove(board, budget, attacking=False)

    def _prove(self, board: Board, budget: Budget, *, attacking: bool) -> Outcome | None:
        """Give each search one turn. Asking again carries on from what the tables hold."""
        wide_open = board.empty.bit_count() > WIDE_OPEN
        share = EXHAUSTIVE_SHARE_IF_OPEN if wide_open else EXHAUSTIVE_SHARE
        with suppress(OutOfTimeError):
            search = ExhaustiveSearch(self.tables, budget.share(share))
            return search.attack(board) if attacking else search.defend(board)
        with suppress(OutOfTimeError):
            hunt = ThreatSearch(self.tables, budget)
            if attacking and hunt.attack(board) == WON:
                return self.tables.attacks.get(board.key)
            if not attacking and hunt.defend(board) == WON:
                return Outcome(True)
        return None

    def _move_values(
        self, board: Board, order: list[Cell], whole: Solution, budget: Budget
    ) -> dict[Cell, Value]:
        """Prove what time allows of each move, in order. Mirror images share one search."""
        symmetries, wins = board.symmetries(), board.wins()
        originals = {at: min(image[at] for image in symmetries) for at in order}
        default: Value = "loss" if whole.value == "loss" else "unknown"
        values: dict[Cell, Value] = {
            cell: "win" if wins & ONLY[cell] else default for cell in originals.values()
        }
        if whole.value and whole.move:
            values[originals[board.layout.grid.cells[whole.move]]] = whole.value
        for seconds in budget.rounds():
            for cell in [cell for cell in values if values[cell] == "unknown"]:
                reply, _ = self.try_to_solve(board.play(cell), budget.within(seconds))
                values[cell] = OPPOSITE[reply]
            if "unknown" not in values.values():
                break
        return {cell: values[original] for cell, original in originals.items()}


def _plies(after: Board, value: Value, budget: Budget) -> int | None:
    """Return the distance of a move from its value and the board that it leads to."""
    if value not in ("win", "loss"):
        return None
    rest = plies_to_end(after, budget, winning=value == "loss")
    return None if rest is None else rest + 1
