"""Fetching the saved game that a command line names."""

from noughts.console.terminal import warn
from noughts.store.database import OWNER, Database, default_path
from noughts.store.games import Games, SavedGame


def own_games() -> Games:
    """Return the owner's games, warning of each damaged one that a search passes over."""
    database = Database(default_path())
    return Games(database, OWNER, lambda game_id: warn(database.skipping(game_id)))


def numbered_game(game_id: int) -> SavedGame | None:
    """Return the game with that id, or raise StoreError if it is damaged."""
    database = Database(default_path())

    def refuse(_: int) -> None:
        raise database.error(f"game {game_id} is damaged")

    return Games(database, OWNER, refuse).with_id(game_id)
