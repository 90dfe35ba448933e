"""What is being worked out about a game as it stands."""

from random import Random

from noughts.play.session import jobs
from noughts.play.session.coaching import Coaching
from noughts.play.session.review import Review
from noughts.play.session.series import Series
from noughts.play.session.tasks import Task
from noughts.play.store.ladder import Climb
from noughts.rules.opponents import Level

PAUSE_SECONDS = 0.15  # on a screen, so that the computer's reply is seen as a move of its own


class Moment:
    """The time from one move to the next. Each move makes a new one, so none can be stale."""

    def __init__(self, series: Series, coaching: Coaching, seconds: float, rng: Random) -> None:
        """Draw the computer's luck here, so that a seed fixes it wherever its job is run."""
        self._state = _state_of(series)
        self.coaching = coaching
        self.reply = _computers_move(series, seconds, rng)
        self.review: Review | None = None  # these two are for a game that is over
        self.climb: Climb | None = None
        self.notice = ""  # a word from the session, in the coach's place

    def is_now(self, series: Series) -> bool:
        """Tell whether the game still stands so. A new name changes nothing here."""
        return self._state == _state_of(series)


def _state_of(series: Series) -> object:
    """Return all that a moment depends on."""
    record = series.record
    return series.game.saved.token, record.moves, record.result, record.seats.mark, record.computer


def _computers_move(series: Series, seconds: float, rng: Random) -> Task[str] | None:
    record, deadline = series.record, series.settings.limits.deadline
    seats, player = record.seats, record.computer
    if player is None or record.to_move != seats.mark.other:
        return None
    seed = rng.getrandbits(32)
    job = jobs.ChooseMove(record.position, seconds, player, deadline, seed, record.last)
    name = "Computer" if isinstance(player, Level) else seats.opponent_name

    def play(move: str) -> None:
        series.save(series.record.play(move))

    return Task(job, play, pause=PAUSE_SECONDS, if_it_fails=f"{name} cannot go on.")
