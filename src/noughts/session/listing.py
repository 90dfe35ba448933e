"""The history, as a screen shows it."""

from typing import NamedTuple

from noughts.errors import StoreBusyError
from noughts.session.archive import Archive
from noughts.session.view import Scene
from noughts.store.game_rows import SavedGame
from noughts.text import counted

GAMES_LISTED = 100


class ListedGame(NamedTuple):
    """A saved game, where it stands, and words for it. `verb` is what opening it will do.

    `started` is in ISO 8601, for each screen to show in its reader's time zone.
    """

    id: int
    scene: Scene
    title: str
    started: str
    details: str
    verb: str


class Listing(NamedTuple):
    """The newest games, the results against each opponent, and why games may be missing."""

    games: tuple[ListedGame, ...]
    totals: tuple[tuple[str, str], ...]
    notice: str


def history(archive: Archive) -> Listing:
    """List a person's games and record. One that is still on by link is reached by its link."""
    totals = [
        (
            f"{total.name} against {total.opponent}, {total.board.short_title}",
            f"{total.wins} won, {total.losses} lost, {total.ties} tied",
        )
        for total in archive.totals()
    ]
    recent = archive.recent(GAMES_LISTED)
    games = [_listed(game, archive) for game in recent if game.record.may_be_coached]
    notice = " ".join(archive.warnings[-2:]) or ("" if games else "No games are saved yet.")
    if isinstance(archive.store.trouble, StoreBusyError):
        notice = "The file of saved games is busy. This list will fill in when it is free."
    return Listing(tuple(games), tuple(totals), notice)


def _listed(game: SavedGame, archive: Archive) -> ListedGame:
    """Describe one game."""
    record = game.record
    assert game.id and game.started  # it was read from the file
    return ListedGame(
        game.id,
        Scene(record.position),
        f"Game {game.id}: {record.seats}",
        game.started.isoformat(),
        f"{record.board.short_title}, {counted(len(record.moves), 'move')}, {game.outcome}",
        "Resume" if archive.can_resume(record) else "Review",
    )
