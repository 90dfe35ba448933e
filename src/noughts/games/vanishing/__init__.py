"""Vanishing: three marks each, so that a fourth takes the oldest away."""

from typing import TYPE_CHECKING

from noughts.games.vanishing.position import Vanishing
from noughts.position import Position
from noughts.rules.game_type import GameType
from noughts.rules.tutorial import TutorialStep

if TYPE_CHECKING:
    from noughts.coach.facts import Coach
    from noughts.engine.solver import Solver


class VanishingGame(GameType):
    variant = "vanishing"
    name = "Vanishing"
    aim = "Three in a row wins, but a fourth mark takes your oldest away."
    goal = (
        "Three in a row wins, but each side keeps only three marks: a fourth, on an empty square,"
        " takes its oldest away. A position that comes three times is a draw."
    )
    is_solved = True
    tutorial = (
        TutorialStep(
            "Each side has only three marks. Tap to place your third.", "a1 b1 c2 a2", "b3"
        ),
        TutorialStep(
            "Your oldest mark is faint. Tap the green square, and watch it.",
            "a1 b1 c2 a2 b3 c1",
            "c3",
        ),
        TutorialStep(
            "It vanished! A faint mark is always the next to vanish.", "a1 b1 c2 a2 b3 c1 c3"
        ),
        TutorialStep(
            "Three in a row still wins. Tap to finish your line!", "a1 b1 c2 a2 b3 c1 c3 a1", "a3"
        ),
        TutorialStep("You win! Now you know Vanishing.", "a1 b1 c2 a2 b3 c1 c3 a1 a3"),
    )

    @property
    def solver(self) -> "type[Solver]":
        from noughts.games.vanishing.solver import VanishingSolver

        return VanishingSolver

    @property
    def coach(self) -> "Coach":
        from noughts.games.vanishing.coach import COACH

        return COACH

    def key(self, position: Position) -> str:
        """A position's value also depends on which others could come for a third time."""
        assert isinstance(position, Vanishing)
        return f"{position} {position.fingerprint_of_the_past()}"
