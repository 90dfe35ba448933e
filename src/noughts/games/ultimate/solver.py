"""Ultimate's solver: proof in the endgame, and else opinion."""

from collections.abc import Collection
from contextlib import suppress
from math import tanh
from typing import cast

from noughts.engine.analysis import OPPOSITE, Analysis, Move, Solution, Value, summarise
from noughts.engine.budget import Budget, OutOfTimeError, collector_paused
from noughts.engine.solver import Glance, Rung, Solver
from noughts.games.ultimate.position import CELLS, GRID, PLACES, Ultimate
from noughts.games.ultimate.proof import NEVER, EndgameSearch
from noughts.games.ultimate.search import FREE, Scored, Search
from noughts.position import Position
from noughts.rules import MARKS

THINKING = 0.95  # of a move's time; the rest is for unwinding the search
ENDGAME, ENDGAME_SHARE = 30, 0.2  # with so few open squares, so much of the time goes on a proof
ORDERING_SHARE, ORDERING_SECONDS = 0.2, 0.5  # to order the moves that will stay unknown
SPARE_SECONDS = 0.05  # to read a proof's first move back
OPINION_DEPTH, OPINION_SCALE = 4, 2.5


class UltimateSolver(Solver):
    """A solver that keeps what it has proven, for each side as the attacker."""

    rungs = (
        Rung(0, 0.33, kindness=0.7),
        Rung(0, 0.235, kindness=0.15),
        Rung(1, 0.22),
        Rung(1, 0.135),
        Rung(1, 0.065),
        Rung(8, 0.03),
        Rung(40, 0.005),
        Rung(200, 0),
        Rung(1200, 0),
        Rung(11_000, 0),
    )

    def __init__(self) -> None:
        self._races = EndgameSearch(0), EndgameSearch(1)

    def solve(self, position: Position, budget: Budget) -> Solution:
        if position.status != "playing":
            return Solution(None, None)
        return self._solve(position, budget, "win", "loss")

    def can_win(self, position: Position, budget: Budget) -> bool:
        return self._prove(position, budget, "win")[0] == "win"

    def must_lose(self, position: Position, budget: Budget) -> bool:
        return self._prove(position, budget, "loss")[0] == "loss"

    def can_last(self, position: Position, plies: int, budget: Budget) -> bool:
        with suppress(OutOfTimeError):
            return self._plies(position, "loss", plies, budget) > plies
        return False

    def quick_win(self, position: Position, budget: Budget) -> str | None:
        """Find the quickest win, with no time spent on asking whether it is lost."""
        return self._solve(position, budget, "win").move

    def analyse(self, position: Position, budget: Budget) -> Analysis:
        """Prove the position first, and then each move, in rounds of doubling length."""
        if position.status != "playing":
            return Analysis(None, None, ())
        whole = self.solve(position, budget.share(0.4))
        order = _by_opinion(position, budget.share(ORDERING_SHARE).within(ORDERING_SECONDS))
        moves = {cell: Move(cell, "unknown", None) for cell in order}
        for seconds in budget.rounds():
            for cell in [cell for cell in order if moves[cell].value == "unknown"]:
                value, plies = self._prove(
                    position.play(cell), budget.within(seconds), "win", "loss"
                )
                moves[cell] = Move(cell, OPPOSITE[value], None if plies is None else plies + 1)
            if all(move.value != "unknown" for move in moves.values()):
                break
        return summarise(list(moves.values()), whole.value or "unknown")

    def best_moves(
        self, position: Position, budget: Budget, refuted: Collection[str] = ()
    ) -> tuple[Move, ...]:
        """Play a proven win or draw, and else the search's favourite."""
        budget = budget.share(THINKING)
        value: Value = "unknown"
        with collector_paused():
            if sum(board.empty.bit_count() for board in _ultimate(position).boards) <= ENDGAME:
                proven, move = self.solve(position, budget.share(ENDGAME_SHARE))
                if proven in ("win", "draw") and move:
                    return (Move(move, proven, None),)
                value = proven or value
            if set(position.moves) <= set(refuted):
                value, refuted = "loss", ()
            return (Move(_by_opinion(position, budget, left_out=refuted)[0], value, None),)

    def stubborn_move(self, position: Position, budget: Budget) -> str:
        proven = self._solve(position, budget.share(0.5), "loss").move
        return proven or self.glance(position).moves[0]

    def glance(self, position: Position) -> Glance:
        """Sort the moves at sight. To take a small board counts as a win, if it is safe."""
        moves = _by_opinion(position, Budget(0), deepest=1)
        seen = self._at_sight(position, moves)
        boards = _ultimate(position).won_by(position.turn)
        taking = [
            move
            for move in seen.blocks or moves
            if _ultimate(position.play(move)).won_by(position.turn) != boards
        ]
        return seen._replace(wins=seen.wins or taking)

    def opinion(self, position: Position, budget: Budget) -> float:
        """Search a few plies."""
        return tanh(OPINION_SCALE * _searched(position, budget, OPINION_DEPTH)[0][0])

    def _solve(self, position: Position, budget: Budget, *sought: Value) -> Solution:
        """Look for a proof of the values that are `sought`, and read its first move back."""
        value, plies = self._prove(position, budget, *sought)
        if value == "unknown":
            return Solution(value, None)
        keeps_it = (
            move
            for move in position.moves
            if self._keeps(position.play(move), value, plies, budget)
        )
        move = next(keeps_it, None)  # None if a full table has just forgotten the proof
        return Solution(value if move else "unknown", move)

    def _prove(
        self, position: Position, budget: Budget, *sought: Value
    ) -> tuple[Value, int | None]:
        """Return the value and its plies. If a win and a loss are `sought`, they take turns."""
        if position.status != "playing":
            return ("loss", 0) if position.winner else ("draw", None)
        needed: dict[Value, float] = {value: 1 if value == "win" else 2 for value in sought}
        with suppress(OutOfTimeError):
            while (limit := min(needed.values())) != NEVER:
                value = min(needed, key=needed.__getitem__)
                needed[value] = self._plies(position, value, limit, budget)
                if needed[value] <= limit:
                    return value, int(limit)
            return "draw" if len(sought) == 2 else "unknown", None
        return "unknown", None

    def _plies(self, position: Position, value: Value, limit: float, budget: Budget) -> float:
        """Ask whether the side to move wins, or loses, within so many plies."""
        side, target = _side_and_target(position)
        race = self._races[side if value == "win" else 1 - side]
        return race.plies(_ultimate(position).boards, side, target, limit, budget)

    def _keeps(self, after: Position, value: Value, plies: int | None, budget: Budget) -> bool:
        """Tell whether a move keeps a value that has just been proven: a look in the tables."""
        if after.status != "playing":
            return bool(after.winner) == (value == "win")
        with suppress(OutOfTimeError):
            spare = budget.extended(SPARE_SECONDS)
            if plies is None:
                return self._plies(after, "win", 81, spare) == NEVER
            if value == "win":
                return self._plies(after, "loss", plies - 1, spare) < plies
            return self._plies(after, "win", plies - 3, spare) > plies - 3
        return False


def _ultimate(position: Position) -> Ultimate:
    """This solver is only ever asked about its own game."""
    return cast(Ultimate, position)


def _side_and_target(position: Position) -> tuple[int, int]:
    """Return who is to move and where, as the searches count them."""
    target = _ultimate(position).target
    return MARKS.index(position.turn), FREE if target is None else target


def _searched(
    position: Position, budget: Budget, deepest: int, left_out: Collection[str] = ()
) -> list[Scored]:
    """Order the moves by a search."""
    search = Search(_ultimate(position).boards, budget)
    places = {PLACES[GRID.cells[move]] for move in left_out}
    return search.best_first(*_side_and_target(position), deepest, places)


def _by_opinion(
    position: Position, budget: Budget, deepest: int = 81, left_out: Collection[str] = ()
) -> list[str]:
    """Name the moves that are not `left_out`, the most promising first."""
    searched = _searched(position, budget, deepest, left_out)
    moves = [GRID.names[CELLS[at][square]] for _, at, square, _ in searched]
    return [move for move in dict.fromkeys([*moves, *position.moves]) if move not in left_out]
