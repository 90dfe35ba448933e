"""Ultimate: nine small boards, where each move sends the other side to one of them."""

from typing import TYPE_CHECKING

from noughts.rules.game_type import GameType
from noughts.rules.tutorial import TutorialStep

if TYPE_CHECKING:
    from noughts.coach.facts import Coach
    from noughts.engine.solver import Solver


NEARLY_WON = "f4 h2 f5 h5 f6 h8 d9 b9 e9 e7 d1 b1 d3 b7 d2 b6"


class UltimateGame(GameType):
    variant = "ultimate"
    name = "Ultimate"
    aim = "Win three small boards in a row."
    goal = (
        "Win three small boards in a row. The square that you take sends the other side to the"
        " board in the same place or, if that is won or full, to any."
    )
    is_solved = False
    tutorial = (
        TutorialStep("There are nine small boards. Tap the green square.", "", "f4"),
        TutorialStep(
            "A top right square sends O to the top right board. Tap green for O.", "f4", "h2"
        ),
        TutorialStep(
            "O took a middle square, so you go to the middle board. Tap green.", "f4 h2", "f5"
        ),
        TutorialStep(
            "Three in a row wins a small board. Tap to finish your line!", "f4 h2 f5 h5", "f6"
        ),
        TutorialStep(
            "O has sent you to a board that is won. Then you may go anywhere.", "f4 h2 f5 h5 f6 h8"
        ),
        TutorialStep("Later on: three small boards in a row win the game. Tap!", NEARLY_WON, "f9"),
        TutorialStep("You win! Now you know Ultimate.", f"{NEARLY_WON} f9"),
    )

    @property
    def solver(self) -> "type[Solver]":
        from noughts.games.ultimate.solver import UltimateSolver

        return UltimateSolver

    @property
    def coach(self) -> "Coach":
        from noughts.games.ultimate.coach import COACH

        return COACH
