"""How a program is questioned."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

SECONDS_IN_ALL, USUAL_SEED = 300.0, 1


class Asking(NamedTuple):
    """How often to sample, the opening `answers`, whom to tell of each question, and the limit."""

    repeat: int | None = None
    answers: Sequence[str] = ()
    on_question: Callable[[], None] = lambda: None
    seed: int = USUAL_SEED
    seconds: float = SECONDS_IN_ALL  # of a file's own time

    @property
    def past_the_limit(self) -> str:
        return f"It was too slow to play all of its games within the limit of {self.seconds:g} s."
