"""The normal game: so many in a row, on a board of any size."""

from typing import TYPE_CHECKING

from noughts.rules import STANDARD, Rules
from noughts.rules.game_names import NORMAL
from noughts.rules.game_type import GameType

if TYPE_CHECKING:
    from noughts.coach.facts import Coach
    from noughts.engine.solver import Solver

MOST_SOLVED = 12  # squares; up to this many, a full analysis takes well under a second
NAMES = {STANDARD: "Tic-tac-toe", Rules(15, 15): "Five in a row"}


class NormalGame(GameType):
    variant = NORMAL
    has_records = can_be_set_up = True
    bot_functions = "minimax", "choose"

    @property
    def name(self) -> str:
        return NAMES.get(self.rules) or self.title

    @property
    def goal(self) -> str:
        return f"{self.rules.line} in a row wins: across, down or diagonally."

    @property
    def is_solved(self) -> bool:
        return self.rules.width * self.rules.height <= MOST_SOLVED

    @property
    def solver(self) -> "type[Solver]":
        if self.is_solved:
            from noughts.engine.small import SmallSolver

            return SmallSolver
        from noughts.engine.large import LargeSolver

        return LargeSolver

    @property
    def coach(self) -> "Coach":
        from noughts.games.normal.coach import COACHES, OTHER_LENGTHS

        return COACHES.get(self.rules.line, OTHER_LENGTHS)

    @property
    def code(self) -> str:
        return "{}x{}-{}".format(*self.rules)

    @property
    def title(self) -> str:
        return str(self.rules)

    @property
    def short_title(self) -> str:
        """The size alone, if the line is the usual one for that."""
        width, height, _ = self.rules
        return f"{width}x{height}" if self.rules == Rules(width, height) else self.title

    @property
    def flags(self) -> str:
        return "" if self.rules == STANDARD else "--board {}x{} --line {}".format(*self.rules)

    @property
    def is_gomoku(self) -> bool:
        return self.rules.line == 5

    @property
    def has_a_tree(self) -> bool:
        return self.rules == STANDARD
