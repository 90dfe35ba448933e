"""The history, as a screen shows it."""

from typing import NamedTuple

from noughts.common.errors import StoreBusyError
from noughts.common.text import counted
from noughts.play.session import presenting
from noughts.play.session.archive import Archive
from noughts.play.session.view import Scene
from noughts.play.settings import is_nameless
from noughts.play.store.game_rows import SavedGame
from noughts.play.store.studies import listed_studies
from noughts.rules.game_type import GameType
from noughts.rules.opponents import Ladder, Level

GAMES_LISTED = 100


class ListedGame(NamedTuple):
    """A saved game or a study, where it stands, and words for it. `verb` is what opening it does.

    A game has an `id`, and a study its `name`. `started` is in ISO 8601, for each screen to show
    in its reader's time zone.
    """

    id: int
    name: str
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
            f"{_called(total.name)} against {_caption(total.opponent)}, {total.board.name}",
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


def studies(archive: Archive) -> tuple[ListedGame, ...]:
    """List what has been on a person's analysis board."""
    return tuple(
        ListedGame(0, name, Scene(position), GameType.of(position).name, used, "", "Open")
        for name, position, used in listed_studies(archive.store, archive.person)
    )


def _listed(game: SavedGame, archive: Archive) -> ListedGame:
    record = archive.from_own_side(game)
    assert game.id and game.started  # it was read from the file
    seats = record.seats
    return ListedGame(
        game.id,
        "",
        Scene(record.position),
        f"{_called(seats.name)} ({seats.mark.upper()}) against {presenting.rival_of(record)}",
        game.started.isoformat(),
        f"{record.board.name}, {counted(len(record.moves), 'move')}, {game.outcome}",
        "Resume" if archive.can_resume(record) else "Review" if record.moves else "",
    )


def _called(name: str) -> str:
    """Name the person whose list this is."""
    return "You" if is_nameless(name) else name


def _caption(opponent: str) -> str:
    """Name an opponent as a screen does, and not as a command line does."""
    if opponent in (*Level, *Ladder):
        return "your level" if opponent == Ladder.LADDER else Level(opponent).caption
    return opponent
