"""What a game's tutorial is made of."""

from typing import NamedTuple


class TutorialStep(NamedTuple):
    """What a beginner is `told`, after some `moves` from the empty board, and the squares to `tap`.

    Moves and squares have spaces between them. With none to tap, the step only shows something.
    """

    told: str
    moves: str
    tap: str = ""
