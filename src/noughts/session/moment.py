"""What is being worked out about a game as it stands."""

from functools import cached_property
from random import Random

from noughts.coach.hints import Hint
from noughts.engine.api import THINKING_SECONDS
from noughts.opponents import Level
from noughts.session import jobs
from noughts.session.archive import Archive
from noughts.session.review import Review
from noughts.session.series import Series, match_of
from noughts.session.tasks import Task

PAUSE_SECONDS = 0.2  # on a screen, so that the computer's reply is seen as a move of its own


class Moment:
    """It lasts until the next move, whoever makes that, so nothing in it can be stale."""

    def __init__(self, series: Series, archive: Archive, rng: Random) -> None:
        """Draw the computer's luck here, so that a seed fixes it wherever its job is run."""
        self._positions, self._position = series.record.positions, series.record.position
        self._match = match_of(series.record)
        self._seconds = series.settings.limits.thinking or THINKING_SECONDS
        self.reply = self._computers_move(series, rng)
        self.values = Task(jobs.FindValues(self._position, self._seconds))
        self._series, self._archive = series, archive
        self.hint: Task[Hint] | None = None
        self.notice = ""  # a word from the session, in the coach's place
        self.line_shown = 0

    @cached_property
    def review(self) -> Review:
        """The review, which most moments never need."""
        return Review(self._series.record, self._archive, self._series.game.saved)

    def is_now(self, series: Series) -> bool:
        """Tell whether the game still stands so. A new name changes nothing here."""
        return series.record.positions is self._positions and match_of(series.record) == self._match

    def ask_for_a_hint(self) -> None:
        """Want a move recommended."""
        self.hint, self.line_shown = Task(jobs.FindHint(self._position, self._seconds)), 0

    def _computers_move(self, series: Series, rng: Random) -> Task[str] | None:
        """Want the computer's move, if it is to move."""
        record, deadline = series.record, series.settings.limits.deadline
        seats, player = record.seats, record.computer
        if player is None or record.to_move != seats.mark.other:
            return None
        seed = rng.getrandbits(32)
        job = jobs.ChooseMove(self._position, self._seconds, player, deadline, seed, record.last)
        name = "Computer" if isinstance(player, Level) else seats.opponent_name

        def play(move: str) -> None:
            series.save(series.record.play(move))

        return Task(job, play, pause=PAUSE_SECONDS, if_it_fails=f"{name} cannot go on.")
