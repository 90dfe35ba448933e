"""The history as a screen shows it, and the settings that a screen offers."""

from functools import reduce
from typing import NamedTuple

from noughts.position import Position
from noughts.rules import Rules, short_name
from noughts.session.archive import Archive
from noughts.settings import HUMAN, LEVELS, Settings, Starter
from noughts.store.games import SavedGame
from noughts.text import counted

GAMES_LISTED = 100
BOARDS = [Rules(side, side) for side in (3, 4, 5, 6, 9, 15, 19)]
STARTERS: dict[Starter, str] = {"x": "X starts", "o": "O starts", "coin": "Coin toss"}


class Row(NamedTuple):
    """A saved game, where it stands, and words for it. `verb` is what opening it will do."""

    game: SavedGame
    position: Position
    title: str
    details: str
    verb: str


class Listing(NamedTuple):
    """The newest games, who played whom with what results, and what to say if there are none."""

    games: list[Row]
    records: list[tuple[str, str]]
    if_empty: str


def history(archive: Archive) -> Listing:
    """List a person's games and record."""
    records = [
        (
            f"{record.name} against {record.opponent}, {short_name(record.rules)}",
            f"{record.wins} won, {record.losses} lost, {record.ties} tied",
        )
        for record in archive.records()
    ]
    rows = [_row(game, archive) for game in archive.recent(GAMES_LISTED)]
    if archive.busy or (archive.warnings and not rows):
        return Listing(rows, records, "The saved games cannot be read just now.")
    return Listing(rows, records, "No games are saved yet.")


def opponents(settings: Settings) -> dict[str, str]:
    """Name the opponents on offer: the usual ones, and a bot that is being played."""
    usual = {HUMAN: "Friend, here", **{level: level.title() for level in LEVELS}}
    return (
        usual if settings.opponent in usual else usual | {settings.opponent: settings.opponent_name}
    )


def boards(current: Rules) -> dict[Rules, str]:
    """Name the boards on offer: the usual ones, and the one in use."""
    return {rules: str(rules) for rules in (*BOARDS, current)}


def _row(game: SavedGame, archive: Archive) -> Row:
    """Describe one game."""
    settings = game.settings
    position = reduce(Position.play, game.moves, Position(settings.rules, game.first))
    started = f"{game.started.astimezone():%Y-%m-%d %H:%M}"
    length = counted(len(game.moves), "move")
    details = f"{started}, {short_name(settings.rules)}, {length}, {game.outcome}"
    goes_on = game.result == "playing" and archive.can_play(settings.opponent)
    return Row(game, position, settings.sides, details, "Resume" if goes_on else "Review")
