"""Starting a session of play, in the same way for the console, the window and the page."""

from noughts.record import Record
from noughts.session.activity import Context
from noughts.session.commands import NewGame, PlayOn, Resume
from noughts.session.playing import Playing
from noughts.session.series import Series
from noughts.session.session import Session
from noughts.settings import Settings
from noughts.store.game_rows import SavedGame
from noughts.store.rooms import Bookmark

Start = NewGame | SavedGame | Record | Bookmark


def start_playing(settings: Settings, start: Start, context: Context) -> tuple[Session, Series]:
    """Begin with a new game, a saved one, some moves to play on from, or a series' bookmark."""
    archive, rng, _ = context
    if isinstance(start, Bookmark):
        series = Series.at(start, settings.limits, archive, rng)
    else:
        series = Series(
            settings, archive, rng, start if isinstance(start, NewGame) else NewGame("me")
        )
    session = Session(Playing(series, context), context)
    if isinstance(start, SavedGame):
        session.apply(Resume(archive.take_up(start)))
    elif isinstance(start, Record):
        session.apply(PlayOn(start, settings.seats.mark))
    return session, series
