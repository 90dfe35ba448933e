"""Which solver answers for which position."""

from noughts.engine.solver import Solver
from noughts.position import Position
from noughts.rules.game_type import GameType


class Solvers:
    """One solver of each kind, with tables of its own. Each is made when it is first needed."""

    def __init__(self) -> None:
        self._of_games: dict[GameType, Solver] = {}

    def of(self, position: Position) -> Solver:
        """Return the solver for a position, and for all that can follow it."""
        if (game := GameType.of(position)) not in self._of_games:
            alike = (
                solver for solver in list(self._of_games.values()) if type(solver) is game.solver
            )
            self._of_games[game] = next(alike, None) or game.solver()
        return self._of_games[game]
