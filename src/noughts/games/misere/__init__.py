"""Misère: whoever makes three in a row loses."""

from typing import TYPE_CHECKING

from noughts.rules.game_type import GameType
from noughts.rules.tutorial import TutorialStep

if TYPE_CHECKING:
    from noughts.coach.facts import Coach
    from noughts.engine.solver import Solver


class MisereGame(GameType):
    variant = "misere"
    name = "Misère"
    aim = "Whoever makes three in a row loses."
    goal = "Whoever makes three in a row loses. A full board with no line is a draw."
    is_solved = True
    tutorial = (
        TutorialStep(
            "Here, three in a row loses! Tap the green square to see.", "a1 a2 b1 b2", "c1"
        ),
        TutorialStep("Oops! X made three in a row, so X has lost.", "a1 a2 b1 b2 c1"),
        TutorialStep("Try again. Tap the green square, away from your line.", "a1 a2 b1 b2", "c3"),
        TutorialStep("Tap the green square, so that O has no safe one.", "a1 a2 b1 b2 c3 a3", "b3"),
        TutorialStep("O had to make three in a row. You win!", "a1 a2 b1 b2 c3 a3 b3 c2"),
    )

    @property
    def solver(self) -> "type[Solver]":
        from noughts.games.misere.solver import MisereSolver

        return MisereSolver

    @property
    def coach(self) -> "Coach":
        from noughts.games.misere.coach import COACH

        return COACH
