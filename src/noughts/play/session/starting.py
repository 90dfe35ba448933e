"""Starting a session of play, in the same way for the console, the window and the page."""

from noughts.play.session.activity import Context
from noughts.play.session.commands import NewGame, PlayOn, Resume
from noughts.play.session.playing import Playing
from noughts.play.session.series import Series
from noughts.play.session.session import Session
from noughts.play.settings import Settings
from noughts.play.store.game_rows import SavedGame
from noughts.play.store.rooms import Bookmark
from noughts.rules.record import Record

Start = NewGame | SavedGame | Record | Bookmark


def start_playing(settings: Settings, start: Start, context: Context) -> tuple[Session, Series]:
    """Begin with a new game, a saved one, some moves to play on from, or a series' bookmark."""
    archive, rng, _ = context
    archive.typed.add(settings.seats.opponent)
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
